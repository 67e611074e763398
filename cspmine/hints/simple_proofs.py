"""A proof of a safe cell by steps of one clue or two, found among the few clues that could take part in one.

Most positions have such a proof, and searching the whole board for it would cost several times the analysis.
"""

from collections.abc import Collection, Iterable, Iterator
from itertools import islice

from cspmine.analysis.memo import Memo
from cspmine.analysis.results import Step
from cspmine.base.budget import Meter
from cspmine.board.position import COVERED, FLAG, Position
from cspmine.model.model import Constraint, Model
from cspmine.model.reduction import reduced
from cspmine.model.whole_board import SETTLED_MINE, SETTLED_SAFE, marked
from cspmine.reasoning.board_narrator import BoardNarrator
from cspmine.reasoning.reasoner import Reasoner
from cspmine.reasoning.routes import Route, find_simple_route, follow_route
from cspmine.reasoning.rules import Knowledge

_RIVALS = 4  # last steps, among which the easiest proof is sought
_MOST_CELLS = 100  # safe ones, beside which they are sought


def simple_proof(position: Position, safe: set[int], meter: Meter, memo: Memo) -> list[Step] | None:
    """Steps up to the first that proves any of some safe cells. None if none were found; there may be some yet."""
    marks, parts, _ = reduced(position, memo)
    board = _Board(position, marks)
    if SETTLED_SAFE in marks:
        last_steps: Iterable[tuple[int, ...]] = islice(board.full_clues(), _RIVALS)
    else:
        near = [each for each in parts.components if any(box.variables[0] in safe for box in each.boxes)]
        knowledge = Knowledge(Model((), [clue for component in near for clue in component.constraints]))
        last_steps = list(_deciding_pairs(knowledge, safe)) or [tuple(knowledge.cells)]
    easiest = sorted(last_steps, key=lambda clues: len(board.mines_beside(clues)))[:_RIVALS]
    clues = {clue for step in easiest for clue in step}
    clues.update(filter(board.is_all_mines, board.clues_beside(board.mines_beside(clues))))
    route = find_simple_route(Reasoner(board.model(clues), {}, meter), safe)
    return None if route is None else list(_told(board, route, meter))


def _deciding_pairs(knowledge: Knowledge, safe: set[int]) -> Iterator[tuple[int, ...]]:
    """A pair shows safe the cells that only its sparing clue touches, so all of those must be known to be."""
    for sparing in sorted({clue for cell in safe for clue in knowledge.clues_of[cell]}):
        others = knowledge.cells[sparing] - safe
        for greedy in knowledge.clues_of[min(others)] if others else ():
            if greedy != sparing and (pair := knowledge.by_pair(greedy, sparing)) and not all(pair.values.values()):
                yield pair.clues


def _told(board: "_Board", route: Route, meter: Meter) -> Iterator[Step]:
    used = {clue for _, deduction in route for clue in deduction.clues}
    paired = [clue for _, deduction in route if len(deduction.clues) > 1 for clue in deduction.clues]
    narrator = BoardNarrator(board.position)
    narrator.model = board.model(used | board.clues_beside(board.clues_beside(paired)))  # enough to name a pattern
    reasoner = Reasoner(narrator.model, {}, meter, narrator)
    for deduction in follow_route(reasoner, route):
        yield narrator.describe(reasoner.knowledge, deduction)


class _Board:
    """A position, with `marks` on the cells that single clues settle."""

    def __init__(self, position: Position, marks: bytes) -> None:
        self.position, self._marks = position, marks
        self._codes, self._adjacency = position.codes, position.grid.adjacency

    def clues_beside(self, cells: Iterable[int]) -> set[int]:
        return {near for cell in cells for near in self._adjacency[cell] if self._codes[near] < COVERED}

    def mines_beside(self, clues: Iterable[int]) -> set[int]:
        return {near for clue in clues for near in self._adjacency[clue] if self._marks[near] == SETTLED_MINE}

    def is_all_mines(self, clue: int) -> bool:
        """Whether a clue shows by itself that every cell that it touches is a mine."""
        return self._codes[clue] == len(
            [near for near in self._adjacency[clue] if self._codes[near] in (COVERED, FLAG)]
        )

    def full_clues(self) -> Iterator[tuple[int]]:
        """The clues beside a safe cell whose mines are flagged or plain to see, those with the fewest to show first."""
        clues = self.clues_beside(islice(marked(self._marks, SETTLED_SAFE), _MOST_CELLS))
        for shown, clue in sorted([(self._count_around(clue, SETTLED_MINE), clue) for clue in clues]):
            is_full = shown + self._count_around(clue, FLAG) == self._codes[clue]
            if is_full and all(map(self._is_plain_mine, self.mines_beside([clue]))):
                yield (clue,)

    def model(self, clues: Collection[int]) -> Model:
        codes, constraints = self._codes, []
        for clue in sorted(clues):
            if cells := tuple([near for near in self._adjacency[clue] if codes[near] == COVERED]):
                need = codes[clue] - self._count_around(clue, FLAG)
                constraints.append(Constraint(clue, cells, need, need))
        return Model(sorted({cell for constraint in constraints for cell in constraint.variables}), constraints)

    def _count_around(self, clue: int, mark: int) -> int:
        return [self._marks[near] for near in self._adjacency[clue]].count(mark)

    def _is_plain_mine(self, cell: int) -> bool:
        return any(map(self.is_all_mines, self.clues_beside([cell])))
