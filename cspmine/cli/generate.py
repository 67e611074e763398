"""`cspmine generate`."""

from contextlib import nullcontext
from pathlib import Path
from typing import Any

import click

from cspmine.analysis.results import TECHNIQUES
from cspmine.base.budget import Budget, Meter, Watch
from cspmine.cli.compile_note import compiling_noted
from cspmine.cli.options import CELL, budget_options, json_option, rules_option, sheet_options, tiling_option
from cspmine.cli.output import progress_watch
from cspmine.cli.pack_output import PackOutput
from cspmine.formats.writers import WRITERS
from cspmine.reasoning.grades import TECHNIQUES_OF_DIFFICULTY
from cspmine.requests import boards


@click.command()
@click.option("--board", metavar="B", help="WIDTHxHEIGHTxMINES, or a level. By default expert, or 7x7 with --rules.")
@click.option("--start", type=CELL, metavar="r4c4", help="The first click. By default the seed picks one.")
@click.option("--torus", is_flag=True, help="Wrap the edges.")
@tiling_option
@rules_option
@click.option(
    "--need-rules/--no-need-rules", default=True, help="Whether the solve must use the --rules. It must by default."
)
@click.option("--puzzle", is_flag=True, help="Deal a pen-and-paper puzzle, which has one solution.")
@click.option(
    "--difficulty",
    type=click.Choice(list(TECHNIQUES_OF_DIFFICULTY)),
    help="Needs counting alone, a subset step, or more. By default, any.",
)
@click.option("--require", type=click.Choice(TECHNIQUES), multiple=True, help="The solve must need this. Repeatable.")
@click.option("--max-clues", type=int, metavar="N", help="No step of the solve may need more than N clues at once.")
@click.option("--total/--no-total", default=True, help="Whether the solve may use the mine total. It may by default.")
@click.option(
    "--method",
    type=click.Choice(["auto", "uniform", "repair"]),
    default="auto",
    show_default=True,
    help="Reject random layouts (unbiased), move mines (any density), or the first and then the second.",
)
@click.option("--seed", metavar="WORD", help="Any word or number. By default one is drawn, and printed.")
@click.option("--index", type=int, default=0, metavar="N", help="Begin at this board of the seed. The first is 0.")
@click.option("--generator", type=int, default=1, show_default=True, metavar="N", help="The generator's version.")
@click.option("--count", type=click.IntRange(1), metavar="N", help="Deal a pack of N, as JSON Lines by default.")
@click.option("--verify", is_flag=True, help="Verify each board of a pack. Single boards and sheets always are.")
@click.option(
    "--rating/--no-rating",
    default=None,
    help=f"Rate each board, which takes far longer than dealing it. By default, up to {boards.MOST_RATED} are rated.",
)
@click.option(
    "--attempts", type=int, metavar="N", help="Layouts to try for each board. By default, a few seconds' worth."
)
@click.option("--jobs", type=int, metavar="N", help="Processes to use for a pack. By default, all cores.")
@budget_options()
@click.option("--reveal", is_flag=True, help="Show the mines on screen.")
@click.option(
    "-o", "--output", "path", type=click.Path(dir_okay=False, path_type=Path), help="Write a file, such as quiz.pdf."
)
@click.option(
    "--to",
    type=click.Choice(WRITERS, case_sensitive=False),
    metavar="FORMAT",
    help=f"One of {', '.join(WRITERS)}. By default, the file's suffix decides.",
)
@sheet_options
@json_option
def generate(
    count: int | None,
    rating: bool | None,
    jobs: int | None,
    budget: Budget,
    reveal: bool,
    path: Path | None,
    to: str | None,
    title: str | None,
    per_page: int | None,
    paper: str | None,
    no_key: bool,
    as_json: bool,
    **settings: Any,
) -> None:
    """Deal boards that are proved to need no guess, or puzzles with one solution.

    The same seed and settings deal the same boards on every machine and in every release.

    \b
    Examples:
      cspmine generate --board intermediate --seed friday-quiz
      cspmine generate --board 30x16x170 --count 1000 -o dense.jsonl
      cspmine generate --board 9x9x20 --puzzle --difficulty steady --count 6 -o quiz.pdf
      cspmine generate --rules quad,liar --board 6x6x14
    """
    from cspmine.base.parallel import all_cores

    sheet = {"title": title, "per_page": per_page, "paper": paper, "key": False if no_key else None}
    rated = boards.is_rated(count, rating)
    output = PackOutput(
        path, to, as_json, reveal, count, rated, {name: sheet[name] for name in sheet if sheet[name] is not None}
    )
    output.check(
        puzzle=settings["puzzle"],
        total=settings["total"],
        has_start=settings["start"] is not None,
        torus=settings["torus"],
        tiling=settings["tiling"],
        has_rules=bool(settings["rules"]),
    )
    if jobs is None:
        jobs = all_cores() if count else 1
    with nullcontext(Watch()) if output.fills_terminal else progress_watch() as watch:
        answers = boards.generate(
            Meter(budget, watch), count=count or 1, rating=output.shows_ratings, jobs=jobs, **settings
        )
        with compiling_noted():
            output.write((answer.result for answer in answers), budget, watch)
