"""A mine total that is given in words, beside a grid, a matrix or a code fence."""

import re
from collections.abc import Iterable, Sequence

from cspmine.base.errors import InputError
from cspmine.board.position import Position
from cspmine.formats.reading import Options, total_from_counter

_LEFT = "left|remain(?:ing)?|to go|to find|unflagged|counter"
_FILLER = rf"(?:[\s:=,;_\"'.!()*]|- |{_LEFT}|mines?|bombs?|💣|flags|total|count|num(?:ber)?|no?|of|const|let|int?)*+"
_NAMES_MINES = rf"(?=.*(?:mines|bombs|💣 ?[:=]|total|(?:mine|bomb).?count|\b1 (?:mine|bomb)|flags.(?:{_LEFT})))"
TOTAL_LINE = re.compile(rf"(?=.{{,800}}$){_NAMES_MINES}\s*+(?:#|//)?{_FILLER}(-?[0-9]{{1,9}}){_FILLER}", re.IGNORECASE)
_MENTIONED_TOTAL = re.compile(
    rf"(?=.*[0-9]).*?(?:\b(?:min[ae][ns]?\b|bomb|flag|мин|{_LEFT})|雷\W*[数數0-9]|💣)", re.IGNORECASE
)


def with_stated_totals(position: Position, texts: Sequence[str], total: int | None = None) -> Position:
    """The position with its header's `total`, or the one that lines such as `Mines: 10` or `7 bombs left` give."""
    totals = {position.mines, total}
    for line in filter(None, map(TOTAL_LINE.fullmatch, texts)):
        is_counter = re.search(_LEFT, line[0], re.IGNORECASE)
        totals.add(total_from_counter(position, int(line[1])) if is_counter else int(line[1]))
    stated = sorted(total for total in totals if total is not None)
    if len(stated) > 1:
        raise InputError(f"the input states two mine totals, {stated[0]} and {stated[1]}")
    return position.with_mines(stated[0]) if stated else position


def note_mentioned_total(position: Position, skipped: Iterable[tuple[int, str]], options: Options) -> None:
    """A number in a sentence may be the total or the counter, so it is pointed out and not taken."""
    number = next((number for number, text in skipped if _MENTIONED_TOTAL.match(text)), None)
    if number is not None and {position.mines, options.mines, options.mines_left} == {None}:
        options.note(f"took no mine total from the text on line {number}; give --mines or --mines-left")
