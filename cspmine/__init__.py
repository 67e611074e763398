"""A Minesweeper analysis engine. The names listed here are the public library."""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"

# Each name loads on first use, which keeps `import cspmine` quick. Type checkers read these imports instead.
if TYPE_CHECKING:
    from cspmine.analysis.analyze import Analysis as Analysis
    from cspmine.analysis.analyze import analyze as analyze
    from cspmine.analysis.analyze import estimate as estimate
    from cspmine.analysis.chances import Count as Count
    from cspmine.analysis.chances import probabilities as probabilities
    from cspmine.analysis.contents import Contents as Contents
    from cspmine.analysis.contents import contents as contents
    from cspmine.analysis.explain import Explanation as Explanation
    from cspmine.analysis.explain import explain as explain
    from cspmine.analysis.forced import forced_cells as forced_cells
    from cspmine.analysis.probabilities import Probabilities as Probabilities
    from cspmine.analysis.results import Conflict as Conflict
    from cspmine.analysis.results import ForcedCells as ForcedCells
    from cspmine.analysis.results import Repair as Repair
    from cspmine.analysis.results import Step as Step
    from cspmine.board.board import Board as Board
    from cspmine.board.budget import Budget as Budget
    from cspmine.board.budget import Watch as Watch
    from cspmine.board.errors import ContradictionError as ContradictionError
    from cspmine.board.errors import Error as Error
    from cspmine.board.errors import InputError as InputError
    from cspmine.board.errors import LimitError as LimitError
    from cspmine.board.errors import MissingExtraError as MissingExtraError
    from cspmine.board.errors import NoBoardError as NoBoardError
    from cspmine.board.game import Game as Game
    from cspmine.board.grid import Grid as Grid
    from cspmine.board.grid import cell_name as cell_name
    from cspmine.board.position import Position as Position
    from cspmine.board.randomness import RandomSource as RandomSource
    from cspmine.formats.sources import parse as parse
    from cspmine.formats.sources import parse_board as parse_board
    from cspmine.formats.sources import read as read
    from cspmine.formats.sources import read_pack as read_pack
    from cspmine.formats.writers import convert as convert
    from cspmine.model.model import Constraint as Constraint
    from cspmine.model.model import Model as Model
    from cspmine.play.generate import generate as generate
    from cspmine.play.generate import generate_pack as generate_pack
    from cspmine.play.generation.dealt import GradedBoard as GradedBoard
    from cspmine.play.generation.dealt import Puzzle as Puzzle
    from cspmine.play.hints.advice import Advice as Advice
    from cspmine.play.hints.advice import Move as Move
    from cspmine.play.hints.advice import advise as advise
    from cspmine.play.labelling.labels import Labels as Labels
    from cspmine.play.labelling.run import label as label
    from cspmine.play.labelling.run import label_file as label_file
    from cspmine.play.studies.rates import Rate as Rate
    from cspmine.play.studies.results import BoardResult as BoardResult
    from cspmine.play.studies.results import Study as Study
    from cspmine.play.studies.run import study as study
    from cspmine.play.studies.sweep import sweep as sweep
    from cspmine.play.verify import Verdict as Verdict
    from cspmine.play.verify import verify as verify
    from cspmine.play.walkthrough import Round as Round
    from cspmine.render.pictures import save_image as save_image
    from cspmine.render.plots import plot_study as plot_study
    from cspmine.render.sheets import write_sheets as write_sheets
    from cspmine.solvers.export import export_model as export_model
    from cspmine.solvers.solve import find_conflict as find_conflict
    from cspmine.solvers.solve import forced_values as forced_values
    from cspmine.solvers.solve import second_solution as second_solution
    from cspmine.solvers.solve import solve as solve

_NAMES_BY_MODULE = {
    "analysis.explain": ["Explanation", "explain"],
    "analysis.analyze": ["Analysis", "analyze", "estimate"],
    "analysis.contents": ["Contents", "contents"],
    "analysis.chances": ["Count", "probabilities"],
    "analysis.forced": ["forced_cells"],
    "analysis.probabilities": ["Probabilities"],
    "analysis.results": ["Conflict", "ForcedCells", "Repair", "Step"],
    "play.hints.advice": ["Advice", "Move", "advise"],
    "play.labelling.labels": ["Labels"],
    "play.labelling.run": ["label", "label_file"],
    "play.studies.rates": ["Rate"],
    "play.studies.results": ["BoardResult", "Study"],
    "play.studies.run": ["study"],
    "play.studies.sweep": ["sweep"],
    "render.pictures": ["save_image"],
    "solvers.export": ["export_model"],
    "render.plots": ["plot_study"],
    "solvers.solve": ["find_conflict", "forced_values", "second_solution", "solve"],
    "board.board": ["Board"],
    "board.budget": ["Budget", "Watch"],
    "board.errors": ["ContradictionError", "Error", "InputError", "LimitError", "MissingExtraError", "NoBoardError"],
    "board.game": ["Game"],
    "board.grid": ["Grid", "cell_name"],
    "board.position": ["Position"],
    "board.randomness": ["RandomSource"],
    "formats.sources": ["parse", "parse_board", "read", "read_pack"],
    "formats.writers": ["convert"],
    "model.model": ["Constraint", "Model"],
    "play.generate": ["generate", "generate_pack"],
    "play.generation.dealt": ["GradedBoard", "Puzzle"],
    "play.walkthrough": ["Round"],
    "play.verify": ["Verdict", "verify"],
    "render.sheets": ["write_sheets"],
}
_MODULE_OF_NAME = {name: module for module, names in _NAMES_BY_MODULE.items() for name in names}

__all__ = sorted(_MODULE_OF_NAME)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _MODULE_OF_NAME:
            raise AttributeError(f"module 'cspmine' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"cspmine.{_MODULE_OF_NAME[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
