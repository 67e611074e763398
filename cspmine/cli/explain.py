"""`cspmine explain`."""

from pathlib import Path

import click

from cspmine.analysis.memo import Memo
from cspmine.base.budget import Budget, Meter
from cspmine.board.grid import Cell
from cspmine.cli.images import check_image_target, image_option, save_image
from cspmine.cli.inputs import GAME_OPTION, Inputs, position_options
from cspmine.cli.options import CELL, budget_options, json_option
from cspmine.cli.output import Status, print_json, progress_watch, status_of
from cspmine.render.terminal.reasons import print_explanation
from cspmine.requests import positions


@click.command()
@click.argument("source", metavar="INPUT")
@click.option("--cell", type=CELL, help="Why this cell is forced, or two layouts that disagree on it.")
@click.option("--all", "every_cell", is_flag=True, help="Every forced cell, in an order that a person could follow.")
@position_options
@GAME_OPTION
@budget_options()
@image_option
@json_option
def explain(
    source: str,
    cell: Cell | None,
    every_cell: bool,
    inputs: Inputs,
    budget: Budget,
    image: Path | None,
    as_json: bool,
) -> Status:
    """Explain the easiest next step, or why a position is impossible and what would mend it.

    \b
    Examples:
      cspmine explain examples/expert.mine --all
      cspmine explain examples/mistyped.txt
    """
    if image:
        check_image_target(image, [source])
    position = inputs.position(source)
    with progress_watch() as watch:
        meter = Meter(budget, watch)
        answer = positions.explain(position, meter, Memo(), cell=cell, all=every_cell, flags=inputs.flags)
    if as_json:
        print_json(answer.record() | inputs.screenshot_keys(inputs.name(source)))
    else:
        print_explanation(answer.result, meter.seconds_to_show)
    if image:
        save_image(answer.result, image, meter, inputs.screenshots.get(inputs.name(source)))
    return status_of(answer)
