"""All the dead cells and unavoidable 50/50s, for a hint to name. The policy looks only until it has its move."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import networkx as nx

from cspmine.analysis.contents import contents
from cspmine.base.budget import Meter
from cspmine.base.errors import LimitError
from cspmine.board.grid import Cell
from cspmine.board.position import COVERED, FLAG, NUMBERLESS, Position

_DEAD_CELLS_SHARE = 0.1  # of the work budget


def dead_cells(position: Position, meter: Meter) -> frozenset[Cell]:
    """The cells that can show only one number, or none if finding them costs too much."""
    budget = replace(meter.budget, work=meter.budget.work * _DEAD_CELLS_SHARE, time_limit=meter.seconds_left)
    try:
        found = contents(position, budget=budget, watch=meter.watch)
    except LimitError:
        return frozenset()
    return frozenset(cell for cell, held in found.items() if len(held) - ("mine" in held) == 1)


def fifty_fifties(position: Position) -> Iterator[frozenset[Cell]]:
    """Chains linked by clues with one mine in two cells, in a possible position whose proved mines are flagged.

    The mines lie on one side of a chain or on the other. Nothing can ever tell which if the sides are of one size, and
    every cell that could show a number touches as many cells of one as of the other.
    """
    codes, adjacency = position.codes, position.grid.adjacency
    links: nx.Graph[int] = nx.Graph()
    for index, code in enumerate(codes):
        if code < COVERED:
            covered = [near for near in adjacency[index] if codes[near] == COVERED]
            if len(covered) == 2 and code - sum(codes[near] == FLAG for near in adjacency[index]) == 1:
                links.add_edge(*covered)
    sides = nx.bipartite.color(links)
    for chain in nx.connected_components(links):
        balance: Counter[int] = Counter()
        for index in chain:
            balance.update(dict.fromkeys(adjacency[index], 1 if sides[index] else -1))
        telling = any(
            tilt and near not in chain and codes[near] not in (FLAG, NUMBERLESS) for near, tilt in balance.items()
        )
        if not telling and 2 * sum(sides[index] for index in chain) == len(chain):
            yield frozenset(map(position.grid.cell, chain))
