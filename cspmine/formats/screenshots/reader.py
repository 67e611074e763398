"""From a picture to a position that claims no more than the picture shows."""

import math
from collections.abc import Iterator
from dataclasses import replace

from cspmine.base.errors import InputError
from cspmine.base.wording import listing
from cspmine.board.edges import EDGES
from cspmine.board.grid import Cell, cell_name
from cspmine.board.position import Position
from cspmine.formats.reading import Options, total_from_counter
from cspmine.formats.screenshots import rules
from cspmine.formats.screenshots.cell_readings import CellReadings
from cspmine.formats.screenshots.counter import Counted, usual_total
from cspmine.formats.screenshots.cuts import cut_edges
from cspmine.formats.screenshots.decoding import decode_picture
from cspmine.formats.screenshots.endings import unproved_edges
from cspmine.formats.screenshots.lattice import Greys
from cspmine.formats.screenshots.locating import locate
from cspmine.formats.screenshots.masks import true_cells
from cspmine.formats.screenshots.screenshot import Screenshot, some_names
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
    notes: list[str] = []
    readings = _with_proved_flags(locate(picture, greys, framing, notes), notes)
    seen = Position.from_rows(map("".join, readings.symbols), torus=options.torus)
    notes += _notes_on_loss(readings)

    cut = cut_edges(picture, greys, readings) if framing.cut is None else list(framing.cut)
    if options.torus and cut:
        raise InputError("a board that is cut cannot be read as a torus; if all of it is shown, give --whole")
    count = None if cut else counted_total(picture, readings)
    given = options.mines if options.mines_left is None else total_from_counter(seen, options.mines_left)
    unsure: list[str] = []
    if framing.cut is None and not options.torus:
        if cut or not _is_usual(seen, count, given):
            unsure = unproved_edges(picture, readings, count, cut)
        if cut or _needs_edges(seen, readings, given, unsure):
            cut += unsure
        if not rules.is_possible(replace(seen, cut=tuple(cut))) and rules.is_possible(replace(seen, cut=EDGES)):
            cut = list(EDGES)  # something hides the rest of the board, and may do so too where the clues happen to fit
    seen = replace(seen, cut=tuple(cut))
    if cut or unsure:
        notes.append(_note_on_cut(seen, unsure, options))

    position, doubtful = _without_doubts(seen, readings, notes)
    if not cut:
        counted = count.total if count else None
        position = position.with_mines(chosen_total(position, readings, counted, given, options, notes))
    box = readings.place.scaled(factor).box
    return Screenshot(position, box, doubtful, lost=bool(readings.mines.any()), notes=tuple(notes), content=data)


def _with_proved_flags(readings: CellReadings, notes: list[str]) -> CellReadings:
    """A flag in doubt keeps the counter from giving a total, so the clues may be its second witness."""
    if not (likely := true_cells(readings.likely_flags)):
        return readings
    mines = rules.proved_mines(Position.from_rows(map("".join, readings.symbols), cut=EDGES))
    flags = [cell for cell in likely if cell in mines]
    notes += [f"{cell_name(cell)} is not clear, but it looks like a flag and the clues prove a mine" for cell in flags]
    return readings.with_flags(flags)


def _notes_on_loss(readings: CellReadings) -> Iterator[str]:
    if not readings.mines.any():
        return
    if readings.mines.sum() > 1 and ((readings.symbols == "?") <= (readings.mines | readings.doubtful)).all():
        raise InputError("this is a lost or finished game, and it no longer shows which cells were covered")
    yield "this is a lost game, read as it stood before the last click: its mines and crossed flags count as covered"


def _is_usual(seen: Position, count: Counted | None, given: int | None) -> bool:
    """Whether size and total agree that a board is all there. Any size alone may be a crop of a larger board."""
    total = count.total if count and given is None else given
    # A crop of 8x8 from either of the larger boards of ten mines would have the right total.
    is_telling = total is not None and seen.grid.size > 64
    return is_telling and total == usual_total(seen.width, seen.height) and rules.is_possible(seen)


def _needs_edges(seen: Position, readings: CellReadings, given: int | None, unsure: list[str]) -> bool:
    """False only if the user's total can be used all the same, since it forces no cell that a cut would leave open."""
    if given is None or readings.guesses or not unsure:
        return True
    return rules.proves_too_much(seen.with_mines(given), replace(seen, cut=tuple(unsure)))


def _note_on_cut(seen: Position, unsure: list[str], options: Options) -> str:
    guessed, no_total = options.framing.cut is None, options.mines is options.mines_left is None
    verb = "is" if not guessed else "may be" if set(seen.cut) <= set(unsure) else "seems"
    text = f"the board {verb} cut at the {listing(seen.cut or unsure)}"
    if not seen.cut:
        return f"{text}: the forced cells hold either way, but the chances only if it is whole"
    text += ", so no mine total is used" if no_total else ", so the total given is not used"
    advice = usual_advice(seen) if no_total else None
    return text + ("; if it is all there, give --whole" + f"; {advice}" * bool(advice)) * guessed


def _without_doubts(position: Position, readings: CellReadings, notes: list[str]) -> tuple[Position, frozenset[Cell]]:
    """Let the rules settle what they can, and refuse a reading that breaks them, since any part of it may be wrong."""
    doubtful = frozenset(true_cells(readings.doubtful))
    if (clashing := rules.clashing_clues(position)) is not None:
        raise InputError(
            f"the clues read at {some_names(clashing)} cannot all hold, so the picture was misread: "
            "try a sharper one, give --board-box and --board-size, or type the grid"
        )
    for cell, digit in sorted(readings.guesses.items())[:_MOST_SETTLED]:
        if rules.is_only_digit(position, cell, digit):
            position, doubtful = position.with_cells({cell: digit}), doubtful - {cell}
            notes.append(f"{cell_name(cell)} is not clear, but the clues around it allow only a {digit}")
    for symbol, reading in (("S", "open with no number (S)"), ("?", "covered")):
        if cells := [cell for cell in doubtful if position[cell] == symbol]:
            notes.append(f"could not be sure of {some_names(cells)}: read as {reading}")
    return position, doubtful
