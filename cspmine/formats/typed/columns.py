"""What the spaces in a typed grid mean, where they are more than separators: blank cells, or a gap between boards."""

import re
from math import gcd

from cspmine.formats.typed.axis_labels import counts_up, heads_columns
from cspmine.formats.typed.symbols import SPACE, canonical
from cspmine.formats.typed.tokenizer import Line

_WIDE_VALUE = re.compile(r"(?<![^ ])(-[1-3]|1[01]|[0-9]\.[0-9]+)(?![^ ])")
_TENS = re.compile(r"(?<= )[0-9]+(?=[0-9]\b)")
_ONE_CELL = re.compile(r"^(.?|-?[0-9]{1,2}|[A-Za-z]+[0-9]+)$|[,;|\t]")


def spacings(texts: list[str], rows: list[Line], named: bool) -> list[list[str]]:
    """The `texts` as they stand, and with `SPACE` on blank cells, the likelier first. `named` says there are some."""
    marked = _with_blanks_marked(texts, rows, named) if rows else texts
    short = not re.search(rf"{SPACE} *[^\s{SPACE}]", "\n".join(marked))  # ragged, unless zeros were trimmed off
    if named or marked == texts or (short and any("0" in row.cells for row in rows)):
        return [marked if named else texts]
    plain = all(row.cells[0] != "#" for row in rows) if short else any(_WIDE_VALUE.search(r.text) for r in rows[1:])
    plain = plain and not any(set(text) - {" "} == {SPACE} for text in marked)
    return [texts, marked] if plain else [marked, texts]


def _with_blanks_marked(texts: list[str], rows: list[Line], named: bool) -> list[str]:
    drawn = [_TENS.sub(lambda tens: " " * len(tens[0]), row.text) if heads_columns(row) else row.text for row in rows]
    bars = [at for at, mark in enumerate(drawn[-1]) if mark == "|"]
    start, end = bars[0] + 1 if bars else _end_of_labels(drawn), bars[1] if bars[1:] else max(map(len, drawn))
    columns = sorted({at for text in drawn for at, mark in enumerate(text[start:end], start) if mark != " "})
    is_table = bars[2:] or any(text[at : at + 1] != "|" for text in drawn[1:] for at in bars)
    # A line of spaces just as long as the rows is a row too, unless the zeros have a symbol.
    has_blank_row = " " * end in texts and len(set(map(len, drawn))) == 1 and "0" not in "".join(drawn)
    if len(columns) <= (not (named or has_blank_row)) or is_table or re.search("[,;\t←]|[a-z]{3}", " ".join(drawn)):
        return texts
    pitch = 1 if named and len(columns) < 3 else gcd(*(column - columns[0] for column in columns)) or 1
    inner = range(columns[0], columns[-1] + 1, pitch)
    if not (named or bars[1:] or has_blank_row):
        is_aligned = pitch > 1 or any(re.search(r"\S\S", text) for text in drawn)
        if not is_aligned or all(text.ljust(end)[at] != " " for text in drawn for at in inner):
            return texts
        if len(set(map(len, drawn))) > 1 or not any(text.endswith(" ") for text in drawn):
            start, end = inner.start, inner.stop  # the rest is indentation
    elif bars and start < inner.start and inner.stop < end:  # the box leaves a margin
        start, end = start + 1, end - 1
    slots = {at for at in range(start, end) if (at - inner.start) % pitch == 0}
    first, last = rows[0].number, rows[-1].number
    step = gcd(*(row.number - first for row in rows)) if rows[2:] else 1  # the print may be double-spaced
    blank = [n for n, text in enumerate(texts, 1) if not text.strip() and (first < n < last or len(text) == end)]
    numbers = {*(row.number for row in rows), *(n for n in blank if not bars and (n - first) % step == 0)}
    return [
        "".join(SPACE if mark == " " and at in slots else mark for at, mark in enumerate(text.ljust(end)))
        if number in numbers
        else text
        for number, text in enumerate(texts, 1)
    ]


def _end_of_labels(texts: list[str]) -> int:
    for labelled in (texts, texts[1:]):
        words = [word for text in labelled if (word := re.search(r"\S+", text))]
        if len(words) > 2 and counts_up([word[0] for word in words]):
            return max(word.end() for word in words) + 1
    return 0


def are_side_by_side(rows: list[Line]) -> bool:
    """Whether every row falls into pieces that are each a row of several cells."""
    pieces = [
        re.split(r"\s{3,}" if re.search(r"\S\s{3,}\S", row.text) else r"[\s|]+", row.text.strip()) for row in rows
    ]
    return len(rows) > 1 and all(sum(not _ONE_CELL.search(canonical(piece)) for piece in row) > 1 for row in pieces)
