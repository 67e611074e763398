"""`cspmine verify`."""

from collections import Counter
from itertools import chain, islice

import click

from cspmine.base.budget import Budget
from cspmine.base.errors import InputError
from cspmine.board.position import Position
from cspmine.cli.inputs import Inputs, position_options, report_unreadable
from cspmine.cli.options import budget_options, json_option
from cspmine.cli.output import Status, combined, print_json, printable, progress_watch, result_status

_OUTCOMES = {Status.DONE: "passed", Status.NO: "failed", Status.INCOMPLETE: "undecided", Status.BAD_INPUT: "unreadable"}


@click.command()
@click.argument("sources", metavar="INPUT...", nargs=-1, required=True)
@position_options
@click.option("--total/--no-total", default=True, help="Whether the solve may use the mine total. It may by default.")
@click.option("--walkthrough", is_flag=True, help="Explain the whole solve, round by round.")
@budget_options()
@json_option
def verify(
    sources: tuple[str, ...], inputs: Inputs, total: bool, walkthrough: bool, budget: Budget, as_json: bool
) -> Status:
    """Prove that a board needs no guess, or that a puzzle has one solution, and grade it.

    INPUT is a layout, a puzzle or a pack of them: a file, a link or game ID, or - for standard input.

    \b
    Examples:
      cspmine verify 4x3:0,0,u101 --walkthrough
      cspmine generate --count 20 | cspmine verify -
    """
    from cspmine.analysis.analyze import apply_flags
    from cspmine.generation.verify import verify as judge

    statuses = Counter[Status]()
    entries = (entry for source in sources for entry in inputs.boards(source))
    first_two = list(islice(entries, 2))
    for place, subject in chain(first_two, entries):
        if isinstance(subject, InputError):
            statuses[report_unreadable(place, subject, as_json and len(first_two) > 1)] += 1
            continue
        if isinstance(subject, Position):
            subject = apply_flags(subject, inputs.flags)
        with progress_watch() as watch:
            verdict = judge(subject, total=total, walkthrough=walkthrough, budget=budget, watch=watch)
        if as_json:
            print_json({"input": place, **verdict.to_dict()})
        else:
            from cspmine.render.terminal_boards import print_verdict, print_walkthrough  # scripts need not load rich

            print_walkthrough(verdict)
            print_verdict(printable(place), subject, verdict)
        status = result_status(verdict.status, verdict.limit, place)
        statuses[Status.NO if verdict.no_guess is False else status] += 1
    if statuses.total() > 1 and not as_json:
        click.echo(", ".join(f"{statuses[status]} {word}" for status, word in _OUTCOMES.items() if statuses[status]))
    return combined(statuses)
