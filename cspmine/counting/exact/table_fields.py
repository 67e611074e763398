"""The part of a row that follows the constraints which are tables.

Each has a field with a bit for each of its variables. Fillings that leave it asking the same of the rest share a row.
"""

from collections.abc import Callable
from functools import cache, partial

from cspmine.counting.exact.order import Join
from cspmine.model.components import Component
from cspmine.model.diagrams import FALSE, Diagram, restricted
from cspmine.model.shaped import Table


class TableFields:
    """`units[box]` is what a mine in that box adds to a row. The fields begin at the bit `start`."""

    def __init__(self, component: Component, start: int) -> None:
        self._fields: list[tuple[Table, int, int]] = []
        unit_of: dict[object, int] = {}
        for table in component.constraints:
            if isinstance(table, Table):
                for place, variable in enumerate(table.variables):
                    unit_of[variable] = unit_of.get(variable, 0) + (1 << start + place)
                self._fields.append((table, start, (1 << len(table.variables)) - 1))
                start += len(table.variables)
        self.units = [unit_of.get(box.variables[0], 0) for box in component.boxes]
        self._held = self.units.copy()

    def after(self, join: Join) -> Callable[[int], int | None]:
        """What rewrites each row that the next join makes, or gives None if it breaks a table."""
        left, right = self._held[join.left], self._held[join.right]
        self._held.append(left | right)
        changed = [
            (shift, mask, cache(partial(_first_alike, table, (left | right) >> shift & mask, {})))
            for table, shift, mask in self._fields
            if left >> shift & mask and right >> shift & mask
        ]

        def rewritten(key: int) -> int | None:
            for shift, mask, first_alike in changed:
                if (change := first_alike(key >> shift & mask)) is None:
                    return None
                key += change << shift
            return key

        return rewritten


def _first_alike(table: Table, held: int, seen: dict[Diagram, int], filling: int) -> int | None:
    """What to add to a filling to make it the first that left the same."""
    known = [bool(filling >> place & 1) if held >> place & 1 else None for place in range(len(table.variables))]
    left = restricted(table.form, tuple(known))
    return None if left is FALSE else seen.setdefault(left, filling) - filling
