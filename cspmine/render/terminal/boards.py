"""Dealt boards, verdicts and walk-throughs on the terminal."""

from collections.abc import Mapping
from itertools import count

from cspmine.analysis.results import Technique
from cspmine.base.wording import listing, plural
from cspmine.board.board import Board
from cspmine.board.grid import Cell, cell_name
from cspmine.board.position import Position
from cspmine.generation.clue_advice import MOST_SUGGESTIONS
from cspmine.generation.dealt import GradedBoard, Puzzle
from cspmine.generation.verify import Verdict
from cspmine.render.terminal.printing import (
    COVERED,
    MINE,
    SAFE,
    Mark,
    print_position,
    print_rules,
    print_text,
    time_check,
)
from cspmine.render.terminal.reasons import print_conflict, print_round
from cspmine.render.titles import size_words

_DIFFERS = "bold color(16) on color(221)"


def print_dealt(dealt: GradedBoard | Puzzle, reveal: bool, rated: bool) -> None:
    """The position that the player starts from, with the mines only if they are to be revealed."""
    size = size_words(dealt.grid, f"x{dealt.mines}")
    zeros = {}
    if isinstance(dealt, Puzzle):
        zeros = {cell: Mark("0", "bold") for cell, number in dealt.position.clues.items() if number == 0}
        position, summary = dealt.position, "one solution" + ", with no need of the total" * (not dealt.settings.total)
    else:
        position, summary = (
            dealt.opening(),
            "no guess needed" + (f" from {cell_name(dealt.start)}" if dealt.start else ""),
        )
    print_text(f"{size}, {dealt.difficulty}: {summary}", "bold")
    print_rules(position)
    print_position(position, zeros | dict.fromkeys(dealt.layout if reveal else (), MINE))
    print_text(f"Rounds: {_rounds(dealt.techniques)}. 3BV {dealt.bbbv}. Method {dealt.method}.")
    if rated:
        print_text(f"{_effort(dealt).capitalize()}.")


def print_verdict(place: str, subject: Board | Position, verdict: Verdict) -> None:
    """One line for a success. A failure also shows where logic ends."""
    start = f" from {cell_name(subject.start)}" if isinstance(subject, Board) and subject.start else ""
    if verdict.no_guess:
        outcome = f"no guess needed{start}" if isinstance(subject, Board) else "one solution"
        print_text(
            f"{place}: {outcome}; {verdict.difficulty} (rounds: {_rounds(verdict.techniques)}); {_effort(verdict)}"
        )
    elif verdict.no_guess is None:
        print_text(f"{place}: undecided (rounds so far: {_rounds(verdict.techniques)})", "bold")
    elif isinstance(subject, Board):
        assert verdict.stuck is not None
        left = plural(len(verdict.stuck.covered - subject.layout), "safe cell")
        print_text(f"{place}: needs a guess{start}. Logic ends here, with {left} still covered:", "bold")
        print_position(verdict.stuck, dict.fromkeys(verdict.mined, MINE))
        print_text("* a proved mine", "dim")
    elif verdict.conflict:
        print_text(f"{place}: this puzzle has no solution.", "bold")
        print_conflict(subject, verdict.conflict)
    else:
        print_text(f"{place}: this puzzle has more than one solution. Here are two:", "bold")
        for layout, other in (verdict.solutions, verdict.solutions[::-1]):
            print_position(subject, {cell: _solved(cell, layout, other) for cell in subject.covered})
            print_text()
        print_text("* a mine   - no mine   [ ] where they differ", "dim")
        if verdict.suggested_clues is None:
            print_text("--clues suggests the clues that would leave just one.", "dim")
        print_text("To judge a game in place of a puzzle, give its layout and start cell.", "dim")


def print_solution(subject: Board | Position, verdict: Verdict) -> None:
    if isinstance(subject, Board):
        print_position(subject.uncovered(), dict.fromkeys(subject.layout, MINE))
    elif verdict.no_guess:
        (layout,) = verdict.solutions
        print_position(subject, {cell: _solved(cell, layout, layout) for cell in subject.covered})
        print_text("* a mine   - no mine", "dim")


def print_clue_advice(puzzle: Position, verdict: Verdict) -> None:
    if verdict.spare_clues or verdict.spare_groups:
        clues = [f"the {puzzle[cell].rpartition(':')[2]} at {cell_name(cell)}" for cell in verdict.spare_clues or ()]
        clues += [f"the number of {name}" for name in verdict.spare_groups or ()]
        alone = " Each is spare while the others stay, so verify again after you remove one." * (len(clues) > 1)
        print_text(f"Spare: {listing(clues)}.{alone}")
    elif verdict.spare_clues is not None:
        print_text("No clue is spare.")
    if verdict.suggested_clues:
        clues = [f"{number} at {cell_name(cell)}" for cell, number in sorted(verdict.suggested_clues.items())]
        print_text(f"To leave one solution, write {listing(clues)}.", "bold")
    elif verdict.suggested_clues is not None:
        print_text(f"No way was found to leave one solution with {MOST_SUGGESTIONS} more clues or fewer.")


def print_walkthrough(verdict: Verdict, seconds: float) -> None:
    """Every step. The first round shows the board, and each that needs more than counting has excerpts too."""
    numbers, check_time = count(1), time_check(seconds)
    for place, played in enumerate(verdict.rounds, 1):
        print_text(f"Round {place}: {played.technique}", "bold")
        if place == 1 or played.technique != "count":
            marks = {cell: SAFE for step in played.steps for cell in step.safe}
            print_position(played.position, marks | {cell: MINE for step in played.steps for cell in step.mined})
        print_round(played, numbers, check_time)
        print_text()


def _effort(rated: GradedBoard | Puzzle | Verdict) -> str:
    if rated.hardest_step is None:
        return "too hard to rate within the limits"
    return f"rating {rated.rating}, hardest step {plural(rated.hardest_step, 'clue')}"


def _rounds(techniques: Mapping[Technique, int]) -> str:
    return ", ".join(f"{technique} {rounds}" for technique, rounds in techniques.items() if rounds) or "none"


def _solved(cell: Cell, layout: frozenset[Cell], other: frozenset[Cell]) -> Mark:
    mark = MINE if cell in layout else Mark("-", COVERED.style)
    return mark if (cell in layout) == (cell in other) else Mark(f"[{mark.text}]", _DIFFERS)
