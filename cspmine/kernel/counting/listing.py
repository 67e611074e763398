"""Every layout of a small region, read off the sweep's graph by number, so that no time goes on dead ends."""

import numpy as np

from cspmine.kernel.codes import COVERED
from cspmine.kernel.compiling import compiled
from cspmine.kernel.counting.recount import Scene, is_interior
from cspmine.kernel.counting.sweep import Component, Sweep
from cspmine.kernel.structs import CELLS, Floats, Ints, Struct, array, items
from cspmine.kernel.view import View

MAX_CELLS = 256
MAX_LAYOUTS = 40_000  # an odd number of cache lines, so that the rows of a table do not evict each other
MINE = 9
"""Stands for a mine in `Listing.numbers`."""


class Region(Struct):
    """A range of components, perhaps with the interior, that touches no other covered cell."""

    first: int
    last: int
    interior: int
    mines: int
    layouts: int


class Listing(Struct):
    """A region's cells have places: first the boxes' cells in the order of the sweep, then the interior."""

    region: Region
    cells: Ints = array(np.int64, MAX_CELLS)
    cell_count: int
    numbers: Ints = array(np.uint8, MAX_CELLS, MAX_LAYOUTS)  # the region's mines around each place

    place_of: Ints = array(np.int16, CELLS)
    # Ways for a component, those after it and the interior to hold some number of mines. The small ones are exact.
    ways_from: Floats = array(np.float64, MAX_CELLS + 1, MAX_CELLS + 1)
    mines: Ints = array(np.int64, MAX_CELLS)  # the places mined in the layout being read
    mine_count: int


@compiled
def list_layouts(listing: Listing, scene: Scene) -> None:
    """List the layouts of `listing.region`, which must fit the listing."""
    region, sweep = listing.region, scene.counter.sweep
    _place_cells(listing, scene)
    _tabulate(listing, sweep)
    region.layouts = int(listing.ways_from[0, region.mines])
    for layout in range(region.layouts):
        listing.mine_count = 0
        rank = layout
        for place in range(region.first, region.last):
            rank = _read_component(listing, sweep, items(sweep.components)[place], place - region.first, rank)
        left = region.mines - listing.mine_count
        _read_cells(listing, listing.cell_count - region.interior, region.interior, left, rank)
        _write_numbers(listing, scene.seen, layout)


@compiled
def _place_cells(listing: Listing, scene: Scene) -> None:
    region, sweep = listing.region, scene.counter.sweep
    components, boxes = items(sweep.components), items(sweep.boxes)
    listing.cell_count = 0
    for place in range(region.first, region.last):
        for index in range(components[place].first_box, components[place].last_box):
            for member in range(boxes[index].size):
                _place_cell(listing, boxes[index].cells[member])
    if region.interior > 0:
        for cell in range(scene.seen.size):
            if is_interior(scene, cell):
                _place_cell(listing, cell)


@compiled
def _place_cell(listing: Listing, cell: int) -> None:
    listing.cells[listing.cell_count] = cell
    listing.place_of[cell] = listing.cell_count
    listing.cell_count += 1


@compiled
def _tabulate(listing: Listing, sweep: Sweep) -> None:
    first, last, mines = listing.region.first, listing.region.last, listing.region.mines
    for held in range(mines + 1):
        listing.ways_from[last - first, held] = _choose(listing.region.interior, held)
    for row in range(last - first - 1, -1, -1):
        component = items(sweep.components)[first + row]
        for held in range(mines + 1):
            ways = 0.0
            for end in range(component.first_end, component.last_end):
                node = items(sweep.nodes)[end]
                if node.mines <= held:
                    ways += node.ways * listing.ways_from[row + 1, held - node.mines]
            listing.ways_from[row, held] = ways


@compiled
def _read_component(listing: Listing, sweep: Sweep, component: Component, row: int, rank: int) -> int:
    """Lay the mines that layout number `rank` has in a component. Returns its number among the ways to go on."""
    left = listing.region.mines - listing.mine_count
    for end in range(component.first_end, component.last_end):
        node = items(sweep.nodes)[end]
        block = int(node.ways * listing.ways_from[row + 1, left - node.mines]) if node.mines <= left else 0
        if rank < block:
            _read_path(listing, sweep, component, end, rank % int(node.ways))
            return rank // int(node.ways)
        rank -= block
    raise AssertionError("a layout's number is out of range")


@compiled
def _read_path(listing: Listing, sweep: Sweep, component: Component, node: int, rank: int) -> None:
    for place in range(component.last_box - 1, component.first_box - 1, -1):
        box = items(sweep.boxes)[place]
        for index in range(box.first_edge, box.last_edge):
            edge = items(sweep.edges)[index]
            block = int(items(sweep.nodes)[edge.source].ways * edge.ways) if edge.target == node else 0
            if rank < block:
                _read_cells(listing, listing.place_of[box.cells[0]], box.size, edge.mines, rank % int(edge.ways))
                node, rank = edge.source, rank // int(edge.ways)
                break
            rank -= block


@compiled
def _read_cells(listing: Listing, first: int, size: int, mines: int, rank: int) -> None:
    """Lay choice number `rank` of `mines` among `size` places."""
    choices = int(_choose(size, mines))
    for place in range(size):
        with_mine = choices * mines // (size - place)
        if rank < with_mine:
            listing.mines[listing.mine_count] = first + place
            listing.mine_count += 1
            choices, mines = with_mine, mines - 1
        else:
            choices, rank = choices - with_mine, rank - with_mine


@compiled
def _write_numbers(listing: Listing, view: View, layout: int) -> None:
    for place in range(listing.cell_count):
        listing.numbers[place, layout] = 0
    for mine in range(listing.mine_count):
        for side in range(view.sides):
            near = view.neighbours[listing.cells[listing.mines[mine]], side]
            if view.shown[near] == COVERED:
                listing.numbers[listing.place_of[near], layout] += 1
    for mine in range(listing.mine_count):
        listing.numbers[listing.mines[mine], layout] = MINE


@compiled
def _choose(size: int, mines: int) -> float:
    ways = 1.0 if mines <= size else 0.0
    for taken in range(min(mines, size - mines)):
        ways = ways * (size - taken) / (taken + 1)
    return ways
