"""Find the mistake in a mistyped position, and see which moves are safe whichever repair is the right one."""

import argparse
from pathlib import Path

import cspmine
from cspmine import Position, cell_name


def repaired(position: Position) -> list[Position]:
    """The possible positions reached by changing one cell of each conflict. A possible position needs no change."""
    explanation = cspmine.explain(position)
    if explanation.conflict is None:
        return [position]
    changes = [{repair.cell: symbol} for repair in explanation.conflict.repairs or () for symbol in repair.symbols]
    return [mended for change in changes for mended in repaired(position.with_cells(change))]


def safe_in_all(positions: list[Position]) -> list[tuple[int, int]]:
    return sorted(frozenset.intersection(*(cspmine.forced_cells(position).safe for position in positions)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", default=Path(__file__).with_name("mistyped.txt"))
    position = cspmine.read(parser.parse_args().file)
    print(position, end="\n\n")
    conflicts = cspmine.explain(position).conflicts
    for conflict in conflicts:
        print(conflict.text)
        for repair in conflict.repairs or ():
            print("  Repair:", repair.text)
    if not conflicts:
        print("The position is possible as it stands.")
    elif candidates := repaired(position):
        print("Safe whichever repair is right:", ", ".join(map(cell_name, safe_in_all(candidates))) or "no cell")
    else:
        print("No change to a single cell mends it: check the mine total, or look for a second mistake nearby.")


if __name__ == "__main__":
    main()
