"""What the cells of one rectangle show, before the rules of the game have their say."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
from PIL import Image

from cspmine.board.grid import Cell
from cspmine.formats.screenshots.faces import judge_faces
from cspmine.formats.screenshots.marks import BLANK, DIGITS, FLAG, MINE, QUESTION, name_marks
from cspmine.formats.screenshots.masks import Mask, touching, true_cells
from cspmine.formats.screenshots.networks import Floats
from cspmine.formats.screenshots.place import Place

_CONCEIVABLE = 0.004  # the least chance at which a reading is still considered


@dataclass(frozen=True)
class CellReadings:
    """Arrays by row and column. `symbols` are those of `Position.rows`, and hold only what is beyond doubt.

    `mines` are the mines and crossed flags of a lost game, and `guesses` the digit that each `S` most looks like.
    `likely_flags` are the doubtful cells that most look like flags.
    """

    place: Place
    cells: Floats
    symbols: np.ndarray
    doubtful: Mask
    maybe_flags: Mask
    likely_flags: Mask
    mines: Mask
    guesses: dict[Cell, int]

    def showing(self, symbols: str) -> Floats:
        """The cells that surely show one of the symbols."""
        cells: Floats = self.cells[(np.isin(self.symbols, list(symbols)) & ~self.doubtful & ~self.mines).ravel()]
        return cells

    def with_flags(self, cells: Iterable[Cell]) -> "CellReadings":
        flags = np.zeros_like(self.doubtful)
        for cell in cells:
            flags[cell] = True
        doubts = {name: getattr(self, name) & ~flags for name in ("doubtful", "maybe_flags", "likely_flags")}
        return replace(self, symbols=np.where(flags, "F", self.symbols), **doubts)

    @property
    def clues(self) -> int:
        return int(np.isin(self.symbols, list("12345678")).sum())

    @property
    def legible(self) -> bool:
        """Whether doubt is the exception, on the board as a whole and among the cells that show something."""
        doubts, marked = self.doubtful.sum(), self.clues + (self.symbols == "F").sum() + self.mines.sum()
        return bool(doubts <= 0.35 * self.symbols.size and doubts <= marked + 2)


def read_cells(picture: Image.Image, place: Place) -> CellReadings:
    shape = place.rows, place.columns
    cells = place.cells(picture)
    marks = name_marks(cells, lambda: place.cells(picture, rim=7))
    faces = judge_faces(cells, marks, shape)
    kinds, chances = marks.kinds.reshape(shape), marks.chances.reshape(*shape, -1)
    digits, flags, mines, questions = (
        mask.reshape(shape) for mask in (marks.digits, marks.surely(FLAG), marks.surely(MINE), marks.surely(QUESTION))
    )
    # A digit on a covered cell is a hint that was painted there, or a flag. A flag on an open one may be a digit.
    digits &= (faces.openness > 0.3) | ~_unusual(faces.openness < 0.3, digits, kinds)
    flags &= (faces.openness < 0.7) | ~_unusual(faces.openness > 0.7, flags, kinds)
    flags |= _flags_by_face(~marks.sure.reshape(shape) & (faces.openness < 0.25), chances, flags)
    mines &= mines.sum() >= (~marks.sure & ~flags.ravel()).sum()  # among many blots, one will pass for a mine
    symbols = np.full(shape, "?")
    symbols[digits], symbols[flags], symbols[faces.zeros] = kinds[digits].astype(str), "F", "0"
    doubtful = ~(digits | flags | mines | questions | faces.zeros | faces.covered)
    numberless = doubtful & faces.look_open & (chances[..., DIGITS].sum(axis=-1) > 0.6) & (chances[..., FLAG] < 0.2)
    # What lies over a zero may hide a digit, if the cell could have a mine beside it.
    unknown = touching(np.pad(doubtful, 1, constant_values=True))[1:-1, 1:-1]
    veiled = faces.zeros & ~marks.plain.reshape(shape) & unknown
    doubtful |= veiled
    symbols[numberless | veiled] = "S"
    likeliest = np.where(veiled, 0, chances[..., DIGITS].argmax(axis=-1) + 1)
    guesses = {cell: int(likeliest[cell]) for cell in true_cells(symbols == "S")}
    maybe_flags = doubtful & (symbols == "?") & ((kinds != BLANK) | (chances[..., FLAG] > _CONCEIVABLE))
    likely_flags = maybe_flags & (chances[..., FLAG] > 0.7) & ~faces.look_open
    return CellReadings(place, cells, symbols, doubtful, maybe_flags, likely_flags, mines, guesses)


def _flags_by_face(unclear: Mask, chances: Floats, flags: Mask) -> Mask:
    """Of the unclear cells that look covered, those that are flags once it is granted that they hold no digit."""
    likely = (
        unclear & (chances[..., FLAG] > 0.2) & (chances[..., FLAG] > 0.85 * (1 - chances[..., DIGITS].sum(axis=-1)))
    )
    return np.asarray(likely & ((likely | flags).sum() >= 2))


def _unusual(odd: Mask, among: Mask, kinds: np.ndarray) -> Mask:
    """The odd cells, unless most of a common kind are so: a skin may give that kind a face of its own."""
    usual = [
        kind for kind in set(kinds[among]) if (members := odd[among & (kinds == kind)]).sum() > max(2, len(members) / 2)
    ]
    return odd & ~np.isin(kinds, usual)
