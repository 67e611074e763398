"""`cspmine sample`."""

import click

from cspmine.analysis.fitting import layouts
from cspmine.base.budget import Budget
from cspmine.base.randomness import seed_text
from cspmine.board.board import MINE, Board
from cspmine.cli.inputs import Inputs, position_options
from cspmine.cli.options import budget_options, json_option
from cspmine.cli.output import note, print_json, progress_watch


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
    with progress_watch() as watch:
        fitting = layouts(position, flags=inputs.flags, budget=budget, watch=watch)
    if position.mines is None:
        note("with no mine total, layouts of any number of mines are drawn; give it with --mines")
    word = seed_text(seed)
    if seed is None and not as_json:
        note(f"--seed {word} draws these again")
    for index, layout in zip(range(count), fitting.draws(word), strict=False):
        if as_json:
            print_json({"index": index, "seed": word, "layout": sorted(layout)})
        else:
            click.echo("\n" * bool(index) + _solved(Board(position.grid, layout)))


def _solved(board: Board) -> str:
    """The plain grid of a layout, as the reader takes it."""
    text = "".join(["*" if number == MINE else str(number) for number in board.numbers()])
    return "\n".join(text[start : start + board.grid.width] for start in range(0, len(text), board.grid.width))
