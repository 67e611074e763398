"""What the page sends, and the shape of the jobs that answer it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any, get_args

from cspmine.analysis.flags import problem_of
from cspmine.analyzer import Analyzer
from cspmine.base.budget import Meter, Watch
from cspmine.base.errors import InputError
from cspmine.board.board import Board, Level
from cspmine.board.edges import named_edges
from cspmine.board.grid import Grid
from cspmine.board.position import Flags, Position
from cspmine.formats.json_objects import board_record, read_record
from cspmine.formats.levels import records
from cspmine.formats.reading import Options, total_from_counter
from cspmine.requests.answers import Answer, Result
from cspmine.requests.fields import Fields, Value
from cspmine.rules.classic import BoardProblem

MAX_SIDE = 100
MAX_NUMBER = 999_999

_GAME_KEYS = ("tiling", "rules", *records.KEYS)

ANALYZER = Analyzer()
"""Every job asks this one, so that an edit reworks only what it changed."""


class Question(Fields):
    """A request's body, which is a JSON object unless it is a file to read, and its query."""

    def __init__(self, body: bytes, query: Mapping[str, str] | None = None) -> None:
        super().__init__(body)
        self.query = query or {}

    def optional(self, name: str, kind: type[Value], most: int = MAX_NUMBER) -> Value | None:
        value: Value | None = self.value(name, kind)
        if isinstance(value, int) and abs(value) > most:
            raise InputError(f'"{name}" is too large; the limit is {most:,}')
        return value

    def ask(self, request: Callable[..., Answer[Result]], watch: Watch, **options: Any) -> Answer[Result]:
        """What a request about a position says of the board on the page."""
        return request(self.position, Meter(watch=watch), ANALYZER.memo, flags=self.flags, **options)

    @property
    def flags(self) -> Flags:
        return self.choice("flags", get_args(Flags)) or "check"

    @property
    def game(self) -> Options:
        """The `tiling` and the `rules`."""
        return Options().stating(self.optional("tiling", str), self.optional("rules", list))

    def problem(self, meter: Meter) -> BoardProblem:
        return problem_of(self.position, self.flags, meter, ANALYZER.memo)

    @cached_property
    def position(self) -> Position:
        """The board on the page, flags and all. `left` is the game's counter."""
        rows, mines, left = self.required("rows", list), self.optional("mines", int), self.optional("left", int)
        if list in map(type, rows) or self.given.keys() & {*_GAME_KEYS}:  # nothing in it is left to detection
            options = replace(
                self.game, torus=bool(self.optional("torus", bool)), cut=named_edges(self.given.get("cut", ()))
            )
            position = records.variant_position(self.given, rows, options)
            position = position.with_mines(mines if left is None else total_from_counter(position, left))
        else:
            record = {key: self.given.get(key) for key in ("torus", "cut")}
            position = read_record(record | {"rows": rows, "mines": mines, "mines_left": left}, Options()).as_position(
                Options()
            )
        check_fits(position.grid)
        return position


Event = dict[str, Any]
Job = Callable[[Question, Watch], Iterator[Event]]


def check_fits(grid: Grid) -> None:
    if max(grid.width, grid.height) > MAX_SIDE:
        raise InputError(f"the board is {grid.width}x{grid.height}; the editor's limit is {MAX_SIDE} cells a side")


def page_board(position: Position) -> dict[str, object]:
    """The inverse of `Question.position`."""
    check_fits(position.grid)
    if (position.mines or 0) > MAX_NUMBER:
        raise InputError(f"the mine total is too large; the editor's limit is {MAX_NUMBER:,}")
    plain = {"rows": position.rows, "mines": position.mines, "torus": position.grid.torus, "cut": position.cut}
    return plain | records.variant_keys(position)


def page_layout(board: Board) -> dict[str, object]:
    index = board.grid.index
    return {"layout": sorted(map(index, board.layout)), "start": None if board.start is None else index(board.start)}


def page_deal(board: Board) -> dict[str, object]:
    """All that is needed to play a board. A level's layout does not say what its cells show."""
    return page_layout(board) | ({"level": board_record(board)} if isinstance(board, Level) else {})
