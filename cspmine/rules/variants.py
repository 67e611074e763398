"""A position under any rules, as a problem."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import compress
from typing import Any, NamedTuple

from cspmine.board.edges import cells_of
from cspmine.board.grid import Cell, Grid, cell_name
from cspmine.board.position import COVERED, FLAG, Position
from cspmine.board.shown import Clue, GroupClue
from cspmine.board.variants.clues import VANILLA
from cspmine.board.variants.names import rule_words
from cspmine.board.variants.rule import ClueRule, Demand, Joined, LayoutRule, cells_in
from cspmine.model.connected import Connected, Network, as_bits
from cspmine.model.diagrams import Summary, machine, summary
from cspmine.model.marks import IS_CODE
from cspmine.model.model import Constraint, Model
from cspmine.model.problem import Citation
from cspmine.model.shaped import stated
from cspmine.rules.classic import BoardProblem
from cspmine.rules.functions import constraint_from

_BRACES = {"{": "its mines form one run", "-": "its mines do not form one run"}


class _Standing(NamedTuple):
    """What holds from the start: one demand of a rule, or a clue beside the board."""

    constraint: Constraint
    cells: Sequence[int]
    rule: str
    name: str
    words: str


class RuledProblem(BoardProblem):
    """The clue on an open cell is known by the cell's index. The other labels run on past the indices: first for a
    clue on a cell that is not open, since that cell may be flagged too, and then for all that stands from the start.
    """

    def __init__(self, position: Position) -> None:
        self.stated = self.key = position
        self.grid, self.width, self.has_chances = position.grid, position.grid.width, position.mines is not None
        self.cells, self._beyond, self.codes = cells_of(position.grid), (), position.codes
        self.is_variant = bool(position.rules or position.groups) or any(rule for _, rule in position.special.values())
        self._standing = _standing(position.grid, position.rules, position.groups, position.mines)
        self._first_standing = 2 * len(self.codes)

    @property
    def adjacency(self) -> tuple[tuple[int, ...], ...]:  # type: ignore[override]
        return self.grid.adjacency

    def like(self, position: Position) -> BoardProblem:
        return RuledProblem(position)

    def clues_on(self, cells: Iterable[int]) -> Iterator[Constraint]:
        return self.revealed(self.stated, cells)

    def revealed(self, answer: Position, cells: Iterable[int]) -> Iterator[Constraint]:
        clue_at, codes, usual = answer.clue_at, answer.codes, answer.clue_rule
        for cell in cells:
            if clue := clue_at(cell):
                whole = _clue(self.grid, cell, clue, usual, cell + len(codes) * (COVERED <= codes[cell] <= FLAG))
                if not _is_met(left := whole.given(self._known) if self._known else whole):
                    yield left

    @cached_property
    def model(self) -> Model:
        codes, mines, known = self.codes, self.stated.mines, self._known
        standing = (each.constraint.given(known) for each in self._standing)
        clues = sorted({cell for cell in known if codes[cell] < COVERED}.union(self.stated.special))
        constraints = [*self.clues_on(clues), *(left for left in standing if not _is_met(left))]
        covered = compress(range(len(codes)), codes.translate(IS_CODE[COVERED]))
        return Model(covered, constraints, None if mines is None else mines - codes.count(FLAG))

    @cached_property
    def _known(self) -> dict[int, bool]:
        codes = self.codes
        return {index: codes[index] == FLAG for index in self.grid.indices if codes[index] != COVERED}

    def label(self, clue: int) -> Any:
        return self.cells[clue % len(self.codes)]

    def is_flag(self, member: int) -> bool:
        return member < len(self.codes) and self.codes[member] == FLAG

    def cited(self, clues: Iterable[int]) -> tuple[tuple[Cell, ...], tuple[Citation, ...]]:
        found = {clue: self._stands(clue) for clue in sorted(clues)}
        rules = [
            Citation(
                each.rule,
                each.name,
                () if isinstance(each.constraint, Connected) else tuple(map(self.name, each.cells)),
            )
            for each in filter(None, found.values())
        ]
        return self.named([clue % len(self.codes) for clue in found if not found[clue]]), tuple(rules)

    def has_sums(self, clues: Iterable[int]) -> bool:
        return all(clue < len(self.codes) and self._rule(clue) is VANILLA for clue in clues)

    def around(self, clue: int) -> Sequence[int]:
        if standing := self._stands(clue):
            return standing.cells
        return cells_in(self._rule(clue).read_by(self.grid, self.label(clue)))

    def shown(self, clue: int) -> str:
        return "" if self._stands(clue) else self._clue(clue).value

    def counts_plainly(self, clue: int) -> int | None:
        if standing := self._stands(clue):
            _, _, low, high = standing.constraint
            return low if low == high and type(standing.constraint) is Constraint else None
        rule, value = self._rule(clue), self._clue(clue).value
        return int(value) if value.isdigit() and rule.counts_mines else None

    def clue_words(self, clue: int) -> str:
        if standing := self._stands(clue):
            return standing.name
        value, rule = self._clue(clue)
        return f"the {f'{rule.name} ' if rule else ''}{value} at {cell_name(self.label(clue))}"

    def rule_words(self, clue: int, name: str) -> str:
        if standing := self._stands(clue):
            return standing.words
        (value, own), rule = self._clue(clue), self._rule(clue)
        if rule.tag == "hexcells":
            return _run_words(name, value)
        colours = ", and the colours alternate from a plain r1c1" * rule.has_colours
        return (
            "" if rule is VANILLA else rule_words(rule, f"each {rule.name} number" if own else "each number") + colours
        )

    def _stands(self, clue: int) -> _Standing | None:
        return self._standing[clue - self._first_standing] if clue >= self._first_standing else None

    def _clue(self, clue: int) -> Clue:
        found = self.stated.clue_at(clue % len(self.codes))
        assert found is not None
        return found

    def _rule(self, clue: int) -> ClueRule:
        return self._clue(clue).rule or self.stated.clue_rule


def _is_met(left: Constraint) -> bool:
    return left.low <= 0 and len(left.variables) <= left.high and type(left) is Constraint


@lru_cache(maxsize=1 << 14)
def _clue(grid: Grid, index: int, clue: Clue, usual: ClueRule, label: int) -> Constraint:
    rule, cell = clue.rule or usual, grid.cell(index)
    value = clue.value
    if "." in value and rule.tag == "W":  # a wall's runs have no order
        value = ".".join(sorted(value.split("."), key=int))
    shows = sum if rule.counts_mines and value.isdigit() else rule.shows
    return constraint_from(shows, rule.read_by(grid, cell), value, f"the clue at {cell_name(cell)}").relabelled(label)


@lru_cache(maxsize=64)
def _standing(
    grid: Grid, rules: tuple[LayoutRule | ClueRule, ...], groups: tuple[GroupClue, ...], mines: int | None
) -> list[_Standing]:
    found = [_group(grid, group) for group in groups]
    for rule in rules:
        for demand in rule.demands(grid, mines) if isinstance(rule, LayoutRule) else ():
            words = "" if isinstance(demand.holds, Joined) else demand.words or rule_words(rule, "")
            found.append(
                _Standing(_demanded(demand), cells_in(demand.lists), rule.tag or rule.name, demand.name, words)
            )
    return [each._replace(constraint=each.constraint.relabelled(n)) for n, each in enumerate(found, 2 * grid.size)]


def _demanded(demand: Demand) -> Constraint:
    cells, holds = tuple(cells_in(demand.lists)), demand.holds
    if isinstance(holds, Joined):
        links, outside = list(map(as_bits, holds.links)), 0
        if holds.rim is not None:
            outside = 1 << len(links)
            links = [*(near | outside * (cell in holds.rim) for cell, near in enumerate(links)), as_bits(holds.rim)]
        return Connected(
            None, cells, 0, len(cells), Network(holds.mined, tuple(links), outside, holds.has_no_loop, bool(outside))
        )
    if isinstance(holds, tuple):
        return Constraint(None, cells, *holds)
    return constraint_from(holds, demand.lists, None, demand.name)


def _group(grid: Grid, group: GroupClue) -> _Standing:
    cells, mines = list(map(grid.index, group.cells)), int(group.value.strip("{-}"))
    constraint, name = Constraint(None, tuple(sorted(cells)), mines, mines), f"the {group.value} of {group.name}"
    if not group.value.isdigit():
        constraint = stated(None, cells, _line(len(cells), mines, group.value[0] == "{"))
    return _Standing(constraint, cells, "group", name, _run_words(name, group.value))


@lru_cache(maxsize=1024)
def _line(cells: int, mines: int, is_one_run: bool) -> Summary:
    def step(state: tuple[int, int, bool], _: int, mined: bool) -> tuple[int, int, bool] | None:
        count, runs, in_run = state
        return None if count + mined > mines else (count + mined, min(runs + (mined and not in_run), 2), mined)

    return summary(machine(cells, (0, 0, False), step, lambda end: end[0] == mines and (end[1] < 2) == is_one_run))


def _run_words(name: str, value: str) -> str:
    is_telling = value[0] in _BRACES and value not in ("{0}", "{1}")
    return f"{name} says that {_BRACES[value[0]]}" if is_telling else ""
