"""What the symbols of a grid or matrix stand for."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import lru_cache
from typing import Any

from cspmine.base.errors import InputError
from cspmine.board.matrix_values import ELEVEN_IN_DOUBT, flags_can_be_elevens, usual_codes
from cspmine.board.position import COVERED, FLAG, NUMBERLESS
from cspmine.formats.reading import Options
from cspmine.formats.text import plain_characters, quoted

Symbols = str | Mapping[Any, str | int]
Locate = Callable[[int, int], str]
"""Says where the cell at a row and column was written."""

EMPTY = ""
BLANK_MARKS = (".", "-", EMPTY)
PLAIN = {
    **{str(clue): clue for clue in range(COVERED)},
    **dict.fromkeys("?HhUuxX#_■□⬜⬛❓❔◻◼🟦", COVERED),
    **dict.fromkeys("Ff*!Mm🚩⚑⚐⛳💣", FLAG),
    **dict.fromkeys("Ss", NUMBERLESS),
}
DOT_MINE = PLAIN | {"m": COVERED}

_SEVERAL_MEANINGS = {*BLANK_MARKS, *"xX*#!MmSs💣⬜⬛", "-1", "10", "11"}
_MEANINGS = {
    **{str(clue): clue for clue in range(COVERED)},
    **{"zero": 0, "covered": COVERED, "?": COVERED, "flag": FLAG, "f": FLAG, "mine": FLAG, "safe": NUMBERLESS},
}
_SPELLED = {"empty": EMPTY, "space": " "}
_PHRASES = {COVERED: "covered", FLAG: "a flag", NUMBERLESS: "open with no number"}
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


def with_both_cases(named: Mapping[str, int]) -> dict[str, int]:
    return {symbol.swapcase(): code for symbol, code in named.items()} | dict(named)


def cell_codes(
    rows: Sequence[Sequence[str]], options: Options, locate: Locate, table: Mapping[str, int] = PLAIN
) -> bytes:
    """The code of each cell in reading order. Notes how it read each symbol that has several meanings in the wild."""
    used = set().union(*rows)
    named = with_both_cases(options.symbols)
    if table is DOT_MINE:
        named = {symbol: code for symbol, code in named.items() if symbol not in ("m", "M")} | dict(options.symbols)
    codes = {**table, **_value_codes(used, named), **named}

    def place(symbols: Collection[str]) -> tuple[str, str]:
        return next((locate(r, c), s) for r, row in enumerate(rows) for c, s in enumerate(row) if s in symbols)

    if unknown := used - codes.keys() - set(BLANK_MARKS):
        where, symbol = place(unknown)
        raise InputError(f"{where}: {_unknown(symbol)}")
    if blanks := sorted(used - codes.keys()):
        seen = {codes[symbol] for symbol in used if symbol in codes}
        if len(blanks) > 1 or {0, COVERED} <= seen:
            raise InputError(f"{place(blanks)[0]}: {_ambiguous(blanks)}")
        codes[blanks[0]] = 0 if COVERED in seen else COVERED
    cells = b"".join(bytes(map(codes.__getitem__, row)) for row in rows)
    if "11" in used and "11" not in named and not flags_can_be_elevens(options.grid(len(rows[0]), len(rows)), cells):
        raise InputError(
            f"{place(['11'])[0]}: {ELEVEN_IN_DOUBT}; settle it with --symbols '11=covered' or --symbols '11=flag'"
        )
    doubtful = _SEVERAL_MEANINGS | ({"?"} if table is DOT_MINE else set())
    covered = {symbol for symbol in used if codes[symbol] == COVERED}
    if table is not DOT_MINE and len(set(map(str.lower, covered))) > 1:  # one of them may be this writer's zero
        doubtful |= covered
    if guessed := sorted(used & doubtful - named.keys()):
        readings = (f"{_name(symbol)} as {_PHRASES.get(codes[symbol], 'a zero')}" for symbol in guessed)
        options.note(f"read {', '.join(readings)}; --symbols changes that")
    return cells


def _value_codes(used: set[str], named: Mapping[str, int]) -> dict[str, int]:
    """The usual meanings of -1, 10 and 11, unless a named value shows another program's convention."""
    if any(
        code == COVERED and symbol not in ("10", "12", "18") and symbol.lstrip("-").isdigit() and symbol in used
        for symbol, code in named.items()
    ):
        return {}
    usual = usual_codes([-1] if "-1" in used - named.keys() else [])
    return {str(value): code for value, code in usual.items()}


def _name(symbol: str) -> str:
    return "an empty cell" if symbol == EMPTY else quoted(symbol)


def _unknown(symbol: str) -> str:
    if symbol == "...":
        return "'...' stands for cells that were left out when the array was printed; save it with numpy.save"
    advice = f"--symbols {quoted(symbol + '=covered')} (or =flag, or =0) says what it means"
    if re.fullmatch(r"-?[0-9]+", symbol):
        return f"{quoted(symbol)} is not a clue from 0 to 8, and programs differ on it; {advice}"
    return f"unknown symbol {quoted(symbol)}; {advice}"


def _ambiguous(blanks: list[str]) -> str:
    first, *others = [symbol or "empty" for symbol in blanks]
    zero = ",".join([f"{first}=0", *(f"{other}=covered" for other in others)])
    covered = ",".join([f"{first}=covered", *(f"{other}=0" for other in others)])
    cause = f"{_name(blanks[1])} is used too" if others else "the grid has other symbols for both"
    return (
        f"{_name(blanks[0])} is ambiguous: it could be a zero or a covered cell, and {cause}; "
        f"settle it with --symbols '{zero}' or --symbols '{covered}'"
    )
