"""JSON, and the looser lists and dictionaries that Python, NumPy and C print."""

import json
import re
from collections.abc import Iterator
from typing import Any

from cspmine.base.errors import InputError
from cspmine.board.grid import MAX_SIDE
from cspmine.formats.text import place_of, quoted

MAX_DEPTH = 8
_MOST_VALUES = 4 * MAX_SIDE**2  # a full board's rows, and its layout as pairs
_MOST_LOOSE_WORK = 5 * MAX_SIDE**2  # a full board's values and commas, and some to spare

_TOKEN = re.compile(
    r"""(?P<comment>(?://|\#[ ]+[A-Za-z]{2})[^\n]*+|/\*.*?(?:\*/|\Z))"""
    r"""|(?P<string>"(?:[^"\\\n]++|\\.)*+"|'[^'\n]*+')|(?P<mark>[][{}(),:])|(?P<word>[^][{}(),:\s]++)""",
    re.DOTALL,
)
_INTEGER = re.compile(r"-?(0|[1-9][0-9]{0,8})")
_CLOSERS = {"[": "]", "(": ")", "{": "}"}
_CONSTANTS = {"true": True, "false": False, "none": None, "null": None}
_TOO_DEEP = f"the input is nested too deeply; the limit is {MAX_DEPTH} levels"


def load_literal(text: str, start: int) -> Any:
    """The value whose opening bracket is at `start`. Lists on successive lines are the rows of one matrix."""
    brackets = text.count("[") + text.count("{")
    if text.count(",") > _MOST_VALUES or brackets > _MOST_VALUES // 2:
        if re.search(rf"(?:[\[{{]\s*+){{{MAX_DEPTH + 1}}}", text[start : start + 1000]):
            raise InputError(_TOO_DEEP)
        raise InputError(f"the input holds too many values; the limit is {MAX_SIDE} cells a side")
    try:
        value = json.loads(text[start:], object_pairs_hook=_unique_keys)
    except RecursionError:
        raise InputError(_TOO_DEEP) from None
    except InputError:
        raise
    except ValueError:
        return _LooseParser(text, start).document()
    _check_depth(value)
    return value


def _check_depth(value: Any) -> None:
    level = [value]
    for _ in range(MAX_DEPTH):
        level = [
            inner
            for outer in level
            for inner in (outer.values() if isinstance(outer, dict) else outer)
            if isinstance(inner, list | dict)
        ]
    if level:
        raise InputError(_TOO_DEEP)


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    record: dict[str, Any] = {}
    for key, value in pairs:
        if key == "cases" and isinstance(value, dict) and "cell" in value:
            continue  # a proof in one of our records, which can be of any depth
        if key in record and record[key] != value:
            raise InputError(f"the key {quoted(key)} has two values")
        record[key] = value
    return record


class _LooseParser:
    """Commas are optional, any bracket makes a list, and a bare word is text."""

    def __init__(self, text: str, start: int) -> None:
        self.text = text
        self.tokens = self._scan(start)
        self.last_end = start

    def _scan(self, start: int) -> Iterator[re.Match[str]]:
        count = 0
        for token in _TOKEN.finditer(self.text, start):
            count += 1 if token[0] == "," else 3  # about what each costs
            if count > _MOST_LOOSE_WORK:
                raise InputError(f"the input holds too many values; the limit is {MAX_SIDE} cells a side")
            if token.lastgroup != "comment":
                yield token

    def document(self) -> Any:
        values: list[Any] = []
        for token in self.tokens:
            if token[0] in ("[", "{") or not values:
                if values and "\n" not in self.text[self.last_end : token.start()]:
                    raise self._error(token, "a second list begins on the same line")
                values.append(self._value(token, 1))
            elif token[0] in ("]", "}"):
                raise self._error(token, f"this {token[0]} closes nothing")
        return values[0] if len(values) == 1 else values

    def _value(self, token: re.Match[str], depth: int) -> Any:
        word = token[0]
        if word in _CLOSERS:
            return self._collection(token, depth)
        if token.lastgroup == "mark":
            raise self._error(token, f"unexpected {word!r}")
        if token.lastgroup == "string":
            return self._string(token)
        if _INTEGER.fullmatch(word):
            return int(word)
        return _CONSTANTS.get(word.lower(), word)

    def _string(self, token: re.Match[str]) -> str:
        if "\\" not in token[0]:
            return token[0][1:-1]
        try:
            return str(json.loads(f'"{token[0][1:-1]}"'))
        except ValueError:
            return token[0][1:-1]

    def _collection(self, opener: re.Match[str], depth: int) -> Any:
        if depth > MAX_DEPTH:
            raise InputError(_TOO_DEEP)
        items: list[Any] = []
        colons: list[int] = []
        previous = ","
        for token in self.tokens:
            if token[0] == _CLOSERS[opener[0]]:
                self.last_end = token.end()
                return self._record(opener, items, colons) if colons else items
            if token[0] == ":":
                colons.append(len(items))
            elif token[0] != "," or previous == ",":
                items.append(self._value(token, depth + 1))
            previous = token[0]
        raise self._error(opener, f"this {opener[0]} is never closed")

    def _record(self, opener: re.Match[str], items: list[Any], colons: list[int]) -> dict[str, Any]:
        if len(items) % 2 or colons != list(range(1, len(items), 2)):
            raise self._error(opener, "the keys and values in this object do not pair up")
        return _unique_keys(list(zip(map(str, items[::2]), items[1::2], strict=True)))

    def _error(self, token: re.Match[str], cause: str) -> InputError:
        return InputError(f"{place_of(self.text, token.start())}: {cause}")
