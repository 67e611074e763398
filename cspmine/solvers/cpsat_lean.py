"""CP-SAT through the private layer under `cp_model`, which spares `check` the import of pandas.

That layer changes between releases, so this is used only on the versions that `cpsat.LEAN_VERSIONS` lists.
"""

from collections.abc import Mapping, Sequence

from ortools.sat.python.cp_model_helper import CpModelProto, SatParameters, SolveWrapper

from cspmine.solvers.cpsat_program import Linear, Response, SolverCall


class LeanProgram:
    def __init__(self, sizes: Sequence[int], linears: Sequence[Linear]) -> None:
        self._model = CpModelProto()
        for size in sizes:
            self._model.variables.add().domain.extend([0, size])
        _add(self._model, linears)

    def search(self, linears: Sequence[Linear], hint: Mapping[int, int], parameters: Mapping[str, float]) -> SolverCall:
        model = CpModelProto()
        model.copy_from(self._model)
        _add(model, linears)
        if hint:
            model.solution_hint.vars.extend(list(hint))
            model.solution_hint.values.extend(list(hint.values()))
        chosen, solver = SatParameters(), SolveWrapper()
        chosen.transitive_precedences_work_limit = 0  # a seventh of a small proof, and nothing here is scheduled
        for name, value in parameters.items():
            setattr(chosen, name, value)
        solver.set_parameters(chosen)

        def run() -> Response:
            response = solver.solve(model)  # type: ignore[no-untyped-call]  # OR-Tools' stub leaves it untyped
            return Response(response.status.name, list(response.solution), response.deterministic_time)

        return SolverCall(run, solver.stop_search)


def _add(model: CpModelProto, linears: Sequence[Linear]) -> None:
    for weights, domain in linears:
        linear = model.constraints.add().linear
        linear.vars.extend(list(weights))
        linear.coeffs.extend(list(weights.values()))
        linear.domain.extend(list(domain))
