"""Options that several commands share."""

import functools
import re
from collections.abc import Callable
from typing import Any

import click

from cspmine.base.budget import DEFAULT_BUDGET, Budget
from cspmine.base.errors import InputError
from cspmine.board.grid import Cell, parse_cell
from cspmine.board.tilings import WHOLE_TILINGS
from cspmine.board.variants.names import as_rules

Command = Callable[..., Any]


class _CellType(click.ParamType):  # type: ignore[type-arg]  # generic only in the newest click
    name = "r3c5"

    def get_metavar(self, param: click.Parameter, ctx: click.Context) -> str:
        return self.name  # click would put it in capitals

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Cell:
        try:
            return parse_cell(value)
        except InputError as error:
            self.fail(str(error), param, ctx)


class _MoveType(_CellType):
    name = "N|last|end"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if not re.fullmatch(r"last|end|[1-9][0-9]{0,8}", value):
            self.fail(f"{value!r} is not a move: give its number, from 1, or 'last' or 'end'", param, ctx)
        return int(value) if value.isdigit() else value


CELL = _CellType()
MOVE = _MoveType()

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")


tiling_option = click.option(
    "--tiling", type=click.Choice(WHOLE_TILINGS, case_sensitive=False), default="square", help="The shape of the cells."
)
rules_option = click.option(
    "--rules",
    metavar="LIST",
    multiple=True,
    callback=lambda context, option, lists: as_rules(",".join(lists)),
    help="Rules of 14 Minesweeper Variants, by tag or name, as in Q,L or quad,liar.",
)
GAME_OPTIONS = tiling_option, rules_option


def sheet_options(command: Command) -> Command:
    options = (
        click.option("--title", metavar="TEXT", help="The heading on paper."),
        click.option("--per-page", type=int, metavar="N", help="Boards on each page. By default, as many as fit."),
        click.option("--paper", type=click.Choice(["a4", "a5", "letter"], case_sensitive=False), help="A4 by default."),
        click.option("--no-key", is_flag=True, help="Leave out the answer key."),
    )
    for option in reversed(options):
        command = option(command)
    return command


def budget_options(time_limit: float | None = DEFAULT_BUDGET.time_limit) -> Callable[[Command], Command]:
    """Add `--budget` and `--time-limit`, which reach the command as one `budget` argument."""

    def decorate(command: Command) -> Command:
        @click.option("--budget", "work", type=float, default=1.0, metavar="N", help="Allow N times the usual work.")
        @click.option(
            "--time-limit",
            type=float,
            default=time_limit,
            show_default=True,
            metavar="SECONDS",
            help="Stop after this long, keeping what was proved.",
        )
        @functools.wraps(command)
        def with_budget(work: float, time_limit: float | None, **arguments: Any) -> Any:
            return command(budget=Budget(work=work, time_limit=time_limit), **arguments)

        return with_budget

    return decorate
