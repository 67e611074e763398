"""The usual meanings of the symbols of a grid or matrix, and the setting that names others."""

import re
from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import Any

from cspmine.base.errors import InputError
from cspmine.board.matrix_values import usual_codes
from cspmine.board.position import COVERED, FLAG, NUMBERLESS
from cspmine.formats.text import plain_characters, quoted

Symbols = str | Mapping[Any, str | int]
Meanings = dict[str, int]

EMPTY = ""
SPACE = "␣"  # written over each space that stands for a cell
BLANK_MARKS = (".", "-", EMPTY)
BLANKS = {*BLANK_MARKS, SPACE, *"#_■□⬜⬛◻◼🟦"}  # a zero to one program, and a covered cell to another
PLAIN = {
    **{str(clue): clue for clue in range(COVERED)},
    **dict.fromkeys("?HhUuxX#_■□⬜⬛❓❔◻◼🟦", COVERED),
    **dict.fromkeys("Ff*!Mm🚩⚑⚐⛳💣", FLAG),
    **dict.fromkeys("Ss", NUMBERLESS),
}
CLUES = set("12345678")
ONE_MEANING = {*CLUES, *"?HhUuFf❓❔🚩⚑⚐⛳"}
DOT_MINE = PLAIN | {"m": COVERED}

_MEANINGS = {
    **{str(clue): clue for clue in range(COVERED)},
    **{"zero": 0, "covered": COVERED, "?": COVERED, "flag": FLAG, "f": FLAG, "mine": FLAG, "safe": NUMBERLESS},
}
_SPELLED = {"empty": EMPTY, " ": SPACE, "space": SPACE, "comma": ","}
_WHOLE_NUMBER = re.compile(r"[-+]?[0-9]{1,9}([.,]0*)?|[-+]?[0-9](\.[0-9]{1,30})?[eE][-+]?[0-9]{1,2}")


@lru_cache(maxsize=1024)
def canonical(symbol: str) -> str:
    """One spelling for each value: `1.0` is `1`, and NaN is an empty cell."""
    if len(symbol) < 2:
        return symbol
    if _WHOLE_NUMBER.fullmatch(symbol) and not re.fullmatch(r"0[0-9]+|.*[0-9][.,]000", symbol):
        value = float(symbol.replace(",", "."))
        return str(int(value)) if value.is_integer() else symbol
    return EMPTY if symbol.lower() in ("nan", "none", "null") else symbol


def named_symbols(symbols: Symbols | None) -> dict[str, int]:
    """The code of each symbol in a setting such as `.=0,x=flag`, or in a mapping of the same."""
    if symbols is None:
        return {}
    if isinstance(symbols, str):
        entries = [entry.rpartition("=") for entry in symbols.split(",") if entry.strip()]
        if not all(equals for _, equals, _ in entries):
            raise InputError(f"{quoted(symbols)} does not name symbols: write SYMBOL=MEANING, as in '.=0,x=flag'")
        pairs: list[tuple[Any, Any]] = [(symbol.strip() or symbol, meaning) for symbol, _, meaning in entries]
    elif isinstance(symbols, Mapping):
        pairs = list(symbols.items())
    else:
        raise InputError(f"symbols must be text such as '.=0,x=flag' or a mapping, not {quoted(symbols)}")
    named: dict[str, int] = {}
    for symbol, meaning in pairs:
        code = _MEANINGS.get(str(meaning).strip().lower())
        if code is None:
            raise InputError(f"a symbol means 0 to 8, covered, flag or safe, not {quoted(meaning)}")
        if named.setdefault(_SPELLED.get(symbol, canonical(plain_characters(str(symbol)))), code) != code:
            raise InputError(f"the symbol {quoted(symbol)} is given two meanings")
    return named


def setting(meanings: Meanings) -> str:
    """The option that gives these meanings, quoted for a shell."""
    spellings = {symbol: word for word, symbol in _SPELLED.items()}
    words = {COVERED: "covered", FLAG: "flag", NUMBERLESS: "safe"}
    pairs = sorted(meanings.items(), key=lambda pair: -pair[1])
    text = ",".join(f"{spellings.get(symbol, symbol)}={words.get(code, code)}" for symbol, code in pairs)
    return "--symbols '" + text.replace("'", "'\\''") + "'"


def symbol_name(symbol: str) -> str:
    return {EMPTY: "an empty cell", SPACE: "a space"}.get(symbol) or quoted(symbol)


def known_symbols(named: Mapping[str, int]) -> set[str]:
    return {*PLAIN, *BLANK_MARKS, *with_both_cases(named)}


def with_both_cases(named: Mapping[str, int]) -> Meanings:
    return {symbol.swapcase(): code for symbol, code in named.items()} | dict(named)


def cell_letters(used: Mapping[str, int]) -> set[str]:
    """The letters that name covered cells, so that people can talk about them: many letters, each seldom used."""
    rare = {symbol for symbol, count in used.items() if count <= 3 and re.fullmatch("[A-Za-z]", symbol)}
    letters = rare - PLAIN.keys()
    if len(letters) < 3 and set(map(str.lower, letters)) != {"a", "b"}:
        return set()
    return letters | {letter for letter in rare if used[letter] == 1 and chr(ord(letter) - 1) in letters}


def usual_meanings(
    used: Collection[str], letters: set[str], given: Mapping[str, int], table: Mapping[str, int]
) -> tuple[Meanings, Meanings]:
    """The meanings that the user gave, and the meaning of every symbol that has a documented one here."""
    cased = ("m", "M") if table is DOT_MINE else ()
    named = {s: code for s, code in with_both_cases(given).items() if s in used and (s in given or s not in cased)}
    values = {str(value): code for value, code in usual_codes([-1] if "-1" in {*used} - {*named} else []).items()}
    foreign = {s for s, code in named.items() if code == COVERED and s.lstrip("-").isdigit()} - {"10", "12", "18"}
    if foreign or {*used} <= {"0", "11"}:  # another program's convention
        values = {}
    meanings = {symbol: code for symbol, code in {**table, **values, **named}.items() if symbol in used}
    blanks, taken = [mark for mark in BLANK_MARKS if mark in used and mark not in meanings], set(meanings.values())
    if len(blanks) == 1 and not {0, COVERED} <= taken and (COVERED in taken or not letters):
        meanings[blanks[0]] = 0 if COVERED in taken else COVERED
    return named, meanings | dict.fromkeys(letters, COVERED) | named
