"""`cspmine verify`."""

from collections import Counter
from dataclasses import replace

import click

from cspmine.analysis.memo import Memo
from cspmine.base.budget import Budget, Meter
from cspmine.base.errors import InputError, LimitError
from cspmine.board.board import Board
from cspmine.board.grid import Cell
from cspmine.board.position import Position
from cspmine.cli.inputs import Inputs, playable, position_options, report_unreadable
from cspmine.cli.options import budget_options, json_option
from cspmine.cli.output import Status, combined, note, print_json, printable, progress_watch, result_status
from cspmine.cli.shared_memo import pass_memo
from cspmine.formats.reading import Options, Reading

_OUTCOMES = {Status.DONE: "passed", Status.NO: "failed", Status.INCOMPLETE: "undecided", Status.BAD_INPUT: "unreadable"}


@click.command()
@click.argument("sources", metavar="INPUT...", nargs=-1, required=True)
@position_options
@click.option("--total/--no-total", default=True, help="Whether the solve may use the mine total. It may by default.")
@click.option("--walkthrough", is_flag=True, help="Explain the whole solve, round by round.")
@click.option("--solution", is_flag=True, help="Show where the mines are.")
@click.option("--clues", is_flag=True, help="Name a puzzle's spare clues, or suggest those that it lacks.")
@budget_options()
@json_option
@pass_memo
def verify(
    memo: Memo,
    sources: tuple[str, ...],
    inputs: Inputs,
    total: bool,
    walkthrough: bool,
    solution: bool,
    clues: bool,
    budget: Budget,
    as_json: bool,
) -> Status:
    """Prove that a board needs no guess, or that a puzzle has one solution, and rate it.

    INPUT is a layout, a puzzle or a pack of them: a file, a link or game ID, or - for standard input.

    \b
    Examples:
      cspmine verify 4x3:0,0,u101 --walkthrough
      cspmine generate --count 20 | cspmine verify -
    """
    from cspmine.generation.verify import verdict_on, with_clue_advice

    statuses = Counter[Status]()
    entries = (entry for source in sources for entry in inputs.each(source, _with_answer))
    for place, entry in entries:
        if isinstance(entry, InputError):
            statuses[report_unreadable(place, entry, as_json and place not in map(inputs.name, sources))] += 1
            continue
        subject, answer = entry
        if isinstance(subject, Position):
            subject = subject.without_flags() if inputs.flags == "ignore" else subject  # or else its mines are given
        elif clues:
            note(f"{place}: --clues is for puzzles, and this is a board, which shows its numbers as it is played")
        with progress_watch() as watch:
            meter = Meter(budget, watch)
            verdict = verdict_on(subject, meter, memo, total=total, walkthrough=walkthrough)
            if clues and isinstance(subject, Position):
                verdict = with_clue_advice(verdict, subject if total else subject.with_mines(None), answer, meter, memo)
        if as_json:
            print_json({"input": place, **verdict.to_dict()})
        else:
            from cspmine.render import terminal_boards  # scripts need not load rich

            try:
                terminal_boards.print_walkthrough(verdict, meter.seconds_to_show)
            except LimitError as error:  # the verdict stands
                verdict = replace(verdict, limit=error.limit)
            terminal_boards.print_verdict(printable(place), subject, verdict)
            if solution:
                terminal_boards.print_solution(subject, verdict)
            if isinstance(subject, Position):
                terminal_boards.print_clue_advice(subject, verdict)
        status = result_status(verdict.status, verdict.limit, place)
        statuses[Status.NO if verdict.no_guess is False else status] += 1
    if statuses.total() > 1 and not as_json:
        click.echo(", ".join(f"{statuses[status]} {word}" for status, word in _OUTCOMES.items() if statuses[status]))
    return combined(statuses)


def _with_answer(reading: Reading, options: Options) -> tuple[Board | Position, frozenset[Cell] | None]:
    """A board or a puzzle, with the mines that its author meant, if the input gives them."""
    subject = playable(reading, options)
    if reading.board is not None:
        return subject, reading.board.layout
    assert reading.position is not None
    was_marked = isinstance(subject, Position) and subject.flags != reading.position.flags
    return subject, reading.position.flags if was_marked else None
