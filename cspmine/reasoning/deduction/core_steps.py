"""The deductions that need three or more clues, or the total: each is an unsat core for a cell's opposite value."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from cspmine.base.budget import Allowance, Meter
from cspmine.base.errors import LimitError
from cspmine.counting.exact.possible_counts import TotalOracle, total_oracle
from cspmine.model.model import Constraint, Model
from cspmine.model.propagation import Values
from cspmine.reasoning.deduction.knowledge import Deduction, Knowledge
from cspmine.reasoning.deduction.suppositions import plainest_chain, reading_effort
from cspmine.reasoning.sum_links import as_links
from cspmine.solvers.cores import ConstraintOracle, Core, Members, find_smaller, shrink, shrink_to_smallest
from cspmine.solvers.refutations import (
    REFUTING_WORK,
    Fork,
    Proof,
    Summed,
    Weights,
    add_up,
    refutation,
    refutes,
    refuting_sum,
    signed_sum,
)

_SOLVER_WORK = 1_500_000
_COUNTING_WORK = 30_000_000
_SMALLEST_WORK = 25_000  # solver work to prove one step the smallest
_ALL_SMALLEST_WORK = 1_000_000  # and to prove them all, after which steps are merely minimal
_SMALLEST_COUNTING_WORK = 400_000
_SHORT_REFUTING_WORK = 2_000
_TOTAL_TRIALS = 4  # cells for which a total step is worked out, to keep the shortest
_FEWEST_BEYOND_PAIRS = 3

Clues = tuple[Constraint, ...]


class CoreFinder:
    """Finds such deductions as `knowledge` grows. No step is ever short of minimal: at a limit it raises instead."""

    def __init__(self, knowledge: Knowledge, meter: Meter) -> None:
        self._knowledge = knowledge
        self._meter = meter
        self._solving = Allowance(meter, _SOLVER_WORK)
        self._counting = Allowance(meter, _COUNTING_WORK)
        self._proving = Allowance(meter, _ALL_SMALLEST_WORK)
        self._refuting = Allowance(meter, REFUTING_WORK)
        self._cores: dict[int, Clues] = {}
        self._fruitless: set[tuple[int, int, Clues]] = set()

    def by_enumeration(self, forced: Values) -> Deduction:
        """The smallest step that proves any of `forced`. The clues force them all, and no two clues force any."""
        cores = {cell: self._minimal_core(cell, mined) for cell, mined in forced.items()}
        lead, best = min(cores.items(), key=lambda entry: len(entry[1]))
        share = Allowance(self._meter, _SMALLEST_WORK)
        share.left = before = min(share.left, self._proving.left)
        smallest, fewest = True, _FEWEST_BEYOND_PAIRS - bool(self._knowledge.shaped)
        try:
            for cell, mined in forced.items():
                while len(best) > fewest and (smaller := self._smaller(cell, mined, len(best), share)):
                    lead, best = cell, smaller
                    self._cores[cell] = smaller
        except LimitError:
            self._meter.check()
            smallest = False
        self._proving.left -= before - share.left
        with ConstraintOracle(best, self._solving) as oracle:
            cells = sorted(forced.keys() & {cell for clue in best for cell in clue.variables})
            values = {cell: forced[cell] for cell in cells if _refute(oracle, cell, forced[cell], len(best))}
        return Deduction("enumeration", tuple(clue.label for clue in best), {lead: forced[lead]} | values, smallest)

    def by_total(self, forced: Values, among: Sequence[int] | None = None) -> Deduction:
        """A step that proves some of `forced`, none of which the clues force alone. Clues `among` are known to do."""
        model = self._knowledge.remainder()
        everyone = list(range(len(model.constraints)))
        start = [member for member in everyone if among is None or model.constraints[member].label in among]
        alike = self._knowledge.alike(forced)
        oracle = total_oracle(model, self._counting, self._knowledge.is_variant)
        trials = []
        for cell, *_ in alike[:_TOTAL_TRIALS]:
            oracle.given = {cell: not forced[cell]}
            trials.append((self._shrunk(oracle, start if oracle.refute([]) is None else []), oracle.given))
        core, given = min(trials, key=lambda trial: len(trial[0].members))
        share = Allowance(self._meter, _SMALLEST_COUNTING_WORK)
        prover = total_oracle(model, share, self._knowledge.is_variant)
        prover.given = given
        core = shrink_to_smallest(prover, core, everyone, share)
        values = {cell: forced[cell] for cell in given}
        for cells in alike:
            oracle.given = {cells[0]: not forced[cells[0]]}
            if oracle.refute(core.members) is not None:
                values |= dict.fromkeys(cells, forced[cells[0]])
        clues = tuple(model.constraints[member].label for member in core.members)
        return Deduction("total", clues, values, core.smallest)

    def total_may_prove(self, cell: int, mined: bool, fewer_than: int) -> bool:
        """False only if it is proved that the total needs so many clues. That is cheaper than finding how many."""
        model = self._knowledge.remainder()
        share = Allowance(self._meter, _SMALLEST_COUNTING_WORK)
        oracle = total_oracle(model, share, self._knowledge.is_variant)
        oracle.given = {cell: not mined}
        try:
            return find_smaller(oracle, list(range(len(model.constraints))), fewer_than, share) is not None
        except LimitError:
            self._meter.check()
            return True

    def proved(self, deduction: Deduction) -> Deduction:
        """The deduction with the proof that is easiest to follow, and with just the cells that this plainly proves."""
        if deduction.proof is not None:
            return deduction
        equations, values = self._knowledge.equations(deduction), deduction.values
        # The smallest set of clues for any cell has none to spare for another cell either.
        any_may_lead = deduction.smallest and deduction.technique == "enumeration"
        leads = dict(list(values.items())[: None if any_may_lead else 1])
        found = list(islice(self._sums(equations, leads), 1))
        for lead, weights in found:
            summed = add_up(equations, weights)
            if _proves(summed, lead) and (deduction.technique == "total" or as_links(equations, weights)):
                return deduction._replace(values=self._knowledge.of_cells(summed.forced()), proof=weights)
        lead = next(iter(leads))
        proofs: list[tuple[int, Proof]] = [*filter(None, [plainest_chain(equations, leads, self._meter)]), *found]
        if self._knowledge.is_variant and not (
            proofs := proofs or self._short_refutation(equations, lead, leads[lead])
        ):
            return deduction._replace(proof={})
        proofs = proofs or [(lead, refutation(equations, {lead: not leads[lead]}, self._refuting))]
        lead, proof = min(proofs, key=lambda each: reading_effort(each[1]))
        if not isinstance(proof, Fork) and _proves(summed := add_up(equations, proof), lead):
            return deduction._replace(values=self._knowledge.of_cells(summed.forced()), proof=proof)
        # A supposition is about one cell, and says as much of another only if no clue tells the two apart.
        alike = [cell for cell in values if all([(cell in each[1]) == (lead in each[1]) for each in equations])]
        proved = [cell for cell in (lead, *alike) if refutes(proof, equations, {cell: not values[cell]})]
        return deduction._replace(values={cell: values[cell] for cell in proved}, proof=proof)

    def _short_refutation(self, equations: Sequence[Constraint], cell: int, mined: bool) -> list[tuple[int, Proof]]:
        """Under some rules the cases run to thousands, and tell a reader nothing."""
        try:
            return [(cell, refutation(equations, {cell: not mined}, Allowance(self._meter, _SHORT_REFUTING_WORK)))]
        except LimitError:
            self._meter.check()
            return []

    def _sums(self, equations: Sequence[Constraint], leads: Values) -> Iterator[tuple[int, Weights]]:
        for cell, mined in leads.items():
            given = {cell: not mined}
            if weights := signed_sum(equations, given) or refuting_sum(equations, given, self._refuting):
                yield cell, weights

    def premises(self, deduction: Deduction, cell: int) -> list[int]:
        """The known cells without which the deduction would not prove `cell`."""
        whole = self._knowledge.model
        clues = [constraint for constraint in whole.constraints if constraint.label in deduction.clues]
        near = whole.variables if deduction.technique == "total" else {v for clue in clues for v in clue.variables}
        known = [known for known in reversed(self._knowledge.values) if known in near]
        facts = [Constraint.exactly(self._knowledge.values[known], [known]) for known in known]
        given = {cell: not deduction.values[cell]}
        # The clues come last, so every fact that they make spare goes first.
        if deduction.technique == "total":
            counter = total_oracle(
                Model(whole.variables, facts + clues, whole.total), self._counting, self._knowledge.is_variant
            )
            counter.given = given
            core = shrink(counter, list(range(len(facts + clues))))
        else:
            with ConstraintOracle(facts + clues, self._solving) as oracle:
                oracle.given = given
                core = shrink(oracle, list(range(len(facts + clues))))
        return [known[member] for member in core.members if member < len(known)]

    def _minimal_core(self, cell: int, mined: bool) -> Clues:
        remembered = self._cores.get(cell)
        if remembered and remembered == tuple(self._knowledge.constraints(clue.label for clue in remembered)):
            return remembered
        reach = 1
        while True:  # nearby clues make the shortest arguments
            near = self._near(cell, reach)
            with ConstraintOracle(near, self._solving) as oracle:
                if members := _refute(oracle, cell, mined, len(near)):
                    self._cores[cell] = _chosen(near, self._shrunk(oracle, members[::-1]).members)
                    return self._cores[cell]
            reach += 1 + reach // 2

    def _smaller(self, cell: int, mined: bool, size: int, share: Allowance) -> Clues | None:
        """A minimal core is linked and touches the cell, so one of fewer than `size` clues lies close to it."""
        near = self._near(cell, size - 2)
        if (cell, size, near) not in self._fruitless:
            with ConstraintOracle(near, share) as oracle:
                if _refute(oracle, cell, mined, len(near)) and (
                    members := find_smaller(oracle, list(range(len(near))), size, share)
                ):
                    return _chosen(near, self._shrunk(oracle, members).members)
            self._fruitless.add((cell, size, near))
        return None

    def _near(self, cell: int, reach: int) -> Clues:
        clues = self._knowledge.clues_near(cell, reach)
        self._solving.spend(len(clues) / 2)
        return tuple(self._knowledge.constraints(clues))

    def _shrunk(self, oracle: ConstraintOracle | TotalOracle, members: Members) -> Core:
        core = shrink(oracle, members)
        if core.limit:
            raise LimitError(core.limit)
        return core


def _proves(summed: Summed, cell: int) -> bool:
    return not summed.slack and cell in summed.times


def _refute(oracle: ConstraintOracle, cell: int, mined: bool, members: int) -> Members | None:
    oracle.given = {cell: not mined}
    return oracle.refute(list(range(members)))


def _chosen(constraints: Clues, members: Iterable[int]) -> Clues:
    return tuple(sorted(constraints[member] for member in members))
