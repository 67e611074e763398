"""Each component's layouts, as the paths through a layered graph.

Cells that touch the same clues form a box. The sweep adds one box at a time. A node stands for all partial layouts
that have the same number of mines and have given the same number to each half-finished clue; an edge puts some mines
in the next box. The nodes of a component's last layer are its ends, one for each possible number of mines.
"""

import math

import numpy as np

from cspmine.kernel.bits import SCRAMBLE, bit_length, lowest_bit
from cspmine.kernel.codes import COVERED, MOST_SIDES
from cspmine.kernel.compiling import compiled
from cspmine.kernel.structs import CELLS, Ints, Room, Span, Struct, array, items, span
from cspmine.kernel.view import View, drop_finished_clues, needs

NO_CELL = -1
MAX_WAYS = 1e200  # leaves room below for the weights that are divided by it

_ALL_BUT_SIGN = 2**63 - 1
_MOST_TABLE = 1 << 19
_SIZES = range(MOST_SIDES + 1)
_CHOOSE = np.array([[math.comb(cells, mines) for mines in _SIZES] for cells in _SIZES], np.float64)


class Node(Struct):
    key: int  # the mines given to the clue in each slot
    mines: int
    ways: float  # partial layouts that lead here: a whole number, so it cannot underflow
    onward: float  # the weight of the ways to go on from here


class Edge(Struct):
    source: int = array(np.int32)
    target: int = array(np.int32)
    mines: int = array(np.int32)
    ways: float = array(np.float32)


class Box(Struct):
    cells: Ints = array(np.uint16, MOST_SIDES)
    size: int
    slots: int  # a 1 in the slot of each clue that it touches
    first_edge: int
    last_edge: int  # this and every other `last_` is one past the end
    mined: float  # each cell's chance of a mine: zero only if no layout has one there
    safe: float  # and likewise of none


class Component(Struct):
    first_clue: int
    first_box: int
    last_box: int
    first_node: int
    first_end: int
    last_end: int
    cell_count: int
    replaced: bool  # by the components of a supposition
    steady: bool  # it has its chances, and with its one end no weighting can change them


class Slot(Struct):
    """The bits of a key that a half-finished clue has to itself."""

    clue: int
    mask: int  # as wide as its needs
    needs: int
    room: int  # cells not yet swept


def _room_for_nodes(room: Room) -> int:
    """Enough for a lattice of clues, the widest kind of position, whose need doubles with every 16 cells or so."""
    return min(2_048 << room.cells // 16, room.nodes)


def _room_for_table(room: Room) -> int:
    return min(2 * _room_for_nodes(room), _MOST_TABLE)


class Sweep(Struct):
    components: Span[list[Component]] = span(Component, lambda room: 2 * room.cells + 2)  # with a supposition's
    component_count: int
    boxes: Span[list[Box]] = span(Box, lambda room: 2 * room.cells + 2)
    box_count: int
    nodes: Span[list[Node]] = span(Node, _room_for_nodes)
    node_count: int
    edges: Span[list[Edge]] = span(Edge, lambda room: 2 * _room_for_nodes(room))
    edge_count: int
    work: int  # grows with the time spent, and is never reset

    probe: int  # a safe cell whose number is left open, or NO_CELL; it keeps slot 0, so the ends' keys give the number
    slots: list[Slot] = array(Slot, 64)  # by their lowest bit
    busy: int  # a 1 in each slot that is in use
    free: int  # the bits of no slot
    slot_of: Ints = array(np.int8, CELLS)
    visit: int
    visited: Ints = array(np.int64, CELLS)
    layer: int  # the first node of the newest layer
    table: Span[Ints] = span(np.int64, _room_for_table)  # nodes' serial numbers; those of older layers count as empty
    serial: int  # of node 0


@compiled
def sweep_frontier(sweep: Sweep, view: View) -> bool:
    """Sweep every component. False if one is too wide."""
    drop_finished_clues(view)
    rewind(sweep, 0)
    for place in range(view.clue_count):
        clue = view.clues[place]
        if sweep.visited[clue] != sweep.visit and not sweep_component(sweep, view, clue):
            return False
    return True


@compiled
def rewind(sweep: Sweep, kept: int) -> None:
    """Forget all but the first `kept` components, and start a new visit."""
    sweep.serial += sweep.node_count
    sweep.visit += 1
    sweep.probe = NO_CELL
    sweep.component_count = kept
    sweep.box_count = sweep.node_count = sweep.edge_count = 0
    if kept > 0:
        last = items(sweep.components)[kept - 1]
        sweep.box_count, sweep.node_count = last.last_box, last.last_end
        sweep.edge_count = items(sweep.boxes)[last.last_box - 1].last_edge


@compiled
def sweep_component(sweep: Sweep, view: View, clue: int) -> bool:
    """Add the component of a clue that touches a covered cell. False if it is too wide."""
    nodes, boxes = items(sweep.nodes), items(sweep.boxes)
    if sweep.node_count == sweep.nodes.length:
        return False
    component = items(sweep.components)[sweep.component_count]
    sweep.component_count += 1
    component.first_box, component.first_node = sweep.box_count, sweep.node_count
    component.first_clue, component.cell_count = clue, 0
    component.replaced = component.steady = False
    root = nodes[sweep.node_count]
    root.key, root.mines, root.ways = 0, 0, 1.0
    sweep.layer = sweep.node_count
    sweep.node_count += 1
    sweep.busy, sweep.free = 0, -1
    _take_slot(sweep, view, clue)
    while clue != NO_CELL:
        first = sweep.box_count
        if not _box_cells(sweep, view, clue):
            return False
        for place in range(first, sweep.box_count):
            component.cell_count += boxes[place].size
            if not _add_layer(sweep, boxes[place]):
                return False
        clue = _next_clue(sweep)
    component.last_box, component.first_end, component.last_end = sweep.box_count, sweep.layer, sweep.node_count
    ways = 0.0
    for end in range(component.first_end, component.last_end):
        ways += nodes[end].ways
    return ways < MAX_WAYS


@compiled
def _take_slot(sweep: Sweep, view: View, clue: int) -> bool:
    width = 4 if clue == sweep.probe else bit_length(needs(view, clue) | 1)
    fits = sweep.free
    for _ in range(width - 1):
        fits &= fits >> 1 & _ALL_BUT_SIGN
    if fits == 0:
        return False
    shift, mask = lowest_bit(fits), (1 << width) - 1
    sweep.busy |= 1 << shift
    sweep.free ^= mask << shift
    sweep.visited[clue], sweep.slot_of[clue] = sweep.visit, shift
    slot = sweep.slots[shift]
    slot.clue, slot.mask, slot.needs, slot.room = clue, mask, needs(view, clue), view.unknown[clue]
    return True


@compiled
def _next_clue(sweep: Sweep) -> int:
    """The half-finished clue with the fewest cells left, since finishing clues keeps the layers narrow."""
    clue, fewest = NO_CELL, MOST_SIDES + 1
    busy = sweep.busy
    while busy:
        slot = sweep.slots[lowest_bit(busy)]
        busy &= busy - 1
        if 0 < slot.room < fewest:
            clue, fewest = slot.clue, slot.room
    return clue


@compiled
def _box_cells(sweep: Sweep, view: View, clue: int) -> bool:
    """Group into boxes the cells of `clue` that are not yet swept. False if the slots run out."""
    boxes = items(sweep.boxes)
    first = sweep.box_count
    for side in range(view.sides):
        cell = view.neighbours[clue, side]
        if (view.shown[cell] != COVERED) | (sweep.visited[cell] == sweep.visit):
            continue
        sweep.visited[cell] = sweep.visit
        slots = 0
        for other_side in range(view.sides):
            near = view.neighbours[cell, other_side]
            if (view.shown[near] < COVERED) | (near == sweep.probe):
                if sweep.visited[near] != sweep.visit and not _take_slot(sweep, view, near):
                    return False
                slots |= 1 << sweep.slot_of[near]
        place = first
        while place < sweep.box_count and boxes[place].slots != slots:
            place += 1
        box = boxes[place]
        if place == sweep.box_count:
            box.size, box.slots = 0, slots
            sweep.box_count += 1
        box.cells[box.size] = cell
        box.size += 1
    return True


@compiled
def _add_layer(sweep: Sweep, box: Box) -> bool:
    """Extend the newest layer by a box. False if there is no room, or there are too many ways."""
    nodes, edges = items(sweep.nodes), items(sweep.edges)
    first, last = sweep.layer, sweep.node_count
    most_new = (last - first) * (box.size + 1)
    if 2 * most_new >= sweep.table.length or last + most_new > len(nodes) or sweep.edge_count + most_new > len(edges):
        return False
    mask = (1 << bit_length(2 * most_new | 255)) - 1
    binding, finished = _use_room(sweep, box)
    sweep.layer = last
    box.first_edge = sweep.edge_count
    for source in range(first, last):
        node = nodes[source]
        if node.ways > MAX_WAYS:  # even a dead end must not overflow, or its share would be infinity times zero
            return False
        fewest, most = _mine_range(sweep, node.key, binding, box.size)
        for mines in range(fewest, most + 1):
            target = _find_node(sweep, node.key + mines * box.slots - finished, node.mines + mines, mask)
            ways = _CHOOSE[box.size, mines]
            nodes[target].ways += node.ways * ways
            edge = edges[sweep.edge_count]
            edge.source, edge.target, edge.mines, edge.ways = source, target, mines, ways
            sweep.edge_count += 1
    box.last_edge = sweep.edge_count
    sweep.work += 4 + box.last_edge - box.first_edge
    return True


@compiled
def _use_room(sweep: Sweep, box: Box) -> tuple[int, int]:
    """Take a box out of its clues' room. Returns the slots that limit it, and what the finished ones hold."""
    binding = slots = box.slots
    finished = 0
    while slots:
        shift = lowest_bit(slots)
        slots &= slots - 1
        slot = sweep.slots[shift]
        slot.room -= box.size
        if slot.clue == sweep.probe:
            binding ^= 1 << shift
        elif slot.room == 0:
            finished += slot.needs << shift
            sweep.busy ^= 1 << shift
            sweep.free ^= slot.mask << shift
    return binding, finished


@compiled
def _mine_range(sweep: Sweep, key: int, binding: int, size: int) -> tuple[int, int]:
    """The fewest and most mines that a box can take without dooming one of its clues."""
    fewest, most = 0, size
    while binding:
        shift = lowest_bit(binding)
        binding &= binding - 1
        slot = sweep.slots[shift]
        lacking = slot.needs - (key >> shift & slot.mask)
        fewest, most = max(fewest, lacking - slot.room), min(most, lacking)
    return fewest, most


@compiled
def _find_node(sweep: Sweep, key: int, mines: int, mask: int) -> int:
    """The node of the newest layer with this key and mine count, which is added if need be."""
    nodes, table = items(sweep.nodes), items(sweep.table)
    place = ((key ^ key >> 29) + (mines << 20)) * SCRAMBLE >> 44 & mask
    while table[place] >= sweep.serial + sweep.layer:
        known = table[place] - sweep.serial
        if nodes[known].key == key and nodes[known].mines == mines:
            return int(known)
        place = place + 1 & mask
    index = sweep.node_count
    sweep.node_count += 1
    table[place] = sweep.serial + index
    node = nodes[index]
    node.key, node.mines, node.ways = key, mines, 0.0
    return index


@compiled
def share_out(sweep: Sweep, component: Component) -> None:
    """Give each box its chances, in one backward pass from the `onward` weights of the ends.

    Weights are only added, and multiplied by whole numbers, so one that is positive never becomes zero.
    """
    nodes, edges = items(sweep.nodes), items(sweep.edges)
    for index in range(component.first_node, component.first_end):
        nodes[index].onward = 0.0
    for place in range(component.last_box - 1, component.first_box - 1, -1):
        box = items(sweep.boxes)[place]
        mined = safe = 0.0
        for index in range(box.first_edge, box.last_edge):
            edge = edges[index]
            source = nodes[edge.source]
            onward = nodes[edge.target].onward * edge.ways
            source.onward += onward
            mined += source.ways * onward * edge.mines
            safe += source.ways * onward * (box.size - edge.mines)
        box.mined, box.safe = mined / (mined + safe), safe / (mined + safe)
    sweep.work += (component.last_end - component.first_node) >> 2
