"""A matrix inside a program. Languages differ in their brackets and the words around them, so neither counts."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from cspmine.base.errors import InputError
from cspmine.formats.reading import Options, Reading
from cspmine.formats.text import split_lines
from cspmine.formats.typed.literals import MAX_DEPTH
from cspmine.formats.typed.matrices import matrix_position

_LONGEST = 1_000_000  # characters
_MOST_BRACKETS = 20_000
_STRING = r""""[^"\n]*+"|'[^'\n(]*+'"""
_STRING_OR_COMMENT = re.compile(rf"{_STRING}|((?://|[#%] +[A-Za-z]{{2}}|-- )[^\n]*+|/\*.*?(?:\*/|\Z))", re.DOTALL)
_BRACKET = re.compile(rf"{_STRING}|([\[({{])|([\])}}])")
_VALUE = re.compile(rf"{_STRING}|[^\s,;|]+")
_TYPED_NUMBER = re.compile(r"(-?[0-9]+(?:\.[0-9]*)?)_?(?:[iuf](?:8|16|32|64|size)|[fLu])")
_WRAPPED_CLUE = re.compile(r"(?<![\w:.])[\w:.]++\(([0-8])\)")  # such as Some(1)
# A JSON object, or cells outside any bracket: either has a reader whose refusal must stand.
_ROW = r"[-0-9?FH \t,]{2,}+"
_NOT_CODE = re.compile(rf"""\A[\[\s]*+\{{\s*+["']\w+["']\s*+:|\A\s*+{_ROW}\n|[])}}]\s++{_ROW}\s*+\Z""")


@dataclass
class _Brackets:
    start: int
    end: int = 0
    inner: list["_Brackets"] = field(default_factory=list)


def read_source(text: str, options: Options) -> Reading | None:
    """The one matrix in a text that another reader refused, if there is one."""
    if len(text) > _LONGEST or _NOT_CODE.search(text):
        return None
    code = _bare_code(text)
    found = {code.count("\n", 0, at.start) + 1: rows for at, rows in _matrices(code, _outermost(code))}
    found = {line: rows for line, rows in found.items() if not _are_pairs(rows)}
    if not found:
        return None
    if len(found) > 1:
        raise InputError(f"lines {' and '.join(map(str, list(found)[:4]))} each begin a matrix; give one at a time")
    ((line, rows),) = found.items()
    position = matrix_position(rows, options, split_lines(text))
    options.note(f"read the matrix that begins on line {line}, and passed over the code around it")
    return Reading(position)


def matrix_spans(text: str) -> tuple[list[range], list[range]]:
    """The indices of the lines of each matrix in a text, and of each list of pairs."""
    code = _bare_code(text) if len(text) <= _LONGEST else ""
    spans: tuple[list[range], list[range]] = ([], [])
    for at, rows in _matrices(code, _outermost(code)):
        spans[_are_pairs(rows)].append(range(code.count("\n", 0, at.start), code.count("\n", 0, at.end) + 1))
    return spans


def _are_pairs(rows: list[str] | list[list[str]]) -> bool:
    """Pairs of numbers are more likely to be cells, or the steps to a cell's neighbours."""
    return all(len(row) == 2 and all(re.fullmatch("-?[0-9]+", cell) for cell in row) for row in rows)


def _bare_code(text: str) -> str:
    code = _STRING_OR_COMMENT.sub(lambda part: re.sub(".", " ", part[0]) if part[1] else part[0], text)
    return _WRAPPED_CLUE.sub(r"\1", code)


def _outermost(code: str) -> list[_Brackets]:
    """The tree of brackets, less those of a type, as in `[5]int` or `new[]`. Nothing, if they do not pair up."""
    stack = [_Brackets(0)]
    for count, mark in enumerate(_BRACKET.finditer(code)):
        if count > _MOST_BRACKETS or len(stack) > MAX_DEPTH or (mark[2] in ("]", "}") and len(stack) == 1):
            return []
        if mark[1]:
            stack.append(_Brackets(mark.end()))
        elif mark[2] and len(stack) > 1:  # a lone one numbers a list, as in `1)`
            closed = stack.pop()
            closed.end = mark.start()
            if code[closed.start : closed.end].strip() and not code[mark.end() : mark.end() + 1].isalpha():
                stack[-1].inner.append(closed)
    return stack[0].inner if len(stack) == 1 else []


def _matrices(code: str, siblings: list[_Brackets]) -> Iterator[tuple[_Brackets, list[str] | list[list[str]]]]:
    """Each matrix and its rows: brackets that hold rows in brackets, in strings or on lines."""
    for brackets in siblings:
        content = code[brackets.start : brackets.end]
        if brackets.inner:
            leaves = [_unwrapped(inner) for inner in brackets.inner]
            rows = [_values(code[leaf.start : leaf.end]) for leaf in leaves if not leaf.inner]
            is_matrix = len(rows) == len(leaves)
        else:
            rows = list(filter(None, map(_values, re.split(r"\n|(?<![\"'])[;|]", content))))
            is_matrix = all(len(row) == len(rows[0]) > 1 for row in rows)
            strings = [string[1:-1] for string in re.findall(_STRING, content)]
            if len(strings) == sum(map(len, rows)) > 1 and len(strings[0]) > 1 and re.search("[0-8]", content):
                yield brackets, strings
                continue
        cells = [cell for row in rows for cell in row]
        if is_matrix and 1 < len(rows) < len(cells) and {cell.lower() for cell in cells} == {"true", "false"}:
            yield brackets, rows  # a mask, without which another matrix would be misread
        elif is_matrix and 1 < len(rows) < len(cells) and 2 * sum(len(cell) <= 4 for cell in cells) > len(cells):
            if any(re.fullmatch(r"[0-8](\.0*)?", cell) for cell in cells):
                yield brackets, rows
        else:
            yield from _matrices(code, brackets.inner)


def _unwrapped(brackets: _Brackets) -> _Brackets:
    """The row in a wrapper such as `Vec::from([0, 1])`."""
    return _unwrapped(brackets.inner[0]) if len(brackets.inner) == 1 else brackets


def _values(text: str) -> list[str]:
    words = [word[1:-1] if re.fullmatch(_STRING, word) else word for word in _VALUE.findall(text)]
    return [number[1] if (number := _TYPED_NUMBER.fullmatch(word)) else word for word in words]
