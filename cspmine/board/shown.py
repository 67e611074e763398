"""What a position shows that no code of one byte can say, and the tokens of `Position.rows` that write it."""

import re
from typing import NamedTuple

from cspmine.base.errors import InputError
from cspmine.board.grid import Cell
from cspmine.board.tilings import Point
from cspmine.board.variants.names import named_rule
from cspmine.board.variants.rule import VALUE, ClueRule

_TOKEN = re.compile(rf"(?:([?F]):)?(?:([A-Za-z][A-Za-z'-]{{,20}}):)?({VALUE.pattern})")


class Clue(NamedTuple):
    """What a cell shows, and its `rule` if that is not the position's own."""

    value: str
    rule: ClueRule | None = None

    def __str__(self) -> str:
        return f"{self.rule.tag or self.rule.name}:{self.value}" if self.rule else self.value


class GroupClue(NamedTuple):
    """A number beside the board, which counts the mines of a line or a colour. In braces it tells of their runs too."""

    name: str
    cells: tuple[Cell, ...]
    value: str
    at: Point | None = None


def parse_token(token: str) -> tuple[str, Clue]:
    """The symbol of the cell under a clue, which is `S` if it is open, and the clue.

    >>> parse_token("?:12")
    ('?', Clue(value='12', rule=None))
    """
    parts = _TOKEN.fullmatch(token)
    if parts is None:
        raise InputError(f"unknown symbol {token!r:.40}")
    rule = named_rule(parts[2]) if parts[2] else None
    if rule is not None and not isinstance(rule, ClueRule):
        raise InputError(f"{rule} is a rule of the whole board, and cannot tag a clue")
    return parts[1] or "S", Clue(parts[3], rule)
