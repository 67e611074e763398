"""A short chain of deductions to one cell.

The search is Dijkstra's, with a deduction costing as much as all the steps that it rests on. That gives the cells to
prove on the way. They are then proved again from scratch, since each step must fit just what comes before it.
"""

import heapq
from collections.abc import Collection, Iterable, Iterator
from itertools import count
from typing import NamedTuple

from cspmine.analysis.results import TECHNIQUES
from cspmine.reasoning.deduction.knowledge import Deduction, Knowledge
from cspmine.reasoning.deduction.reasoner import Reasoner

_COST = {"count": 2, "subset": 3, "overlap": 4}
_COST_A_CLUE = 3  # in a harder step, which a reader must hold in mind all at once


class _Proof(NamedTuple):
    effort: int
    steps: dict[int, int]  # the effort of every step that it takes, by serial number
    deduction: Deduction
    premises: list[int]


Route = list[tuple[int, Deduction]]
"""The cells to prove, in order, each with the deduction that the search found for it."""


class _RouteSearch:
    def __init__(self, reasoner: Reasoner) -> None:
        self.reasoner = reasoner
        self.proofs: dict[int, _Proof] = {}
        self._knowledge = reasoner.knowledge
        self._around = {label: set(cells) for label, cells, _, _ in self._knowledge.model.constraints}
        self._queue: list[tuple[int, int, _Proof]] = []
        self._serial = count()
        self._offer_simple(self._around)

    def advance(self, targets: Collection[int]) -> int | None:
        """Take deductions, cheapest first, until one proves a target or no simple one is left."""
        while self._queue:
            self.reasoner.meter.check()
            proof = heapq.heappop(self._queue)[-1]
            values = {cell: mined for cell, mined in proof.deduction.values.items() if cell not in self.proofs}
            self.proofs |= dict.fromkeys(values, proof)
            reached: list[int] = [cell for cell in values if cell in targets]
            if reached:
                return reached[0]
            self._offer_simple(self._knowledge.learn(values))
        return None

    def hard_proof(self, wanted: Iterable[int], targets: Collection[int]) -> _Proof:
        deduction = self.reasoner.hard_step(wanted)
        assert deduction is not None
        cell = min(deduction.values, key=lambda cell: cell not in targets)
        single = deduction._replace(values={cell: deduction.values[cell]})
        return self.proof(single, self.reasoner.cores.premises(deduction, cell))

    def push(self, proof: _Proof) -> None:
        heapq.heappush(self._queue, (proof.effort, next(self._serial), proof))

    def proof(self, deduction: Deduction, premises: list[int]) -> _Proof:
        steps = {next(self._serial): _COST.get(deduction.technique, _COST_A_CLUE * (len(deduction.clues) + 1))}
        for cell in premises:
            steps |= self.proofs[cell].steps
        return _Proof(sum(steps.values()), steps, deduction, premises)

    def route(self, target: int) -> Route:
        needed, pending = set(), [target]
        while pending:
            if (cell := pending.pop()) not in needed:
                needed.add(cell)
                pending += self.proofs[cell].premises
        return [(cell, proof.deduction) for cell, proof in self.proofs.items() if cell in needed]

    def _offer_simple(self, clues: Iterable[int]) -> None:
        known = self._knowledge.values
        for clue in sorted(clues):
            single = self._knowledge.by_count(clue)
            for deduction in [single] if single else self._knowledge.by_pairs(clue):
                if not single and any(map(self._knowledge.by_count, deduction.clues)):
                    continue  # two plain counts read better
                # A clue that is short of room leans on its safe cells, and one that is full on its mines.
                first, second = (*[self._around[clue] for clue in deduction.clues], set())[:2]
                if single and not self._knowledge.allows(clue):
                    first, second = second, first
                premises = [cell for cell in first - second if known.get(cell) is False]
                premises += [cell for cell in second - first if known.get(cell)]
                if not self._knowledge.shaped.keys().isdisjoint(deduction.clues):  # a table may lean on any
                    premises = [cell for cell in first | second if cell in known]
                self.push(self.proof(deduction, premises))


def find_simple_route(reasoner: Reasoner, targets: Collection[int]) -> Route | None:
    """Like `find_route`, but by steps of one clue or two alone. None if those prove no target."""
    search = _RouteSearch(reasoner)
    reached = search.advance(targets)
    return None if reached is None else search.route(reached)


def find_route(reasoner: Reasoner, targets: Collection[int]) -> Route:
    """The way to whichever of some forced cells is easiest to prove. This uses the reasoner up."""
    search = _RouteSearch(reasoner)
    if (reached := search.advance(targets)) is not None:
        return search.route(reached)
    # One hard step straight to a target competes with a few easier ones that lead there.
    direct = search.hard_proof(targets, targets)
    (target,) = direct.deduction.values
    knowledge = reasoner.knowledge
    if direct.deduction.technique == "enumeration":
        near = {cell for clue in direct.deduction.clues for cell in knowledge.cells[clue]}
        while reached is None:
            search.push(search.hard_proof(near & reasoner.forced_by_clues.keys(), targets))
            reached = search.advance(targets)
        if search.proofs[reached].effort <= direct.effort:
            return search.route(reached)
    search.proofs.pop(target, None)  # so that it comes last
    search.proofs[target] = direct
    return search.route(target)


def follow_route(reasoner: Reasoner, route: Route) -> Iterator[Deduction]:
    """The deductions, each learnt when the next is asked for."""
    knowledge = reasoner.knowledge
    needed = {cell for cell, _ in route}
    for cell, planned in route:
        if planned.technique == "total":
            yield from _obvious_mines(knowledge)
        while cell not in knowledge.values and route[-1][0] not in knowledge.values:
            deduction = _simplest(reasoner, cell, needed) or reasoner.hard_step([cell], planned.clues)
            assert deduction is not None
            deduction = _plainer_first(knowledge, deduction) or deduction
            deduction = reasoner.cores.proved(deduction)
            yield deduction
            knowledge.learn(deduction.values)


def _obvious_mines(knowledge: Knowledge) -> Iterator[Deduction]:
    """A player counts these off before using the total."""
    for clue in sorted(knowledge.cells):
        if knowledge.allows(clue) and (deduction := knowledge.by_count(clue)):
            yield deduction
            knowledge.learn(deduction.values)


def _plainer_first(knowledge: Knowledge, deduction: Deduction) -> Deduction | None:
    """A clue that settles its cells alone reads better as a step of its own. So does a plain mine in a hard step."""
    if deduction.technique == "total":
        return None
    counts = list(map(knowledge.by_count, deduction.clues))
    if deduction.is_hard:
        cells = {cell for clue in deduction.clues for cell in knowledge.cells[clue]}
        linked = {clue for cell in cells for clue in knowledge.clues_of[cell]}
        counts += [knowledge.by_count(clue) for clue in sorted(linked) if knowledge.allows(clue)]
    return next(filter(None, counts), None)


def _simplest(reasoner: Reasoner, cell: int, needed: set[int]) -> Deduction | None:
    knowledge = reasoner.knowledge
    options = [
        deduction
        for clue in knowledge.clues_of[cell]
        for deduction in (knowledge.by_count(clue), *knowledge.by_pairs(clue))
        if deduction and cell in deduction.values
    ]
    return min(
        options,
        key=lambda option: (
            TECHNIQUES.index(option.technique),
            -len(needed.intersection(option.values)),
            reasoner.preference.rank(reasoner.knowledge, option),
        ),
        default=None,
    )
