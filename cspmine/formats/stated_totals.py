"""A mine total that is given in words, beside a grid, a matrix or a code fence."""

import re
from collections.abc import Iterable, Sequence

from cspmine.base.errors import InputError
from cspmine.board.position import Position
from cspmine.formats.reading import Options, total_from_counter

_LEFT = "left|remain(?:ing)?|to go|to find|unflagged|counter"
_DECLARES = "const|let(?:ting)?|be|int?"
_FILLER = rf"(?:[\s:=,;_\"'.!()*]|- |{_LEFT}|mines?|bombs?|💣|flags|total|count|num(?:ber)?|no?|of|{_DECLARES})*+"
_NAMES_MINES = rf"(?=.*(?:mines|bombs|💣 ?[:=]|total|(?:mine|bomb).?count|\b1 (?:mine|bomb)|flags.(?:{_LEFT})))"
TOTAL_LINE = re.compile(rf"(?=.{{,800}}$){_NAMES_MINES}\s*+(?:#|//)?{_FILLER}(-?[0-9]{{1,9}}){_FILLER}", re.IGNORECASE)
_STATUS = re.compile(r"\b(?:flag|time|move|turn|level|game|size|[0-9]+x[0-9])")
_MENTIONED_TOTAL = re.compile(
    rf"(?=.*[0-9]).*?(?:\b(?:min[ae][ns]?\b|bomb|flag|мин|{_LEFT})|雷\W*[数數0-9]|💣)", re.IGNORECASE
)


def with_stated_totals(position: Position, texts: Sequence[str], total: int | None = None) -> Position:
    """The position with its header's `total`, or the one that lines such as `Mines: 10` or `7 bombs left` give."""
    totals = {position.mines, total}
    fields = [] if position.flags else [field for text in texts for field in _status_fields(text)]
    for line in filter(None, map(TOTAL_LINE.fullmatch, [*texts, *fields])):
        is_counter = re.search(_LEFT, line[0], re.IGNORECASE)
        totals.add(total_from_counter(position, int(line[1])) if is_counter else int(line[1]))
    stated = sorted(total for total in totals if total is not None)
    if len(stated) > 1:
        raise InputError(f"the input states two mine totals, {stated[0]} and {stated[1]}")
    return position.with_mines(stated[0]) if stated else position


def _status_fields(text: str) -> list[str]:
    """What a line such as `Level 2, 10 mines, 0 flagged` says of mines. With no flags, a counter is the total too."""
    text = text.lower().strip(" |")
    fields = re.split(r"\s*[,;|\t]\s*|\s{2,}", text) if len(text) < 200 and _STATUS.search(text) else []
    counts_found = any(re.search("flag|mark|found", field) and re.search("[1-9]", field) for field in fields)
    if counts_found or not all(re.search("[0-9]", field) and len(field.split()) <= 3 for field in fields):
        return []
    return [field for field in fields if re.search("mine|bomb", field)]


def note_mentioned_total(position: Position, skipped: Iterable[tuple[int, str]], options: Options) -> None:
    """A number in a sentence may be the total or the counter, so it is pointed out and not taken."""
    number = next((number for number, text in skipped if _MENTIONED_TOTAL.match(text)), None)
    if number is not None and {position.mines, options.mines, options.mines_left} == {None}:
        options.note(f"took no mine total from the text on line {number}; give --mines or --mines-left")
