"""An explanation as the JSON object that `explain` prints."""

from __future__ import annotations

from dataclasses import asdict
from typing import TYPE_CHECKING

from cspmine.analysis.json_output import Record, conflict_record
from cspmine.analysis.results import Step

if TYPE_CHECKING:
    from cspmine.reasoning.explain import Explanation


def explanation_record(explanation: Explanation) -> Record:
    record: Record = {
        "status": explanation.status,
        "steps": list(map(step_record, explanation.steps)),
        "conflict": conflict_record(explanation.conflict),
        "conflicts": list(map(conflict_record, explanation.conflicts)),
        "limit": explanation.limit,
    }
    if explanation.cell is not None:
        layouts = explanation.layouts
        record["cell"] = explanation.cell
        record["layouts"] = layouts and {"mined": sorted(layouts[0]), "safe": sorted(layouts[1])}
    return record


def step_record(step: Step) -> Record:
    return asdict(step)
