"""Deciding what can be decided close at hand, which breaks a huge component into pieces that the solvers can manage.

A patch is some neighbouring constraints. Leaving the others out only adds solutions, so what a patch forces is forced.
"""

from collections.abc import Iterator
from itertools import islice

from cspmine.base.budget import Allowance
from cspmine.model.components import Component, boxed
from cspmine.model.propagation import UnsatisfiableError, Values
from cspmine.solvers.search import BackboneSearch

_PATCH_BOXES = 100
HUGE_BOXES = 7 * _PATCH_BOXES  # a smaller component is searched sooner whole


def forced_in_patches(component: Component, allowance: Allowance) -> Iterator[Values]:
    members = component.boxes_of_constraints()
    central: set[int] = set()
    for centre, boxes in enumerate(members):
        if central.issuperset(boxes):
            continue
        near = list(islice(component.boxes_outward(centre, members), _PATCH_BOXES))
        central.update(near[: _PATCH_BOXES // 2])
        numbers = sorted({number for box in near for number in component.boxes[box].constraints})
        patch = boxed([component.constraints[number] for number in numbers])
        search = BackboneSearch(patch, allowance)
        forced = search.find_suspects(search.every_count)
        if forced is None:
            raise UnsatisfiableError
        yield {variable: mines > 0 for box, mines in forced.items() for variable in patch.boxes[box].variables}
