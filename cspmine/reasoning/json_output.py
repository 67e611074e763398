"""An explanation as the JSON object that `explain` prints."""

from __future__ import annotations

from dataclasses import asdict, fields
from typing import TYPE_CHECKING, Any

from cspmine.analysis.json_output import Record, conflict_record, flag_keys, in_order
from cspmine.analysis.results import Step
from cspmine.rules.problems import as_problem

if TYPE_CHECKING:
    from cspmine.reasoning.explain import Explanation


def explanation_record(explanation: Explanation[Any]) -> Record:
    record: Record = {
        "status": explanation.status,
        "steps": list(map(step_record, explanation.steps)),
        "sequel": list(map(step_record, explanation.sequel)),
        "conflict": conflict_record(explanation.conflict),
        "conflicts": list(map(conflict_record, explanation.conflicts)),
        "limit": explanation.limit,
    }
    if explanation.cell is not None:
        layouts = explanation.layouts
        record["cell"] = explanation.cell
        record["layouts"] = layouts and {
            content: in_order(as_problem(explanation.position), layout)
            for content, layout in zip(("mined", "safe"), layouts, strict=True)
        }
    return record | flag_keys(explanation.flags, explanation.safe_if_flags)


def step_record(step: Step) -> Record:
    # `asdict` copies every cell, and would take as long as finding the step.
    record = {field.name: getattr(step, field.name) for field in fields(step)}
    if record.pop("rules"):
        record["rules"] = list(map(asdict, step.rules))
    return record | {"sum": step.sum and dict(vars(step.sum)), "cases": step.cases and asdict(step.cases)}
