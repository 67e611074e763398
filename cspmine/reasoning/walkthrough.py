"""A round of a solve, in words."""

from dataclasses import dataclass, field, replace
from itertools import takewhile

from cspmine.analysis.results import Step, Technique
from cspmine.base.budget import Meter
from cspmine.board.position import Position
from cspmine.reasoning.deduction.knowledge import Deduction, Knowledge
from cspmine.reasoning.explain import explain
from cspmine.reasoning.wording.narrator import Narrator
from cspmine.rules.problems import board_problem


@dataclass(frozen=True)
class Round:
    """All that the cheapest technique proved in `position`, where the mines proved earlier are flagged."""

    technique: Technique
    position: Position = field(repr=False)
    steps: tuple[Step, ...]


def narrate(seen: Position, knowledge: Knowledge, deductions: list[Deduction], meter: Meter) -> Round:
    """`knowledge` is what was known before the round."""
    technique = deductions[0].technique
    position = seen.with_cells({seen.grid.cell(cell): "F" for cell, mined in knowledge.values.items() if mined})
    if technique in ("enumeration", "total"):
        return Round(technique, position, _small_steps(position, deductions[0], meter))
    chosen, proved = [], set[int]()
    for deduction in sorted(deductions, key=lambda deduction: -len(deduction.values)):
        if not proved.issuperset(deduction.values):
            proved.update(deduction.values)
            chosen.append(deduction)
    narrator, steps = Narrator(board_problem(position)), []
    for deduction in sorted(chosen, key=lambda deduction: sorted(deduction.clues)):
        # No cell is proved twice, since a step's sum leaves out the cells of the steps before it.
        if news := {cell: mined for cell, mined in deduction.values.items() if cell in proved}:
            proved -= news.keys()
            steps.append(narrator.describe(knowledge, deduction._replace(values=news)))
    return Round(technique, position, tuple(steps))


def _small_steps(position: Position, whole: Deduction, meter: Meter) -> tuple[Step, ...]:
    """Break a search's findings into steps that a person can follow, as far as the budget goes."""
    uses_total = whole.technique == "total"
    budget = replace(meter.budget, time_limit=meter.seconds_left)
    needs_total = uses_total or any(rule.tag == "B" for rule in position.rules)
    asked = position if needs_total else position.with_mines(None)
    steps = explain(asked, all=True, flags="trust", budget=budget, watch=meter.watch).steps
    steps = tuple(takewhile(lambda step: uses_total or not step.total, steps))
    meter.check()
    told = {cell for step in steps for cell in step.safe + step.mined}
    rest = {position.grid.cell(index): mined for index, mined in sorted(whole.values.items())}
    safe, mined = (tuple(cell for cell in rest if cell not in told and rest[cell] == value) for value in (False, True))
    if not safe and not mined:
        return steps
    text = (
        f"A search of every layout settles {len(safe + mined)} more; the budget ran out before it had a short reason."
    )
    clues, rules = board_problem(position).cited(whole.clues)
    return (*steps, Step(whole.technique, clues, uses_total, safe, mined, False, text, rules=rules))
