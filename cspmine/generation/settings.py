"""What was asked of the generator, checked once and for all."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, get_args

from cspmine.analysis.results import TECHNIQUES, Technique
from cspmine.base.arguments import true_or_false, whole_number
from cspmine.base.errors import InputError
from cspmine.base.randomness import RandomSource, Seed, seed_text
from cspmine.board.dealing import Deal, parse_size
from cspmine.board.grid import Cell, Grid, cell_name
from cspmine.reasoning.grades import TECHNIQUES_OF_DIFFICULTY, Difficulty

MethodChoice = Literal["auto", "uniform", "repair"]

GENERATORS = (1,)
"""Every version that this release can deal. The default stays 1, or old seeds would deal new boards."""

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

    @classmethod
    def of(
        cls,
        board: str,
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
    ) -> Settings:
        """Settings from a caller's arguments, refusing those that no board can meet."""
        grid, mines = parse_size(board, torus=torus)
        if difficulty is not None:
            _check_choice("difficulty", difficulty, tuple(TECHNIQUES_OF_DIFFICULTY))
        _check_choice("method", method, get_args(MethodChoice))
        if whole_number(generator, "the generator", 1) not in GENERATORS:
            raise InputError(f"generator {generator} needs a newer cspmine: this one goes up to {GENERATORS[-1]}")
        cell = None if start is None else grid.cell(grid.index(start))
        required = _techniques(require)
        total, puzzle = true_or_false(total, "total"), true_or_false(puzzle, "puzzle")
        settings = cls(grid, mines, seed_text(seed), cell, difficulty, method, required, total, puzzle, int(generator))
        if max_clues is not None:
            settings = replace(settings, max_clues=whole_number(max_clues, "the most clues in a step", 1))
        settings._check_room()
        settings._check_techniques()
        return settings

    @property
    def size(self) -> str:
        return f"{self.grid.width}x{self.grid.height}x{self.mines}"

    @property
    def allowed(self) -> tuple[Technique, ...]:
        """The techniques that a solve may use. They are always the cheapest few."""
        allowed = TECHNIQUES_OF_DIFFICULTY[self.difficulty or "tricky"]
        if self.max_clues in (1, 2) and "total" not in self.require:
            allowed = allowed[: 1 if self.max_clues == 1 else TECHNIQUES.index("enumeration")]
        return tuple(technique for technique in allowed if self.total or technique != "total")

    @property
    def least(self) -> Technique | None:
        """A solve must need this technique or a dearer one, to earn the grade asked for."""
        floors: dict[Difficulty | None, Technique] = {"steady": "subset", "tricky": "overlap"}
        return floors.get(self.difficulty)

    def purpose(self, stream: str) -> str:
        """Names one of the generator's streams in the random source. Seeds depend on every character."""
        return f"generator {self.generator} {self.size} {'torus' if self.grid.torus else 'rectangle'} {stream}"

    def start_of(self, index: int) -> Cell:
        """The start cell asked for, or else one drawn evenly from those that leave room for the mines."""
        if self.start is not None:
            return self.start
        starts = self._roomy_starts()
        return self.grid.cell(RandomSource(self.seed, purpose=self.purpose("start"), index=index).choice(starts))

    def _roomy_starts(self) -> range | list[int]:
        safe = self.grid.size - self.mines
        if safe >= 9:
            return range(self.grid.size)
        return [index for index, neighbours in enumerate(self.grid.adjacency) if len(neighbours) < safe]

    def _check_room(self) -> None:
        if self.puzzle:
            if self.start is not None:
                raise InputError(f"a puzzle has no start cell, but {cell_name(self.start)} was given as one")
            if self.method != "auto":
                raise InputError(f"the method {self.method} deals boards; a puzzle is always made by covering clues")
            if not 0 < self.mines < self.grid.size:
                raise InputError(f"a puzzle needs at least one mine and one safe cell, which {self.size} lacks")
        elif self.start is not None:
            Deal(self.grid, self.mines, self.start)
        elif not self._roomy_starts():
            room = self.grid.size - 1 - len(self.grid.adjacency[0])
            raise InputError(
                f"{self.size} has room for at most {room} mines with a start and its neighbours kept clear"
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
        if self.puzzle or not (self.require or self.least):
            return
        clear = 1 + len(self.grid.adjacency[self.grid.index(self.start or (0, 0))])
        if self.mines in (0, self.grid.size - clear):
            raise InputError(f"the first click clears every {self.size} board, so none needs any technique")


def _check_choice(name: str, value: object, choices: tuple[str, ...]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"the {name} is {', '.join(choices[:-1])} or {choices[-1]}, not {value!r}")


def _techniques(require: Iterable[Technique] | Technique) -> tuple[Technique, ...]:
    """The techniques named, cheapest first and once each."""
    names = list(require) if isinstance(require, Iterable) and not isinstance(require, str) else [require]
    for name in names:
        _check_choice("technique", name, TECHNIQUES)
    return tuple(technique for technique in TECHNIQUES if technique in names)
