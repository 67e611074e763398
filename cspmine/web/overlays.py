"""What the page draws on covered cells, in reading order. All rounding is done here, by the terminal's rules."""

from collections.abc import Iterable
from fractions import Fraction

from cspmine.analysis.analyze import Analysis
from cspmine.analysis.contents import Content, Contents
from cspmine.analysis.flag_text import flag_caveat, flags_judged
from cspmine.analysis.probabilities import Probabilities
from cspmine.base.percent import cell_percent, percent
from cspmine.board.grid import Cell, Grid

_READABLE_DENOMINATOR = 10**12


def marks(analysis: Analysis) -> str:
    return marks_of(analysis.position.grid, analysis.safe, analysis.mined, analysis.undecided)


def marks_of(grid: Grid, safe: Iterable[Cell], mined: Iterable[Cell], undecided: Iterable[Cell] = ()) -> str:
    """A letter a cell: `s` safe, `m` mined, `u` undecided, and `.` for the rest."""
    letters = ["."] * grid.size
    for letter, cells in (("s", safe), ("m", mined), ("u", undecided)):
        for row, column in cells:
            letters[row * grid.width + column] = letter
    return "".join(letters)


def flags(analysis: Analysis) -> dict[str, object] | None:
    """The flags that are not relied on, and the cells that are safe only if those are right."""
    if not analysis.flags:
        return None
    index = analysis.position.grid.index
    return {
        "unproved": list(map(index, flags_judged(analysis.flags, "unproved"))),
        "wrong": list(map(index, flags_judged(analysis.flags, "wrong"))),
        "safe_if": sorted(map(index, analysis.safe_if_flags)),
        "text": "" if analysis.conflict else flag_caveat(analysis.flags, analysis.safe_if_flags),
    }


def chances(analysis: Analysis) -> dict[str, object] | None:
    """A `table` of the different chances, and in `cells` the place in it of each cell that is not forced."""
    probabilities, grid = analysis.probabilities, analysis.position.grid
    if probabilities is None:
        return None
    table: list[dict[str, object]] = []
    places: dict[object, int] = {}
    cells: list[int | None] = [None] * grid.size
    for cell in analysis.position.covered - analysis.safe - analysis.mined:
        chance = probabilities[cell]
        key = chance.as_integer_ratio() if isinstance(chance, Fraction) else (chance, *probabilities.interval(cell))
        if key not in places:
            places[key] = len(table)
            table.append(_chance(probabilities, cell))
        cells[cell[0] * grid.width + cell[1]] = places[key]
    return {"table": table, "cells": cells}


def contents(found: Contents) -> list[tuple[Content, ...] | None]:
    grid = found.position.grid
    cells: list[tuple[Content, ...] | None] = [None] * grid.size
    for cell in found.position.covered:
        cells[grid.index(cell)] = found[cell]
    return cells


def _chance(probabilities: Probabilities, cell: Cell) -> dict[str, object]:
    chance = probabilities[cell]
    estimated = probabilities.is_estimated(cell)
    if isinstance(chance, Fraction):
        short = chance.denominator < _READABLE_DENOMINATOR
        precise = f"Exactly {chance}." if short else "Exact, but too long a fraction to show."
    else:
        low, high = (percent(end, True).lstrip("~") for end in probabilities.interval(cell))
        precise = f"An estimate, with a 95% interval from {low} to {high}."
    return {
        "short": cell_percent(chance, estimated),
        "long": percent(chance, estimated),
        "precise": precise,
        "shade": round(float(chance), 2),
    }
