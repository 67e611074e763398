"""What a sheet shows of a board or a puzzle. Nothing is printed that has not passed `verify`."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from cspmine.base.budget import Budget, MutedWatch, Watch
from cspmine.base.errors import InputError, LimitError
from cspmine.base.wording import plural
from cspmine.board.board import Board
from cspmine.board.grid import Cell, cell_name
from cspmine.board.position import Position
from cspmine.drills.drill import Drill
from cspmine.generation.dealt import Dealt, Puzzle
from cspmine.generation.verify import verify
from cspmine.reasoning.grades import Difficulty
from cspmine.render.pictures.plans import Plan
from cspmine.render.titles import game_words

Printable = Board | Puzzle | Position

BOARD_RULES = "The shaded cells are open. Prove a cell safe, and its number is read to you from the key. Never guess."
PUZZLE_RULES = "Find every mine. There is just one solution."


@dataclass(frozen=True)
class Exercise:
    """`answer` is what the key adds to `position`: a clue, "mine" or "safe". `game` states any rules of a variant.

    The `source` deals that answer, so it too is for the key alone. Where no zero has opened its neighbours, `zeros`
    must be shown.
    """

    position: Position
    answer: Mapping[Cell, int | str]
    heading: str
    source: str
    rules: str
    zeros: bool = False
    difficulty: Difficulty | None = None
    rating: float | None = None
    effort: str = ""
    game: str = ""

    @cached_property
    def plan(self) -> Plan:
        return Plan(self.position)


def number_rule(exercises: Iterable[Exercise]) -> str:
    if all(exercise.position.is_classic for exercise in exercises):
        return "A number counts the mines in the eight cells around it."
    return "A number counts the mines in the cells that touch it, if only at a corner, unless its board says otherwise."


def source_line(seed: object, index: object, generator: object) -> str:
    return f"seed {seed} · index {index} · generator {generator}"


def drill_exercise(drill: Drill) -> Exercise:
    """Its key shows the pattern wherever it stands, or else the safest cells."""
    answer: dict[Cell, int | str] = {} if drill.pattern else dict.fromkeys(drill.safest, "safe" if drill.clues else "?")
    for found in drill.answers:
        answer.update(dict.fromkeys(found.safe, "safe"))
        answer.update(dict.fromkeys(found.mined, "mine"))
    heading = f"{drill.title.capitalize()} · {plural(drill.mines_left, 'mine')} left"
    heading += " · the edges wrap" * drill.position.grid.torus
    source, position = f"seed {drill.seed} · index {drill.index}", drill.position
    return Exercise(position, answer, heading, source, drill.task, bool(position.rules), game=game_words(position))


def verified_exercise(item: Printable, name: str, budget: Budget, watch: Watch | None) -> Exercise:
    """`name` is what a refusal calls the item."""
    total = item.settings.total if isinstance(item, Dealt) else True
    verdict = verify(item, total=total, budget=budget, watch=MutedWatch(watch))
    if verdict.limit:
        raise LimitError(verdict.limit)
    if not verdict.difficulty:
        fault = (
            "needs a guess" if isinstance(item, Board) else f"has {'no' if verdict.conflict else 'a second'} solution"
        )
        raise InputError(f"{name} {fault}, so no sheet was made")
    answer: dict[Cell, int | str]
    if isinstance(item, Board):
        position, start, whole = item.opening(), item.start, item.uncovered()
        answer = {cell: {"F": "mine", "S": "safe"}.get(whole[cell], whole[cell]) for cell in position.covered}
    else:
        position, start = item.position if isinstance(item, Puzzle) else item, None
        answer, whole = dict.fromkeys(verdict.solutions[0], "mine"), position
    facts = [
        verdict.difficulty.capitalize(),
        position.mines is not None and plural(position.mines, "mine"),
        start and f"start {cell_name(start)}",
        position.grid.torus and "the edges wrap",
    ]
    effort = [] if verdict.rating is None else [f"rating {verdict.rating}"]
    effort += [f"hardest step {plural(verdict.hardest_step, 'clue')}"] if verdict.hardest_step else []
    return Exercise(
        position,
        answer,
        " · ".join(fact for fact in facts if fact),
        source_line(item.seed, item.index, item.generator) if isinstance(item, Dealt) else "",
        BOARD_RULES if isinstance(item, Board) else PUZZLE_RULES,
        zeros=start is None,
        difficulty=verdict.difficulty,
        rating=verdict.rating,
        effort=" · ".join(effort),
        game=game_words(whole, with_groups=True),
    )
