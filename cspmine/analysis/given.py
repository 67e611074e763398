"""What `check --given` supposes: that some unopened cells turn out to be a mine, safe, or a number."""

from collections.abc import Iterable
from typing import Any

from cspmine.analysis.flags import problem_of
from cspmine.analysis.memo import Memo
from cspmine.base.budget import Meter
from cspmine.base.errors import InputError
from cspmine.board.grid import Cell, cell_name, parse_cell
from cspmine.board.position import SYMBOLS, Flags, Position
from cspmine.board.variants.rule import VALUE
from cspmine.rules.classic import BoardProblem

Given = dict[Cell, str]
"""Cells, each with the symbol of `Position.rows` that it is supposed to show."""

_SYMBOLS = {"mine": "F", "safe": "S"}


def parse_given(items: Iterable[Any]) -> Given:
    """Each is text, or as `given_record` writes it.

    >>> parse_given(["r3c4=2", [0, 0, "mine"]])
    {(2, 3): '2', (0, 0): 'F'}
    """
    given: Given = {}
    for item in [items] if isinstance(items, str) else items:
        match item:
            case [int(row), int(column), content] if min(row, column) >= 0:
                text = f"{cell_name((row, column))}={content}"
            case _:
                text = str(item)
        name, _, value = text.partition("=")
        symbol = _SYMBOLS.get(value.strip().lower(), value.strip() if VALUE.fullmatch(value.strip()) else None)
        if symbol is None:
            raise InputError(f"--given {text!r:.40}: write a cell, '=', and then mine, safe or a clue, as in r3c4=2")
        cell = parse_cell(name)
        if given.setdefault(cell, symbol) != symbol:
            raise InputError(f"--given has two values for {cell_name(cell)}")
    return given


def problem_given(position: Position, given: Given, flags: Flags, meter: Meter, memo: Memo) -> BoardProblem:
    """A mine that is supposed is a fact, whatever becomes of the flags."""
    lifted = [cell for cell in given if flags == "ignore" and position[cell] == "F"]
    supposed = _with_given(position.with_cells(dict.fromkeys(lifted, "?")) if lifted else position, given)
    return problem_of(supposed, flags, meter, memo, facts=given)


def _with_given(position: Position, given: Given) -> Position:
    """A supposition may repeat what the position shows, but never changes it."""
    changes = {}
    for cell, symbol in given.items():
        shown = position[cell][0] if position[cell][:2] in ("?:", "F:") else position[cell]
        if position.is_classic and symbol not in set(SYMBOLS):
            raise InputError(f"--given: {cell_name(cell)} can be a mine, be safe, or show 0 to 8")
        if shown != position[cell] and symbol not in _SYMBOLS.values():
            raise InputError(f"--given: {cell_name(cell)} shows its clue already, so it can only be a mine or be safe")
        if shown == "?" or (shown == "S" and symbol != "F"):
            changes[cell] = symbol
        elif shown == "F" and symbol != "F":
            raise InputError(f"--given: {cell_name(cell)} is flagged; --flags ignore takes flags for covered cells")
        elif shown != "F" and symbol not in (shown, "S"):
            raise InputError(f"--given: {cell_name(cell)} is open already{f', and shows {shown}' * (shown != 'S')}")
    return position.with_cells(changes) if changes else position


def given_record(given: Given) -> list[list[int | str]]:
    words = {symbol: word for word, symbol in _SYMBOLS.items()}
    return [[*cell, int(symbol) if symbol.isdigit() else words.get(symbol, symbol)] for cell, symbol in given.items()]
