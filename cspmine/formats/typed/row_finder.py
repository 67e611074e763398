"""Telling the rows of a typed grid from the titles, comments and rules around them."""

import re
from collections import Counter
from collections.abc import Collection

from cspmine.base.errors import InputError
from cspmine.board.grid import MAX_SIDE
from cspmine.formats.reading import Options
from cspmine.formats.typed.axis_labels import heads_columns
from cspmine.formats.typed.headers import SIZE_LINE
from cspmine.formats.typed.symbols import BLANK_MARKS, EMPTY, PLAIN
from cspmine.formats.typed.tokenizer import LABEL, Line, cut, prose_span

_RULE = re.compile(r"[-=+:|~\s\u2500-\u257f]+")
_DATE = re.compile(r"[\s,;]*+(19|20)[0-9]{2}-[01][0-9]-[0-3][0-9]([ T][0-9:]{5,8})?[\s,;]*")
# These leave room for labels, titles and a spreadsheet's padding.
_MOST_CELLS = 2 * MAX_SIDE
_MOST_CELLS_IN_ALL = (MAX_SIDE + 30) ** 2
_BOX_RULE = re.compile(r"\s*+[+\u2500-\u257f][-=+\u2500-\u257f]{2,}+\s*+")


def sift(texts: list[str], known: Collection[str], options: Options) -> tuple[list[Line], list[Line]]:
    """The lines that may be a header, labels or rows; and the lines of prose."""
    lines: list[Line] = []
    prose: list[Line] = []
    cells = 0
    for number, text in enumerate(texts, 1):
        if not text or (not text.strip(" ") and " " not in known) or _DATE.fullmatch(text):
            continue
        if _is_comment(text, known) or (_BOX_RULE.fullmatch(text) and text.strip()[0] not in known):
            continue
        line = cut(number, text, known)
        if not line.cells:  # only quoting marks
            continue
        (prose if _is_prose(line, known) else lines).append(line)
        if len(line.cells) > _MOST_CELLS and lines[-1:] == [line]:
            raise InputError(f"line {number} has {len(line.cells)} cells; the limit is {MAX_SIDE} cells a side")
        cells += len(line.cells)
        if max(len(lines), len(prose)) > 4 * MAX_SIDE or cells > _MOST_CELLS_IN_ALL:
            raise InputError(f"line {number}: the input is too long for a board; the limit is {MAX_SIDE} cells a side")
    return _without_rules(_without_hash_comments(lines, options), options), prose


def _is_comment(text: str, known: Collection[str]) -> bool:
    text = text.lstrip(' \t"')
    if text.startswith(("//", "%")):
        return text[0] not in known
    # One slip does not turn a row into a comment.
    return text.startswith("#") and prose_span(text, known) is not None and not re.search(r"\s(#|//|<-)", text[1:])


def _is_prose(line: Line, known: Collection[str]) -> bool:
    if line.separator:
        strange = " ".join(cell for cell in set(line.cells) if cell not in known and not LABEL.fullmatch(cell))
        corner_only = heads_columns(line) and len(line.filled) > 2
        return not corner_only and prose_span(strange, known) is not None
    return prose_span("".join(line.cells[line.set_off :]), known) is not None and not heads_columns(line)


def usual_width(lines: list[Line]) -> int:
    """The commonest number of cells; of equally common ones, the first met."""
    return Counter(len(line.cells) for line in lines).most_common(1)[0][0]


def _without_hash_comments(lines: list[Line], options: Options) -> list[Line]:
    """`#` begins a comment or is a covered cell."""
    hashed = [line for line in lines if line.cells[0].startswith("#")]
    if not hashed:
        return lines
    symbols = {*PLAIN, *BLANK_MARKS, *options.symbols}
    numbers = {line.number for line in hashed}
    others = [line for line in lines if line.number not in numbers and not SIZE_LINE.fullmatch(line.text)]
    plausible = [line for line in hashed if set(line.cells) <= symbols]
    rows = sorted([*others, *plausible], key=lambda line: -len(line.cells))
    if not rows:
        return lines
    wide = [line for line in rows if len(line.cells) > 1] or rows
    width = len(others[-1].cells) if others and len(others[-1].cells) > 1 else usual_width(wide)
    if others and all(len(line.cells) == 1 for line in others) and all(len(line.cells) < 3 for line in plausible):
        width = 1
    full = [line for line in rows if len(line.cells) == width]
    hash_is_cell = any("#" in line.cells for line in full)

    def is_row(line: Line) -> bool:
        strange = sum(cell not in symbols for cell in line.cells)
        if len(line.cells) == width and (not strange or heads_columns(line)):
            return True
        # Among rows that use `#`, a near miss is a row with a slip, which must be reported and not dropped.
        near = len(line.cells) > 1 and abs(len(line.cells) - width) + strange <= 1
        if hash_is_cell and near and bool(line.separator) == bool(full[0].separator):
            return True
        if not strange and len(line.cells) > 1:
            options.note(f"read line {line.number} as a comment, since it is not as wide as the rows")
        return False

    return [line for line in lines if line.number not in numbers or is_row(line)]


def _without_rules(lines: list[Line], options: Options) -> list[Line]:
    """Drop ruled lines, minding that a dash may be a cell."""
    dashed = {line.number for line in lines if line.filled and _RULE.fullmatch(line.text)}
    others = [line for line in lines if line.number not in dashed]
    if not dashed or not others:
        return lines
    barred = sum(line.separator == "|" and set(line.cells) == {"-"} for line in lines)  # a table has only one rule
    dash_is_cell = any("-" in line.cells for line in others) or "-" in options.symbols or barred > 1
    last = others[-1]

    def is_rule(line: Line, index: int) -> bool:
        if set(line.cells) - {"-", EMPTY}:
            return not set(line.cells) <= {"-", *options.symbols}
        if line.separator == "|":
            under_heading = index == 1 and (heads_columns(lines[0]) or not lines[0].filled)
            if index == 1 and not under_heading and not dash_is_cell:
                options.note(f"read line {line.number} as the rule of a Markdown table")
            return under_heading or (index == 1 and not dash_is_cell)
        if line.separator or len(line.cells) < 3:
            return False
        return bool(last.separator) or (not dash_is_cell and abs(len(line.cells) - len(last.cells)) > 1)

    kept = [line for index, line in enumerate(lines) if line.number not in dashed or not is_rule(line, index)]
    empty_heading = len(lines) > 1 and lines[0].separator == "|" and not lines[0].filled and lines[1] not in kept
    return kept[1:] if empty_heading else kept


def without_stray_lines(lines: list[Line], known: Collection[str]) -> list[Line]:
    """Drop lines at the top and bottom that are too short for prose but mostly not cells, such as `Q3:` or `:-)`."""
    width = usual_width(lines)

    def is_stray(line: Line) -> bool:
        if abs(len(line.cells) - width) <= 1 and bool(line.separator) == bool(lines[len(lines) // 2].separator):
            return False
        if heads_columns(line) or SIZE_LINE.fullmatch(line.text):
            return False
        strange = sum(cell not in known and not cell.lstrip("-").isdigit() for cell in line.filled)
        return strange > 0 and 2 * strange >= len(line.filled)

    kept = [index for index, line in enumerate(lines) if not is_stray(line)]
    return lines[kept[0] : kept[-1] + 1] if kept else lines
