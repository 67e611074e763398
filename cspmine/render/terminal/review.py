"""A review on the terminal."""

from collections.abc import Sequence

from cspmine.board.grid import Cell
from cspmine.reasoning.wording.passages import passages
from cspmine.render.terminal.printing import MINE, SAFE, Mark, print_position, print_text
from cspmine.render.titles import board_name
from cspmine.reviews.habits import drill_line, habit_lines
from cspmine.reviews.moves import ReviewedMove
from cspmine.reviews.review import Review

_CLICKED = Mark("X", "bold color(16) on color(214)")
_BETTER = Mark("go", "bold color(16) on color(117)")
_AROUND = 2  # rows and columns shown around the cells in question


def print_review(review: Review, every_move: bool, brief: bool) -> None:
    """`brief` is for one game of many: it leaves out the board and the drill."""
    print_text(review.headline, "bold")
    for line in (*review.summary, *(f"Note: {note}" for note in review.notes)):
        print_text("".join(filter(str.isprintable, line)), indent="  ")
    listed = [move for move in review.moves if every_move or move.matters]
    if listed and not brief:
        print_text()
    for move in listed:
        time = "" if move.seconds is None else f", {move.seconds:.2f} s"
        print_text(f"{'  ' * brief}Move {move.number}{time}. {move.text}", indent="    ")
    if brief:
        return
    if review.turning_move:
        _print_move(review, review.moves[review.turning_move - 1])
    if drill := drill_line([review]):
        print_text()
        print_text(drill)


def print_habits(reviews: Sequence[Review]) -> None:
    first, *rest = habit_lines(reviews)
    print_text(first, "bold")
    for line in rest:
        print_text(line, indent="  ")


def _print_move(review: Review, move: ReviewedMove) -> None:
    """The part of the board that the move turned on, and the proof."""
    position = review.position(move.number).without_flags()
    marks: dict[Cell, Mark] = {cell: MINE for step in move.steps for cell in step.mined}
    if move.better and move.better_kind != "mine":
        marks[move.better] = _BETTER if move.verdict == "forced" else SAFE
    marks |= dict.fromkeys(move.cells, _CLICKED)
    print_text()
    print_text(f"Before move {move.number} ({board_name(position)}):")
    print_position(position, marks, *move.window(position.grid, _AROUND if position.is_classic else position.grid.size))
    key = {
        _CLICKED: f"{'marked' if move.kind == 'mark' else 'opened'} by this move",
        SAFE: "safe",
        _BETTER: "the better guess",
        MINE: "mine",
    }
    print_text("   ".join(f"{mark.text} {meaning}" for mark, meaning in key.items() if mark in marks.values()), "dim")
    for number, passage in enumerate(passages(move.steps), 1):
        print_text(f"{number}. {passage.text}", indent="   ")
