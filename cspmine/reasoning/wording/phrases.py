"""What the words of a step call its clues, its groups of cells and its conclusions."""

from collections.abc import Collection, Sequence

from cspmine.base.wording import listing, number_word, shortened, spelled
from cspmine.board.position import COVERED, FLAG
from cspmine.model.propagation import Values
from cspmine.reasoning.deduction.knowledge import Knowledge
from cspmine.reasoning.wording.passages import GROUP_LETTERS
from cspmine.rules.classic import BoardProblem
from cspmine.solvers.refutations import TOTAL

_MOST_BESIDE_A_PICTURE = 3  # coordinates in one list
_SIDES = ("upper", "middle", "lower"), ("left", "middle", "right")


class Phrases:
    """If the words stand beside a picture, `pictured` are the clues that it marks, and it shows the groups too."""

    def __init__(self, problem: BoardProblem, knowledge: Knowledge, pictured: Sequence[int] | None = None) -> None:
        self.knowledge = knowledge
        self.groups: list[list[int]] = []
        self._problem = problem
        self._pictured = pictured
        self._accounted: set[int] = set()  # the clues whose known mines have been mentioned

    def number(self, clue: int) -> int | None:
        """The mines among its cells, if that is all that a clue says."""
        return self._problem.counts_plainly(clue)

    def rules(self, clues: Collection[int]) -> list[str]:
        """What a reader must know of the rules to follow these clues."""
        if not self._problem.is_variant:
            return []
        return list(dict.fromkeys(filter(None, [self._problem.rule_words(clue, self.clue(clue)) for clue in clues])))

    def is_standing(self, clue: int) -> bool:
        """Whether it is a part of a rule, and no number."""
        return any(each.rule != "group" for each in self._problem.cited([clue])[1])

    def counts(self, clue: int) -> str:
        return "touches" if self._problem.has_sums([clue]) else "counts" if self._problem.shown(clue) else "holds"

    def known_cells(self, clue: int) -> tuple[int, int]:
        """How many of its cells are known to be mines, and how many to be safe."""
        cells, codes = self._problem.around(clue), self._problem.codes
        mines = len(self._mines_among(cells))
        return mines, sum([codes[cell] != COVERED or cell in self.knowledge.values for cell in cells]) - mines

    def clue(self, clue: int) -> str:
        """A clue by its number alone, or by its place in a line, wherever a picture leaves no doubt."""
        if clue == TOTAL:
            return "the total"
        number, grid = self._problem.shown(clue), self._problem.grid
        if self._pictured is None or not number or grid.graph:
            return self._problem.clue_words(clue)
        alike = [self._problem.label(other) for other in self._pictured if self._problem.shown(other) == number]
        if len(alike) == 1:
            return f"the {number}"
        axis = int(len({row for row, _ in alike}) == 1)
        is_in_line = len({cell[1 - axis] for cell in alike}) == 1
        if grid.torus or grid.tiling != "square" or len(alike) > 3 or not is_in_line:
            return self._problem.clue_words(clue)
        first, middle, last = _SIDES[axis]
        side = {min(alike): first, max(alike): last}.get(self._problem.label(clue), middle)
        return f"the {side} {number}"

    def clues(self, clues: Collection[int]) -> str:
        is_marked = all(map(self._problem.shown, clues)) and {*clues} == {*(self._pictured or ())}
        if is_marked and len(clues) > _MOST_BESIDE_A_PICTURE:
            return f"the {number_word(len(clues))} marked clues"
        return shortened([self.clue(clue) for clue in clues], "other clue")

    def cells(self, cells: Collection[int]) -> str:
        return self._problem.cell_words(cells)

    def group(self, cells: list[int]) -> str:
        """The letter of some cells. Without a picture, its first use says which they are."""
        is_new, is_unseen = cells not in self.groups, max(cells, default=0) >= len(self._problem.cells)
        if is_new and len(self.groups) == len(GROUP_LETTERS):
            return self.cells(cells)
        if is_new:
            self.groups.append(cells)
        letter = GROUP_LETTERS[self.groups.index(cells)]
        return f"{letter} ({self.cells(cells)})" if is_new and (self._pictured is None or is_unseen) else letter

    def need(self, clue: int, mines: int | None = None) -> str:
        """Such as "two more mines"."""
        return spelled(
            self.knowledge.needs[clue] if mines is None else mines, "more mine" if self.is_reduced(clue) else "mine"
        )

    def is_reduced(self, clue: int) -> bool:
        return bool(self._mines_among(self._problem.around(clue)))

    def known_mines(self, clues: Collection[int]) -> str:
        """What some clues have already: "flag", "two flags" or "three known mines". It is empty if they have none."""
        self._accounted.update(clues)
        near = {cell for clue in clues for cell in self._problem.around(clue)}
        mines = self._mines_among(near)
        codes, facts = self._problem.codes, self._problem.stated.facts
        noun = "flag" if all(codes[cell] == FLAG and cell not in facts for cell in mines) else "known mine"
        return spelled(len(mines), noun) if len(mines) > 1 else noun * len(mines)

    def where_mines(self, clue: int) -> str:
        """A clue's flags and known mines in brackets, unless a picture shows them."""
        if self._pictured is not None:
            return ""
        return f" ({self.cells(self._mines_among(self._problem.around(clue)))})"

    def _mines_among(self, cells: Collection[int]) -> list[int]:
        codes, is_known = self._problem.codes, self.knowledge.values.get
        return [cell for cell in cells if codes[cell] == FLAG or is_known(cell)]

    def besides(self, clue: int) -> str:
        """Why a clue needs less than it shows, the first time that this is asked."""
        known = clue != TOTAL and clue not in self._accounted and self.known_mines([clue])
        return f" besides its {known}" if known else ""

    def verdict(self, values: Values) -> str:
        """Such as "r1c1 is safe while r1c2 and r1c3 are mines"."""
        parts, ending = [], ""
        for mined, (one, many) in self._problem.states.items():
            cells = [cell for cell, value in values.items() if value == mined]
            if self._pictured is not None and len(cells) > _MOST_BESIDE_A_PICTURE:
                parts.append(f"{spelled(len(cells), 'cell')} {many}")
                ending = ", as marked"
            elif cells:
                parts.append(f"{self.cells(cells)} {one if len(cells) == 1 else many}")
        return listing(parts, "while") + ending
