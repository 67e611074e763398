"""`cspmine hint`."""

from collections.abc import Callable

import click

from cspmine.analysis.flags import problem_of
from cspmine.analysis.memo import Memo
from cspmine.base.budget import Budget, Meter
from cspmine.base.errors import ContradictionError, Limit, LimitError
from cspmine.board.position import Flags, Position
from cspmine.cli.compile_note import compiling_noted
from cspmine.cli.inputs import Inputs, position_options
from cspmine.cli.options import budget_options, json_option
from cspmine.cli.output import Status, limit_advice, note, print_json, progress_watch
from cspmine.cli.shared_memo import pass_memo
from cspmine.hints import HINT_EFFORT

Report = Callable[[dict[str, object]], None]


@click.command()
@click.argument("source", metavar="INPUT")
@position_options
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
@pass_memo
def hint(
    memo: Memo, source: str, inputs: Inputs, no_spoiler: bool, effort: int, budget: Budget, as_json: bool
) -> Status:
    """Name a safe cell and say why, or else the guess most likely to win. Only a guess needs the mine total.

    \b
    Examples:
      cspmine hint examples/guess.mine
      cspmine hint examples/guess.mine --effort 0
      cspmine hint examples/expert.mine --no-spoiler
    """
    from cspmine.hints.results import Advice

    position = inputs.position(source)

    def report(record: dict[str, object]) -> None:
        print_json(record | inputs.screenshot_keys(inputs.name(source)))

    try:
        if no_spoiler:
            limit = _say_whether_safe(position, inputs.flags, budget, memo, report if as_json else None)
        else:
            limit = _advise(position, inputs.flags, effort, budget, memo, report if as_json else None)
    except ContradictionError as error:
        if as_json:
            nothing = {"safe_move": None} if no_spoiler else Advice(position, "finished", "").to_dict() | {"kind": None}
            report({**nothing, "status": "contradiction", "reason": str(error)})
        raise
    return Status.DONE if limit is None else Status.INCOMPLETE


def _advise(
    position: Position, flags: Flags, effort: int, budget: Budget, memo: Memo, report: Report | None
) -> Limit | None:
    from cspmine.hints.advice import advice_on
    from cspmine.hints.advice_text import COMPILING
    from cspmine.render.terminal_advice import print_advice

    with compiling_noted(), progress_watch() as watch:
        meter = Meter(budget, watch)
        advice = advice_on(problem_of(position, flags, meter, memo), meter, memo, effort=effort)
    if report:
        report(advice.to_dict())
    else:
        print_advice(advice)
    if advice.limit and COMPILING not in advice.reason:  # more time would not help with that
        note(limit_advice(LimitError(advice.limit)))
    return advice.limit


def _say_whether_safe(
    position: Position, flags: Flags, budget: Budget, memo: Memo, report: Report | None
) -> Limit | None:
    from cspmine.hints.advice import safe_move_exists

    with progress_watch() as watch:
        meter = Meter(budget, watch)
        exists, reason, limit = safe_move_exists(problem_of(position, flags, meter, memo), meter, memo)
    if report:
        report({"status": "undecided" if limit else "ok", "safe_move": exists, "reason": reason})
    else:
        click.echo(reason)
    if limit:
        note(limit_advice(LimitError(limit)))
    return limit
