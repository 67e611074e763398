"""A study as a table of plain text."""

import math
import textwrap

from cspmine.board.grid import cell_name
from cspmine.board.tilings import TILINGS
from cspmine.render.terminal.columns import aligned
from cspmine.studies.rates import Rate
from cspmine.studies.results import BoardResult, Study

Columns = list[tuple[str, tuple[str, str]]]
"""Each heading, with a value and its interval."""

_KEY = "Under each figure is its 95% interval."
_LOGIC_KEY = " Mines found: the share proved before the first guess."
_GUESSING_KEY = " No-guess wins: the share of wins that needed no guess."
_WIDTH = 79


def study_table(study: Study) -> str:
    """The settings, the rates of each board, and the paired differences if two policies were compared."""
    guessing = study[0].policy != "none"
    proving = study.logic != "none"
    swept = len({result.grid for result in study}) < len(study)
    lines = [*describe(study), "", *_table(study, [_figures(result, guessing, proving, swept) for result in study])]
    if study[0].against is not None:
        lines += ["", *_table(study, list(map(_comparison, study)))]
    remarks = [remark for result in study for remark in _remarks(result, study.is_unfinished(result))]
    key = _KEY + (_LOGIC_KEY + _GUESSING_KEY * guessing) * proving
    return "\n".join([*lines, "", *textwrap.wrap(key, _WIDTH), *remarks])


def describe(study: Study) -> list[str]:
    """The settings in two lines."""
    first = study[0]
    shapes = ["a torus"] * first.grid.torus + [TILINGS[first.tiling].cells] * (first.tiling != "square")
    logic = "no logic" if study.logic == "none" else f"{study.logic} logic"
    logic += " without the total" if study.logic == "full" and not study.total else ""
    against = "" if first.against is None else f" against {first.against.policy}"
    effort = "" if study.effort is None else f", effort {study.effort}"
    return [
        _boards(study) + (f", on {' of '.join(shapes)}" if shapes else ""),
        f"Policy {first.policy}{against}{effort}; {logic}",
    ]


def _boards(study: Study) -> str:
    first = study[0]
    if first.pack_size or first.start is None:
        return f"{_games(study.games)} from a pack, each from its start cell"
    start = "the centre" if all(result.start == result.grid.centre for result in study) else cell_name(first.start)
    return f"{_games(study.games)} a board, {first.first_click} first click at {start}"


def _figures(result: BoardResult, guessing: bool, proving: bool, swept: bool) -> Columns:
    columns = [("density", (f"{result.density:.1%}", ""))] if swept else []
    if not proving:
        moves = _figure(result.guesses_per_game, scale=1, unit="")
        return [*columns, ("wins", _figure(result.win_rate)), ("moves a game", moves)]
    columns += [("no-guess", _figure(result.no_guess_rate)), ("mines found", _figure(result.mines_found_share))]
    if guessing:
        columns += [
            ("wins", _figure(result.win_rate)),
            ("guesses a game", _figure(result.guesses_per_game, scale=1, unit="")),
            ("no-guess wins", _figure(result.no_guess_share_of_wins)),
        ]
    return columns


def _comparison(result: BoardResult) -> Columns:
    wins = [(f"{side.policy} wins", _figure(side.win_rate)) for side in (result, result.against) if side is not None]
    return [*wins, ("paired difference", _figure(result.difference, unit=" points", sign="+"))]


def _table(study: Study, figures: list[Columns]) -> list[str]:
    """Two lines a board: its values, then their intervals."""
    rows = [["board", *(heading for heading, _ in figures[0])]]
    for result, columns in zip(study, figures, strict=True):
        rows += map(list, zip((result.board, ""), *(figure for _, figure in columns), strict=True))
    return aligned(rows)


def _figure(rate: Rate | None, scale: int = 100, unit: str = "%", sign: str = "") -> tuple[str, str]:
    """A value and its interval, to as many decimals as tell the interval's ends apart."""
    if rate is None:
        return "-", ""
    decimals = max(1 if scale == 100 else 2, math.ceil(-math.log10((rate.high - rate.low) * scale / 5)))
    value, low, high = (f"{number * scale:{sign}.{decimals}f}" for number in rate)
    return value + unit, f"{low} to {high}" if sign else f"{low}-{high}"


def _remarks(result: BoardResult, unfinished: bool) -> list[str]:
    remarks = [f"{result.board}: stopped after {_games(result.games)}."] if unfinished else []
    for side in (result, result.against):
        if side is not None and side.undecided:
            remarks.append(f"{side.board}: {_games(side.undecided)} of {side.policy} undecided, counted as not won.")
    return remarks


def _games(count: int) -> str:
    return "1 game" if count == 1 else f"{count:,} games"
