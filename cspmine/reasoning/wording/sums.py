"""A sum told as arithmetic, for one that is too long or too tangled to follow clue by clue."""

from collections import Counter
from collections.abc import Sequence

from cspmine.base.wording import addition, listing, mines_left, number_word, plural, spelled
from cspmine.model.model import Constraint
from cspmine.model.propagation import Values
from cspmine.reasoning.wording.phrases import Phrases
from cspmine.solvers.refutations import TOTAL, Weights, add_up

_MOST_REPEATS_NAMED = 2

Side = list[tuple[int, int, int]]
"""Clues, each with what it needs and how often it counts."""


def sum_text(say: Phrases, equations: Sequence[Constraint], weights: Weights, values: Values) -> list[str]:
    """Sentences for a sum that has no slack."""
    summed, sign = add_up(equations, weights), weights.get(TOTAL, 0)
    added, taken = (side_of(equations, weights, way) for way in ((-1, 1) if sign > 0 else (1, -1)))
    if abs(sign) == 1 and added and (len(taken) == 1 or set(summed.times.values()) == {sign}):
        return _count_text(say, equations, (added, taken), sign, values)
    has_mines = any(times > 0 for times in summed.times.values())
    added, taken = (side_of(equations, weights, way) for way in ((1, -1) if has_mines else (-1, 1)))
    counts, against = _times_counted(equations, added), _times_counted(equations, taken)
    sentences = [f"start with {_amount(say, added)}", *[f"take away {_amount(say, side)}" for side in [taken] if side]]
    if shared := sorted(cell for cell in counts if counts[cell] == against[cell]):
        sentences.append(f"the cells of {say.group(shared)} count as often on both sides, and cancel out")
    spare = counts - against
    for times, other in sorted({(counts[cell], against[cell]) for cell in spare} - {(1, 0)}):
        group = say.group(sorted(cell for cell in spare if (counts[cell], against[cell]) == (times, other)))
        second = f", and only {_times(other)} on the second" * bool(other)
        sentences.append(f"the cells of {group} count {_times(times)} on the first side{second}")
    if not spare:
        outcome = f"that leaves no mine for the other {'cells' if len(summed.times) > 1 else 'cell'}"
    else:
        most = addition(sorted(spare.values())) if max(spare.values()) > 1 else ""
        room = f"just {spelled(len(spare), 'cell')}" + f", worth {most}," * bool(most)
        outcome = f"the first side is {abs(summed.need)} ahead, and has {room} to make that up with"
    return [*sentences, f"{outcome}, so {say.verdict(values)}"]


def _times_counted(equations: Sequence[Constraint], side: Side) -> Counter[int]:
    cells = {label: variables for label, variables, _, _ in equations}
    return Counter(cell for clue, _, times in side for cell in cells[clue] * times)


def _count_text(
    say: Phrases, equations: Sequence[Constraint], sides: tuple[Side, Side], sign: int, values: Values
) -> list[str]:
    """The clues put a count on one region, and the total settles all that lies outside it or is counted again."""
    added, ((_, left, _), *taken) = sides
    counts = _times_counted(equations, added) - _times_counted(equations, taken)
    held = sum(need * times for _, need, times in added) - sum(need * times for _, need, times in taken)
    sentences = [f"add up {_amount(say, added)}", *[f"take away {_amount(say, side)}" for side in [taken] if side]]
    by_times = {times: sorted(cell for cell in counts if counts[cell] == times) for times in sorted({*counts.values()})}
    counted = listing([f"each cell of {say.group(cells)} {_times(times)}" for times, cells in by_times.items()])
    again = sum(counts.values()) - len(counts)
    sentences.append(f"that counts {counted}")
    outside = len(next(cells for label, cells, _, _ in equations if label == TOTAL)) - len(counts)
    where = listing([say.group(cells) for cells in by_times.values()])
    if sign > 0:
        sentences.append(f"so there {'is' if held == 1 else 'are'} at most {spelled(held, 'mine')} in {where}")
        rest = f"which leaves {left} - {held} = {left - held} for just {spelled(outside, 'other cell')}"
        twice = ", and no mine to be counted again" * bool(again)
        return [*sentences, f"{mines_left(left)}, {rest}{twice}, so {say.verdict(values)}"]
    if not again:
        return [*sentences, f"{mines_left(left, only=True)}, so {say.verdict(values)}"]
    repeated = listing([say.group(cells) for times, cells in by_times.items() if times > 1])
    everything = ", and every mine that is left" * bool(outside)
    return [
        *sentences,
        f"{mines_left(left, only=True)}, so {held} - {left} = {again} of that sum must come from mines counted again",
        f"that takes every cell of {repeated}{everything}, so {say.verdict(values)}",
    ]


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
        is_most = any(need != say.knowledge.needs[clue] for clue, need, _ in side if clue != TOTAL)
        is_least = not is_most and any(map(say.knowledge.leeway.get, clues))
        verb = ("allow" if is_most else "need") + "s" * (not several)
        what = "the most that" if is_most else "the least that" if is_least else "what"
        parts.append(f"{what} {side_names(say, side)} {verb}{besides}")
    terms = [need * times for _, need, times in side]
    return " and ".join(parts) + (f": {addition(terms)}" if clues else "")


def _times(times: int) -> str:
    return {1: "once", 2: "twice"}.get(times, f"{number_word(times)} times")
