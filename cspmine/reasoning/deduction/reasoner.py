"""Deductions one at a time, always the easiest there is."""

import heapq
from collections.abc import Iterable, Iterator

from cspmine.analysis.results import TECHNIQUES
from cspmine.base.budget import Meter
from cspmine.model.model import Model
from cspmine.model.propagation import Values
from cspmine.reasoning.deduction.core_steps import CoreFinder
from cspmine.reasoning.deduction.knowledge import Deduction, Knowledge
from cspmine.solvers.backbone import all_forced


class Preference:
    """Chooses among deductions of the same technique. This one does not mind."""

    @property
    def clues_in_hand(self) -> tuple[int, ...]:
        """Clues to finish with before turning to others."""
        return ()

    def rank(self, knowledge: Knowledge, deduction: Deduction) -> int:
        """The lowest comes first."""
        return 0


class Reasoner:
    """What is known so far of a possible position, and the hard steps that would add to it."""

    def __init__(
        self, knowledge: Knowledge, forced: Values, meter: Meter, preference: Preference | None = None
    ) -> None:
        self.preference = preference or Preference()
        self.knowledge = knowledge
        self.cores = CoreFinder(self.knowledge, meter)
        self.forced = knowledge.of_cells(forced)
        self.meter = meter
        self._forced_by_clues: Values | None = None

    @property
    def forced_by_clues(self) -> Values:
        """What follows from the clues and the known cells. A step that uses the total can add to it."""
        model, known = self.knowledge.model, self.knowledge.values
        if model.total is None:
            return self.forced
        if self._forced_by_clues is None or not known.keys() <= self._forced_by_clues.keys():
            rest = self.knowledge.remainder()
            self._forced_by_clues = known | all_forced(
                Model(rest.variables, rest.constraints), self.knowledge.is_variant, self.meter
            )
        return self._forced_by_clues

    def hard_step(self, wanted: Iterable[int], clues: tuple[int, ...] | None = None) -> Deduction | None:
        """A step that proves some of the wanted cells, when no two clues do. `clues` and the total are known to."""
        unknown = {cell: self.forced[cell] for cell in sorted(wanted) if cell not in self.knowledge.values}
        if not unknown:
            return None
        by_clues = self.forced_by_clues
        local = {cell: mined for cell, mined in unknown.items() if cell in by_clues}
        return self.cores.by_enumeration(local) if local else self.cores.by_total(unknown, clues)

    def easiest_first(self, one_pattern: bool = False) -> Iterator[Deduction]:
        """Every deduction. Each is learnt when the next is asked for, so `knowledge` is still what it started from.

        With `one_pattern` they end once the first has been followed through.
        """
        knowledge = self.knowledge
        counts: list[tuple[bool, int]] = []  # those that open a cell come first
        pairs: list[tuple[int, int, tuple[int, ...]]] = []
        touched = set(knowledge.cells)
        unpaired, queued = set[int](), set[int]()
        while True:
            self.meter.check()
            for clue in touched - queued:
                if single := knowledge.by_count(clue):
                    heapq.heappush(counts, (all(single.values.values()), clue))
                    queued.update(() if knowledge.is_variant else [clue])  # a plain count will say the same later
            unpaired |= touched
            deduction = self._in_hand()
            while counts and not deduction:
                deduction = knowledge.by_count(heapq.heappop(counts)[1])
            while unpaired and not deduction:
                for pair in knowledge.by_pairs(unpaired.pop()):
                    heapq.heappush(pairs, self._place(pair))
            while pairs and not deduction:
                place = heapq.heappop(pairs)
                deduction = knowledge.by_pair(*place[-1])
                if deduction and (now := self._place(deduction)) > place:  # it is no longer what it was
                    heapq.heappush(pairs, now)
                    deduction = None
            if not (deduction := deduction or self.hard_step(self.forced)):
                return
            deduction = self.cores.proved(deduction)
            yield deduction
            touched = knowledge.learn(deduction.values)
            if one_pattern and not self._in_hand():
                return

    def _in_hand(self) -> Deduction | None:
        return next(filter(None, map(self.knowledge.by_count, self.preference.clues_in_hand)), None)

    def _place(self, pair: Deduction) -> tuple[int, int, tuple[int, ...]]:
        return TECHNIQUES.index(pair.technique), self.preference.rank(self.knowledge, pair), pair.clues
