"""A drill, and the search for one among the positions of seeded games."""

import re
from dataclasses import dataclass, field
from typing import Any

from cspmine.analysis.memo import Memo
from cspmine.analysis.results import PATTERNS, Pattern, Step
from cspmine.base.arguments import true_or_false, whole_number
from cspmine.base.budget import DEFAULT_BUDGET, Allowance, Budget, Meter, MutedWatch, Watch
from cspmine.base.errors import InputError, LimitError
from cspmine.base.randomness import RandomSource, Seed, seed_text
from cspmine.base.wording import listing
from cspmine.board.grid import Cell
from cspmine.board.position import Position
from cspmine.drills.answers import Answer, answers_to, settled
from cspmine.drills.likely_positions import likely_positions
from cspmine.reasoning.explain import explanation_of
from cspmine.reasoning.json_output import step_record

TASK = "Find the pattern, and mark the cells that it settles. Every flag is right."

_GAMES = 50_000  # for one drill
_SELDOM_PLAIN = ("chain", "mine counting")  # these come late in a game, when most clues touch a flag


@dataclass(frozen=True)
class Drill:
    """A position whose easiest step is `pattern`. `steps` work it through, and `safe` and `mined` are the answer."""

    position: Position
    pattern: Pattern
    reduced: bool
    seed: str
    index: int
    steps: tuple[Step, ...] = field(repr=False)

    @property
    def safe(self) -> frozenset[Cell]:
        return settled(self.steps, "safe")

    @property
    def mined(self) -> frozenset[Cell]:
        return settled(self.steps, "mined")

    @property
    def answers(self) -> tuple[Answer, ...]:
        """This answer, and one for each other place where the pattern stands. Any of them is right."""
        return answers_to(self.position, self.pattern, self.steps)

    @property
    def title(self) -> str:
        return f"{'reduced ' * self.reduced}{self.pattern}"

    @property
    def mines_left(self) -> int:
        return (self.position.mines or 0) - len(self.position.flags)

    def to_dict(self) -> dict[str, Any]:
        """What `cspmine drill --json` prints."""
        return {
            "rows": self.position.rows,
            "mines": self.position.mines,
            "pattern": self.pattern,
            "reduced": self.reduced,
            "seed": self.seed,
            "index": self.index,
            "safe": sorted(self.safe),
            "mined": sorted(self.mined),
            "steps": list(map(step_record, self.steps)),
            "answers": [answer.to_dict() for answer in self.answers],
        }


def drill(
    pattern: str,
    *,
    reduced: bool = False,
    seed: Seed | None = None,
    index: int = 0,
    budget: Budget = DEFAULT_BUDGET,
    watch: Watch | None = None,
) -> Drill:
    """Drill `index` of `seed`: a position from a played game in which nothing easier than the pattern applies.

    If it is `reduced`, the pattern shows only once flags are taken off its clues. A limit raises `LimitError`.

    >>> [step.pattern for step in drill("1-2-1", seed="friday").steps]
    ['1-2-1', '1-2-1', '1-2-1']
    """
    name, reduced, seed = pattern_named(pattern), true_or_false(reduced, "reduced"), seed_text(seed)
    source = RandomSource(seed, purpose=f"drill {name}{' reduced' * reduced}", index=whole_number(index, "the index"))
    meter = Meter(budget, MutedWatch(watch))
    games = Allowance(meter, _GAMES)
    while True:
        games.spend(1)
        for position in likely_positions(name, reduced, source, meter):
            explanation = explanation_of(position, meter, Memo(), cell=None, all=False, flags="trust")
            if explanation.limit:
                raise LimitError(explanation.limit)
            steps = explanation.steps + explanation.sequel
            if steps and steps[0].pattern == name and _suits(position, steps, reduced):
                return Drill(position, name, reduced, seed, index, steps)


def pattern_named(text: str) -> Pattern:
    """
    >>> [pattern_named(text) for text in ("121", "Mine-Counting", "1-3-1", "holes")]
    ['1-2-1', 'mine counting', '1-3-1 corner', 'hole']
    """
    for pattern in PATTERNS:
        if _bare(pattern) == _bare(str(text)):
            return pattern
    raise InputError(f"{text!r} is not a pattern: choose {listing(PATTERNS, 'or')}")


def _bare(name: str) -> str:
    return re.sub(r"[\s_-]|corners?$|s$", "", name.strip().lower())


def _suits(position: Position, steps: tuple[Step, ...], reduced: bool) -> bool:
    clues = {clue for step in steps for clue in step.clues}
    touches_flag = any(position[near] == "F" for clue in clues for near in position.grid.neighbours(clue))
    return bool(clues) and (touches_flag == reduced or (touches_flag and steps[0].pattern in _SELDOM_PLAIN))
