"""What a reader is told, and what it finds."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from cspmine.base.arguments import whole_number
from cspmine.base.errors import InputError
from cspmine.board.board import MINE, Board
from cspmine.board.grid import Cell, Grid, cell_name
from cspmine.board.position import COVERED, FLAG, Position
from cspmine.board.replay import Replay
from cspmine.board.tilings import named_tiling
from cspmine.board.variants.names import as_rules
from cspmine.board.variants.rule import Rule
from cspmine.formats.screenshots.screenshot import Framing, Screenshot

OnNote = Callable[[str], None]
Origin = tuple[str, int, int]
"""The seed, index and generator that dealt a board."""


def ignore_note(text: str) -> None:
    """Stands in for a listener when the caller has none."""


@dataclass(frozen=True)
class Options:
    """The caller's settings. `symbols` maps a symbol to its cell code, and `note` hears how doubts were settled."""

    mines: int | None = None
    mines_left: int | None = None
    torus: bool = False
    format: str | None = None
    symbols: Mapping[str, int] = field(default_factory=dict)
    start: Cell | str | None = None
    note: OnNote = ignore_note
    move: int | Literal["last", "end"] | None = None
    cut: tuple[str, ...] = ()  # as the input itself states it
    suffix: str = ""  # of the file's name, which tells the replays that have no signature
    needs_replay: bool = False
    framing: Framing = field(default_factory=Framing)  # of a picture
    on_screenshot: Callable[[Screenshot], None] | None = None
    tiling: str = "square"
    rules: tuple[Rule, ...] = ()

    def __post_init__(self) -> None:
        if self.mines is not None and self.mines_left is not None:
            raise InputError("give --mines or --mines-left, not both")
        if self.mines is not None:
            whole_number(self.mines, "the mine total")
        if self.move is not None and self.start is not None:
            raise InputError("give --move or --start, not both")

    def grid(self, width: int, height: int) -> Grid:
        return Grid(width, height, self.torus, self.tiling)

    @property
    def is_classic(self) -> bool:
        return self.tiling == "square" and not self.rules

    def stating(self, tiling: Any = None, rules: Any = None) -> Options:
        """With the game that the input names, which must not differ from one that was asked for."""
        stated = replace(self, rules=self.rules if rules is None else as_rules(rules))
        if tiling is not None:
            stated = replace(stated, tiling=Grid(1, 1, tiling=named_tiling(tiling)).tiling)
        if self.tiling not in ("square", stated.tiling) or self.rules not in ((), stated.rules):
            raise InputError("the input names its own tiling or rules, and they are not those that were asked for")
        return stated


@dataclass(frozen=True)
class Reading:
    """A position, a layout or both. A `puzzle` is to be solved from its position; its layout is the answer."""

    position: Position | None = None
    board: Board | None = None
    puzzle: bool = False
    origin: Origin | None = None
    replay: Replay | None = None
    replay_fault: str | None = None  # why a recorded game gave only its layout
    screenshot: Screenshot | None = None
    covered_is_certain: bool = False  # as it is with `?`, whereas a blank may stand for a layout's zero

    def as_replay(self) -> Replay:
        if self.replay is None:
            raise InputError(self.replay_fault or "this needs a replay, but the input records no moves")
        return self.replay

    def at_move(self, options: Options) -> Reading:
        """With the position at the move that the options ask for. A player's flags are opinions, and are left out."""
        if options.move is None:
            return self
        replay = self.as_replay()
        if options.torus and not replay.board.grid.torus:
            raise InputError("this game was not played on a torus")
        move = None if options.move == "end" else max(len(replay.moves), 1) if options.move == "last" else options.move
        return replace(self, position=replay.position(move).without_flags(), puzzle=False)

    def as_position(self, options: Options) -> Position:
        """What the player sees, with the total that the options ask for."""
        position = self.position
        if position is None or options.start is not None:
            position = self.as_board(options).opening()
            if options.start is None and (self.replay or self.replay_fault):
                options.note("took the start cell from the replay's first click; --move or --start changes that")
        elif self.screenshot is not None:  # its reader knows where a total would not hold
            return position
        total = options.mines if options.mines_left is None else total_from_counter(position, options.mines_left)
        if total is None:
            return position
        if position.mines not in (None, total):
            option = "--mines" if options.mines_left is None else "--mines-left"
            options.note(f"{option} makes the total {total}, in place of the {position.mines} in the input")
        return position.with_mines(total)

    def as_board(self, options: Options) -> Board:
        """The layout, with the start cell that the options ask for."""
        if self.position is not None and self.position.cut:
            raise InputError("this needs a whole layout, but the input is a position that is cut")
        board = self.board or self._flagged_board(options) or self._covered_board(options)
        if board is None:
            needs = "--start needs" if options.start is not None else "this needs"
            raise InputError(f"{needs} a layout, but the input is a position, which does not say where the mines are")
        if options.start is None:
            return board
        return replace(board, start=board.grid.cell(board.grid.index(options.start)))

    def as_board_or_puzzle(self, options: Options) -> Board | Position:
        """A board if the input is meant as one, or else a position."""
        if options.start is None and self.position is not None:
            codes = self.position.codes
            unmarked_puzzle = FLAG not in codes and COVERED in codes and min(codes) < COVERED
            if self.puzzle or (self.board is None and (unmarked_puzzle or self._flagged_board(options) is None)):
                return self.as_position(options)
        board = self.as_board(options)
        if {options.mines, options.mines_left} - {None, board.mines}:
            raise InputError(f"the layout has {board.mines} mines, so it cannot take another total")
        return board

    def marked_puzzle(self, options: Options) -> Position | None:
        """The puzzle without its marks, if the input shows some of its clues and marks every mine of its answer."""
        if self.position is None or self.board is not None or options.start is not None:
            return None
        answer = self._flagged_board(options)
        if answer is None or not answer.layout:
            return None
        hides_cells = self.covered_is_certain and COVERED in self.position.codes and bool(self.position.clues)
        has_total = self.position.mines is not None or options.mines is not None
        if _shows_all_or_no_numbers(self.position, answer) and not (hides_cells and has_total):
            return None
        options.note("the marked mines make up the total, so they were left out as the puzzle's answer")
        return self.as_position(options).without_flags()

    def _covered_board(self, options: Options) -> Board | None:
        """The layout that a grid draws with a symbol that others use for a covered cell, as ms_toollib does with -1."""
        position = self.position
        assert position is not None
        board = Board(position.grid, position.covered)
        total = position.mines if options.mines is None else options.mines
        if (
            position.rules
            or position.groups
            or position.flags
            or total not in (None, board.mines)
            or first_misfit(position, board)
        ):
            return None
        if total is None and not all(_touches_a_clue(position, cell) for cell in board.layout):
            raise InputError(
                "this needs a layout, but the input reads as a position; "
                f"if each of its covered cells is a mine, as -1 is in ms_toollib, give --mines {board.mines}"
            )
        options.note("read the covered cells as the mines of a layout, since that fits every clue")
        return board

    def _flagged_board(self, options: Options) -> Board | None:
        """The layout that a grid draws by marking every mine, if it does."""
        position = self.position
        assert position is not None
        flags = position.flags
        total = position.mines if options.mines is None else options.mines
        if position.cut or position.rules or position.groups or total not in (None, len(flags)):
            return None
        board = Board(position.grid, flags)
        if set(position.codes) <= {0, FLAG}:  # 0 stands for any cell without a mine
            return board
        if total is None and COVERED in position.codes and not (flags and _shows_all_or_no_numbers(position, board)):
            return None
        return board if first_misfit(position, board) is None else None


def _shows_all_or_no_numbers(position: Position, board: Board) -> bool:
    hidden_numbers = (number for code, number in zip(position.codes, board.numbers(), strict=True) if code == COVERED)
    return min(position.codes) >= COVERED or not any(hidden_numbers)


def _touches_a_clue(position: Position, cell: Cell) -> bool:
    return any(position.codes[near] < COVERED for near in position.grid.adjacency[position.grid.index(cell)])


def total_from_counter(position: Position, mines_left: int) -> int:
    """The game's counter goes down with each flag, and below zero when there are too many."""
    flags = position.codes.count(FLAG)
    return flags + whole_number(mines_left, f"with {flags} flags, the number of mines left", -flags)


def first_misfit(position: Position, board: Board) -> Cell | None:
    """The first open cell that the layout belies."""
    if not position.has_plain_clues:
        grid, mines = position.grid, frozenset(map(position.grid.index, board.layout))
        for index in grid.indices:
            clue, is_open = position.clue_at(index), position.codes[index] not in (COVERED, FLAG)
            shows = clue and (clue.rule or position.clue_rule).tokens(grid, grid.cell(index), mines)
            if (is_open and index in mines) or (clue and clue.value not in (shows or ())):
                return grid.cell(index)
        return None
    for index, (code, number) in enumerate(zip(position.codes, board.numbers(), strict=True)):
        if code not in (COVERED, FLAG) and (number == MINE or (code < COVERED and code != number)):
            return position.grid.cell(index)
    return None


def played_board(position: Position, board: Board) -> Reading:
    """A position with its layout. If one click opens just what is open, that click is the start."""
    misfit = first_misfit(position, board)
    if misfit is not None:
        raise InputError(f"the open cell {cell_name(misfit)} does not fit the mines of the layout")
    clues = position.clues
    if not clues and not position.flags:
        return Reading(board=board)
    if clues and board.start is None:
        started = replace(board, start=min(clues, key=clues.__getitem__))
        if started.opening().clues == clues:
            board = started
    return Reading(position, board)


def replay_reading(replay: Replay, options: Options, fault: str | None = None) -> Reading:
    """A recorded game, which is its layout and first click unless a move is asked for."""
    board = replay.board
    board = replace(board, grid=options.grid(board.grid.width, board.grid.height))
    return Reading(board=board, replay=None if fault else replay, replay_fault=fault)


def board_of_cells(grid: Grid, mines: Iterable[Cell], start: Cell | None = None) -> Board:
    """A board from a list of mines, which must not repeat."""
    layout: set[Cell] = set()
    for cell in mines:
        if cell in layout:
            raise InputError(f"the mine at {cell_name(cell)} is listed twice")
        layout.add(cell)
    return Board(grid, frozenset(layout), start)


def board_of_bits(grid: Grid, bits: str, start: Cell | None = None) -> Board:
    """A board from a `1` for each mine and a `0` for each other cell, in reading order."""
    if "1" in bits[grid.size :]:
        raise InputError(f"the layout has a mine past the last cell of a {grid.width}x{grid.height} board")
    return Board(grid, frozenset(grid.cell(index) for index, bit in enumerate(bits) if bit == "1"), start)


def bits_of_board(board: Board, multiple: int) -> str:
    """The inverse of `board_of_bits`, padded with zeros to a multiple of `multiple` bits."""
    bits = ["0"] * (board.grid.size + -board.grid.size % multiple)
    for cell in board.layout:
        bits[board.grid.index(cell)] = "1"
    return "".join(bits)


def check_total(stated: int | None, board: Board) -> None:
    if stated not in (None, board.mines):
        raise InputError(f"the input states {stated} mines, but its layout has {board.mines}")
