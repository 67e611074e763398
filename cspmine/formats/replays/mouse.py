"""From a recording of the mouse to the actions of a game."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cspmine.base.errors import InputError
from cspmine.board.board import Board
from cspmine.board.grid import Cell
from cspmine.board.minefield import Action, Kind, Minefield
from cspmine.board.position import COVERED, FLAG
from cspmine.board.replay import Clicks, Mode, Replay

USUAL_CELL_PIXELS = 16

EVENT_OF_CODE = dict(enumerate(("mv", "lc", "lr", "rc", "rr", "mc", "mr", "pf", "cc", "l", "r", "m"), 1))
"""EVF's codes, of which RMV has the first seven."""

_MODES: dict[int, Mode] = {0: "classic", 1: "known", 3: "classic", 4: "classic", 9: "moving", 10: "moving"}
_MODES |= dict.fromkeys(range(5, 9), "no-guess")


class Event(NamedTuple):
    """`name` is as in RAWVF: `l`, `r` or `m` for the button, then `c` for a press or `r` for a release.

    Besides, `mv` is a move, `sc` a left press with Shift, `cc` the second press of a pair, `pf` a flag from before the
    start, and `mt` switches question marks. A button's letter alone means that it changed.
    """

    milliseconds: int
    name: str
    x: int
    y: int


@dataclass(frozen=True)
class Recording:
    """What a decoder finds. With `left_chords`, a left click on a clue is a chord."""

    board: Board
    events: Sequence[Event]
    cell_pixels: int = USUAL_CELL_PIXELS
    question_marks: bool = False
    mode: Mode = "classic"
    left_chords: bool = False
    clock_runs_early: bool = False  # from the first press, and not from the first open


def numbered_mode(number: int) -> Mode:
    """The mode that EVF and RMV mean by a number."""
    if number not in _MODES:
        raise other_rules("cheat mode" if number == 2 else f"mode {number}")
    return _MODES[number]


def other_rules(mode: str) -> InputError:
    return InputError(f"this game was played in {mode}, whose rules are not those of Minesweeper")


def with_first_press(events: list[Event]) -> list[Event]:
    """Some recordings begin at the first left release, and leave out its press."""
    first = next((at for at, event in enumerate(events) if event.name not in ("pf", "mv")), None)
    if first is None or events[first].name != "lr":
        return events
    return [*events[:first], events[first]._replace(name="lc"), *events[first:]]


def play_recording(recording: Recording) -> Replay:
    mouse = _Mouse(recording)
    field = mouse.field
    for event in recording.events:
        if field.result != "unfinished":
            break
        mouse.hear(event)
    times = [effect.action.seconds for effect in field.effects if effect.targets]
    path = mouse.path * USUAL_CELL_PIXELS / recording.cell_pixels
    return Replay(
        recording.board,
        tuple(effect.action for effect in field.effects),
        recording.mode,
        times[-1] if times and not recording.clock_runs_early else None,
        Clicks(mouse.clicks["open"], mouse.right_clicks, mouse.clicks["chord"], round(path, 1)),
        field.rules,
    )


class _Mouse:
    """The one state machine. A click acts where the button is released, but a mark where it is pressed."""

    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        self.field = Minefield(recording.board, "windows")
        self.clicks = {"open": 0, "chord": 0}
        self.right_clicks = 0
        self.path = 0.0
        self._down = {"l": False, "r": False, "m": False}
        self._shift = False
        self._spent = False  # this left press has served a chord already
        self._idle_right = False  # this right press marked nothing, so it is no click if it goes on to a chord
        self._question_marks = recording.question_marks
        self._questioned: set[Cell] = set()
        self._pointer: tuple[int, int] | None = None  # from the first open on
        self._cell: Cell | None = None
        self._seconds = 0.0

    def hear(self, event: Event) -> None:
        self._move(event)
        down, name = self._down, event.name
        if name in down:
            name += "r" if down[name] else "c"
        match name:
            case "lc" | "sc":
                down["l"], self._spent, self._shift = True, False, name == "sc"
            case "lr":
                if down["l"] and (down["r"] or self._shift):
                    self._click("chord")
                elif down["l"] and not self._spent:
                    self._click("chord" if self.recording.left_chords and self._shown() < COVERED else "open")
                down["l"] = self._shift = False
            case "rc":
                if not down["l"]:
                    self._mark()
                down["r"] = True
            case "rr":
                if down["l"] and down["r"]:
                    self._click("chord")
                    self._spent = True
                down["r"] = self._idle_right = False
            case "mc":
                down["m"] = True
            case "mr":
                self._click("chord")
                down["m"] = False
            case "cc":
                down["l"] = down["r"] = True
            case "pf":
                self.right_clicks += self._act("flag")
            case "mt":
                self._question_marks = not self._question_marks

    def _move(self, event: Event) -> None:
        grid, pixels = self.field.grid, self.recording.cell_pixels
        row, column = event.y // pixels, event.x // pixels
        self._cell = (row, column) if 0 <= row < grid.height and 0 <= column < grid.width else None
        self._seconds = event.milliseconds / 1000
        if self._cell and event.name != "mt":  # off the board, programs store no true place
            if self._pointer and self.field.begun:
                self.path += math.dist(self._pointer, (event.x, event.y))
            self._pointer = event.x, event.y

    def _shown(self) -> int:
        return self.field.codes[self.field.grid.index(self._cell)] if self._cell else FLAG + 1

    def _act(self, kind: Kind) -> bool:
        return self._cell is not None and self.field.apply(Action(kind, self._cell, self._seconds)) is not None

    def _click(self, kind: Kind) -> None:
        self.clicks[kind] += 1
        if kind == "chord" and self._idle_right:
            self.right_clicks -= 1
            self._idle_right = False
        self._act(kind)

    def _mark(self) -> None:
        self.right_clicks += 1
        cell, shown = self._cell, self._shown()
        self._idle_right = shown not in (COVERED, FLAG)
        if cell is None or self._idle_right:
            return
        if cell in self._questioned:
            self._questioned.remove(cell)
            return
        self._act("flag" if shown == COVERED else "unflag")
        if shown == FLAG and self._question_marks:
            self._questioned.add(cell)
