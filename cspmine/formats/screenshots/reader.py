"""From a picture to a position that claims no more than the picture shows."""

import math
from collections.abc import Iterator
from dataclasses import replace

from cspmine.base.errors import InputError
from cspmine.base.wording import listing
from cspmine.board.grid import Cell, cell_name
from cspmine.board.position import Position
from cspmine.formats.reading import Options, total_from_counter
from cspmine.formats.screenshots import rules
from cspmine.formats.screenshots.cell_readings import CellReadings
from cspmine.formats.screenshots.counter import usual_total
from cspmine.formats.screenshots.cuts import open_edges
from cspmine.formats.screenshots.decoding import decode_picture
from cspmine.formats.screenshots.lattice import Greys
from cspmine.formats.screenshots.locating import locate
from cspmine.formats.screenshots.masks import true_cells
from cspmine.formats.screenshots.screenshot import EDGES, Screenshot, some_names
from cspmine.formats.screenshots.total import chosen_total, counted_total, usual_advice

_WORKING_PIXELS = 4_200_000  # a larger picture is shrunk by a whole factor
_MOST_SETTLED = 4  # doubtful digits that the solver is asked about


def read_picture(data: bytes, options: Options) -> Screenshot:
    picture, framing = decode_picture(data), options.framing
    factor = math.ceil(math.sqrt(picture.width * picture.height / _WORKING_PIXELS))
    picture = picture.reduce(factor)
    if framing.box:
        left, top, right, bottom = (edge / factor for edge in framing.box)
        framing = replace(framing, box=(left, top, right, bottom))
    greys = Greys.of(picture)
    readings = locate(picture, greys, framing)
    seen = Position.from_rows(map("".join, readings.symbols), torus=options.torus)
    notes = list(_notes_on_loss(readings))

    cut, unsure = open_edges(picture, greys, readings) if framing.cut is None else (list(framing.cut), [])
    if options.torus:
        if cut:
            raise InputError("a board that is cut cannot be read as a torus; if all of it is shown, give --whole")
        unsure = []
    counted = None if cut else counted_total(picture, readings)
    given = options.mines if options.mines_left is None else total_from_counter(seen, options.mines_left)
    if unsure and not cut and _is_whole(seen, counted if given is None else given):
        unsure = []
    if unsure and (cut or readings.guesses or _needs_edges(seen, given, unsure)):
        cut = [edge for edge in EDGES if edge in cut + unsure]
    if framing.cut is None and not options.torus and _needs_more_cells(seen, cut):
        cut = list(EDGES)  # something hides the rest of the board, and may do so too where the clues happen to fit
    if cut or unsure:
        notes.append(_note_on_cut(seen, cut, unsure, options))

    position, doubtful = _without_doubts(rules.padded(seen, cut) if cut else seen, readings, cut, notes)
    total = None
    if not cut and not (unsure and given is None):
        total = chosen_total(position, readings, counted, given, options, notes)
    box = readings.place.grown(*cut).scaled(factor).box
    return Screenshot(
        position.with_mines(total), box, doubtful, tuple(cut), bool(readings.mines.any()), tuple(notes), data
    )


def _notes_on_loss(readings: CellReadings) -> Iterator[str]:
    if not readings.mines.any():
        return
    if readings.mines.sum() > 1 and ((readings.symbols == "?") <= (readings.mines | readings.doubtful)).all():
        raise InputError("this is a lost or finished game, and it no longer shows which cells were covered")
    yield "this is a lost game, read as it stood before the last click: its mines and crossed flags count as covered"


def _is_whole(seen: Position, total: int | None) -> bool:
    """Whether a board with no frame in sight is all there: its total fits its size, or no usual board is larger."""
    usual = usual_total(seen.width, seen.height)
    return usual is not None and usual in (total, 99) and rules.is_possible(seen)


def _needs_edges(seen: Position, total: int | None, edges: list[str]) -> bool:
    """Whether some cell is forced only if the board ends at these edges, and so holds the whole total."""
    return rules.proves_too_much(seen.with_mines(total), rules.padded(seen, edges), edges)


def _needs_more_cells(seen: Position, cut: list[str]) -> bool:
    return not rules.is_possible(rules.padded(seen, cut)) and rules.is_possible(rules.padded(seen, EDGES))


def _note_on_cut(seen: Position, cut: list[str], unsure: list[str], options: Options) -> str:
    guessed, no_total = options.framing.cut is None, options.mines is options.mines_left is None
    verb = "is" if not guessed else "may be" if set(cut) <= set(unsure) else "seems"
    text = f"the board {verb} cut at the {listing(cut or unsure)}"
    if not cut and not no_total:
        return f"{text}: the forced cells hold either way, but the chances only if it is whole"
    text += ", so no mine total is used" if no_total else ", so the total given is not used"
    if cut:
        last_row, last_column = seen.height + 1 + ("top" in cut), seen.width + 1 + ("left" in cut)
        lines = dict(zip(EDGES, ("column 1", "row 1", f"column {last_column}", f"row {last_row}"), strict=True))
        text += f", and the covered cells of {listing([lines[edge] for edge in cut])} only stand for what lies beyond"
        if (first := min(rules.shifted([(0, 0)], cut))) != (0, 0):
            text += f" (the picture's first whole cell is {cell_name(first)})"
    advice = usual_advice(seen) if no_total else None
    return text + ("; if it is all there, give --whole" + f"; {advice}" * bool(advice)) * guessed


def _without_doubts(
    position: Position, readings: CellReadings, cut: list[str], notes: list[str]
) -> tuple[Position, frozenset[Cell]]:
    """Let the rules settle what they can, and refuse a reading that breaks them, since any part of it may be wrong."""
    doubtful = rules.shifted(true_cells(readings.doubtful), cut)
    if (clashing := rules.clashing_clues(position)) is not None:
        raise InputError(
            f"the clues read at {some_names(clashing)} cannot all hold, so the picture was misread: "
            "try a sharper one, give --board-box and --board-size, or type the grid"
        )
    guesses = {min(rules.shifted([cell], cut)): digit for cell, digit in readings.guesses.items()}
    for cell, digit in sorted(guesses.items())[:_MOST_SETTLED]:
        if rules.is_only_digit(position, cell, digit):
            position, doubtful = position.with_cells({cell: digit}), doubtful - {cell}
            notes.append(f"{cell_name(cell)} is not clear, but the clues around it allow only a {digit}")
    for symbol, reading in (("S", "open with no number (S)"), ("?", "covered")):
        if cells := [cell for cell in doubtful if position[cell] == symbol]:
            notes.append(f"could not be sure of {some_names(cells)}: read as {reading}")
    return position, doubtful
