"""The mine total, from the game's counter. A wrong total proves wrong cells, so a number needs a second witness."""

import re
from collections.abc import Collection

from PIL import Image

from cspmine.formats.screenshots.networks import CELL_KINDS, cell_chances
from cspmine.formats.screenshots.place import Place
from cspmine.formats.screenshots.printed_numbers import Word, words_around
from cspmine.formats.screenshots.segments import displays

_USUAL_TOTALS = {(8, 8): 10, (9, 9): 10, (8, 10): 10, (16, 16): 40, (14, 18): 40, (16, 30): 99, (20, 24): 99}
_FRACTION = re.compile(r"(?:^|[ :])([0-9]{1,4})[ :]?/[ :]?([1-9][0-9]{0,3})(?: |$)")
_NUMBER = re.compile(r"0|[1-9][0-9]{0,3}")  # a timer has leading zeros


def usual_total(columns: int, rows: int) -> int | None:
    """The total that the well-known games give a board of this size."""
    return _USUAL_TOTALS.get((min(columns, rows), max(columns, rows)))


def read_total(picture: Image.Image, place: Place, flags: Collection[int]) -> int | None:
    """`flags` are the numbers of flags that the board may hold: more than one, if some cells are in doubt."""
    usual = usual_total(place.columns, place.rows)

    def makes_usual(left: int | None) -> bool:
        return usual is not None and left is not None and usual - left in flags

    def total_with(left: int | None) -> int | None:
        if makes_usual(left):
            return usual
        if left is None or len(flags) > 1:
            return None
        return total if 0.03 < (total := left + min(flags)) / (place.columns * place.rows) < 0.5 else None

    if shown := sorted(displays(picture, place), key=lambda display: display[0]):
        on_the_left = [number for across, number in shown if across < 0.5 and number is not None]
        if len(on_the_left) == 1 and (total := total_with(on_the_left[0])):
            # Some games put the timer on the left.
            return None if total != usual and any(makes_usual(number) for _, number in shown) else total
    words = list(words_around(picture, place))
    fractions = [(int(found[1]), int(found[2])) for word in words for found in _FRACTION.finditer(word.text)]
    totals = {total for count, total in fractions if count in flags or total - count in flags}
    totals = {total for total in totals if 0.03 < total / (place.columns * place.rows) < 0.9}
    if totals or any(number is not None for _, number in shown):
        return totals.pop() if len(totals) == 1 else None
    numbers = {word: int(word.text) for word in words if _in_line(word, place) and _NUMBER.fullmatch(word.text)}
    # A clock's icon can pass for a mine, so that one counts only where the timer is seen to be another word.
    icons = "F*" if any(re.search("[0-9]:[0-9]{2}", word.text) and _in_line(word, place) for word in words) else "F"
    labelled = {number for word, number in numbers.items() if _icon_before(picture, word) in icons}
    if labelled:
        return total_with(labelled.pop()) if len(labelled) == 1 else None
    return usual if any(map(makes_usual, numbers.values())) else None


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
        for side in (2.2, 3)
        for gap in (0.1, 0.5)
    ]
    chances = max((cell_chances(square.cells(picture))[0] for square in squares), key=lambda row: row[9:12].max())
    return CELL_KINDS[chances.argmax()] if chances.max() > 0.97 else "~"
