"""`cspmine check`."""

from itertools import chain, islice
from pathlib import Path
from typing import Any

import click

from cspmine.analysis.analyze import ESTIMATE_SEED, Analysis
from cspmine.analysis.given import parse_given
from cspmine.analysis.memo import Memo
from cspmine.analysis.results import Step
from cspmine.base.budget import Budget, Meter
from cspmine.base.errors import InputError
from cspmine.cli.images import check_image_target, image_option, save_image
from cspmine.cli.inputs import GAME_OPTION, Inputs, position_options, report_unreadable
from cspmine.cli.options import budget_options, json_option
from cspmine.cli.output import Status, combined, print_json, printable, progress_watch, status_of
from cspmine.reasoning.explain import first_moves, way_to_safety
from cspmine.requests import positions
from cspmine.rules.problems import board_problem

_MOVES_SHOWN = 3
_MOVES_SHARE = 0.1  # of the work that `explain` may do: the reasons are an extra here, and not worth a wait


@click.command()
@click.argument("sources", metavar="INPUT...", nargs=-1, required=True)
@position_options
@GAME_OPTION
@click.option(
    "--given",
    multiple=True,
    metavar="r3c4=VALUE",
    help="Suppose that a covered cell is a mine, is safe, or shows 0 to 8. It may be repeated.",
)
@click.option("--contents", is_flag=True, help="Show what each covered cell could hold.")
@click.option("--fractions", is_flag=True, help="Give the chances as exact fractions too.")
@click.option(
    "--method",
    type=click.Choice(["auto", "exact", "approx"]),
    default="auto",
    show_default=True,
    help="Count exactly, estimate, or count wherever that is possible.",
)
@click.option("--seed", default=ESTIMATE_SEED, metavar="WORD", help="The seed of estimates.")
@budget_options()
@image_option
@json_option
def check(
    sources: tuple[str, ...], inputs: Inputs, budget: Budget, image: Path | None, as_json: bool, **options: Any
) -> Status:
    """Find a position's safe cells, mines and chances, or the clues that make it impossible.

    INPUT is a file, a screenshot, a link or game ID, or - for standard input.

    \b
    Examples:
      cspmine check examples/expert.mine
      printf '001??\\n012??\\n01???\\n' | cspmine check - --mines 3 --fractions
      cspmine check examples/endgame.txt --given r1c1=mine
    """
    given, memo = options["given"], Memo()
    parse_given(given)  # before any input is read
    entries = (entry for source in sources for entry in inputs.positions(source))
    first_two = list(islice(entries, 2))
    several = len(first_two) > 1
    if image:
        if several:
            raise InputError("--image draws one position, and there are several")
        check_image_target(image, sources)
    statuses = []
    for place, position in chain(first_two, entries):
        if isinstance(position, InputError):
            statuses.append(report_unreadable(place, position, as_json and place not in map(inputs.name, sources)))
            continue
        with progress_watch() as watch:
            meter = Meter(budget, watch)
            answer = positions.check(position, meter, memo, flags=inputs.flags, **options)
            analysis = answer.result
            moves = () if as_json else _reasons(analysis, meter.share(_MOVES_SHARE), memo)
        if as_json:
            print_json({"input": place, **answer.record(), **inputs.screenshot_keys(place)})
        else:
            from cspmine.render.terminal.analysis import print_analysis  # scripts need not wait for rich to load

            if several:
                click.echo("\n" * bool(statuses) + f"== {printable(place)} ==")
            if given:
                click.echo(printable(f"Supposing {', '.join(given)}"))
            print_analysis(analysis, moves, options["fractions"], trusted=inputs.flags == "trust" or bool(given))
        if image:
            save_image(analysis, image, meter, inputs.screenshots.get(place))
        statuses.append(status_of(answer, place if several else None))
    return combined(statuses)


def _reasons(analysis: Analysis, meter: Meter, memo: Memo) -> tuple[Step, ...]:
    """The way to a safe cell, or else the first few mines."""
    problem = board_problem(analysis.position)
    if analysis.safe:
        return way_to_safety(problem, analysis.safe, analysis.mined, meter, memo)
    return tuple(islice(first_moves(problem, (), analysis.mined, meter), _MOVES_SHOWN if analysis.mined else 0))
