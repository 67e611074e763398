"""The guessing policy's reason codes in a player's words."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from cspmine.analysis.analyze import Analysis
from cspmine.analysis.probabilities import Probabilities
from cspmine.board.grid import Cell, cell_list, cell_name

if TYPE_CHECKING:
    from cspmine.hints.ranking import Ranking

FINISHED = "The game is finished: every cell that is not open holds a mine."

# Why a guess is only the safest cell.
NO_EFFORT = "An effort of 0 looks no further ahead."
CLASSIC_ONLY = "Looking further ahead is only for the classic game."
TOO_WIDE = "The position is too wide to look further ahead."
NO_TIME = "There was no time to look further ahead."
COMPILING = "The code that looks further ahead is still being compiled."
NOT_COMPILED = "There was no time to compile the code that looks further ahead: run `cspmine compile`."

_NOTABLE = 0.01  # a smaller gap in progress could come from the rare numbers that the look-ahead leaves out


def safest_cell(ranking: Ranking, chances: Probabilities) -> Cell:
    """Of the equally safest, the one ranked highest."""
    places = {move.cell: place for place, move in enumerate(ranking.moves)}
    rows = chances.to_rows()  # fractions of a large board are slow to compare
    cells: Iterable[Cell] = chances
    return min(cells, key=lambda other: (rows[other[0]][other[1]], places.get(other, len(places))))


def guess_reason(ranking: Ranking, chances: Probabilities, safest: Cell) -> str:
    """Why the first move of `ranking` is the best, and why the safest cell is not, if it is safer."""
    cell = ranking.moves[0].cell
    sentences = ["No cell is safe.", _why_chosen(ranking, chances)]
    if chances[safest] < chances[cell]:
        sentences.append(f"{cell_name(safest)} is safer, but {_why_not(safest, ranking, chances)}.")
    elif ranking.reason.name != "SAFEST":
        sentences.append("No other cell is safer.")
    return " ".join(sentences)


def _why_chosen(ranking: Ranking, chances: Probabilities) -> str:
    best, region = ranking.moves[0], cell_list(ranking.region)
    name = cell_name(best.cell)
    match ranking.reason.name:
        case "ENDGAME":
            return (
                f"Every way to play on was searched: {name} wins {best.wins:,} of the {ranking.layouts:,} layouts "
                "that fit, and no move wins more."
            )
        case "SEALED":
            return (
                f"Nothing elsewhere can tell you more about {region}, so a guess there cannot be avoided. "
                f"Starting at {name} clears {best.wins:,} of its {ranking.layouts:,} layouts, the most possible."
            )
        case "FIFTY_FIFTY" if best.cell in frozenset().union(*ranking.fifty_fifties):
            return (
                f"{name} is part of a 50/50 that no other cell can settle. "
                "It costs the same later, and its number may help now."
            )
        case "FIFTY_FIFTY":
            return (
                f"{name} is either safe or half of a 50/50 that no other cell can settle. "
                "Waiting cannot lower that risk, and its number may help now."
            )
        case "ONLY_DEAD":
            return f"No cell that is left can tell you anything new, so the order does not matter: open {name}."
        case "LOOKAHEAD" if ranking.by_progress:
            return f"With no clue to go by, {name} is the likeliest to open an area."
        case "LOOKAHEAD":
            return f"{name} scores best for surviving both this guess and what follows it."
    return f"{name} is the safest cell worth opening; looking further ahead would cost too much here."


def _why_not(safer: Cell, ranking: Ranking, chances: Probabilities) -> str:
    best = ranking.moves[0]
    other = next((move for move in ranking.moves if move.cell == safer), None)
    if ranking.reason.name == "ENDGAME":
        if other is None:
            return "it wins less often"
        return "it wins no more often" if other.wins == best.wins else f"it wins only {other.wins:,} of them"
    if safer in ranking.dead:
        return "it is dead: it can show only one number, so it would tell you nothing"
    if safer in ranking.region:
        return "it clears the region no more often"
    if ranking.reason.name in ("SEALED", "FIFTY_FIFTY"):
        return "opening it would not spare you this risk"
    if other is not None and other.progress is not None and best.progress is not None:
        if best.progress > other.progress + _NOTABLE:
            return "it is less likely to give you a safe move next"
        if chances[best.cell] - best.relief < chances[safer] - other.relief:
            return f"some of the risk at {cell_name(best.cell)} would have to be taken later anyway, in a 50/50"
    return "the look-ahead does not rate its chance of winning as highly"


def safest_reason(analysis: Analysis, excuse: str) -> str:
    """For a position that the policy did not rank."""
    estimated = "" if analysis.method == "exact" else " by an estimate"
    return f"{_nothing_safe(analysis)} This is the safest cell{estimated}. {excuse}"


def rough_reason(analysis: Analysis) -> str:
    return (
        f"{_nothing_safe(analysis)} The chances could not be worked out, "
        "so this is a rough choice from the clues beside each cell."
    )


def _nothing_safe(analysis: Analysis) -> str:
    return "No cell was proved safe, though one may be." if analysis.undecided else "No cell is safe."
