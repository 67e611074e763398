"""The adapter for OR-Tools CP-SAT: its parameters, its limits and Ctrl-C."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait

# The layer under `cp_model`, which would load pandas and so slow every `check`.
from ortools.sat.python.cp_model_helper import (
    CpModelProto,
    CpSolverResponse,
    CpSolverStatus,
    SatParameters,
    SolveWrapper,
)

from cspmine.base.budget import Allowance
from cspmine.base.errors import LimitError
from cspmine.model.components import Component
from cspmine.model.count_sets import CountSet, members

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
        self._model = CpModelProto()
        for size in self._sizes:
            self._model.variables.add().domain.extend([0, size])
        for constraint, boxes in zip(component.constraints, component.boxes_of_constraints(), strict=True):
            _add_linear(self._model, dict.fromkeys(boxes, 1), (constraint.low, constraint.high))

    def solve(self, counts: CountSet | None = None, unlike: Mapping[int, int] | None = None) -> list[int] | None:
        """The mines in each box in some solution, or None if it is proved that there is none.

        The solution's mine count is in `counts`. `unlike` gives some boxes as empty (0) or full (their size), and the
        solution differs from that in at least one. A limit raises `LimitError`, so it is never taken for a proof.
        """
        if counts == 0:
            return None
        model = CpModelProto()
        model.copy_from(self._model)
        if counts is not None:
            domain = _ends_of_runs(counts)
            _add_linear(model, dict.fromkeys(range(len(self._sizes)), 1), domain)
        if unlike:
            signs = {box: -1 if mines else 1 for box, mines in unlike.items()}
            _add_linear(model, signs, (1 - sum(unlike.values()), sum(self._sizes)))
            # Hinting the opposite of every box tends to change many of them in one solution.
            model.solution_hint.vars.extend(list(unlike))
            model.solution_hint.values.extend([self._sizes[box] - mines for box, mines in unlike.items()])
        self._allowance.spend(len(self._sizes) + 30)  # deterministic time leaves out the loading of a model
        return _solve(model, self._allowance, self._relax or counts is not None)


def _add_linear(model: CpModelProto, weights: Mapping[int, int], domain: Sequence[int]) -> None:
    linear = model.constraints.add().linear
    linear.vars.extend(list(weights))
    linear.coeffs.extend(list(weights.values()))
    linear.domain.extend(list(domain))


def _ends_of_runs(counts: CountSet) -> list[int]:
    """
    >>> _ends_of_runs(0b1001110)
    [1, 3, 6, 6]
    """
    runs = zip(members(counts & ~(counts << 1)), members(counts & ~(counts >> 1)), strict=True)
    return [end for run in runs for end in run]


def _solve(model: CpModelProto, allowance: Allowance, relax: bool) -> list[int] | None:
    parameters = SatParameters()
    parameters.num_workers = 1  # more would make the result depend on the clock
    parameters.catch_sigint_signal = False  # or Python's own handler is gone for good
    parameters.cp_model_presolve = False  # it costs more than it saves here, and has given false proofs (or-tools#5274)
    parameters.symmetry_level = parameters.cp_model_probing_level = 0
    parameters.linearization_level = 2 if relax else 0
    parameters.max_deterministic_time = allowance.left / _WORK_A_SECOND
    parameters.max_time_in_seconds = _BRIEF_SECONDS
    response = _run(_solver(parameters), model) if len(model.variables) < 300 else None
    if response is None or response.status == CpSolverStatus.UNKNOWN:
        parameters.max_time_in_seconds = float("inf")
        response = _solve_in_thread(_solver(parameters), model, allowance)
    allowance.left -= response.deterministic_time * _WORK_A_SECOND
    if response.status in (CpSolverStatus.OPTIMAL, CpSolverStatus.FEASIBLE):
        return list(response.solution)
    if response.status == CpSolverStatus.INFEASIBLE:
        return None
    if response.status == CpSolverStatus.UNKNOWN:
        raise LimitError("budget")
    raise RuntimeError(f"CP-SAT refused a model: {response.solution_info}")


def _solver(parameters: SatParameters) -> SolveWrapper:
    solver = SolveWrapper()
    solver.set_parameters(parameters)
    return solver


def _run(solver: SolveWrapper, model: CpModelProto) -> CpSolverResponse:
    return solver.solve(model)  # type: ignore[no-any-return, no-untyped-call]  # OR-Tools' stub leaves it untyped


def _solve_in_thread(solver: SolveWrapper, model: CpModelProto, allowance: Allowance) -> CpSolverResponse:
    """Solve while this thread stays free to see Ctrl-C, the time limit or a cancellation."""
    with ThreadPoolExecutor(1) as pool:
        solving = pool.submit(_run, solver, model)
        try:
            while wait([solving], _BRIEF_SECONDS).not_done:
                allowance.spend(0)
        finally:
            while not solving.done():  # a stop that comes before the search starts is lost
                solver.stop_search()
                wait([solving], 0.005)
        return solving.result()
