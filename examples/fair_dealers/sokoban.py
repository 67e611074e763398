"""Verify Sokoban levels before showing them: the fewest pushes, or a proof that there is no solution.

The search is breadth-first over pushes. Walking is free, so a state is the crates and the area the player can reach.
Symbols: # wall, @ player, $ crate, . goal, * crate on a goal, + player on a goal.
"""

import argparse
from collections import deque
from collections.abc import Iterator

from cspmine import RandomSource

LEVELS = {
    "corridor": ["#######", "#@ $ .#", "#######"],
    "round the pillar": ["#######", "#     #", "# $#  #", "#@ $ .#", "#   #.#", "#######"],
    "storeroom": ["########", "#   #  #", "# $$  .#", "#@ $# .#", "#     .#", "########"],
    "along the wall": ["######", "# $  #", "#@ $.#", "#   .#", "######"],
}

Cell = tuple[int, int]
Cells = frozenset[Cell]

DIRECTIONS = [(-1, 0), (1, 0), (0, -1), (0, 1)]


def step(cell: Cell, direction: Cell, times: int = 1) -> Cell:
    return cell[0] + direction[0] * times, cell[1] + direction[1] * times


def cells_with(level: list[str], symbols: str) -> Cells:
    return frozenset((r, c) for r, row in enumerate(level) for c, symbol in enumerate(row) if symbol in symbols)


def flood(sources: Cells, floor: Cells, room: int = 1) -> Cells:
    """The cells reached from `sources` by steps that each have `room` cells of floor ahead."""
    reached, pending = set(sources), list(sources)
    while pending:
        cell = pending.pop()
        for direction in DIRECTIONS:
            ahead = [step(cell, direction, times + 1) for times in range(room)]
            if ahead[0] not in reached and floor.issuperset(ahead):
                reached.add(ahead[0])
                pending.append(ahead[0])
    return frozenset(reached)


def pushes(crates: Cells, area: Cells, live: Cells) -> Iterator[tuple[Cells, Cell]]:
    """The crates and the player after each push that leaves the crate on a live cell."""
    for crate in crates:
        for direction in DIRECTIONS:
            target = step(crate, direction)
            if step(crate, direction, -1) in area and target in live and target not in crates:
                yield crates - {crate} | {target}, crate


def fewest_pushes(level: list[str]) -> int | None:
    """The fewest pushes that put every crate on a goal, or None if no play does."""
    floor, goals, crates = cells_with(level, " @$.*+"), cells_with(level, ".*+"), cells_with(level, "$*")
    # A crate is stuck unless it could be pulled there from a goal, and a pull needs room for the player too.
    live = flood(goals, floor, room=2)
    start = crates, flood(cells_with(level, "@+"), floor - crates)
    distance = {start: 0}
    queue = deque([start])
    while queue:
        crates, area = state = queue.popleft()
        if crates <= goals:
            return distance[state]
        for moved, player in pushes(crates, area, live):
            following = moved, flood(frozenset([player]), floor - moved)
            if following not in distance:
                distance[following] = distance[state] + 1
                queue.append(following)
    return None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", default="friday")
    options = parser.parse_args()
    verdicts = {name: fewest_pushes(level) for name, level in LEVELS.items()}
    for name, fewest in verdicts.items():
        print(f"{name}: {'unsolvable' if fewest is None else f'{fewest} pushes'}")
    fair = [name for name, fewest in verdicts.items() if fewest is not None]
    dealt = RandomSource(options.seed, purpose="sokoban").choice(fair)
    print(f"\nDealt: {dealt}", *LEVELS[dealt], sep="\n")


if __name__ == "__main__":
    main()
