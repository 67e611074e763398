"""A study as a table of plain text."""

import math

from cspmine.board.grid import cell_name
from cspmine.play.studies.rates import Rate
from cspmine.play.studies.results import BoardResult, Study
from cspmine.render.columns import aligned

Row = list[str]

_HEADINGS = ["board", "no-guess", "wins", "guesses a game", "no-guess wins", "mines found"]
_KEY = [
    "Under each figure is its 95% interval. No-guess wins: the share of wins that",
    "needed no guess. Mines found: the share proved before the first guess.",
]


def study_table(study: Study) -> str:
    """The settings, the rates of each board, and the paired differences if two policies were compared."""
    rows = [row for result in study for row in _board_rows(result)]
    lines = [*describe(study), "", *aligned([_HEADINGS, *rows])]
    if (rival := study[0].against) is not None:
        headings = ["board", f"{study[0].policy} wins", f"{rival.policy} wins", "paired difference"]
        lines += ["", *aligned([headings, *(row for result in study for row in _comparison_rows(result))])]
    remarks = [remark for result in study for remark in _remarks(result, study.games)]
    return "\n".join([*lines, "", *_KEY, *remarks])


def describe(study: Study) -> list[str]:
    """The settings in two lines."""
    first = study[0]
    centred = all(result.start == result.grid.centre for result in study)
    start = "the centre" if centred else cell_name(first.start)
    torus = ", on a torus" if first.grid.torus else ""
    logic = f"{study.logic} logic" + (" without the total" if study.logic == "full" and not study.total else "")
    against = "" if first.against is None else f" against {first.against.policy}"
    effort = "" if study.effort is None else f", effort {study.effort}"
    return [
        f"{_games(study.games)} a board, {first.first_click} first click at {start}{torus}",
        f"Policy {first.policy}{against}{effort}; {logic}",
    ]


def _board_rows(result: BoardResult) -> list[Row]:
    return _rows(
        result.board,
        _figure(result.no_guess_rate),
        _figure(result.win_rate),
        _figure(result.guesses_per_game, scale=1, unit=""),
        _figure(result.no_guess_share_of_wins),
        _figure(result.mines_found_share),
    )


def _comparison_rows(result: BoardResult) -> list[Row]:
    rival = result.against and result.against.win_rate
    difference = _figure(result.difference, unit=" points", sign="+")
    return _rows(result.board, _figure(result.win_rate), _figure(rival), difference)


def _rows(board: str, *figures: tuple[str, str]) -> list[Row]:
    return [list(row) for row in zip((board, ""), *figures, strict=True)]


def _figure(rate: Rate | None, scale: int = 100, unit: str = "%", sign: str = "") -> tuple[str, str]:
    """A value and its interval, to as many decimals as tell the interval's ends apart."""
    if rate is None:
        return "-", ""
    decimals = max(1 if scale == 100 else 2, math.ceil(-math.log10((rate.high - rate.low) * scale / 5)))
    value, low, high = (f"{number * scale:{sign}.{decimals}f}" for number in rate)
    return value + unit, f"{low} to {high}" if sign else f"{low}-{high}"


def _remarks(result: BoardResult, asked: int) -> list[str]:
    remarks = [f"{result.board}: stopped after {_games(result.games)}."] if result.games < asked else []
    for side in (result, result.against):
        if side is not None and side.undecided:
            remarks.append(f"{side.board}: {_games(side.undecided)} of {side.policy} undecided, counted as not won.")
    return remarks


def _games(count: int) -> str:
    return "1 game" if count == 1 else f"{count:,} games"
