"""Telling the rows of a typed grid from the titles, comments and rules around them."""

import re
from collections import Counter
from collections.abc import Collection

from cspmine.base.errors import InputError
from cspmine.board.grid import MAX_SIDE
from cspmine.formats.reading import Options
from cspmine.formats.typed.axis_labels import heads_columns
from cspmine.formats.typed.headers import SIZE_LINE
from cspmine.formats.typed.tokenizer import LABEL, RULE, Line, cut, has_words, model_row

_DATE = re.compile(r"[\s,;]*+(19|20)[0-9]{2}-[01][0-9]-[0-3][0-9]([ T][0-9:]{5,8})?[\s,;]*")
_CAPTION = re.compile(rf"{SIZE_LINE.pattern}|\s*+// .*|\s*+[A-Z].*:\s*")
_MOST_CELLS = (MAX_SIDE + 30) ** 2  # this leaves room for labels, titles and a spreadsheet's padding


def cut_lines(texts: list[str], known: Collection[str]) -> tuple[list[Line], list[Line]]:
    """The lines that may be a header, labels or rows; and the lines of prose. Worded comments are neither."""
    lines: list[Line] = []
    prose: list[Line] = []
    cells = 0
    for number, text in enumerate(texts, 1):
        if _DATE.fullmatch(text) or _is_worded_comment(text, known) or not (line := cut(number, text, known)).cells:
            continue
        (prose if _is_prose(line, known) and not SIZE_LINE.fullmatch(text) else lines).append(line)
        cells += len(line.cells)
        if max(len(lines), len(prose)) > 4 * MAX_SIDE or cells > _MOST_CELLS:
            raise InputError(f"line {number}: the input is too long for a board; the limit is {MAX_SIDE} cells a side")
    # Where letters name cells, a row of them can spell a word.
    letters = {cell for line in lines if not heads_columns(line) for cell in line.cells[1:] if cell.isalpha()}
    if len(letters - set(known)) > 1:
        words = [line for line in prose if line.misfit(model_row(lines)) == 0 and not line.text.istitle()]
        return sorted(lines + words, key=lambda line: line.number), [line for line in prose if line not in words]
    return lines, prose


def _is_worded_comment(text: str, known: Collection[str]) -> bool:
    text = text.lstrip(' \t"')
    remarked_row = text.startswith("#") and re.search(r"\s(#|//|<-)", text[1:])
    return text.startswith(("#", "//", "%")) and has_words(text, known) and not remarked_row


def _is_prose(line: Line, known: Collection[str]) -> bool:
    if not line.separator:
        return has_words("".join(line.cells[line.set_off :]), known) and not heads_columns(line)
    strange = " ".join(cell for cell in set(line.cells) if cell not in known and not LABEL.fullmatch(cell))
    return has_words(strange, known) and not (heads_columns(line) and len(line.filled) > 2)


def rows_among(lines: list[Line], known: Collection[str], options: Options) -> list[Line]:
    """The header, labels and rows. A comment or a rule is told from a row by how unlike the other rows it is."""
    model = model_row([line for line in lines if not _CAPTION.fullmatch(line.text)] or lines)
    full = [line for line in lines if line.misfit(model) == 0 and not RULE.fullmatch(line.text)]
    lines_with = Counter(cell for line in full for cell in set(line.cells))
    symbols = {*known, *(cell for cell, count in lines_with.items() if count > 1)}

    def is_row(line: Line) -> bool:
        strange = [cell for cell in line.filled if cell not in symbols]
        if line.filled and RULE.fullmatch(line.text):
            if line.separator == "|" and line in lines[1:2] and set(line.filled) == {"-"}:
                barred = sum(other.cells == line.cells for other in lines)  # a table has only one rule
                return not heads_columns(lines[0]) and bool(lines[0].filled) and ("-" in lines_with or barred > 1)
            one_mark = not model.separator and len(set(line.cells)) == 1
            if (one_mark or not line.misfit(model)) and 2 * sum(c in lines_with for c in line.cells) > len(line.cells):
                return True
            if " " in line.text.strip() and len(line.text) == len(model.text) and set(line.text) <= {*lines_with, " "}:
                return True  # a row with a hole in it
            boxed_alike = ("|" in line.text) == ("|" in model.text)
            return not strange and (bool(line.separator) or (line.misfit(model) <= 1 and boxed_alike))
        if not line.cells[0].startswith("#") and not line.text.lstrip().startswith(("//", "%")):
            return True
        # Among rows that use the mark, a near miss is a row with a slip, which must be reported and not dropped.
        near = len(line.cells) > 1 and lines_with[line.cells[0][:1]] > (line in full)
        letters = sum(bool(re.search(r"[\w%]|..", cell)) for cell in strange)
        if line.misfit(model) + letters <= near or (line.misfit(model) == 0 and (near or heads_columns(line))):
            return True
        if not strange and line.cells[0] == "#" and line.cells[1:]:
            options.note(f"read line {line.number} as a comment, since it is not as wide as the rows")
        return False

    def is_stray(line: Line) -> bool:
        """Too short for prose, but mostly not cells, such as `Q3:` or `:-)`."""
        if line.misfit(model) <= 1 or heads_columns(line) or SIZE_LINE.fullmatch(line.text):
            return False
        strange = sum(cell not in symbols and not cell.lstrip("-").isdigit() for cell in line.filled)
        return strange > 0 and 2 * strange >= len(line.filled)

    rows = list(filter(is_row, lines))
    if lines[1:] and lines[0].separator == "|" and not lines[0].filled and lines[1] not in rows:
        del rows[0]  # the empty heading of a Markdown table
    kept = [index for index, line in enumerate(rows) if not is_stray(line)]
    return rows[kept[0] : kept[-1] + 1] if kept else rows
