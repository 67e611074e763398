"""From a picture to a position that claims no more than the picture shows."""

import math
from collections.abc import Collection, Iterator
from dataclasses import replace

import numpy as np
from PIL import Image

from cspmine.analysis.wording import listing
from cspmine.base.errors import InputError
from cspmine.board.grid import Cell, cell_name
from cspmine.board.position import Position
from cspmine.formats.reading import Options, total_from_counter
from cspmine.formats.screenshots import rules
from cspmine.formats.screenshots.cell_readings import Sight
from cspmine.formats.screenshots.counter import read_total, usual_total
from cspmine.formats.screenshots.cuts import open_edges
from cspmine.formats.screenshots.decoding import decode_picture
from cspmine.formats.screenshots.lattice import Greys
from cspmine.formats.screenshots.locating import locate
from cspmine.formats.screenshots.masks import Mask
from cspmine.formats.screenshots.screenshot import EDGES, Screenshot

_WORKING_PIXELS = 4_200_000  # a larger picture is shrunk by a whole factor
_MOST_NAMED = 12
_MOST_SETTLED = 4  # doubtful digits that the solver is asked about


def read_picture(data: bytes, options: Options) -> Screenshot:
    picture, framing = decode_picture(data), options.framing
    factor = math.ceil(math.sqrt(picture.width * picture.height / _WORKING_PIXELS))
    picture = picture.reduce(factor)
    if framing.box:
        left, top, right, bottom = (edge / factor for edge in framing.box)
        framing = replace(framing, box=(left, top, right, bottom))
    greys = Greys.of(picture)
    sight = locate(picture, greys, framing)
    seen = Position.from_rows(map("".join, sight.symbols), torus=options.torus)
    notes = list(_notes_on_loss(sight))

    cut, flush = open_edges(picture, greys, sight) if framing.cut is None else (list(framing.cut), [])
    if options.torus:
        if cut:
            raise InputError("a board that is cut cannot be read as a torus; if all of it is shown, give --whole")
        flush = []
    counted = None if cut else _counted_total(picture, sight)
    total = _total(sight, seen, counted, options, notes) if not cut else None
    if flush and not cut and _is_whole(seen, total):
        flush = []
    if flush and (cut or sight.guesses or rules.padding_matters(seen, flush)):
        cut = [edge for edge in EDGES if edge in cut + flush]
    if framing.cut is None and not options.torus and _needs_more_cells(seen, cut):
        cut = list(EDGES)  # something hides the rest of the board, and may do so too where the clues happen to fit
    if cut or (flush and options.mines is None):
        total, notes = None, [*_notes_on_loss(sight), _note_on_cut(seen, cut, flush, options)]

    position = rules.padded(seen, cut) if cut else seen
    position, doubtful = _without_doubts(position, sight, cut, notes)
    if total is not None and total == counted and not rules.is_possible(position.with_mines(total)):
        total = _total(sight, seen, None, options, notes)
    box = sight.place.grown(*cut).scaled(factor).box
    return Screenshot(
        position.with_mines(total), box, doubtful, tuple(cut), bool(sight.mines.any()), tuple(notes), data
    )


def _cells(mask: Mask) -> list[Cell]:
    return [(row, column) for row, column in np.argwhere(mask).tolist()]


def _listed(cells: Collection[Cell]) -> str:
    more = f" and {len(cells) - _MOST_NAMED} more" if len(cells) > _MOST_NAMED else ""
    return ", ".join(map(cell_name, sorted(cells)[:_MOST_NAMED])) + more


def _notes_on_loss(sight: Sight) -> Iterator[str]:
    if not sight.mines.any():
        return
    if sight.mines.sum() > 1 and ((sight.symbols == "?") <= (sight.mines | sight.doubtful)).all():
        raise InputError("this is a lost or finished game, and it no longer shows which cells were covered")
    yield "this is a lost game, read as it stood before the last click: its mines and crossed flags count as covered"


def _counted_total(picture: Image.Image, sight: Sight) -> int | None:
    flags, mines = int((sight.symbols == "F").sum()), int(sight.mines.sum())
    total = read_total(picture, sight.place, range(flags, flags + int(sight.maybe_flags.sum()) + 1))
    # A lost game crosses out or takes away flags that its counter still counts.
    return total if mines <= 1 or total == flags + mines else None


def _total(sight: Sight, seen: Position, counted: int | None, options: Options, notes: list[str]) -> int | None:
    given = options.mines
    if options.mines_left is not None:
        given = total_from_counter(seen, options.mines_left)
        if (unsure := _cells(sight.maybe_flags)) and given not in (counted, usual_total(seen.width, seen.height)):
            notes.append(f"--mines-left gives no total, since {_listed(unsure)} may hold a flag: give --mines")
            return None
    if given is not None:
        if counted not in (None, given):
            option = "--mines" if options.mines_left is None else "--mines-left"
            notes.append(f"{option} makes the total {given}, in place of the {counted} from the picture's counter")
        return given
    if counted is None:
        usual = usual_total(seen.width, seen.height)
        advice = f"a {seen.width}x{seen.height} board usually has {usual}, so try --mines {usual}"
        notes.append(f"the mine total is missing, as no counter could be read: {advice if usual else 'give --mines'}")
    return counted


def _is_whole(seen: Position, total: int | None) -> bool:
    """Whether a board with no frame in sight is all there: its total fits its size, or no usual board is larger."""
    usual = usual_total(seen.width, seen.height)
    return usual is not None and usual in (total, 99) and rules.is_possible(seen)


def _needs_more_cells(seen: Position, cut: list[str]) -> bool:
    return not rules.is_possible(rules.padded(seen, cut)) and rules.is_possible(rules.padded(seen, EDGES))


def _note_on_cut(seen: Position, cut: list[str], flush: list[str], options: Options) -> str:
    guessed = options.framing.cut is None
    verb = "is" if not guessed else "may be" if set(cut) <= set(flush) else "seems"
    total = "no mine total is used" if options.mines is options.mines_left is None else "the total given is not used"
    text = f"the board {verb} cut at the {listing(cut or flush)}, so {total}"
    if cut:
        last_row, last_column = seen.height + 1 + ("top" in cut), seen.width + 1 + ("left" in cut)
        lines = dict(zip(EDGES, ("column 1", "row 1", f"column {last_column}", f"row {last_row}"), strict=True))
        text += f", and the covered cells of {listing([lines[edge] for edge in cut])} only stand for what lies beyond"
    return text + "; if it is all there, give --whole" * guessed


def _without_doubts(
    position: Position, sight: Sight, cut: list[str], notes: list[str]
) -> tuple[Position, frozenset[Cell]]:
    """Let the rules settle what they can, and refuse a reading that breaks them, since any part of it may be wrong."""
    doubtful = rules.shifted(_cells(sight.doubtful), cut)
    if (clashing := rules.clashing_clues(position)) is not None:
        raise InputError(
            f"the clues read at {_listed(clashing)} cannot all hold, so the picture was misread: "
            "try a sharper one, give --board-box and --board-size, or type the grid"
        )
    guesses = {min(rules.shifted([cell], cut)): digit for cell, digit in sight.guesses.items()}
    for cell, digit in sorted(guesses.items())[:_MOST_SETTLED]:
        if rules.is_only_digit(position, cell, digit):
            position, doubtful = position.with_cells({cell: digit}), doubtful - {cell}
            notes.append(f"{cell_name(cell)} is not clear, but the clues around it allow only a {digit}")
    for symbol, reading in (("S", "open with no number (S)"), ("?", "covered")):
        if cells := [cell for cell in doubtful if position[cell] == symbol]:
            notes.append(f"could not be sure of {_listed(cells)}: read as {reading}")
    return position, doubtful
