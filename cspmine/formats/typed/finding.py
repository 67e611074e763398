"""Finding the board in a text that holds other things too, such as a prompt with a sample of its answer."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import groupby

from cspmine.base.errors import InputError
from cspmine.formats.reading import Options
from cspmine.formats.source_code import matrix_spans
from cspmine.formats.text import FENCE, MAX_LINE_LENGTH, MAX_LINES, code_blocks, is_one_object, split_lines
from cspmine.formats.typed.headers import HEADER_LINE
from cspmine.formats.typed.row_finder import cut_lines
from cspmine.formats.typed.symbols import CLUES, known_symbols
from cspmine.formats.typed.tokenizer import BRACKETED_CELLS, LABELLED_LIST, Line

_DIGITS = {"0", *CLUES}
_PAIR = r"[\[({]\s*+(?:[0-9]{1,3}(?:\s*+,\s*+|\s++)[0-9]{1,3}|[a-z]\w*+, ?[a-z]\w*+)\s*+[])}]"
_CELL_LIST = re.compile(rf"[\[({{]\s*+(?:{_PAIR}[\s,;.]*+)++[])}}]")
_LITERAL = re.compile(r"[\[{]|\([^(,]*+[,(]|^\s*+[]})]")
_ASSIGNMENT = re.compile(r"[^\W\d] *+:?=")
_ROW_IN_BRACKETS = re.compile(r"^\s*+\[([^][(){}:]*+)],?\s*$")


def unfence(text: str) -> str:
    """Blank out what lies outside the text's one code block, if it has one."""
    lines = split_lines(text) if "```" in text or "~~~" in text else []
    blocks = code_blocks(lines)
    if len(blocks) > 1:
        raise InputError(f"line {blocks[1].start + 1}: a second code block begins; give one board at a time")
    return _keep(lines, blocks[0][1:-1]) if blocks else text.replace("```", "")  # in chat, it may share a row's line


def board_alone(text: str, options: Options) -> str:
    """The text with whatever could be mistaken for its board blanked out. Every line keeps its number."""
    is_data = is_one_object(text) or not re.search(r"^[ \t]*+[^][\s]", text, re.MULTILINE)
    if is_data or not re.search(r"[\[({]|```|~~~", text) or text.count("\n") > MAX_LINES:
        return unfence(text)
    lines = text.split("\n")
    blocks = code_blocks(lines)
    matrices, pairs = matrix_spans(text)
    grids = [span for span, _ in _grids(lines, [*matrices, *pairs], known_symbols(options.symbols))]
    boards = sorted(matrices + grids, key=lambda span: span.start)
    if not boards:
        # A narrow matrix looks like a list of cells, so it is the board only if no number or sentence stands beside it.
        rest = [line for line in _CELL_LIST.sub("", text).split("\n") if not HEADER_LINE.fullmatch(line)]
        return unfence(_without_cell_lists(text) if re.search(r"[0-9]|(?: [a-z]++){4}", "\n".join(rest)) else text)
    homes = {next((block for block in blocks if board.start in block), None) for board in boards}
    if len(boards) > 1 and (matrices or len(homes) > 1):
        raise _several(boards, "board" if grids else "matrix")
    home = homes.pop()
    kept = set(home[1:-1]) if home else set(range(len(lines))).difference(*blocks)
    if grids and not _is_in_brackets(grids[0], lines):
        kept -= {index for index in kept if _is_sample(index, grids, lines[index])}
    return _without_cell_lists(_keep(lines, kept).replace("```", ""))


def between_sentences(text: str, options: Options) -> str:
    """The text without the lines that a sentence parts from its one grid, if none of them could be a row of it."""
    lines, known = split_lines(text), known_symbols(options.symbols)
    grids = list(_grids(lines, [], known))
    if len({len(rows[-1].cells) for _, rows in grids}) > 1:
        raise _several([span for span, _ in grids], "board")
    if len(grids) != 1:
        return text
    span, rows = grids[0]
    marks, widths = {cell for row in rows for cell in row.filled} - _DIGITS, {len(row.cells) for row in rows}
    for line in cut_lines(lines, known)[0]:
        could_be_row = len(line.cells) in widths or (line.separator == rows[0].separator and marks & set(line.cells))
        is_apart = line.number - 1 not in range(span.start - 1, span.stop + 1)
        if is_apart and not could_be_row and not HEADER_LINE.fullmatch(line.text):
            lines[line.number - 1] = ""
    return "\n".join(lines)


def _several(boards: list[range], kind: str) -> InputError:
    return InputError(f"lines {boards[0].start + 1} and {boards[1].start + 1} each begin a {kind}; give one at a time")


def _grids(texts: list[str], taken: list[range], known: Collection[str]) -> Iterator[tuple[range, list[Line]]]:
    """Each run of lines that no sentence, code or fence interrupts, if it has the clues and the shape of a grid."""
    plain = [_ROW_IN_BRACKETS.sub(r"\1", text) if len(text) <= MAX_LINE_LENGTH else "[" for text in texts]
    ends = {index + 1 for span in taken for index in span}
    ends |= {number for number, text in enumerate(plain, 1) if _is_code(text) or FENCE.fullmatch(text)}
    plain = ["" if number in ends or HEADER_LINE.fullmatch(text) else text for number, text in enumerate(plain, 1)]
    lines, prose = cut_lines(plain, known)
    ends |= {line.number for line in prose}
    by_number = {line.number: line for line in lines}
    for is_end, numbers in groupby(sorted({*ends, *by_number}), ends.__contains__):
        rows = [] if is_end else [by_number[number] for number in numbers]
        used = Counter(cell for row in rows for cell in row.filled)
        marks = sum(count for cell, count in used.items() if cell not in _DIGITS and (count > 1 or cell in known))
        shapes = Counter(len(row.cells) for row in rows)
        is_block = any(min(shape) > 2 for shape in shapes.items())
        if len(rows) > 1 and not _DIGITS.isdisjoint(used) and (is_block or (marks and max(shapes) > 1)):
            yield range(rows[0].number - 1, rows[-1].number), rows


def _is_code(text: str) -> bool:
    cells = BRACKETED_CELLS.sub("", re.split(r"\s(?:#|//|<-|←)\s*[^\W\d_]", text)[0])
    return not LABELLED_LIST.match(text) and bool(_LITERAL.search(cells) or _ASSIGNMENT.search(cells))


def _is_in_brackets(grid: range, lines: list[str]) -> bool:
    above = Counter("".join(lines[: grid.start]))
    return above["["] + above["{"] > above["]"] + above["}"]


def _is_sample(index: int, grids: list[range], line: str) -> bool:
    """A line with brackets that borders a grid may be a row with a slip, which must be reported and not dropped."""
    if not _LITERAL.search(line) or any(index in grid for grid in grids):
        return False
    borders = any(index in (grid.start - 1, grid.stop) for grid in grids)
    return not borders or is_one_object(line) or bool(re.fullmatch(rf"(?:\s*+{_PAIR},?)++\s*", line))


def _keep(lines: list[str], kept: Collection[int]) -> str:
    return "\n".join(line if index in kept or HEADER_LINE.fullmatch(line) else "" for index, line in enumerate(lines))


def _without_cell_lists(text: str) -> str:
    return _CELL_LIST.sub(lambda cells: "\n" * cells[0].count("\n"), text)
