"""The adapter for OR-Tools CP-SAT: its parameters, its limits and Ctrl-C."""

from collections.abc import Mapping, Sequence

import ortools

from cspmine.base.budget import Allowance
from cspmine.base.errors import LimitError
from cspmine.model.clauses import clauses_of
from cspmine.model.components import Component
from cspmine.model.count_sets import CountSet, members
from cspmine.model.shaped import Table
from cspmine.solvers.cpsat_program import Linear, Program, Response, SolverCall

LEAN_VERSIONS: tuple[str, ...] = ("9.15.",)
"""Add a version of OR-Tools here once the tests pass on it."""

_BRIEF_SECONDS = 0.05  # a solve this short may block Ctrl-C
_WORK_A_SECOND = 300_000  # converts CP-SAT's deterministic time into the unit that PySAT's work is counted in


class BoxSolver:
    """A component as a CP-SAT model, with one integer for the mines in each box.

    `relax` adds the linear relaxation, which pays only when some constraint spans the whole component.
    """

    def __init__(self, component: Component, allowance: Allowance, relax: bool = False) -> None:
        self._relax = relax
        self._allowance = allowance
        self._sizes = [len(box.variables) for box in component.boxes]
        assert not component.must_connect
        sizes, linears = self._sizes.copy(), []
        for each, boxes in zip(component.constraints, component.boxes_of_constraints(), strict=True):
            linears.append(Linear(dict.fromkeys(boxes, 1), (each.low, each.high)))
            if isinstance(each, Table):
                helpers, clauses = clauses_of(each.form, len(boxes), each.low, each.high)
                names = [*(boxes[place] for place in component.places(each)), *range(len(sizes), len(sizes) + helpers)]
                sizes += [1] * helpers
                for clause in clauses:
                    signs = {names[abs(literal) - 1]: 1 if literal > 0 else -1 for literal in clause}
                    linears.append(Linear(signs, (1 - sum([literal < 0 for literal in clause]), len(clause))))
        self._program = _program_type()(sizes, linears)

    def solve(self, counts: CountSet | None = None, unlike: Mapping[int, int] | None = None) -> list[int] | None:
        """The mines in each box in some solution, or None if it is proved that there is none.

        The solution's mine count is in `counts`. `unlike` gives some boxes as empty (0) or full (their size), and the
        solution differs from that in at least one. A limit raises `LimitError`, so it is never taken for a proof.
        """
        if counts == 0:
            return None
        linears, hint = [], {}
        if counts is not None:
            linears.append(Linear(dict.fromkeys(range(len(self._sizes)), 1), _ends_of_runs(counts)))
        if unlike:
            signs = {box: -1 if mines else 1 for box, mines in unlike.items()}
            linears.append(Linear(signs, (1 - sum(unlike.values()), sum(self._sizes))))
            # Hinting the opposite of every box tends to change many of them in one solution.
            hint = {box: self._sizes[box] - mines for box, mines in unlike.items()}
        self._allowance.spend(len(self._sizes) + 30)  # deterministic time leaves out the loading of a model
        response = self._respond(linears, hint, self._relax or counts is not None)
        self._allowance.left -= response.deterministic_time * _WORK_A_SECOND
        if response.status in ("OPTIMAL", "FEASIBLE"):
            return response.solution[: len(self._sizes)]
        if response.status == "INFEASIBLE":
            return None
        if response.status == "UNKNOWN":
            raise LimitError("budget")
        raise RuntimeError(f"CP-SAT answered {response.status}")

    def _respond(self, linears: Sequence[Linear], hint: Mapping[int, int], relax: bool) -> Response:
        parameters = {
            "num_workers": 1,  # more would make the result depend on the clock
            "catch_sigint_signal": False,  # or Python's own handler is gone for good
            "cp_model_presolve": False,  # it costs more than it saves here, and has given false proofs (or-tools#5274)
            "symmetry_level": 0,
            "cp_model_probing_level": 0,
            "linearization_level": 2 if relax else 0,
            "max_deterministic_time": self._allowance.left / _WORK_A_SECOND,
        }
        if len(self._sizes) < 300:
            response = self._program.search(linears, hint, parameters | {"max_time_in_seconds": _BRIEF_SECONDS}).run()
            if response.status != "UNKNOWN":
                return response
        return _run_in_thread(self._program.search(linears, hint, parameters), self._allowance)


def _program_type() -> type[Program]:
    if ortools.__version__.startswith(LEAN_VERSIONS):  # type: ignore[attr-defined]  # its stub is empty
        from cspmine.solvers.cpsat_lean import LeanProgram

        return LeanProgram
    from cspmine.solvers.cpsat_public import PublicProgram

    return PublicProgram


def _ends_of_runs(counts: CountSet) -> list[int]:
    """
    >>> _ends_of_runs(0b1001110)
    [1, 3, 6, 6]
    """
    runs = zip(members(counts & ~(counts << 1)), members(counts & ~(counts >> 1)), strict=True)
    return [end for run in runs for end in run]


def _run_in_thread(search: SolverCall, allowance: Allowance) -> Response:
    """Solve while this thread stays free to see Ctrl-C, the time limit or a cancellation."""
    from concurrent.futures import ThreadPoolExecutor, wait  # most runs have no solve this long

    with ThreadPoolExecutor(1) as pool:
        solving = pool.submit(search.run)
        try:
            while wait([solving], _BRIEF_SECONDS).not_done:
                allowance.spend(0)
        finally:
            while not solving.done():  # a stop that comes before the search starts is lost
                search.stop()
                wait([solving], 0.005)
        return solving.result()
