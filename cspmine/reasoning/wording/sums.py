"""A sum told as arithmetic, for one that is too long or too tangled to follow clue by clue."""

from collections.abc import Sequence

from cspmine.base.wording import addition, listing, mines_left, number_word, plural, spelled
from cspmine.model.model import Constraint
from cspmine.model.propagation import Values
from cspmine.reasoning.wording.phrases import Phrases
from cspmine.solvers.refutations import TOTAL, Weights, add_up

_MOST_REPEATS_NAMED = 2


def sum_text(say: Phrases, equations: Sequence[Constraint], weights: Weights, values: Values) -> list[str]:
    """Sentences for a sum that has no slack."""
    summed = add_up(equations, weights)
    mines, safe = ([cell for cell, times in summed.times.items() if (times > 0) == side] for side in (True, False))
    touched = {cell for label, cells, _, _ in equations if label != TOTAL and label in weights for cell in cells}
    shared = sorted(touched - summed.times.keys())
    if shared and set(summed.times.values()) == {weights.get(TOTAL)} <= {1, -1}:
        return _count_text(say, equations, weights, shared, values)
    added, taken = (side_of(equations, weights, sign) for sign in ((1, -1) if mines else (-1, 1)))
    sentences = [f"start with {_amount(say, added)}", *[f"take away {_amount(say, side)}" for side in [taken] if side]]
    if shared:
        sentences.append(f"the cells of {say.group(shared)} count on both sides, and cancel out")
    room = f"just {spelled(len(mines), 'cell')}" + " (some counted again)" * any(summed.times[at] > 1 for at in mines)
    if not mines:
        outcome = f"that leaves no mine for the other {'cells' if len(safe) > 1 else 'cell'}"
    elif not safe:
        outcome = f"that leaves {spelled(summed.need, 'mine')} for {room}"
    else:
        outcome = f"the first side must hold {spelled(summed.need, 'more mine')} than the second, and has {room} left"
    return [*sentences, f"{outcome}, so {say.verdict(values)}"]


def _count_text(
    say: Phrases, equations: Sequence[Constraint], weights: Weights, region: list[int], values: Values
) -> list[str]:
    """The clues put a count on one region, and the total settles all that lies outside it."""
    sign = weights[TOTAL]
    added, ((_, left, _), *taken) = side_of(equations, weights, -sign), side_of(equations, weights, sign)
    held = sum(need * times for _, need, times in added) - sum(need * times for _, need, times in taken)
    sentences = [f"add up {_amount(say, added)}"]
    if taken:
        sentences.append(f"take away {_amount(say, taken)}")
    apart = "they share no cell, so " * (not taken and len(added) > 1 and all(times == 1 for _, _, times in added))
    sentences.append(
        f"{apart}that puts at {'most' if sign > 0 else 'least'} {spelled(held, 'mine')} in {say.group(region)}"
    )
    if sign < 0:
        return [*sentences, f"{mines_left(left, only=True)}, so {say.verdict(values)}"]
    outside = spelled(
        len(next(cells for label, cells, _, _ in equations if label == TOTAL)) - len(region), "other cell"
    )
    rest = f"which leaves {left} - {held} = {left - held} for just {outside}"
    return [*sentences, f"{mines_left(left)}, {rest}, so {say.verdict(values)}"]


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
    counting = "some more than once" if len(repeats) > _MOST_REPEATS_NAMED else listing(repeats)
    return say.clues(clues) + (f" (counting {counting})" if repeats else "")


def board_name(times: int) -> str:
    return "the board" + f" (counted {_times(times)})" * (times > 1)


def _amount(say: Phrases, side: Side) -> str:
    parts = []
    if side[0][0] == TOTAL:
        _, left, times = side[0]
        parts.append(f"the {plural(left, 'mine')} left on {board_name(times)}")
    if clues := [clue for clue, _, _ in side if clue != TOTAL]:
        several, known = len(clues) > 1, say.known_mines(clues)
        besides = f" besides {'their' if several else 'its'} {known}" if known else ""
        parts.append(f"what {side_names(say, side)} {'need' if several else 'needs'}{besides}")
    terms = [need * times for _, need, times in side]
    return " and ".join(parts) + (f": {addition(terms)}" if clues else "")


def _times(times: int) -> str:
    return "twice" if times == 2 else f"{number_word(times)} times"
