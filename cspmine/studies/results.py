"""A study's results, and their JSON and CSV forms."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from cspmine.base.budget import Budget
from cspmine.base.errors import InputError, Limit
from cspmine.base.schema import record_json
from cspmine.board.dealing import Deal, FirstClick
from cspmine.board.grid import Cell, Grid, cell_name
from cspmine.board.replay import Replay
from cspmine.studies.board_packs import BoardPack
from cspmine.studies.game_log import GameLog, Outcome
from cspmine.studies.rates import Rate, mean, paired_difference, proportion
from cspmine.studies.settings import Settings, policy_name, uses_total
from cspmine.studies.totals import Totals

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")  # they could drive a terminal, or fail to encode
_TOTALS = ("wins", "no_guess", "guesses", "mines_found", "undecided")
_RATES = ("win_rate", "no_guess_rate", "guesses_per_game", "no_guess_share_of_wins", "mines_found_share")


@dataclass(frozen=True)
class BoardResult:
    """How one policy did on one board. A rate is None where there is nothing to divide by.

    `mines_found` counts the mines proved before the first guess. An `undecided` game counts as neither won nor
    no-guess, and widens the intervals of those two rates. In a comparison, `against` is the other policy's result on
    the same games, and `difference` is this policy's win rate less that one's.
    `outcomes`, `choices` and `replay` tell of single games, if the study was run with `outcomes=True`.
    Of a pack, `pack_size` is the number of boards of this size, and `start` is None if theirs differ.
    """

    board: str
    grid: Grid
    mines: int
    start: Cell | None
    first_click: FirstClick
    policy: str
    games: int
    wins: int
    no_guess: int
    guesses: int
    mines_found: int
    undecided: int
    win_rate: Rate | None
    no_guess_rate: Rate | None
    guesses_per_game: Rate | None
    no_guess_share_of_wins: Rate | None
    mines_found_share: Rate | None
    against: BoardResult | None = None
    difference: Rate | None = None
    log: GameLog | None = field(default=None, repr=False)
    pack_size: int | None = None

    @property
    def outcomes(self) -> tuple[Outcome, ...]:
        """How each game ended: "won", "lost", "stuck" (under the policy none) or "undecided"."""
        return self._kept_log().outcomes

    def choices(self, game: int) -> list[Cell]:
        """The cells that the policy chose in a game, in order."""
        return self._kept_log().choices(game)

    def replay(self, game: int) -> Replay:
        """A game with every click, the logic's too, to save or to review."""
        return self._kept_log().replay(game)

    @property
    def density(self) -> float:
        return self.mines / self.grid.size

    @property
    def tiling(self) -> str:
        return self.grid.tiling

    @property
    def any_undecided(self) -> bool:
        return self.undecided > 0 or (self.against is not None and self.against.undecided > 0)

    def _kept_log(self) -> GameLog:
        if self.log is None:
            raise InputError("this study kept only its totals: run it with outcomes=True")
        return self.log


@dataclass(frozen=True)
class Study:
    """The result of each board, in order: `study[0]`, or `for result in study`.

    `games` is the number asked for on each board, or in a whole pack, which has no `seed`. If `limit` stopped the
    study, its results hold fewer.
    """

    results: tuple[BoardResult, ...]
    games: int
    seed: str | None
    logic: str
    total: bool
    effort: int | None
    limit: Limit | None = None

    def __iter__(self) -> Iterator[BoardResult]:
        return iter(self.results)

    def __len__(self) -> int:
        return len(self.results)

    def __getitem__(self, index: int) -> BoardResult:
        return self.results[index]

    def is_unfinished(self, result: BoardResult) -> bool:
        return result.games < (result.pack_size or self.games)

    def to_dicts(self) -> list[dict[str, Any]]:
        """The records of `cspmine study --json`."""
        return [self._record(result) for result in self.results]

    def to_json(self) -> str:
        """One array of the records."""
        return "[\n" + ",\n".join(map(record_json, self.to_dicts())) + "\n]\n"

    def to_csv(self) -> str:
        """A row a board. An interval becomes two columns, ending in `_low` and `_high`."""
        rows = [dict(_columns(record)) for record in self.to_dicts()]
        text = io.StringIO()
        writer = csv.DictWriter(text, rows[0], lineterminator="\r\n")
        writer.writeheader()
        writer.writerows(rows)
        return text.getvalue()

    def _record(self, result: BoardResult) -> dict[str, Any]:
        record = {
            "board": result.board,
            "status": "undecided" if self.is_unfinished(result) or result.any_undecided else "ok",
            "width": result.grid.width,
            "height": result.grid.height,
            "mines": result.mines,
            "density": result.density,
            "torus": result.grid.torus,
            **({} if result.tiling == "square" else {"tiling": result.tiling}),
            "first_click": result.first_click,
            "start": result.start and list(result.start),
            "seed": self.seed,
            "logic": self.logic,
            "total": self.total,
            "effort": self.effort,
            "games": result.games,
            **_figures(result),
        }
        if result.against is not None:
            record |= {"against": _figures(result.against), **_rate("difference", result.difference)}
        return record


def study_of(
    settings: Settings, totals: dict[str, list[Totals]], words: dict[str, list[bytearray]], limit: Limit | None
) -> Study:
    player = settings.player
    names = [policy_name(each.policy) for each in settings.players]
    # A log leaves the policy out, so that a result can be pickled.
    logic, budget = replace(player, policy="none"), Budget(settings.work, settings.memory, None)

    def logs(deal: Deal | BoardPack) -> list[GameLog | None]:
        return [
            GameLog(deal, settings.seed, logic, budget, bytes(each)) if settings.outcomes else None
            for each in words[deal.size]
        ]

    results = tuple(_board_result(deal, names, totals[deal.size], logs(deal)) for deal in settings.deals)
    effort = player.effort if settings.uses_best else None
    seed = None if settings.packs else settings.seed
    return Study(results, settings.games, seed, player.logic, uses_total(player), effort, limit)


def _board_result(
    deal: Deal | BoardPack, policies: list[str], totals: list[Totals], logs: list[GameLog | None]
) -> BoardResult:
    own, *others = totals
    against = difference = None
    for other in others:
        against = _board_result(deal, policies[1:], others, logs[1:])
        difference = paired_difference(own.sole_wins, other.sole_wins, own.games, (own.undecided, other.undecided))
    return BoardResult(
        board=deal.size,
        grid=deal.grid,
        mines=deal.mines,
        start=deal.start,
        first_click=deal.first_click,
        policy=policies[0],
        games=own.games,
        **{name: getattr(own, name) for name in _TOTALS},
        win_rate=proportion(own.wins, own.games, own.undecided),
        no_guess_rate=proportion(own.no_guess, own.games, own.undecided),
        guesses_per_game=mean(own.guesses, own.guesses_squared, own.games),
        no_guess_share_of_wins=proportion(own.no_guess, own.wins),
        mines_found_share=mean(own.mines_found, own.mines_found_squared, own.games, unit=deal.mines, most=1.0),
        against=against,
        difference=difference,
        log=logs[0],
        pack_size=len(deal) if isinstance(deal, BoardPack) else None,
    )


def _figures(result: BoardResult) -> dict[str, Any]:
    figures = {name: getattr(result, name) for name in ("policy", *_TOTALS)}
    for name in _RATES:
        figures |= _rate(name, getattr(result, name))
    return figures


def _rate(name: str, rate: Rate | None) -> dict[str, Any]:
    return {name: rate and rate.value, f"{name}_interval": rate and [rate.low, rate.high]}


def _columns(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in record.items():
        if key == "against":
            yield from _columns(value, "against_")
        elif key == "start":
            yield key, value and cell_name(value)
        elif key.endswith("_interval"):
            stem = prefix + key.removesuffix("_interval")
            yield from zip((f"{stem}_low", f"{stem}_high"), value or (None, None), strict=True)
        else:
            yield prefix + key, _inert(value) if isinstance(value, str) else value


def _inert(text: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running a seed or a policy's name as a formula."""
    text = _CONTROLS.sub(lambda found: found[0].encode("unicode_escape").decode(), text)
    return f"'{text}" if re.match(r"\s*[=+@-]", text) and not re.fullmatch(r"-[0-9]+", text) else text
