"""`cspmine review`."""

from itertools import chain, islice
from pathlib import Path

import click

from cspmine.analysis.memo import Memo
from cspmine.base.budget import Budget, Meter
from cspmine.base.errors import InputError
from cspmine.base.files import require_writable, write_atomically
from cspmine.cli.compile_note import compiling_noted
from cspmine.cli.inputs import GAME_OPTION, Inputs, refuse_overwrite, report_unreadable
from cspmine.cli.options import budget_options, json_option
from cspmine.cli.output import Status, combined, note, print_json, printable, progress_watch, status_of
from cspmine.formats.reading import Options
from cspmine.formats.replays.detect import REPLAY_FORMATS
from cspmine.requests import boards


@click.command()
@click.argument("sources", metavar="GAME...", nargs=-1, required=True)
@click.option("--all", "every_move", is_flag=True, help="List every move, and not only those that matter.")
@GAME_OPTION
@click.option("-o", "--output", metavar="FILE.html", help="Also write one page to share. It holds no player's name.")
@click.option(
    "--format",
    type=click.Choice([*REPLAY_FORMATS, "rawvf", "json"], case_sensitive=False),
    help="Read GAME as this. Detected by default.",
)
@budget_options()
@json_option
def review(
    sources: tuple[str, ...],
    every_move: bool,
    game: int | None,
    output: str | None,
    format: str | None,
    budget: Budget,
    as_json: bool,
) -> Status:
    """Judge each move of a recorded game: was it bad luck or a mistake?

    GAME is an AVF, RMV, EVF, MVF or RAWVF file, a save of Simon Tatham's Mines, our own JSON, or - for standard
    input. Given many games, it first says what keeps going wrong.

    \b
    Examples:
      cspmine review examples/lost.json
      cspmine review *.avf -o games.html
    """
    from cspmine.render.terminal.review import print_habits, print_review

    if output is not None:
        if Path(output).suffix.lower() not in (".html", ".htm"):
            raise InputError(f"-o writes a web page, so {output} should end in .html; for JSON, give --json")
        refuse_overwrite(output, sources)
        require_writable(output)
    inputs = Inputs(Options(format=format, needs_replay=True), game=game)
    entries = (entry for source in sources for entry in inputs.each(source, lambda reading, _: reading.as_replay()))
    first_two = list(islice(entries, 2))
    several = len(first_two) > 1
    statuses, places, reviews = [], [], []
    for place, replay in chain(first_two, entries):
        if isinstance(replay, InputError):
            statuses.append(report_unreadable(place, replay, as_json and place not in map(inputs.name, sources)))
            continue
        with compiling_noted(), progress_watch() as watch:
            answer = boards.review(replay, Meter(budget, watch), Memo())
        if as_json:
            print_json({"input": place, "game": inputs.game_numbers.get(place), **answer.record()})
        if output or not as_json:
            places.append(place)
            reviews.append(answer.result)
        statuses.append(status_of(answer, place if several else None))
    numbers = list(map(inputs.game_numbers.get, places))
    if reviews and not as_json:
        if several:
            print_habits(reviews)
        for place, number, result in zip(places, numbers, reviews, strict=True):
            if several:
                click.echo(f"\n== {printable(place)}{'' if number is None else f', game {number}'} ==")
            print_review(result, every_move, brief=several)
    if output and reviews:
        from cspmine.render.review_page import review_page

        write_atomically(output, review_page(reviews, every_move, budget, numbers).encode(errors="replace"))
        note(f"wrote {output}")
    return combined(statuses)
