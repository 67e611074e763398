"""`cspmine sample`."""

import click

from cspmine.analysis.memo import Memo
from cspmine.base.budget import Budget, Meter
from cspmine.base.randomness import seed_text
from cspmine.board.board import MINE, Board
from cspmine.board.grid import Cell
from cspmine.board.position import Position
from cspmine.cli.inputs import Inputs, position_options
from cspmine.cli.options import budget_options, json_option
from cspmine.cli.output import note, print_json, progress_watch, status_of
from cspmine.requests import positions


@click.command()
@click.argument("source", metavar="INPUT")
@position_options
@click.option("--count", type=click.IntRange(0), default=1, show_default=True, metavar="N", help="How many to draw.")
@click.option("--seed", metavar="WORD", help="The same seed draws the same layouts. A fresh one by default.")
@budget_options()
@json_option
def sample(source: str, inputs: Inputs, count: int, seed: str | None, budget: Budget, as_json: bool) -> None:
    """Draw layouts that fit a position, each exactly as likely as any other.

    \b
    Examples:
      cspmine sample examples/endgame.txt
      cspmine sample examples/expert.mine --count 1000 --seed friday --json
    """
    position = inputs.position(source)
    word = seed_text(seed)
    with progress_watch() as watch:
        answers = positions.sample(position, Meter(budget, watch), Memo(), flags=inputs.flags, count=count, seed=word)
    if seed is None and not as_json:
        note(f"--seed {word} draws these again")
    for index, answer in enumerate(answers):
        status_of(answer)
        if as_json:
            print_json(answer.record())
        else:
            click.echo("\n" * bool(index) + _solved(position, answer.result))


def _solved(position: Position, layout: frozenset[Cell]) -> str:
    """The plain grid of a layout, as the reader takes it."""
    if not position.is_classic:
        return str(position.with_cells({cell: "F" if cell in layout else "S" for cell in position.covered})).replace(
            "F", "*"
        )
    board = Board(position.grid, layout)
    text = "".join(["*" if number == MINE else str(number) for number in board.numbers()])
    return "\n".join(text[start : start + board.grid.width] for start in range(0, len(text), board.grid.width))
