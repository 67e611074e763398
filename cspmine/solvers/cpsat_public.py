"""CP-SAT through its documented API, which any version of OR-Tools can be expected to keep."""

from collections.abc import Mapping, Sequence

from ortools.sat.python import cp_model

from cspmine.solvers.cpsat_program import Linear, Response, SolverCall


class PublicProgram:
    def __init__(self, sizes: Sequence[int], linears: Sequence[Linear]) -> None:
        self._sizes, self._linears = sizes, linears

    def search(self, linears: Sequence[Linear], hint: Mapping[int, int], parameters: Mapping[str, float]) -> SolverCall:
        model, solver = cp_model.CpModel(), cp_model.CpSolver()
        variables = [model.new_int_var(0, size, "") for size in self._sizes]
        for weights, domain in (*self._linears, *linears):
            total = cp_model.LinearExpr.weighted_sum([variables[number] for number in weights], list(weights.values()))
            model.add_linear_expression_in_domain(total, cp_model.Domain.from_flat_intervals(list(domain)))
        for number, value in hint.items():
            model.add_hint(variables[number], value)
        for name, setting in parameters.items():
            setattr(solver.parameters, name, setting)

        def run() -> Response:
            status = solver.status_name(solver.solve(model))
            response = solver.response_proto
            return Response(status, list(response.solution), response.deterministic_time)

        return SolverCall(run, solver.stop_search)
