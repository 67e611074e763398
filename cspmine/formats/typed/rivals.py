"""Other readings of a grid. A reader may doubt, but never add.

A reading stands only if what it claims holds under each rival that the rules leave possible. Otherwise the grid is
refused, and both are named.
"""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from itertools import pairwise

from cspmine.base.errors import InputError
from cspmine.board.grid import Grid
from cspmine.board.position import COVERED, FLAG, Position
from cspmine.formats.possible import is_refuted, unflooded_zero
from cspmine.formats.typed.symbols import CLUES, EMPTY, ONE_MEANING, SPACE, Meanings, setting, symbol_name

Rows = Sequence[Sequence[str]]
Locate = Callable[[int, int], str]  # says where the cell at a row and column was written

_STATE_THE_SIZE = "remove it, or put the size above the grid as WIDTHxHEIGHT"
_DENSEST_MAP = 2 / 3
_SHORTEST_RULE = 4  # fewer flags in a line are commonplace
_SMALLEST_MAP = 9  # cells, if 1 is to be taken for a mine and not for a clue


def check_map(rows: Rows, named: Collection[str], total: int | None = None) -> None:
    """With no clue beside it, 0 may be any cell that has no mine, and the one other symbol a mine."""
    used = Counter(cell for row in rows for cell in row)
    if len(used) != 2 or "0" not in used or not used.keys().isdisjoint(named):
        return
    ((mark, count),) = (item for item in used.items() if item[0] != "0")
    if mark == "1" and used.total() >= _SMALLEST_MAP:
        otherwise = ""
    elif mark not in {*ONE_MEANING, "S"} and (
        count == total or (total is None and count <= _DENSEST_MAP * used.total())
    ):
        otherwise = f", or {setting({mark: COVERED})} if the zeros are open cells"
    else:
        return
    name = mark if mark.lstrip("-").isdigit() else symbol_name(mark)
    raise InputError(
        f"a grid of only 0 and {name} may be a map of mines, and not what a player sees; "
        f"give {setting({mark: FLAG}).replace('=flag', '=mine')} and --start if it is{otherwise}"
    )


def check_frame(rows: Rows, meanings: Meanings, given: Collection[str], position: Position | None) -> None:
    """Refuse a mark that may be a frame. `position` is the reading by `meanings`, if there is one."""
    if EMPTY not in given and any(EMPTY in row for row in rows):
        _check_empty_margins(rows, meanings, position)
    for mark in dict.fromkeys((rows[0][0], rows[-1][-1])):
        if mark in {*given, *ONE_MEANING, "S", EMPTY, SPACE}:  # blank margins are judged apart
            continue
        inner, sides = _within(rows, mark)
        is_ring, code = len(sides) == 4, meanings.get(mark)
        if not sides:
            continue
        if position is None:
            is_frame = mark != "0" and (is_ring or code is None) and not any(mark in row for row in inner)
        else:
            is_frame = _is_spare(mark, inner, is_ring, meanings, given, position)
        if is_frame:
            place = "round the board" if is_ring else f"along the {' and '.join(sides)}"
            named = {symbol: code for symbol, code in meanings.items() if symbol in given}
            advice = setting(named | {mark: COVERED if code is None or (code == 0 and mark != "0") else code})
            raise InputError(
                f"{symbol_name(mark)} {place} may be a frame; remove it, or if it is part of the board give {advice}"
            )


def _check_empty_margins(rows: Rows, meanings: Meanings, position: Position | None) -> None:
    """Refuse empty outer cells that would be covered, if the clues beside them can do without them."""
    if position is not None and meanings[EMPTY] != COVERED:
        return
    for name, at, rest in (("last", -1, slice(-1)), ("first", 0, slice(1, None))):
        if len(rows[0]) < 2 or any(row[at] != EMPTY for row in rows):
            continue
        inner = position and Position.from_rows((row[rest] for row in position.rows), cut=position.cut)
        is_spare = inner and any(row[at].isdigit() for row in inner.rows) and not is_refuted(inner)
        if is_spare or EMPTY not in meanings:
            raise InputError(f"the {name} comma or other separator of each line may add a column; {_STATE_THE_SIZE}")
    if position and unflooded_zero(position) is not None:
        filled = _within(position.rows, "?")[0]
        if unflooded_zero(Position.from_rows(map("".join, filled))) is None:
            raise InputError(f"the empty row or column beside a zero may be no part of the board; {_STATE_THE_SIZE}")


def _is_spare(
    mark: str, inner: Rows, is_ring: bool, meanings: Meanings, given: Collection[str], position: Position
) -> bool:
    """The outermost cells of a board are often all alike. They are in doubt if `inner` is a position without them."""
    used, code = {cell for row in inner for cell in row}, meanings[mark]
    rest = {meanings[symbol] for symbol in used - {mark} if not (symbol.isalpha() and symbol in given)}
    # In a ring, the blank that passed for a zero beside a covered mark may itself be the covered one.
    rival = meanings | {symbol: COVERED for symbol in used - {"0"} if is_ring and meanings[symbol] == 0}
    if mark == "0":  # as when an array was padded
        if not is_ring or "?" in used or unflooded_zero(position) is None:
            return False
        return unflooded_zero(Position.from_rows(row[1:-1] for row in position.rows[1:-1])) is None
    if code == 0:
        return mark not in used and not CLUES.isdisjoint(used) and unflooded_zero(position) is not None
    if code == FLAG:
        is_long = position.grid.size - len(inner) * len(inner[0]) >= _SHORTEST_RULE
        is_odd = (is_ring or (is_long and mark not in used)) and min(rest, default=FLAG) < COVERED
    else:
        is_odd = mark not in used and (COVERED in rest or rival != meanings)
    codes = bytes(rival[cell] for row in inner for cell in row)
    return is_odd and not is_refuted(Position(Grid(len(inner[0]), len(inner)), codes, cut=position.cut))


def check_zeros(rows: Rows, meanings: Meanings, given: Collection[str], position: Position, locate: Locate) -> None:
    """A game opens every neighbour of a zero. That is the only evidence that a mark other than 0 stands for one."""
    cells = [cell for row in rows for cell in row]
    supposed = {symbol for symbol, code in meanings.items() if code == 0} - {"0", *given}
    if supposed and (at := unflooded_zero(position, [cell in supposed for cell in cells])) is not None:
        codes = (COVERED,) if is_refuted(position) else (COVERED, 0)
        others = {s: code for s, code in meanings.items() if s in given or s not in {*ONE_MEANING, "0"}}
        raise InputError(
            f"{locate(*position.grid.cell(at))}: {symbol_name(cells[at])} is ambiguous: as a zero, it would have "
            f"opened the cell beside it; settle it with {' or '.join(setting(others | {cells[at]: c}) for c in codes)}"
        )


def check_seams(numbers: Sequence[int], position: Position, note: Callable[[str], None]) -> None:
    """Rows that stand apart, on the lines with these `numbers`, are one grid only if they cannot be several."""
    step = min((after - before for before, after in pairwise(numbers)), default=1)
    seams = [row for row in range(1, len(numbers)) if numbers[row] - numbers[row - 1] > step]
    if not seams:
        return
    parts = [position.rows[start:end] for start, end in pairwise([0, *seams, None])]
    boards = [Position.from_rows(part) for part in parts if len(part) > 1]
    if sum(bool(board.clues) for board in boards) > 1 and (
        is_refuted(position.with_mines(None)) or not any(map(is_refuted, boards))
    ):
        raise InputError(
            f"line {numbers[seams[0]]} may begin a second board; give one at a time, or close the gap above it"
        )
    note(f"read the rows above and below line {numbers[seams[0] - 1] + 1} as one grid")


def check_margins(texts: Sequence[str], numbers: Sequence[int], position: Position, space: int) -> None:
    """Spaces that are cells hide where a print ends. `space` is their code, and the rows are on the lines `numbers`."""
    rows = [texts[number - 1] for number in numbers]
    if any("|" in row for row in rows) or len("".join(rows[0].split())) > position.width:  # a box, or labels
        return
    is_indented = all(row.startswith("  " if " " in row.strip() else " ") for row in rows)
    is_under_spaces = numbers[0] > 1 and texts[numbers[0] - 2].isspace()
    # A zero past a covered cell would have opened it, and one past the right or the bottom changes nothing.
    left, top = "".join(row[0] for row in position.rows), position.rows[0]
    if space == 0 and not any(
        is_blank and not {*edge} & {*"?F"} for is_blank, edge in ((is_indented, left), (is_under_spaces, top))
    ):
        return
    raise InputError(
        f"line {numbers[0]}: spaces are cells here, so nothing shows where the board ends; "
        f"draw a box round it, or give {setting({SPACE: space})} if every space is a cell"
    )


def _within(rows: Rows, mark: str) -> tuple[Rows, list[str]]:
    """What is left without the outer rows and columns that hold only `mark`, and the sides on which they stand."""
    places = [(r, c) for r, row in enumerate(rows) for c, cell in enumerate(row) if cell != mark]
    if not places:
        return [], []
    top, bottom = places[0][0], places[-1][0] + 1
    left, right = min(c for _, c in places), max(c for _, c in places) + 1
    margins = {"left": left, "top": top, "right": len(rows[0]) - right, "bottom": len(rows) - bottom}
    return [row[left:right] for row in rows[top:bottom]], [side for side, width in margins.items() if width]
