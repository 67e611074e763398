"""The job behind a game's Hint button. It gets what the player sees, and never the layout."""

from collections.abc import Iterator

from cspmine.analysis.results import ForcedCells
from cspmine.base.budget import Meter, Watch
from cspmine.base.wording import listing, plural
from cspmine.board.grid import cell_name
from cspmine.board.position import Position
from cspmine.board.variants.names import named_rule
from cspmine.hints.summary import advice_headline
from cspmine.reviews.reasons import way_to_move
from cspmine.web import overlays
from cspmine.web.compiling import compiling_reported
from cspmine.web.questions import ANALYZER, Event, Question
from cspmine.web.steps import groups_cited, page_steps

_NOT_FOUND = "No safe move was found."
_WHEN_UNDECIDED: dict[str | None, str] = {
    "fair": "The search did not finish. If there is one, a guess is fatal.",
    "no-guess": "There is one, since this board needs no guess, but the search did not finish.",
}


def give_help(question: Question, watch: Watch) -> Iterator[Event]:
    """One event for each degree of help: whether there is a safe move, where to look, and why."""
    position = question.position
    forced = ANALYZER.forced_cells(position.without_flags(), watch=watch)
    mode = question.optional("mode", str)
    if forced.safe or (forced.mined and position.clue_rule.marks_mines):
        degrees = _way_to_move(position, forced, watch)
    elif forced.undecided and mode in _WHEN_UNDECIDED:
        degrees = iter([{"kind": "undecided", "headline": _NOT_FOUND, "detail": _WHEN_UNDECIDED[mode]}] * 3)
    elif mode == "fair":
        degrees = _way_to_fair_guess(position, forced)
    else:
        degrees = _way_to_guess(position.without_flags(), forced, watch)
    return ({"type": "degree", **degree} for degree in degrees)


def _way_to_move(position: Position, forced: ForcedCells, watch: Watch) -> Iterator[Event]:
    yield {"kind": "safe", "headline": "There is a safe move.", "detail": "You do not have to guess."}
    # The reasons may rest on the flags that are proved, and on no others.
    proved = position.with_cells(dict.fromkeys(position.flags - forced.mined - position.without_flags().flags, "?"))
    steps = way_to_move(proved, forced.safe, forced.mined - position.flags, Meter(watch=watch))
    safe = steps[-1].safe if steps else tuple(sorted(forced.safe)[:1])
    mined = [cell for step in steps for cell in step.mined] if steps or safe else [min(forced.mined)]
    index, rules = position.grid.index, [rule for step in steps for rule in step.rules]
    clues = sorted({index(clue) for step in steps for clue in step.clues}) + groups_cited(position, rules)
    ruled = listing(list(dict.fromkeys(named_rule(rule.rule).name for rule in rules if rule.rule != "group")))
    where = (
        f"Look at the {plural(len(clues), 'framed clue')}."
        if clues
        else "Look at the rules."
        if ruled
        else "Count the mines that are left."
    )
    pattern = next((step.pattern for step in reversed(steps) if step.pattern), None)
    flags = "A flag of yours is wrong there. " * bool(position.flags.intersection(safe))
    named = f"The pattern is {pattern}." if pattern else f"Mind the rule: {ruled}." if ruled else ""
    yield {"kind": "safe", "headline": where, "detail": flags + named, "clues": clues}
    yield {
        "kind": "safe",
        "headline": f"{cell_name(safe[0])} is safe." if safe else f"{cell_name(mined[0])} is a mine: mark it.",
        "detail": flags or (named if steps else "The search for the reason stopped short."),
        "marks": overlays.marks_of(position.grid, safe, mined),
        "steps": page_steps(proved, steps),
    }


def _way_to_fair_guess(position: Position, forced: ForcedCells) -> Iterator[Event]:
    """The rules make every such guess safe, so there are no chances to show and no guess is the best."""
    yield {"kind": "guess", "headline": "No cell is proved safe.", "detail": "In a fair game, a guess is now safe."}
    unsure = (position.covered | position.flags) - forced.mined
    cell = min(unsure - position.flags or unsure, default=None)
    shown = {"kind": "guess", "best": None if cell is None else position.grid.index(cell)}
    yield shown | {"headline": "Open any cell but a proved mine.", "detail": "One such cell is circled."}
    yield shown | {
        "headline": "Your next guess cannot hit a mine.",
        "detail": "The proved mines are marked: keep off those." if forced.mined else "No cell is a proved mine.",
        "marks": overlays.marks_of(position.grid, (), forced.mined),
        "reason": "When logic gives no safe move, a fair game moves its mines away from the one cell that you guess.",
    }


def _way_to_guess(position: Position, forced: ForcedCells, watch: Watch) -> Iterator[Event]:
    if forced.undecided:
        yield {"kind": "undecided", "headline": _NOT_FOUND, "detail": "The search did not finish."}
    else:
        yield {"kind": "guess", "headline": "There is no safe move.", "detail": "You have to guess."}
    with compiling_reported(watch):
        advice = ANALYZER.advise(position, watch=watch)
    best = {"kind": "guess", "best": None if advice.cell is None else position.grid.index(advice.cell)}
    yield best | {"headline": f"The {'best guess' if position.is_classic else 'safest cell'} is circled.", "detail": ""}
    analysis = ANALYZER.analyze(position, watch=watch)
    shown = {"marks": overlays.marks(analysis), "chances": overlays.chances(analysis), "reason": advice.reason}
    yield best | shown | {"headline": advice_headline(advice), "detail": "Each cell shows its chance of a mine."}
