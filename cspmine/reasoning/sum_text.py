"""A sum told as arithmetic, for one that is too long or too tangled to follow clue by clue."""

from collections.abc import Sequence

from cspmine.analysis.wording import addition, number_word, plural, spelled
from cspmine.model.model import Constraint
from cspmine.model.propagation import Values
from cspmine.reasoning.phrases import Phrases
from cspmine.solvers.refutations import TOTAL, Weights, add_up


def sum_text(say: Phrases, equations: Sequence[Constraint], weights: Weights, values: Values) -> list[str]:
    """Sentences for a sum that has no slack."""
    summed = add_up(equations, weights)
    mines, safe = ([cell for cell, times in summed.times.items() if (times > 0) == side] for side in (True, False))
    touched = {cell for each in equations if each.label in weights.keys() - {TOTAL} for cell in each.variables}
    added, taken = (side_of(equations, weights, sign) for sign in ((1, -1) if mines else (-1, 1)))
    sentences = [f"start with {_amount(say, added)}", f"take away {_amount(say, taken)}"]
    shared = sorted(touched - summed.times.keys())
    cancelled = f"{say.group(shared)} is on both sides, and cancels out" if shared else "no cell cancels out"
    repeated = ", some counted more than once" * any(summed.times[cell] > 1 for cell in mines)
    if not mines:
        outcome = f"that leaves no mine for the {spelled(len(safe), 'other cell').removeprefix('one ')}"
    elif not safe:
        outcome = f"that leaves {spelled(summed.need, 'mine')} for just {spelled(len(mines), 'cell')}{repeated}"
    else:
        outcome = (
            f"the first side is left with just {spelled(len(mines), 'cell')}{repeated}, "
            f"to hold {number_word(summed.need)} more than the second"
        )
    return [*sentences, cancelled, f"{outcome}, so {say.verdict(values)}"]


Side = list[tuple[int, int, int]]
"""Clues, each with what it needs and how often it counts."""


def side_of(equations: Sequence[Constraint], weights: Weights, sign: int, given: Values | None = None) -> Side:
    known = given or {}
    return [
        (label, (low if sign > 0 else high) - sum(known.get(cell, 0) for cell in cells), abs(weights[label]))
        for label, cells, low, high in sorted(equations)
        if weights.get(label, 0) * sign > 0
    ]


def side_names(say: Phrases, side: Side) -> str:
    """The clues of a side, without the total."""
    clues = [clue for clue, _, _ in side if clue != TOTAL]
    repeats = [f"{say.clue(clue)} {_times(times)}" for clue, _, times in side if times > 1 and clue != TOTAL]
    return say.clues(clues) + (f" (counting {', '.join(repeats)})" if repeats else "")


def _amount(say: Phrases, side: Side) -> str:
    parts = []
    if side[0][0] == TOTAL:
        _, left, times = side[0]
        parts.append(f"the {plural(left, 'mine')} left on the board{f', counted {_times(times)}' * (times > 1)}")
    if clues := [clue for clue, _, _ in side if clue != TOTAL]:
        several, known = len(clues) > 1, say.known_mines(clues)
        besides = f" besides {'their' if several else 'its'} {known}" if known else ""
        parts.append(f"what {side_names(say, side)} {'need' if several else 'needs'}{besides}")
    terms = [need * times for _, need, times in side]
    return " and ".join(parts) + (f": {addition(terms)}" if clues else "")


def _times(times: int) -> str:
    return "twice" if times == 2 else f"{number_word(times)} times"
