"""A deduction in words."""

from functools import partial

from cspmine.analysis.results import Step
from cspmine.analysis.wording import cell_list, clue_list, clue_phrase, listing, number_word, plural, sentence, spelled
from cspmine.base.budget import Allowance, Meter
from cspmine.board.position import FLAG, Position
from cspmine.counting.exact import COUNTING_WORK
from cspmine.counting.reach import Reach
from cspmine.counting.tally import count_component
from cspmine.counting.work import Task
from cspmine.model import count_sets
from cspmine.model.components import boxed
from cspmine.model.propagation import Values
from cspmine.reasoning.rules import Deduction, Knowledge

_MOST_SPELLED_OUT = 5  # clues whose needs a sentence can list and still be read


def describe(position: Position, knowledge: Knowledge, deduction: Deduction, meter: Meter) -> Step:
    """`knowledge` is what was known just before the deduction."""
    words = _Words(position, knowledge, deduction, Allowance(meter, COUNTING_WORK))
    say = {"count": words.count, "enumeration": words.enumeration, "total": words.total}
    cell, values = position.grid.cell, deduction.values
    return Step(
        deduction.technique,
        tuple(map(cell, sorted(deduction.clues))),
        deduction.technique == "total",
        tuple(cell(index) for index in sorted(values) if not values[index]),
        tuple(cell(index) for index in sorted(values) if values[index]),
        deduction.smallest,
        say.get(deduction.technique, words.pair)(),
    )


class _Words:
    def __init__(self, position: Position, knowledge: Knowledge, deduction: Deduction, allowance: Allowance) -> None:
        self._position = position
        self._knowledge = knowledge
        self._clues = deduction.clues
        self._values = deduction.values
        self._allowance = allowance

    def count(self) -> str:
        (clue,) = self._clues
        name, number = clue_phrase(self._position, clue), self._position.codes[clue]
        if self._knowledge.needs[clue]:
            cells = cell_list(self._position, self._values)
            verdict = {1: "it is a mine", 2: "both are mines"}.get(len(self._values), "all are mines")
            return sentence(f"{name} needs {self._need(clue)} and has only {cells} left, so {verdict}")
        if not number:
            return sentence(f"{name} touches no mine, so {self._verdict()}")
        around = set(self._position.grid.adjacency[clue])
        mines = [cell for cell in around if self._position.codes[cell] == FLAG or self._knowledge.values.get(cell)]
        found = f"{spelled(number, 'mine')} ({cell_list(self._position, mines)})"
        return sentence(f"{name} already has its {found}, so {self._verdict()}")

    def pair(self) -> str:
        greedy, sparing = self._clues
        other = clue_phrase(self._position, sparing)
        mines = {cell: True for cell, mined in self._values.items() if mined}
        safe = {cell: False for cell in self._values if cell not in mines}
        opening = sentence(self._needs_among(greedy))
        if not mines:
            return f"{opening} {sentence(f'that is all that {other} still needs, so {self._verdict()}')}"
        shared = cell_list(self._position, self._knowledge.cells[greedy] & self._knowledge.cells[sparing])
        allowed = number_word(self._knowledge.needs[sparing])
        text = f"{opening} {sentence(f'{other} allows {allowed} in {shared}, so {self._verdict(mines)}')}"
        return f"{text} The shared cells then hold all that it allows, so {self._verdict(safe)}." if safe else text

    def enumeration(self) -> str:
        if len(self._clues) <= _MOST_SPELLED_OUT:
            opening = " ".join(sentence(self._needs_among(clue)) for clue in self._clues)
        else:
            opening = sentence(f"take {clue_list(self._position, self._clues)} together")
        task = Task(partial(count_component, boxed(self._knowledge.constraints(self._clues)), by_mines=False))
        ways = task.run(self._allowance, self._allowance.meter.budget.memory).packed_ways
        these = f"these {number_word(len(self._clues))} clues"
        if ways == 1:
            return f"{opening} Just one way to place mines fits {these}, and in it {self._verdict()}."
        return f"{opening} There are {ways:,} ways to place mines that fit {these}, and in each {self._verdict()}."

    def total(self) -> str:
        model = self._knowledge.remainder(self._clues)
        left = model.total or 0
        if not self._clues:
            causes = {0: "no mine is left", 1: "one mine is left, and one cell"}
            cause = causes.get(left, f"{left} mines are left, and just as many cells")
            return sentence(f"{cause}, so {self._verdict()}")
        region = {cell for clue in model.constraints for cell in clue.variables}
        outside = len(model.variables) - len(region)
        reach = Reach(self._allowance)
        counts = reach.counts(len(region), model.constraints)
        around = f"the cells around {clue_list(self._position, self._clues)}"
        of_those_left = f"of the {plural(left, 'mine')} left"
        if count_sets.fewest(counts) == left:
            held = "the last mine" if left == 1 else f"at least {left} {of_those_left}"
            return f"{sentence(f'{around} hold {held}')} That leaves none to spare, so {self._verdict()}."
        if count_sets.most(counts) + outside == left:
            if outside:
                rest = spelled(outside, "other cell")
                cause = f"{around} hold at most {left - outside} {of_those_left}, and the rest must fill the {rest}"
            else:
                cause = f"{around} can hold at most {plural(left, 'mine')}, which is just the number left"
            return f"{sentence(cause)} There is no room to spare, so {self._verdict()}."
        cell, mined = next(iter(self._values.items()))
        otherwise = reach.counts(len(model.variables), model.constraints, {cell: not mined})
        if count_sets.fewest(otherwise) > left:
            outcome = f"would need at least {count_sets.fewest(otherwise)} mines, with only {left} left"
        elif (room := count_sets.most(otherwise)) < left:
            outcome = f"would leave room for {'only ' * (room > 0)}{room or 'none'} {of_those_left}"
        else:
            outcome = f"could not be met with exactly the {plural(left, 'mine')} left"
        verdict = f"So {self._verdict({cell: mined})}."
        if others := {other: value for other, value in self._values.items() if other != cell}:
            verdict += f" By the same kind of count, {self._verdict(others)}."
        supposing = f"If {cell_list(self._position, [cell])} were {'safe' if mined else 'a mine'}"
        return f"{supposing}, {clue_list(self._position, self._clues)} {outcome}. {verdict}"

    def _need(self, clue: int) -> str:
        need = self._knowledge.needs[clue]
        return spelled(need, "mine" if need == self._position.codes[clue] else "more mine")

    def _needs_among(self, clue: int) -> str:
        cells = cell_list(self._position, self._knowledge.cells[clue])
        return f"{clue_phrase(self._position, clue)} needs {self._need(clue)} among {cells}"

    def _verdict(self, values: Values | None = None) -> str:
        parts = []
        for mined, one, many in ((False, "is safe", "are safe"), (True, "is a mine", "are mines")):
            if cells := [cell for cell, value in (values or self._values).items() if value == mined]:
                parts.append(f"{cell_list(self._position, cells)} {one if len(cells) == 1 else many}")
        return listing(parts, "while")
