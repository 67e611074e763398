"""A drill, and the search for one among the positions of seeded games."""

import re
from contextlib import closing
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from typing import Any

from cspmine.analysis.exact_count import probabilities, probabilities_of
from cspmine.analysis.memo import Memo
from cspmine.analysis.probabilities import Probabilities
from cspmine.analysis.results import PATTERNS, Pattern, Step
from cspmine.base.arguments import true_or_false, whole_number
from cspmine.base.budget import DEFAULT_BUDGET, UNTIMED, Allowance, Budget, Meter, MutedWatch, Watch
from cspmine.base.errors import InputError, LimitError
from cspmine.base.randomness import RandomSource, Seed, seed_text
from cspmine.base.wording import listing, spelled
from cspmine.board.dealing import parse_size
from cspmine.board.grid import Cell
from cspmine.board.position import Position
from cspmine.board.variants.names import Rules, as_rules
from cspmine.drills.answers import Answer, answers_to, settled
from cspmine.drills.likely_positions import likely_positions
from cspmine.drills.staged_games import stops
from cspmine.generation.settings import Settings, usual_size
from cspmine.reasoning.explain import explanation_of, steps_within
from cspmine.reasoning.json_output import step_record
from cspmine.rules.problems import board_problem

MOST_CLUES = 8

_GAMES = 50_000  # for one drill of a pattern
_CELLS = 2_000_000  # of all the games for one graded drill
_KEY_SHARE = 0.02  # of the usual work; a position whose key takes more is passed over
_MOST_PASSED_OVER = 20
_SELDOM_PLAIN = ("chain", "mine counting")  # these come late in a game, when most clues touch a flag
_USUAL_BOARD = "9x9x17"


@dataclass(frozen=True)
class Drill:
    """A position whose easiest step is `pattern`, or in which it takes so many `clues` to prove a cell safe, or in
    which one must `guess`. `steps` work through one answer, and `safe` and `mined` are what they settle.
    """

    position: Position
    pattern: Pattern | None
    reduced: bool
    seed: str
    index: int
    steps: tuple[Step, ...] = field(repr=False)
    clues: int | None = None

    @property
    def guess(self) -> bool:
        return not self.steps

    @cached_property
    def probabilities(self) -> Probabilities:
        """With `all_safe` and `all_mined`, the whole key. The total is used."""
        return probabilities(self.position, flags="trust", budget=UNTIMED)

    @property
    def all_safe(self) -> frozenset[Cell]:
        return self.probabilities.safe

    @property
    def all_mined(self) -> frozenset[Cell]:
        return self.probabilities.mined

    @property
    def safest(self) -> frozenset[Cell]:
        chances = {cell: self.probabilities[cell] for cell in self.position.covered}
        least = min(chances.values())
        return frozenset(cell for cell in chances if chances[cell] == least)

    @property
    def safe(self) -> frozenset[Cell]:
        return settled(self.steps, "safe")

    @property
    def mined(self) -> frozenset[Cell]:
        return settled(self.steps, "mined")

    @property
    def answers(self) -> tuple[Answer, ...]:
        """This answer, and one for each other place where the pattern stands. Any of them is right."""
        return answers_to(self.position, self.pattern, self.steps) if self.pattern else ()

    @property
    def title(self) -> str:
        if self.pattern:
            return f"{'reduced ' * self.reduced}{self.pattern}"
        return spelled(self.clues, "clue") if self.clues else "guess"

    @property
    def task(self) -> str:
        if self.pattern:
            return "Find the pattern, and mark the cells that it settles. Every flag is right."
        task = "Find a cell that is sure to be safe." if self.clues else "No cell is safe. Find the safest."
        return f"{task} Every flag is right."

    @property
    def mines_left(self) -> int:
        return (self.position.mines or 0) - len(self.position.flags)

    def to_dict(self) -> dict[str, Any]:
        """What `cspmine drill --json` prints."""
        return {
            "rows": self.position.rows,
            "mines": self.position.mines,
            **({"torus": True} if self.position.grid.torus else {}),
            **self.position.game,
            "clues": self.clues,
            "guess": self.guess,
            "pattern": self.pattern,
            "reduced": self.reduced,
            "seed": self.seed,
            "index": self.index,
            "safe": sorted(self.safe),
            "mined": sorted(self.mined),
            "steps": list(map(step_record, self.steps)),
            "answers": [answer.to_dict() for answer in self.answers],
            "all_safe": sorted(self.all_safe),
            "all_mined": sorted(self.all_mined),
            "probabilities": self.probabilities.to_rows(),
        }


def drill(
    pattern: str | None = None,
    *,
    reduced: bool = False,
    clues: int | None = None,
    guess: bool = False,
    board: str | None = None,
    torus: bool = False,
    tiling: str = "square",
    rules: Rules = (),
    seed: Seed | None = None,
    index: int = 0,
    budget: Budget = DEFAULT_BUDGET,
    watch: Watch | None = None,
) -> Drill:
    """Drill `index` of `seed`: a position from a played game in which nothing easier than the `pattern` applies.

    If it is `reduced`, the pattern shows only once flags are taken off its clues. In place of a pattern, ask on any
    board for the `clues` that it takes to prove a cell safe, or for a `guess`. A limit raises `LimitError`.

    >>> [step.pattern for step in drill("1-2-1", seed="friday").steps]
    ['1-2-1', '1-2-1', '1-2-1']
    """
    reduced, guess, rules = true_or_false(reduced, "reduced"), true_or_false(guess, "guess"), as_rules(rules)
    seed, index, meter = seed_text(seed), whole_number(index, "the index"), Meter(budget, MutedWatch(watch))
    if (pattern is not None) + (clues is not None) + guess != 1:
        raise InputError(f"give just one of --clues N, --guess or a --pattern: {listing(PATTERNS, 'or')}")
    if pattern is not None:
        if board is not None or torus or tiling != "square" or rules:
            raise InputError("a pattern is drilled on the classic 9x9 board; for another game, give --clues or --guess")
        return _of_pattern(pattern_named(pattern), reduced, seed, index, meter)
    if reduced:
        raise InputError("only a --pattern can be --reduced")
    if clues is not None and (clues := whole_number(clues, "the number of clues", 1)) > MOST_CLUES:
        raise InputError(f"a drill can need at most {MOST_CLUES} clues, not {clues}")
    size = board if board is not None else usual_size(rules) if rules else _USUAL_BOARD
    grid, mines = parse_size(size, torus=torus, tiling=tiling)
    Settings(grid, mines, seed, puzzle=True, rules=rules).check_room("drill")
    return _graded(Position.on(grid, {}, mines, rules=rules), clues, seed, index, meter)


def _graded(blank: Position, clues: int | None, seed: str, index: int, meter: Meter) -> Drill:
    source = RandomSource(seed, purpose=f"drill {clues or 'guess'}", index=index)
    with closing(stops(blank, clues, source, Allowance(meter, _CELLS))) as found:
        for passed_over in count():
            position, proof = next(found)
            try:
                share = meter.share(_KEY_SHARE)
                key = probabilities_of(position, "trust", share, Memo())
                steps = steps_within(board_problem(position), proof.labels, proof.cell, share) if proof else ()
            except LimitError:
                meter.check()
                continue
            made = Drill(position, None, False, seed, index, steps, clues)
            vars(made)["probabilities"] = key
            # Where all cells are alike no answer could be wrong, but a tiny board may have no other guess.
            if clues or made.safest != position.covered or passed_over >= _MOST_PASSED_OVER:
                break
    return made


def _of_pattern(name: Pattern, reduced: bool, seed: str, index: int, meter: Meter) -> Drill:
    source = RandomSource(seed, purpose=f"drill {name}{' reduced' * reduced}", index=index)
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
