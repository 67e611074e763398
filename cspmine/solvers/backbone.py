"""Which variables of a model are the same in every solution.

The total links components only through their mine counts, so it enters each one as the set of counts that the others
allow. Finding all of a component's counts is costly, and the few already seen usually show that the total forces
nothing. So the sets are completed only as far as a proof needs them.
"""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from cspmine.base.budget import Allowance, Meter
from cspmine.base.errors import Limit, LimitError
from cspmine.base.store import Store
from cspmine.model import count_sets
from cspmine.model.components import TOTAL, Component, Split, bytes_held, merged, split, split_again
from cspmine.model.count_sets import CountSet
from cspmine.model.model import Constraint, Model
from cspmine.model.propagation import UnsatisfiableError, Values, propagate
from cspmine.solvers.patches import HUGE_BOXES, forced_in_patches
from cspmine.solvers.sat import Sat, encode_component
from cspmine.solvers.search import BackboneSearch
from cspmine.solvers.whole_search import GaveUpError, WholeSearch

SOLVING_WORK = 1_500_000
"""The solver work, in conflicts or their like, that deciding one model may take at the usual budget."""

_PLENTY = 2
_MOST_AT_ONCE = 1000  # cells


@dataclass(frozen=True)
class Backbone:
    """`values` are forced. If a `limit` stopped the work, `undecided` may be too, or there may be no solution."""

    values: Values
    undecided: frozenset[Any]
    limit: Limit | None

    def holding(self, value: bool) -> list[Any]:
        return [variable for variable, forced in self.values.items() if forced == value]


def find_backbone(parts: Split, meter: Meter, store: Store | None = None) -> Backbone:
    """Raises `UnsatisfiableError` if there is no solution. `store` keeps what each component forces by itself."""
    allowance = Allowance(meter, SOLVING_WORK, "Deciding cells")
    if any([component.must_connect for component in parts.components]):
        return whole_backbone(parts.settled, merged(parts.components).constraints, allowance)
    parts = _broken_up(parts, allowance)
    components = sorted(parts.components, key=lambda part: part.size)
    searches: list[BackboneSearch] = []
    values = dict(parts.settled)
    limit = None
    try:
        for component in components:
            searches.append(_searched_alone(component, allowance, store))
        if parts.total is not None and not _is_slack(searches, len(parts.interior), parts.total):
            searches = [search.continued(allowance) for search in searches]
            interior = _apply_total(searches, len(parts.interior), parts.total)
            values |= {} if interior is None else dict.fromkeys(parts.interior, interior)
    except LimitError as error:
        limit = error.limit
    for component, search in zip(components, searches, strict=False):
        for number, mines in search.forced.items():
            values |= dict.fromkeys(component.boxes[number].variables, mines > 0)
    if limit is None:
        return Backbone(values, frozenset(), None)
    undecided = [cell for part in components[len(searches) :] for box in part.boxes for cell in box.variables]
    if parts.total is not None:
        undecided += parts.interior
        for component, search in zip(components, searches, strict=False):
            undecided += [cell for number in search.open for cell in component.boxes[number].variables]
    return Backbone(values, frozenset(undecided), limit)


def are_forced(parts: Split, values: Values, meter: Meter, store: Store) -> bool:
    """Whether the components force these values with no help from the total. It takes one proof for them all."""
    claims = []
    for component in parts.components:
        held = {
            box: len(cells) * values[cells[0]] for box, (cells, _) in enumerate(component.boxes) if cells[0] in values
        }
        if held and not store.get(key := ("forced", component.shape, *held.items())):
            claims.append((component, held, key))
    if parts.interior and len(values) >= len(parts.interior) and next(iter(parts.interior)) in values:
        return False
    if not claims:
        return True
    from cspmine.solvers.cpsat import BoxSolver  # slow to import

    whole, allowance = merged([component for component, _, _ in claims]), Allowance(meter, SOLVING_WORK)
    starts = accumulate([len(component.boxes) for component, _, _ in claims], initial=0)
    unlike = {start + box: held[box] for start, (_, held, _) in zip(starts, claims, strict=False) for box in held}
    try:
        with Sat(whole.size, allowance) as sat:  # with no solution at all, anything could be proved
            encode_component(sat, whole)
            if not sat.solve() or BoxSolver(whole, allowance).solve(None, unlike) is not None:
                return False
    except LimitError:  # the search will meet it too, and say what is undecided
        return False
    for component, _, key in claims:
        store.keep(key, True, bytes_held(component))
    return True


def whole_backbone(settled: Values, constraints: Sequence[Constraint], allowance: Allowance) -> Backbone:
    """By one SAT solver. It may raise `GaveUpError`."""
    with WholeSearch(constraints, allowance) as search:
        try:
            return Backbone(settled | search.forced(), frozenset(), None)
        except LimitError as error:
            return Backbone(settled, frozenset(search.names), error.limit)


def puzzle_backbone(model: Model, meter: Meter, store: Store | None = None) -> Backbone:
    """What `find_backbone` gives, but sooner for a puzzle. Their clues are so entwined that splitting seldom pays."""
    settled, constraints = propagate(model.constraints)
    rest = tuple([name for name in model.variables if name not in settled])
    if model.total is not None:
        constraints.append(Constraint(TOTAL, rest, *[model.total - sum(settled.values())] * 2))
    with suppress(GaveUpError):
        if len(rest) <= _MOST_AT_ONCE:
            return whole_backbone(settled, constraints, Allowance(meter, SOLVING_WORK, "Deciding cells"))
    return find_backbone(split(model, settled), meter, store)


def all_forced(model: Model, is_puzzle: bool, meter: Meter, store: Store | None = None) -> Values:
    """For callers to whom half an answer is no use, so a limit raises."""
    backbone = puzzle_backbone(model, meter, store) if is_puzzle else find_backbone(split(model), meter, store)
    if backbone.limit:
        raise LimitError(backbone.limit)
    return backbone.values


def reachable_counts(parts: Split, meter: Meter) -> CountSet:
    """Every number of the components' and the interior's variables that can be true, whatever the total."""
    allowance = Allowance(meter, SOLVING_WORK)
    counts = count_sets.span(0, len(parts.interior))
    for component in parts.components:
        search = BackboneSearch(component, allowance)
        search.complete_counts()
        counts = count_sets.add(counts, search.counts)
    return counts


def _searched_alone(component: Component, allowance: Allowance, store: Store | None) -> BackboneSearch:
    """What the component forces whatever the total. The search may be shared, and must not be changed."""
    key, before = ("search", component.shape), allowance.left
    kept: tuple[BackboneSearch, int] | None = store.get(key) if store else None
    # CP-SAT is told how much work is left, so only with plenty is it sure to go the same way again.
    if kept and before > _PLENTY * kept[1]:
        search, cost = kept
    else:
        search = BackboneSearch(component, allowance)
        suspects = search.find_suspects(search.every_count)
        if suspects is None:
            raise UnsatisfiableError
        search.convict(suspects)
        search.close()
        cost = math.ceil(before - allowance.left - 1e-6)
        if store and before > _PLENTY * cost:
            store.keep(key, (search, cost), bytes_held(component) * (1 + search.counts.bit_count()))
    allowance.left = before - cost
    allowance.meter.check()
    return search


def _is_slack(searches: list[BackboneSearch], interior: int, total: int) -> bool:
    """Whether the interior can make up the total for all the solutions seen, and is then neither empty nor full."""
    most = sum([count_sets.most(search.counts) for search in searches])
    return most < total < interior + sum([count_sets.fewest(search.counts) for search in searches])


def _broken_up(parts: Split, allowance: Allowance) -> Split:
    found: Values = {}
    with suppress(LimitError):  # keep what was found; the next piece of work meets the same limit
        for component in parts.components:
            if len(component.boxes) > HUGE_BOXES:
                for values in forced_in_patches(component, allowance):
                    found |= values
    return split_again(parts, found) if found else parts


def _apply_total(searches: list[BackboneSearch], interior: int, total: int) -> bool | None:
    """Convict or clear every open box, and return the interior's value if it has one. `searches` run small to large."""
    room = count_sets.span(0, interior)
    for needed in (0, max(len(searches) - 1, 0), len(searches)):
        for search in searches[:needed]:
            search.complete_counts()
        incomplete = searches[needed:]
        allowed = count_sets.allowed_by_others([search.counts for search in searches], total, room)
        for search, counts in zip(searches, allowed, strict=True):
            suspects = search.find_suspects(counts) if search.open else {}
            is_proof = not incomplete or incomplete == [search]
            if suspects is None and is_proof:
                raise UnsatisfiableError
            if suspects is not None and (is_proof or not suspects):
                search.convict(suspects)
                search.open.clear()
        fillings = room & count_sets.remainders(count_sets.add_all(search.counts for search in searches), total)
        is_free = fillings not in (0, 1, 1 << interior) or (fillings and not interior)
        if is_free and not any(search.open for search in searches):
            return None
    if not fillings:
        raise UnsatisfiableError
    return fillings > 1
