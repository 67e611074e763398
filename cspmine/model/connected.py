"""The constraint that the mines, or the safe cells, form one group.

A set of cells is one integer with a bit for each. A search asks this thousands of times, too often for networkx.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from typing import Any, NamedTuple

from cspmine.model.count_sets import members
from cspmine.model.model import Constraint
from cspmine.model.shaped import Shaped


class Network(NamedTuple):
    """A cell is in the group if it has the `value`, and those of `inside` are known to be. `links` are by cell."""

    value: bool
    links: tuple[int, ...]
    inside: int
    has_no_loop: bool
    has_rim: bool  # the last cell then stands for all that lies outside the board

    def beside(self, cells: int) -> int:
        found, links = 0, self.links
        while cells:
            last = cells.bit_length() - 1
            found |= links[last]
            cells ^= 1 << last
        return found

    def flood(self, start: int, through: int) -> int:
        reached = rim = start
        while rim := self.beside(rim) & through & ~reached:
            reached |= rim
        return reached

    def groups(self, cells: int) -> Iterator[int]:
        while cells:
            yield (group := self.flood(cells & -cells, cells))
            cells ^= group

    def looped(self, group: int) -> bool:
        return (
            self.has_no_loop
            and sum([(self.links[n] & group).bit_count() for n in members(group)]) >= 2 * group.bit_count()
        )


def as_bits(cells: Collection[int]) -> int:
    return sum([1 << cell for cell in cells])


class Connected(Shaped):
    """Its variables are the numbers of all the cells that are not known."""

    form: Network

    def given(self, values: Mapping[Any, bool]) -> Constraint:
        network, free = self.form, tuple([cell for cell in self.variables if cell not in values])
        inside = network.inside | as_bits([cell for cell in self.variables if values.get(cell) == network.value])
        is_apart = inside & ~network.flood(inside & -inside, inside | as_bits(free))
        if is_apart or (network.has_no_loop and any(map(network.looped, network.groups(inside)))):
            return Constraint(self.label, (), 1, -1)
        if not free:
            return Constraint(self.label, (), 0, 0)
        return Connected(self.label, free, 0, len(free), network._replace(inside=inside))

    def forced(self, quickly: bool = False) -> dict[Any, bool]:
        """The cells that are walled off and, unless it must answer `quickly`, those that are the only way through."""
        network, inside = self.form, self.form.inside
        if not inside:
            return {}
        start = inside & -inside
        reached = network.flood(start, inside | as_bits(self.variables))
        forced = {cell: not network.value for cell in self.variables if not reached >> cell & 1}
        if quickly or forced:
            return forced
        for cell in self.variables:
            if network.has_no_loop and network.looped(network.flood(1 << cell, inside)):
                forced[cell] = not network.value
        if forced or network.flood(start, inside) == inside:
            return forced
        return {cell: network.value for cell in self.variables if inside & ~network.flood(start, reached ^ 1 << cell)}

    def cuts(self, true: Collection[int], least: int = 0) -> Iterator[dict[int, bool]]:
        """Clauses that every solution keeps and these true cells break. The group has at `least` so many variables."""
        network, free = self.form, as_bits(self.variables)
        chosen = network.inside | (free & (as_bits(true) if network.value else ~as_bits(true)))
        groups, possible = list(network.groups(chosen)), free | network.inside

        def clause(not_all: int, any_of: int) -> dict[int, bool]:
            cut = dict.fromkeys(members(not_all & free), not network.value)
            return cut | dict.fromkeys(members(any_of), network.value)

        for group in groups:
            if network.looped(group):
                yield clause(group, 0)
            others = chosen ^ group
            if not others:
                continue
            # Only those cells of the wall matter that lead on to the other group, and all behind it are shut in too.
            wall = network.beside(group) & free & ~group
            other = others & network.inside or others
            other &= -other
            wall &= network.beside(network.flood(other, possible & ~wall))
            shut_in = network.flood(group, possible & ~wall)
            other *= (shut_in & free).bit_count() >= least
            for cell in [0] if shut_in & network.inside else [1 << cell for cell in members(group)]:
                yield clause(cell | other, wall)
