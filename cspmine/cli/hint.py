"""`cspmine hint`."""

from typing import Any

import click

from cspmine.analysis.memo import Memo
from cspmine.base.budget import Budget, Meter
from cspmine.cli.compile_note import compiling_noted
from cspmine.cli.inputs import GAME_OPTION, Inputs, position_options
from cspmine.cli.options import budget_options, json_option
from cspmine.cli.output import Status, print_json, progress_watch, status_of
from cspmine.hints import HINT_EFFORT
from cspmine.requests import positions


@click.command()
@click.argument("source", metavar="INPUT")
@position_options
@GAME_OPTION
@click.option("--no-spoiler", is_flag=True, help="Say only whether a safe move exists.")
@click.option(
    "--effort",
    type=click.IntRange(min=0),
    default=HINT_EFFORT,
    show_default=True,
    metavar="N",
    help="How far to search for a guess; 0 gives the safest cell.",
)
@budget_options()
@json_option
def hint(source: str, inputs: Inputs, budget: Budget, as_json: bool, **options: Any) -> Status:
    """Name a safe cell and say why, or else the guess most likely to win. Only a guess needs the mine total.

    \b
    Examples:
      cspmine hint examples/guess.mine
      cspmine hint examples/guess.mine --effort 0
      cspmine hint examples/expert.mine --no-spoiler
    """
    position = inputs.position(source)
    with compiling_noted(), progress_watch() as watch:
        answer = positions.hint(position, Meter(budget, watch), Memo(), flags=inputs.flags, **options)
    if as_json:
        print_json(answer.record() | inputs.screenshot_keys(inputs.name(source)))
    elif isinstance(answer.result, str):
        click.echo(answer.result, nl=bool(answer.result))
    else:
        from cspmine.render.terminal.advice import print_advice

        print_advice(answer.result)
    return status_of(answer)
