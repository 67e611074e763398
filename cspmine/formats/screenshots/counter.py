"""The mine total, from the game's counter. A wrong total proves wrong cells, so a number needs a second witness."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from PIL import Image

from cspmine.formats.screenshots.networks import CELL_KINDS, cell_chances
from cspmine.formats.screenshots.place import Place
from cspmine.formats.screenshots.printed_numbers import Word, words_around
from cspmine.formats.screenshots.segments import displays, other_displays

_USUAL_TOTALS = {(8, 8): 10, (9, 9): 10, (8, 10): 10, (16, 16): 40, (14, 18): 40, (16, 30): 99, (20, 24): 99}
_FRACTION = re.compile(r"(?:^|[ :])([0-9]{1,4})[ :]?/[ :]?([1-9][0-9]{0,3})(?: |$)")
_NUMBER = re.compile(r"0|[1-9][0-9]{0,3}")  # a timer has leading zeros
_TIME = re.compile("[0-9]:[0-9]{2}")


def usual_total(columns: int, rows: int) -> int | None:
    """The total that the well-known games give a board of this size."""
    return _USUAL_TOTALS.get((min(columns, rows), max(columns, rows)))


@dataclass(frozen=True)
class Counted:
    """`edge` is that past which the counter stands."""

    total: int
    edge: str | None = None


def read_counter(picture: Image.Image, place: Place, flags: Collection[int]) -> Counted | None:
    """`flags` are the numbers of flags that the board may hold: more than one, if some cells are in doubt."""
    board = _Board(place, flags)
    shown = list(displays(picture, place))
    on_the_left = [number for across, number in shown if across < 0.5 and number is not None]
    if len(on_the_left) == 1 and (total := board.total_with(on_the_left[0])):
        may_be_timer = total != board.usual and any(board.makes_usual(number) for _, number in shown)
        return None if may_be_timer else Counted(total, "top")
    for fine in (False, True):
        words = list(words_around(picture, place, fine))
        counts = _from_fractions(words, board)
        if not counts and all(number is None for _, number in shown):
            counts = _from_numbers(picture, words, board)
        if counts:
            return counts[0] if len({count and count.total for count in counts}) == 1 else None
    if board.usual and not shown and any(map(board.makes_usual, other_displays(picture, place))):
        return Counted(board.usual)
    return None


@dataclass(frozen=True)
class _Board:
    place: Place
    flags: Collection[int]

    @property
    def usual(self) -> int | None:
        return usual_total(self.place.columns, self.place.rows)

    def density(self, total: int) -> float:
        return total / (self.place.columns * self.place.rows)

    def makes_usual(self, left: int | None) -> bool:
        return self.usual is not None and left is not None and self.usual - left in self.flags

    def total_with(self, left: int) -> int | None:
        if self.makes_usual(left):
            return self.usual
        total = left + min(self.flags)
        return total if len(self.flags) == 1 and 0.03 < self.density(total) < 0.5 else None


def _from_fractions(words: list[Word], board: _Board) -> list[Counted | None]:
    fractions = [(int(found[1]), int(found[2]), word) for word in words for found in _FRACTION.finditer(word.text)]
    return [
        Counted(total, _edge_of(word, board.place))
        for count, total, word in fractions
        if (count in board.flags or total - count in board.flags) and 0.03 < board.density(total) < 0.9
    ]


def _from_numbers(picture: Image.Image, words: list[Word], board: _Board) -> list[Counted | None]:
    """What each likely counter says, or None for one that gives no total."""
    status_bar = 0.04 * picture.height if picture.height > 1.7 * picture.width else 0  # a phone's clock and battery
    words = [word for word in words if _in_line(word, board.place) and word.box[3] > status_bar]
    numbers = {word: int(word.text) for word in words if _NUMBER.fullmatch(word.text)}
    # A clock's icon can pass for a mine, so that one counts only where the timer is seen to be another word.
    icons = "F*" if any(_TIME.search(word.text) for word in words) else "F"
    labelled = [word for word in numbers if _icon_before(picture, word) in icons]
    counts: list[Counted | None] = []
    for word in labelled or [word for word, number in numbers.items() if board.makes_usual(number)]:
        total = board.total_with(numbers[word])
        # Two numbers, of which one is that of the flags, may be the flags placed and the total.
        line = [
            number for other, number in numbers.items() if other.box[1] < word.box[3] and word.box[1] < other.box[3]
        ]
        is_pair = total != board.usual and len(line) > 1 and any(number in board.flags for number in line if number)
        counts.append(None if total is None or is_pair else Counted(total, _edge_of(word, board.place)))
    return counts


def _edge_of(word: Word, place: Place) -> str | None:
    return "top" if word.box[3] <= place.top else "bottom" if word.box[1] >= place.box[3] else None


def _in_line(word: Word, place: Place) -> bool:
    """Whether a word is above or below the board, and near enough to belong to it."""
    left, top, right, bottom = place.box
    reach = max(4 * place.cell_height, (bottom - top) / 2)
    beside = word.box[2] < left - place.cell_width or word.box[0] > right + place.cell_width
    return not beside and top - reach < word.box[3] and word.box[1] < bottom + reach


def _icon_before(picture: Image.Image, word: Word) -> str:
    """The kind of cell that the picture just left of a word would be, or `~`."""
    left, top, _, bottom = word.box
    height = bottom - top
    squares = [
        Place(left - (gap + side) * height, (top + bottom - side * height) / 2, side * height, side * height, 1, 1)
        for side in (1.6, 2.2, 3)
        for gap in (0, 0.25, 0.5)
    ]
    chances = max((cell_chances(square.cells(picture))[0] for square in squares), key=lambda row: row[9:12].max())
    return CELL_KINDS[chances.argmax()] if chances.max() > 0.95 else "~"
