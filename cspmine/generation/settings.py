"""What was asked of the generator, checked once and for all."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, get_args

from cspmine.analysis.results import TECHNIQUES, Technique
from cspmine.base.arguments import true_or_false, whole_number
from cspmine.base.errors import InputError
from cspmine.base.randomness import RandomSource, Seed, seed_text
from cspmine.board.dealing import Deal, parse_size, shape_of
from cspmine.board.grid import Cell, Grid, cell_name
from cspmine.board.tilings import TILINGS
from cspmine.board.variants.names import Rules, as_rules
from cspmine.board.variants.rule import Rule
from cspmine.reasoning.grades import TECHNIQUES_OF_DIFFICULTY, Difficulty

MethodChoice = Literal["auto", "uniform", "repair"]

GENERATORS = (1,)
"""Every version that this release can deal. The default stays 1, or old seeds would deal new boards."""

MOST_RULED_CELLS = 900

_SPARSE = {"D", "D'", "A", "H", "U"}
_FEWEST_CLUES = {"count": 1, "subset": 2, "overlap": 2, "enumeration": 3, "total": 2}


@dataclass(frozen=True)
class Settings:
    """Everything that, with an index, fixes a board or a puzzle."""

    grid: Grid
    mines: int
    seed: str
    start: Cell | None = None
    difficulty: Difficulty | None = None
    method: MethodChoice = "auto"
    require: tuple[Technique, ...] = ()
    total: bool = True
    puzzle: bool = False
    generator: int = 1
    max_clues: int | None = None
    rules: tuple[Rule, ...] = ()
    need_rules: bool = True

    @classmethod
    def of(
        cls,
        board: str | None,
        *,
        seed: Seed | None,
        start: Cell | str | None,
        difficulty: Difficulty | None,
        method: MethodChoice,
        require: Iterable[Technique] | Technique,
        total: bool,
        puzzle: bool,
        torus: bool,
        generator: int,
        max_clues: int | None = None,
        tiling: str = "square",
        rules: Rules = (),
        need_rules: bool = True,
    ) -> Settings:
        """Settings from a caller's arguments, refusing those that no board can meet."""
        rules = as_rules(rules)
        grid, mines = parse_size(usual_size(rules) if board is None else board, torus=torus, tiling=tiling)
        if difficulty is not None:
            _check_choice("difficulty", difficulty, tuple(TECHNIQUES_OF_DIFFICULTY))
        _check_choice("method", method, get_args(MethodChoice))
        if whole_number(generator, "the generator", 1) not in GENERATORS:
            raise InputError(f"generator {generator} needs a newer cspmine: this one goes up to {GENERATORS[-1]}")
        cell = None if start is None else grid.cell(grid.index(start))
        required = _techniques(require)
        total, puzzle = true_or_false(total, "total"), true_or_false(puzzle, "puzzle")
        settings = cls(grid, mines, seed_text(seed), cell, difficulty, method, required, total, puzzle, int(generator))
        settings = replace(settings, rules=rules, need_rules=true_or_false(need_rules, "need_rules"))
        if max_clues is not None:
            settings = replace(settings, max_clues=whole_number(max_clues, "the most clues in a step", 1))
        settings.check_room("puzzle" if puzzle else "level")
        settings._check_techniques()
        return settings

    @property
    def size(self) -> str:
        return f"{self.grid.width}x{self.grid.height}x{self.mines}"

    @property
    def allowed(self) -> tuple[Technique, ...]:
        """The techniques that a solve may use. They are always the cheapest few."""
        allowed = TECHNIQUES_OF_DIFFICULTY[self.difficulty or "tricky"]
        if self.max_clues in ((1,) if self.rules else (1, 2)) and "total" not in self.require:
            allowed = allowed[: 1 if self.max_clues == 1 else TECHNIQUES.index("enumeration")]
        return tuple(technique for technique in allowed if self.total or technique != "total")

    @property
    def least(self) -> Technique | None:
        """A solve must need this technique or a dearer one, to earn the grade asked for."""
        floors: dict[Difficulty | None, Technique] = {"steady": "subset", "tricky": "overlap"}
        return floors.get(self.difficulty)

    def purpose(self, stream: str) -> str:
        """Names one of the generator's streams in the random source. Seeds depend on every character."""
        game = "".join(f" {rule.tag or rule.name}" for rule in self.rules)
        return f"generator {self.generator} {self.size} {shape_of(self.grid)}{game} {stream}"

    def start_of(self, index: int) -> Cell:
        """The start cell asked for, or else one drawn evenly from those that leave room for the mines."""
        if self.start is not None:
            return self.start
        starts = self._roomy_starts()
        return self.grid.cell(RandomSource(self.seed, purpose=self.purpose("start"), index=index).choice(starts))

    def _roomy_starts(self) -> range | list[int]:
        safe = self.grid.size - self.mines
        if safe > len(TILINGS[self.grid.tiling].touching(0, 0)):
            return range(self.grid.size)
        return [index for index, neighbours in enumerate(self.grid.adjacency) if len(neighbours) < safe]

    def check_room(self, kind: str) -> None:
        if self.puzzle or self.rules:
            if self.start is not None:
                raise InputError(f"a {kind} has no start cell, but {cell_name(self.start)} was given as one")
            if self.method != "auto":
                raise InputError(f"the method {self.method} deals boards; a {kind} is always made by covering clues")
            if not 0 < self.mines < self.grid.size:
                raise InputError(f"a {kind} needs at least one mine and one safe cell, which {self.size} lacks")
            self._check_rules()
        elif self.start is not None:
            Deal(self.grid, self.mines, self.start)
        elif not self._roomy_starts():
            room = self.grid.size - 1 - min(map(len, self.grid.adjacency))
            raise InputError(
                f"{self.size} has room for at most {room} mines with a start and its neighbours kept clear"
            )

    def _check_rules(self) -> None:
        for rule in self.rules:
            rule.check(self.grid)
            if rule.tag in ("hexcells", "blue", "mosaic"):
                raise InputError(f"the rule {rule} belongs to levels that are read from files, and none is dealt")
            if rule.tag == "B" and not self.total:
                raise InputError("the rule B (balance) needs the mine total")
        if self.rules and self.grid.size > MOST_RULED_CELLS:
            raise InputError(
                f"under rules a board is dealt with at most {MOST_RULED_CELLS} cells, not {self.grid.size}"
            )

    def _check_techniques(self) -> None:
        for technique in (self.least, *self.require):
            if technique and self.max_clues and self.max_clues < _FEWEST_CLUES[technique]:
                raise InputError(
                    f"{technique} takes more clues than {self.max_clues}: raise --max-clues, or ask for less"
                )
        for technique in self.require:
            if technique == "total" and not self.total:
                raise InputError("the mine total cannot be both required and forbidden")
            if technique not in self.allowed:
                raise InputError(f"a {self.difficulty} board never needs {technique}: ask for a harder grade, or none")
        if self.puzzle or self.rules or not (self.require or self.least):
            return
        clear = 1 + (len(self.grid.neighbours(self.start)) if self.start else min(map(len, self.grid.adjacency)))
        if self.mines in (0, self.grid.size - clear):
            raise InputError(f"the first click clears every {self.size} board, so none needs any technique")


def usual_size(rules: tuple[Rule, ...]) -> str:
    """Expert, or a middling level of 14 Minesweeper Variants."""
    tags = {rule.tag for rule in rules}
    return f"7x7x{14 if tags & _SPARSE else 21 if 'B' in tags else 20}" if rules else "expert"


def _check_choice(name: str, value: object, choices: tuple[str, ...]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"the {name} is {', '.join(choices[:-1])} or {choices[-1]}, not {value!r}")


def _techniques(require: Iterable[Technique] | Technique) -> tuple[Technique, ...]:
    """The techniques named, cheapest first and once each."""
    names = list(require) if isinstance(require, Iterable) and not isinstance(require, str) else [require]
    for name in names:
        _check_choice("technique", name, TECHNIQUES)
    return tuple(technique for technique in TECHNIQUES if technique in names)
