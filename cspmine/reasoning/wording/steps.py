"""A deduction in words."""

from cspmine.base.wording import number_word, sentence, spelled
from cspmine.reasoning.deduction.knowledge import Deduction
from cspmine.reasoning.patterns import Sighting
from cspmine.reasoning.sum_links import as_links
from cspmine.reasoning.wording.cases import supposition_text
from cspmine.reasoning.wording.links import links_text
from cspmine.reasoning.wording.passages import GROUP_LETTERS
from cspmine.reasoning.wording.phrases import Phrases
from cspmine.reasoning.wording.rules import one_rule_text, search_text
from cspmine.reasoning.wording.sums import sum_text
from cspmine.solvers.refutations import Fork, add_up

_ALL_MINES = {1: "it is a mine", 2: "both are mines"}


def step_text(say: Phrases, deduction: Deduction, sighting: Sighting | None, continues: bool) -> str:
    if deduction.technique == "count" and say.number(deduction.clues[0]) is None:
        return " ".join(map(sentence, one_rule_text(say, deduction)))
    rules = say.rules(deduction.clues)
    if deduction.technique == "count":
        return " ".join(map(sentence, [*rules, (_count_going_on if continues else _count)(say, deduction)]))
    opening = [_naming(say, sighting)] if sighting and not continues else []
    return " ".join(map(sentence, rules + opening + _argument(say, deduction)))


def _argument(say: Phrases, deduction: Deduction) -> list[str]:
    equations, proof, values = say.knowledge.equations(deduction), deduction.proof, deduction.values
    if not proof:
        return search_text(say, deduction)
    if isinstance(proof, Fork) or (summed := add_up(equations, proof)).slack or values.keys() - summed.times.keys():
        return supposition_text(say, equations, proof, values)
    links = as_links(equations, proof) if len(proof) <= len(GROUP_LETTERS) + 1 else None
    return links_text(say, links, values) if links else sum_text(say, equations, proof, values)


def _naming(say: Phrases, sighting: Sighting) -> str:
    name, clues = sighting
    if name == "mine counting":
        return "count the mines"
    if name[0].isdigit() and (known := say.known_mines(clues)):
        shown = "-".join(str(say.number(clue)) for clue in clues)
        return f"with their {known}, the {shown} is a {name}"
    return f"this is a {name}"


def _count(say: Phrases, deduction: Deduction) -> str:
    (clue,) = deduction.clues
    name, number, values = say.clue(clue), say.number(clue), deduction.values
    if not number:
        return f"{name} {say.counts(clue)} no mine, so {say.verdict(values)}"
    if not say.knowledge.needs[clue]:
        return f"{name} already has its {spelled(number, 'mine')}{say.where_mines(clue)}, so {say.verdict(values)}"
    cells = say.knowledge.cells[clue]
    verdict = say.verdict(values) if len(values) < len(cells) else _ALL_MINES.get(len(cells), "all are mines")
    return f"{name} needs {say.need(clue)} and has only {say.cells(cells)} left, so {verdict}"


def _count_going_on(say: Phrases, deduction: Deduction) -> str:
    (clue,) = deduction.clues
    name, verdict, need = say.clue(clue), say.verdict(deduction.values), say.knowledge.needs[clue]
    return f"{name} still needs {number_word(need)}, so {verdict}" if need else f"that completes {name}, so {verdict}"
