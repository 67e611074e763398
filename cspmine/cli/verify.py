"""`cspmine verify`."""

from collections import Counter
from typing import Any

import click

from cspmine.analysis.memo import Memo
from cspmine.base.budget import Budget, Meter
from cspmine.base.errors import InputError, LimitError
from cspmine.board.position import Position
from cspmine.cli.inputs import Inputs, position_options, report_unreadable
from cspmine.cli.options import budget_options, json_option
from cspmine.cli.output import Status, combined, print_json, printable, progress_watch, status_of
from cspmine.requests import boards
from cspmine.requests.answers import error_text

_OUTCOMES = {Status.DONE: "passed", Status.NO: "failed", Status.INCOMPLETE: "undecided", Status.BAD_INPUT: "unreadable"}


@click.command()
@click.argument("sources", metavar="INPUT...", nargs=-1, required=True)
@position_options
@click.option("--total/--no-total", default=True, help="Whether the solve may use the mine total. It may by default.")
@click.option("--walkthrough", is_flag=True, help="Explain the whole solve, round by round.")
@click.option("--solution", is_flag=True, help="Show where the mines are.")
@click.option("--clues", is_flag=True, help="Name the spare clues of a puzzle or level, or those that a puzzle lacks.")
@budget_options()
@json_option
def verify(
    sources: tuple[str, ...], inputs: Inputs, solution: bool, budget: Budget, as_json: bool, **options: Any
) -> Status:
    """Prove that a board needs no guess, or that a puzzle has one solution, and rate it.

    INPUT is a layout, a puzzle or a pack of them: a file, a link or game ID, or - for standard input.

    \b
    Examples:
      cspmine verify 4x3:0,0,u101 --walkthrough
      cspmine generate --count 20 | cspmine verify -
    """
    statuses, memo = Counter[Status](), Memo()
    for place, entry in (entry for source in sources for entry in inputs.each(source, boards.playable)):
        if isinstance(entry, InputError):
            statuses[report_unreadable(place, entry, as_json and place not in map(inputs.name, sources))] += 1
            continue
        with progress_watch() as watch:
            meter = Meter(budget, watch)
            answer = boards.verify(entry, meter, memo, flags=inputs.flags, **options)
        subject, verdict = entry.subject, answer.result
        if as_json:
            print_json({"input": place, **answer.record()})
        else:
            from cspmine.render.terminal import boards as terminal  # scripts need not load rich

            if isinstance(subject, Position) and inputs.flags == "ignore":
                subject = subject.without_flags()
            try:
                terminal.print_walkthrough(verdict, meter.seconds_to_show)
            except LimitError as error:  # the verdict stands
                answer = answer._replace(status="undecided", note=error_text(error))
            terminal.print_verdict(printable(place), subject, verdict)
            if solution:
                terminal.print_solution(subject, verdict)
            terminal.print_clue_advice(subject if isinstance(subject, Position) else subject.opening(), verdict)
        status = status_of(answer, place)
        statuses[Status.NO if verdict.no_guess is False else status] += 1
    if statuses.total() > 1 and not as_json:
        click.echo(", ".join(f"{statuses[status]} {word}" for status, word in _OUTCOMES.items() if statuses[status]))
    return combined(statuses)
