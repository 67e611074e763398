"""Games staged for graded drills. The player flags the mines that it proves, and is lucky whenever it must guess."""

from collections.abc import Generator, Iterator
from contextlib import ExitStack
from typing import NamedTuple

from cspmine.analysis.results import Technique
from cspmine.base.budget import Allowance, Meter
from cspmine.base.randomness import RandomSource
from cspmine.board.board import Board, Level
from cspmine.board.dealing import Deal
from cspmine.board.position import COVERED, FLAG, Position
from cspmine.drills.fewest_clues import SafeProof, proof_within
from cspmine.generation.levels import answer_to
from cspmine.generation.ruled_layouts import RuledLayouts
from cspmine.generation.solving import Solve
from cspmine.model.connected import Connected
from cspmine.model.model import Constraint, Model
from cspmine.model.propagation import Values
from cspmine.reasoning.deduction.knowledge import Knowledge
from cspmine.reasoning.deduction.rounds import Deducer
from cspmine.rules.problems import board_problem
from cspmine.solvers.backbone import SOLVING_WORK

_MOST_LISTED = 24  # unknown cells
_ONE_STOP_IN = 3  # of the commonest kinds, or else nearly every drill would be a game's opening


class Stop(NamedTuple):
    position: Position
    proof: SafeProof | None


def stops(blank: Position, clues: int | None, source: RandomSource, games: Allowance) -> Generator[Stop, None, None]:
    """Positions in which so many clues, and no fewer, prove a cell safe; or with None, in which none is safe."""
    grid, mines, meter = blank.grid, blank.mines or 0, games.meter
    with ExitStack() as stack:
        layouts = stack.enter_context(RuledLayouts(blank, meter)) if blank.rules else Deal(grid, mines, grid.centre)
        while True:
            games.spend(grid.size)
            board: Board
            if isinstance(layouts, Deal):
                board = layouts.draw(source)
            else:
                board = Level.of(answer_to(blank, layouts.draw(source), source), [])
            yield from _StagedGame(board, source, meter).stops(clues)


class _StagedGame:
    def __init__(self, board: Board, source: RandomSource, meter: Meter) -> None:
        first, self._answer, self._grid = board.opening(), board.uncovered(), board.grid
        self._source, self._meter = source, meter
        self._player = Deducer(first, meter)
        self._solve, self._knowledge = Solve(first, board, self._player), self._player.knowledge
        self._safe = [cell for cell in first.grid.indices if first.grid.cell(cell) not in board.layout]
        self._unopened = [cell for cell in self._safe if first.codes[cell] == COVERED]
        self._must_connect = Connected in map(type, self._knowledge.model.constraints)

    def stops(self, clues: int | None) -> Iterator[Stop]:
        return self._built(clues) if clues and clues > 2 and not self._must_connect else self._played(clues)

    def _played(self, clues: int | None) -> Iterator[Stop]:
        """The kinds that a game soon meets. Where cells must connect, only a late position can be counted."""
        while self._safe_left():
            is_late = not self._must_connect or len(self._knowledge.remainder(()).variables) <= _MOST_LISTED
            values = self._next_round("count" if not is_late else "enumeration" if clues else "total")
            is_likely = not all(values.values()) if clues else not values and self._has_clues()
            if is_late and is_likely and (self._must_connect or clues == 2 or not self._source.below(_ONE_STOP_IN)):
                proof = self._proof(clues, self._knowledge) if clues else None
                if clues == (proof and proof.clues):
                    yield Stop(self._position(), proof)
            self._solve.play(values or {self._next_cell(self._knowledge, self._safe_left()): False})

    def _built(self, clues: int) -> Iterator[Stop]:
        """From where pairs of clues stall, or else from a covered board, show safe cells that make nothing easier."""
        while self._safe_left() and (values := self._next_round("overlap")):
            self._solve.play(values)
        grid, position = self._grid, self._position()
        if not self._safe_left():
            position = self._answer.with_cells(dict.fromkeys(grid.cells, "?"))
        known = {cell: position.codes[cell] == FLAG for cell in grid.indices if position.codes[cell] != COVERED}
        problem = board_problem(position, self._answer)
        knowledge, untried = Knowledge(problem.model), [cell for cell in self._safe if cell not in known]
        proof = self._proof(clues, knowledge)
        while proof is None and untried:
            untried.remove(cell := self._next_cell(knowledge, untried))
            clue = [each.given(known) for each in problem.revealed(self._answer, [cell])]
            if trial := self._showing(cell, knowledge, clue):
                found = self._proof(clues, trial)
                if found is None or found.clues == clues:
                    knowledge, proof, known[cell] = trial, found, False
        if proof and proof.clues == clues:
            yield Stop(position.with_cells({grid.cell(cell): self._answer.token(cell) for cell in known}), proof)

    def _showing(self, cell: int, knowledge: Knowledge, clue: list[Constraint]) -> Knowledge | None:
        """What is known once the cell is open too, unless one clue or two then settle something."""
        size, touched = self._grid.size, {cell, *knowledge.clues_of[cell]}
        constraints = [each.given({cell: False}) if each.label in touched else each for each in knowledge.constraints()]
        constraints += clue
        clues = [each for each in constraints if each.label in touched and each.label < size]
        if any(each.forced() for each in clues):
            return None
        trial = Knowledge(Model((), constraints))
        return None if any(max(pair.clues) < size for each in clues for pair in trial.by_pairs(each.label)) else trial

    def _next_round(self, hardest: Technique) -> Values:
        return {cell: mined for move in self._player.next_round(hardest) for cell, mined in move.values.items()}

    def _proof(self, clues: int, knowledge: Knowledge) -> SafeProof | None:
        safe = [cell for cell in self._safe if knowledge.clues_of[cell] and cell not in knowledge.values]
        return proof_within(clues, knowledge, safe, self._grid.size, Allowance(self._meter, SOLVING_WORK))

    def _safe_left(self) -> list[int]:
        return [cell for cell in self._unopened if cell not in self._knowledge.values]

    def _has_clues(self) -> bool:
        return any(cells and clue < self._grid.size for clue, cells in self._knowledge.cells.items())

    def _position(self) -> Position:
        mines = [cell for cell, mined in self._knowledge.values.items() if mined]
        return self._solve.position.with_cells(dict.fromkeys(map(self._grid.cell, mines), "F"))

    def _next_cell(self, knowledge: Knowledge, left: list[int]) -> int:
        """A safe cell, beside a clue if there is one."""
        beside = [cell for cell in left if any(clue < self._grid.size for clue in knowledge.clues_of[cell])]
        return self._source.choice(beside or left)
