"""One line of a typed grid, cut into cells."""

import csv
import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from string import ascii_lowercase

from cspmine.formats.typed.symbols import EMPTY, canonical

LABEL = re.compile(r"(?:(?:row|col|column|unnamed:|[rcvx])[ _]?)?([0-9]{1,3})[:.)]?|([a-z]{1,2})[:.)]?", re.IGNORECASE)

RULE = re.compile(r"[-_=+:|~\s\u2500-\u257f]+")
BRACKETED_CELLS = re.compile(r"(?:\[(?:[^][,]| . )\] ?){2,}")
LABELLED_LIST = re.compile(r"^((?:row ?)?[0-9]{1,3}:) *\[([^][]*)],?$", re.IGNORECASE)
MATRIX_VALUES = ("-1", "10", "11")
_PLAIN_ROW = re.compile(r"[0-8?FS]{2,}")
_WORD = re.compile(r"[^\W\d_]{2,}")
_REMARK = re.compile(r"\s(#(?![A-Z]{3}|N/A)|//|<-+|←)\s*[^\W\d_]")  # #REF! and the like are a spreadsheet's errors
_WIDER_FIRST_GAP = re.compile(r"\S{1,4} {2,}\S( \S)+")
_SPACED_LABEL = re.compile(r"\b(row|col|column|unnamed:) (?=[0-9])", re.IGNORECASE)


@dataclass(frozen=True)
class Line:
    """`separator` is empty where the cells are packed. `set_off` says that the first cell stands apart, as a label."""

    number: int
    text: str
    cells: tuple[str, ...]
    separator: str
    set_off: bool = False

    @cached_property
    def filled(self) -> tuple[str, ...]:
        return tuple(filter(None, self.cells))

    def misfit(self, row: "Line") -> int:
        """By how many cells this is wider or narrower than `row`. A line that is cut another way is far off."""
        return abs(len(self.cells) - len(row.cells)) + 2 * (bool(self.separator) != bool(row.separator))

    def place(self, index: int) -> str:
        """Where a cell is. Separated cells are counted as a spreadsheet counts its columns."""
        offset = 0 if self.separator else max(self.text.rfind("".join(self.cells)), 0)
        return f"line {self.number}, column {offset + index + 1}"


def model_row(lines: list[Line]) -> Line:
    """A line of the commonest shape. One that could be a rule, a comment or a header's number has less of a say."""
    votes = Counter[tuple[int, bool]]()
    for line in lines:
        doubtful = len(line.cells) == 1 or line.cells[0] in ("#", "%")
        ruled = RULE.fullmatch(line.text.replace("#", "-"))
        votes[len(line.cells), not line.separator] += 1 if ruled else 2 if doubtful else 5
    return max(reversed(lines), key=lambda line: (votes[len(line.cells), not line.separator], line.cells[0] != "#"))


def cut(number: int, text: str, known: Collection[str]) -> Line:
    """Cut a line at its separators, or between characters if it has none. `known` holds the cell symbols."""
    if _PLAIN_ROW.fullmatch(text):  # as programs write them, many times a second
        return Line(number, text, tuple(text), "")
    content = _content(text, known)
    separator = next((mark for mark in "|\t;," if mark in content and mark not in known), " ")
    fields = split_fields(content, separator)
    words = [word for field in fields for word in field.split() or [EMPTY]]
    filled = [word for word in words if word]
    values = [*MATRIX_VALUES, *known] if len(words) > 1 else ()
    spreadsheet_number = separator in ",;\t" and len(words) > 1 and len(filled) == 1 and canonical(filled[0]) in values
    if len(filled) == 1 and len(filled[0]) > 1 and not spreadsheet_number and filled[0] not in values:
        return Line(number, text, tuple(filled[0]), "")
    if _is_labelled_packed_row(filled, values):
        return Line(number, text, (filled[0], *filled[1]), "", set_off=True)
    cells = tuple(map(canonical, words))
    set_off = len(fields) > 1 and len(fields[0].split()) == 1 and len(fields[1].split()) > 1
    return Line(number, text, cells, separator * (len(cells) > 1), set_off or bool(_WIDER_FIRST_GAP.fullmatch(content)))


def has_words(text: str, known: Collection[str]) -> bool:
    """Whether some of the text reads as language, and not as cells with a slip among them."""
    return any(
        len({letter.lower() for letter in word if letter not in known}) > 1
        and (len(set(word.lower())) > 2 or not word.isascii())
        and word.lower() not in ("nan", "none", "null")
        and word.lower() not in ascii_lowercase
        for word in set(_WORD.findall(text))
    )


def _content(text: str, known: Collection[str]) -> str:
    """The line without quoting marks around it or a remark after it."""
    text = text.strip(" ")
    remark = _REMARK.search(text)
    words = text[: remark.start()].split() if remark else []
    if remark and words and remark[1] not in words and has_words(text[remark.start() :], known):
        text = text[: remark.start()]
    text = BRACKETED_CELLS.sub(lambda cells: re.sub(r"\] ?\[|[][]", "|", cells[0]), text)
    text = LABELLED_LIST.sub(r"\1 \2", text).replace("`", "").strip(" ")
    if "," in text and text.find(";") == len(text) - 1:  # it ends the row
        text = text[:-1]
    if ">" not in known:
        text = text.lstrip("> ")
    return _SPACED_LABEL.sub(r"\1", text)


def split_fields(content: str, separator: str) -> list[str]:
    if separator == "|":
        content = content.strip()
        fields = content.removeprefix("|").removesuffix("|").split("|")
        return [re.sub(r"^\s*\*\*(\w+)\*\*\s*$", r"\1", field) if "**" in field else field for field in fields]
    if separator == " ":
        fields = content.split()
    elif '"' in content:
        fields = next(csv.reader([content], delimiter=separator, skipinitialspace=True))
    else:
        fields = content.split(separator)
    if '"' in content or "'" in content:  # spreadsheets keep text as text by writing '1 or ="1"
        return [field.strip().removeprefix("=").strip("\"'") for field in fields]
    return fields


def _is_labelled_packed_row(words: list[str], values: Collection[str]) -> bool:
    if len(words) not in (2, 3) or not LABEL.fullmatch(words[0]) or words[2:] not in ([], words[:1]):
        return False
    label = LABEL.fullmatch(words[1])
    is_label = label is not None and words[0][0].isalpha() and words[0][0] == words[1][0] and len(words[0]) > 1
    float_row = "." in words[0] and "." in words[1] and canonical(words[1]) != words[1]
    return len(words[1]) > 1 and words[1] not in values and not is_label and not float_row
