"""Whether logic settles a board from one opening or another, asked many times of one SAT solver."""

from collections.abc import Collection
from typing import Self

from cspmine.base.budget import Allowance, Meter
from cspmine.board.position import FLAG, Position
from cspmine.generation.shortcuts import add_shortcuts
from cspmine.rules.problems import board_problem
from cspmine.solvers.backbone import SOLVING_WORK
from cspmine.solvers.sat import Sat


class LevelTrials:
    """A variable for each index says that it is a mine, another that its clue is seen, and one that the rules stand.

    Like a player, the solver is told a clue only once its cell is proved safe.
    """

    def __init__(self, answer: Position, blank: Position, has_total: bool, meter: Meter) -> None:
        size, problem = answer.grid.size, board_problem(blank, answer)
        self._size, self._rules, self._has_total, self._meter = size, 2 * size + 1, has_total, meter
        self._mines = [cell for cell in answer.grid.indices if answer.codes[cell] == FLAG]
        self._safe = [cell for cell in answer.grid.indices if answer.codes[cell] != FLAG]
        self._answer = [*(cell + 1 for cell in self._mines), *(-cell - 1 for cell in self._safe)]
        self._sat = sat = Sat(self._rules, Allowance(meter, SOLVING_WORK))
        for clue in problem.revealed(answer, self._safe):
            sat.add_constraint(clue, [cell + 1 for cell in clue.variables], size + clue.label + 1)
        for rule in problem.model.constraints:
            sat.add_constraint(rule, [cell + 1 for cell in rule.variables], self._rules)
        add_shortcuts(sat, blank, self._rules)
        if has_total:
            sat.add_total([cell + 1 for cell in answer.grid.indices], len(self._mines))
            sat.least_mines = len(self._mines)
        self._another = sat.new_variable()
        sat.add_clause([-self._another, *(-literal for literal in self._answer)])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._sat.__exit__()

    def is_only_layout(self, opened: Collection[int], silent: Collection[int] = (), rules: bool = True) -> bool:
        """Whether what these cells show leaves no other."""
        self._sat.allowance = Allowance(self._meter, SOLVING_WORK)
        return not self._has_layout([self._another, *self._seeing(opened, silent, rules)])

    def is_settled(
        self, opened: Collection[int], silent: Collection[int], rules: bool = True, goal: int | None = None
    ) -> bool:
        """Whether opening each cell that is proved safe settles all, or else reaches the `goal`."""
        sat, seen = self._sat, self._seeing(opened, silent, rules)
        sat.allowance = Allowance(self._meter, SOLVING_WORK)
        left = [cell for cell in self._safe if cell not in opened]
        left.sort(key=lambda cell: cell != goal)
        while left:
            doubtful: set[int] = set()
            still = []
            for cell in left:
                if cell + 1 not in doubtful and not self._has_layout([cell + 1, *seen]):
                    if cell == goal:
                        return True
                    seen += self._seeing([cell], silent, False)
                else:
                    still.append(cell)
                    if cell + 1 not in doubtful:
                        doubtful.update(sat.solution()[: self._size])
            if len(still) == len(left):
                return False
            left = still
        return self._has_total or self.is_only_layout(self._safe, silent, rules)

    def _has_layout(self, assumptions: list[int]) -> bool:
        """One with the right total is found far sooner close to the answer."""
        self._sat.prefer(self._answer)
        return self._sat.solve(assumptions)

    def _seeing(self, opened: Collection[int], silent: Collection[int], rules: bool) -> list[int]:
        clues = [self._size + cell + 1 for cell in opened if cell not in silent]
        return [self._rules] * rules + [-cell - 1 for cell in opened] + clues
