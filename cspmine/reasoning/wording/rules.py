"""Steps that rest on more than counting: one rule by itself, or a search that has no short account."""

from cspmine.base.wording import listing, mines_left, number_word, spelled
from cspmine.model.connected import Connected
from cspmine.model.diagrams import summary
from cspmine.model.shaped import Table
from cspmine.reasoning.deduction.knowledge import Deduction
from cspmine.reasoning.wording.phrases import Phrases


def one_rule_text(say: Phrases, deduction: Deduction) -> list[str]:
    (clue,), values = deduction.clues, deduction.values
    (left,), name, verdict = say.knowledge.constraints([clue]), say.clue(clue), say.verdict(values)
    if isinstance(left, Connected):
        return [f"{name.removeprefix('the rule that ')}, and {_connection(say, left, values)}, so {verdict}"]
    mines, safe = say.known_cells(clue)
    if clue not in say.knowledge.shaped and (mines or safe):  # a range leans on just one kind of cell
        mines, safe = (0, safe) if any(values.values()) else (mines, 0)
    has = listing([*[spelled(mines, "mine")] * bool(mines), *[spelled(safe, "safe cell")] * bool(safe)])
    if has and say.is_standing(clue):
        return [", and ".join([*say.rules([clue]), f"{name} has {has}, so {verdict}"])]
    ways = summary(left.form).solutions if isinstance(left, Table) else 1
    start = f"with {has} among its cells, {name}" if has else name
    fits = f"can be met in {number_word(ways)} ways, and in each" if ways > 1 else "can be met only if"
    return [*say.rules([clue]), f"{start} {fits} {verdict}"]


def _connection(say: Phrases, left: Connected, values: dict[int, bool]) -> str:
    network, cells = left.form, say.cells(values)
    group, is_one = "mines" if network.value else "safe cells", len(values) == 1
    if network.value in values.values():
        return f"the known {group} can join only through {cells}"
    if left.forced(quickly=True):
        return (
            f"{cells} {'is' if is_one else 'are'} walled off from {'the border' if network.has_rim else f'the {group}'}"
        )
    return f"a mine at {cells if is_one else f'any of {cells}'} would close a loop"


def search_text(say: Phrases, deduction: Deduction) -> list[str]:
    total = say.knowledge.remainder().total if deduction.technique == "total" else None
    ways = "every way to place mines" if total is None else f"{mines_left(total)}. Try every way to place them"
    return [
        f"{'try ' * (total is None)}{ways} that fits {say.clues(deduction.clues)}",
        f"in each, {say.verdict(deduction.values)}",
    ]
