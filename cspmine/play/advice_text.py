"""The guessing policy's reason codes in a player's words."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from cspmine.analysis.analyze import Analysis
from cspmine.analysis.probabilities import Probabilities
from cspmine.analysis.wording import cell_list
from cspmine.board.grid import Cell, cell_name
from cspmine.board.position import Position

if TYPE_CHECKING:
    from cspmine.kernel.policy import Ranking

FINISHED = "The game is finished: every cell that is not open holds a mine."


def cell_names(position: Position, cells: Iterable[Cell]) -> str:
    return cell_list(position, map(position.grid.index, cells))


def guess_reason(ranking: Ranking, chances: Probabilities) -> str:
    """Why the first move of `ranking` is the best, and why any safer cell is not."""
    cell = ranking.moves[0].cell
    places = {move.cell: place for place, move in enumerate(ranking.moves)}
    rows = chances.to_rows()  # fractions of a large board are slow to compare
    safest = min(chances, key=lambda other: (rows[other[0]][other[1]], places.get(other, len(places))))
    sentences = ["No cell is safe.", _why_chosen(ranking, chances)]
    if chances[safest] < chances[cell]:
        sentences.append(f"{cell_name(safest)} is safer, but {_why_not(safest, ranking)}.")
    elif ranking.reason.name != "SAFEST":
        sentences.append("No other cell is safer.")
    return " ".join(sentences)


def _why_chosen(ranking: Ranking, chances: Probabilities) -> str:
    best, region = ranking.moves[0], cell_names(chances.position, ranking.region)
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
        case "LOOKAHEAD":
            return f"{name} scores best for surviving both this guess and what follows it."
    return f"{name} is the safest cell worth opening; looking further ahead would cost too much here."


def _why_not(safer: Cell, ranking: Ranking) -> str:
    best = ranking.moves[0]
    other = next((move for move in ranking.moves if move.cell == safer), None)
    if ranking.reason.name == "ENDGAME" and other is not None:
        return "it wins no more often" if other.wins == best.wins else f"it wins only {other.wins:,} of them"
    if safer in ranking.dead:
        return "it is dead: it can show only one number, so it would tell you nothing"
    if ranking.reason.name in ("SEALED", "FIFTY_FIFTY"):
        return "opening it would not spare you this guess"
    if other is not None and other.progress is not None and (best.progress or 0) > other.progress:
        return "it is less likely to give you a safe move next"
    return "what it could show leaves riskier guesses to come"


def safest_reason(analysis: Analysis) -> str:
    """For a position that the policy could not rank."""
    estimated = "" if analysis.method == "exact" else " by an estimate"
    cause = "There was no time" if analysis.limit in ("time", "cancelled") else "The position is too wide"
    return f"{_nothing_safe(analysis)} This is the safest cell{estimated}. {cause} to look further ahead."


def rough_reason(analysis: Analysis) -> str:
    return (
        f"{_nothing_safe(analysis)} The chances could not be worked out, "
        "so this is a rough choice from the clues beside each cell."
    )


def _nothing_safe(analysis: Analysis) -> str:
    return "No cell was proved safe, though one may be." if analysis.undecided else "No cell is safe."
