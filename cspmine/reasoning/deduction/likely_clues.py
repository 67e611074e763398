"""The few clues that are likely to prove a safe cell by steps of one clue or two.

Most positions have such a proof, and to search the whole board for it would cost several times the analysis.
"""

from collections.abc import Iterable, Iterator
from itertools import islice

from cspmine.board.position import COVERED
from cspmine.model.marks import SETTLED_MINE, SETTLED_SAFE, Reduced, marked
from cspmine.model.model import Model
from cspmine.reasoning.deduction.knowledge import Knowledge
from cspmine.rules.classic import BoardProblem

_RIVALS = 4  # last steps, among which the easiest proof is sought
_MOST_CELLS = 100  # safe ones, beside which they are sought


def likely_clues(problem: BoardProblem, reduced: Reduced, safe: set[int]) -> set[int]:
    """The clues of a few last steps, with those that show their mines."""
    marks, parts, _ = reduced

    def mines_beside(clues: Iterable[int]) -> set[int]:
        return {near for clue in clues for near in problem.adjacency[clue] if marks[near] == SETTLED_MINE}

    def showing(mines: Iterable[int]) -> Iterator[int]:
        """The clues beside these that show, each by itself, that all their cells are mines."""
        for clue in clues_beside(problem, mines):
            flags, covered = problem.counted(clue)
            if problem.codes[clue] == flags + len(covered):
                yield clue

    def is_plainly_full(clue: int, mines: set[int]) -> bool:
        is_full = len(mines) + problem.counted(clue)[0] == problem.codes[clue]
        return is_full and all(next(showing([mine]), None) is not None for mine in mines)

    if SETTLED_SAFE in marks:
        near = clues_beside(problem, islice(marked(marks, SETTLED_SAFE), _MOST_CELLS))
        ranked = sorted([(len(mines := mines_beside([clue])), clue, mines) for clue in near])
        last_steps: Iterable[tuple[int, ...]] = ((clue,) for _, clue, mines in ranked if is_plainly_full(clue, mines))
    else:
        holding = [each for each in parts.components if any(box.variables[0] in safe for box in each.boxes)]
        knowledge = Knowledge(Model((), [clue for component in holding for clue in component.constraints]))
        pairs = list(_deciding_pairs(knowledge, safe)) or [tuple(knowledge.cells)]
        last_steps = sorted(pairs, key=lambda clues: len(mines_beside(clues)))
    clues = {clue for step in islice(last_steps, _RIVALS) for clue in step}
    return clues.union(showing(mines_beside(clues)))


def clues_beside(problem: BoardProblem, cells: Iterable[int]) -> set[int]:
    return {near for cell in cells for near in problem.adjacency[cell] if problem.codes[near] < COVERED}


def _deciding_pairs(knowledge: Knowledge, safe: set[int]) -> Iterator[tuple[int, ...]]:
    """A pair shows safe the cells that only its sparing clue touches, so all of those must be known to be."""
    for sparing in sorted({clue for cell in safe for clue in knowledge.clues_of[cell]}):
        others = knowledge.cells[sparing] - safe
        for greedy in knowledge.clues_of[min(others)] if others else ():
            if greedy != sparing and (pair := knowledge.by_pair(greedy, sparing)) and not all(pair.values.values()):
                yield pair.clues
