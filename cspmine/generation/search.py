"""Drives the kernel's searches, and has the solver path decide the positions that are too wide for it.

Both give the same forced cells, so which of them decides a position cannot change a board.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from cspmine.analysis.results import TECHNIQUES, Technique
from cspmine.base.budget import Meter
from cspmine.board.board import Board
from cspmine.board.grid import Cell
from cspmine.board.position import Position
from cspmine.generation.settings import Settings
from cspmine.kernel.codes import position_of
from cspmine.kernel.counting.counter import Counter
from cspmine.kernel.dealing.dealer import Dealing, bbbv, learn_round
from cspmine.kernel.dealing.layout import MINED, Layout
from cspmine.kernel.statuses import CLEARED, NEEDS_SOLVER, PAUSED
from cspmine.kernel.structs import Room, new
from cspmine.kernel.view import codes_in, new_view

REACH_OF_TOTAL = 500
"""The most cells that a puzzle may leave to the mine total. Far more would defeat solvers and people alike."""


class BoardSearch:
    """The kernel's state for dealing by one set of settings. It can be used for one board after another."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.dealer, self.layout, self.counter = new(Dealing), new(Layout), new(Counter, Room(settings.grid.size))
        self.view = new_view(settings.grid)
        self.rounds = self.dealer.rounds
        self.layout.mines = settings.mines
        self.rounds.dearest = len(settings.allowed) - 1
        self.rounds.on_paper = settings.puzzle
        self.rounds.reach_of_total = REACH_OF_TOTAL if settings.puzzle else settings.grid.size
        self.dealer.least = TECHNIQUES.index(settings.least) if settings.least else -1
        self.dealer.required = sum(1 << TECHNIQUES.index(technique) for technique in settings.require)

    def run(self, resume: Callable[[], int], meter: Meter) -> bool:
        """Call `resume` until it has an outcome. True if that is a cleared board."""
        while True:
            meter.check()
            status = resume()
            if status == NEEDS_SOLVER:
                self._ask_solver(meter)
            elif status != PAUSED:
                return status == CLEARED

    def techniques(self) -> dict[Technique, int]:
        return dict(zip(TECHNIQUES, self.rounds.counts.tolist(), strict=True))

    def has_small_steps(self, first: Position, board: Board | None, meter: Meter) -> bool:
        """Whether what was just solved keeps to `max_clues`."""
        from cspmine.generation.rating import needs_at_most  # the solver path is slow to import

        assert self.settings.max_clues is not None
        first = first if self.settings.total else first.with_mines(None)
        return needs_at_most(self.settings.max_clues, first, board, self.techniques(), meter.muted())

    def mined_cells(self) -> frozenset[Cell]:
        grid = self.settings.grid
        rows, columns = np.divmod(np.flatnonzero(self.layout.numbers[: grid.size] >= MINED), grid.width)
        return frozenset(zip(rows.tolist(), columns.tolist(), strict=True))

    def bbbv(self) -> int:
        return bbbv(self.layout, self.view)

    def _ask_solver(self, meter: Meter) -> None:
        from cspmine.reasoning.deduction.rounds import (
            forced_round,  # the solver path is slow to import, and seldom needed
        )
        from cspmine.rules.problems import board_problem

        position = position_of(codes_in(self.view), self.settings.grid, self.settings.mines)
        for technique in self.settings.allowed[TECHNIQUES.index("enumeration") :]:
            if technique == "total" and self.view.covered > self.rounds.reach_of_total:
                break
            model = board_problem(position if technique == "total" else replace(position, mines=None)).model
            for found in forced_round(technique, model, meter):
                cells = np.array(sorted(found.values), np.int64)
                mined = np.array([found.values[cell] for cell in cells], bool)
                learn_round(self.rounds, self.view, TECHNIQUES.index(technique), cells[~mined], cells[mined])
                return
        self.rounds.solver_found_nothing = True
