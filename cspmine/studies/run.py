"""Running a study."""

import math
import os
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from contextlib import nullcontext
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from cspmine.base.arguments import true_or_false, whole_number
from cspmine.base.budget import UNTIMED, Budget, Meter, Watch
from cspmine.base.errors import InputError, Limit, LimitError
from cspmine.base.parallel import HEAD_START, TaskWatch, checked_jobs, ordered_map, require_sendable
from cspmine.base.randomness import Seed, seed_text
from cspmine.board.board import Board
from cspmine.board.dealing import Deal, FirstClick
from cspmine.board.grid import Cell
from cspmine.studies.board_packs import BoardPack
from cspmine.studies.folder import Folder
from cspmine.studies.results import Study, study_of
from cspmine.studies.selfplay import BEST_VERSION, LOG_WORD, Logic, Player, Policy, play_games
from cspmine.studies.settings import Settings, deals_of
from cspmine.studies.totals import Totals, totals_of

_CHUNK_SECONDS = 0.25  # long enough to hide the cost of sending and saving it, short enough to lose
_CHUNKS_A_SECOND = 50  # from all workers together, or a large cluster would wait for this process
_FIRST_CHUNK = 4
_MOST_GROWTH = 16  # a few quick games say little about the next


def study(
    boards: str | Iterable[str] | os.PathLike[str] | Iterable[Board],
    games: int | None = None,
    *,
    policy: Policy = "safest",
    against: Policy | None = None,
    effort: int = 1,
    logic: Logic = "full",
    total: bool = True,
    first_click: FirstClick = "opening",
    start: Cell | str | None = None,
    torus: bool = False,
    tiling: str = "square",
    seed: Seed | None = None,
    outcomes: bool = False,
    folder: str | os.PathLike[str] | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    budget: Budget = UNTIMED,
    watch: Watch | None = None,
) -> Study:
    """Play `games` random games on each board, opening what `logic` proves safe and asking `policy` when it stalls.

    `boards` may be a pack instead: a `Path` or `Board`s. Each is played once from its start cell, or the first `games`.
    `policy` is "none", "safest", "best" (with its `effort`), or a function that is given the position, with flags on
    the mines proved so far, and returns the cell to open or its index; "MODULE:FUNCTION" names one.
    With `logic="none"` the policy makes every move. `tiling` is "square", "hex" or "triangle"; "best" needs squares.
    `against` plays a second policy on the same games, and `outcomes` keeps each game for review.
    The totals do not depend on `jobs` (local processes) or `executor`. With `folder`, they are saved as they come, and
    the same call resumes. A time limit or a cancelled watch returns the games played so far, with `limit` set.
    There is no time limit by default, but a `Budget` has one unless it is given `time_limit=None`.

    >>> result = study("beginner", 100, seed="friday")[0]
    >>> result.games, result.no_guess <= result.wins
    (100, True)
    """
    meter = Meter(budget, watch)
    jobs = checked_jobs(jobs, executor)
    player = Player(policy, logic, true_or_false(total, "total"), effort)
    store = None if folder is None else Folder(folder)
    games = None if games is None else whole_number(games, "the number of games", 1)
    deals = deals_of(boards, games, first_click, start, true_or_false(torus, "torus"), tiling)
    packed = sum(len(deal) for deal in deals if isinstance(deal, BoardPack))
    settings = Settings(
        deals=deals,
        games=games or packed,
        seed="" if packed else seed_text(store.seed if seed is None and store else seed),
        player=player,
        rival=None if against is None else replace(player, policy=against),
        work=budget.work,
        memory=budget.memory,
        outcomes=true_or_false(outcomes, "outcomes"),
    )
    if logic == "none" and "none" in (policy, against):
        raise InputError("with no logic the policy makes every move, so it cannot be none")
    if player.effort != 1 and not settings.uses_best:
        raise InputError("only the policy best has an effort setting")
    if jobs > 1 and executor is None and (callable(policy) or callable(against)):
        require_sendable(settings.players, "the policy")
    with store.held() if store else nullcontext():
        return _study(settings, store, meter, jobs, executor)


def _study(settings: Settings, store: Folder | None, meter: Meter, jobs: int, executor: Executor | None) -> Study:
    run = _Run(settings, store, meter)
    limit: Limit | None = None
    try:
        run.play(jobs, executor)
    except LimitError:
        if not meter.watch.cancelled and meter.seconds_left > 0:
            raise  # it comes from the user's own policy
        limit = "cancelled" if meter.watch.cancelled else "time"
    result = study_of(settings, run.totals, run.words, limit)
    if store is not None and limit is None:
        store.finish(result)
    return result


class _Chunk(NamedTuple):
    deal: Deal | BoardPack
    seed: str
    indices: range
    players: list[Player]
    budget: Budget
    watch: Watch
    best_version: int
    outcomes: bool


class _Played(NamedTuple):
    size: str
    totals: list[Totals]
    logs: list[bytes]
    seconds: float


def _play_chunk(chunk: _Chunk) -> _Played:
    if chunk.best_version != BEST_VERSION:
        raise InputError("a worker has another version of cspmine: install the same one everywhere")
    began = time.perf_counter()
    logs: list[list[int] | None] = [[] if chunk.outcomes else None for _ in chunk.players]
    played = [
        play_games(chunk.deal, chunk.seed, chunk.indices, player, budget=chunk.budget, watch=chunk.watch, log=log)
        for player, log in zip(chunk.players, logs, strict=True)
    ]
    words = [np.array(log, LOG_WORD).tobytes() for log in logs if log is not None]
    return _Played(chunk.deal.size, totals_of(played), words, time.perf_counter() - began)


class _Run:
    """The clock sizes the chunks. That is harmless, since each game stands alone and totals are sums of integers."""

    def __init__(self, settings: Settings, store: Folder | None, meter: Meter) -> None:
        self.settings, self.store, self.meter = settings, store, meter
        self.totals = {deal.size: [Totals()] * len(settings.players) for deal in settings.deals}
        self.totals |= store.open(settings) if store else {}
        self.words = {deal.size: [bytearray() for _ in settings.players] for deal in settings.deals}
        for size, logs in store.game_logs() if store else ():
            self._keep(size, logs)
        self.chunk_size = dict.fromkeys(self.totals, _FIRST_CHUNK)
        self.games_left = settings.all_games - sum(players[0].games for players in self.totals.values())

    def play(self, jobs: int, executor: Executor | None) -> None:
        self._report()
        chunk_seconds = max(_CHUNK_SECONDS, jobs / _CHUNKS_A_SECOND)
        if self.games_left and executor is None:
            for player in self.settings.players:
                player.compile()  # once, for the workers too
        with ordered_map(
            _play_chunk, self._chunks(), jobs=jobs, executor=executor, meter=self.meter, head_start=HEAD_START
        ) as results:
            for played in results:
                self._add(played, chunk_seconds)

    def _chunks(self) -> Iterator[_Chunk]:
        settings, watch = self.settings, TaskWatch(self.meter.watch)
        for deal in settings.deals:
            first, games = self.totals[deal.size][0].games, settings.games_of(deal)
            while first < games:
                indices = range(first, min(first + self.chunk_size[deal.size], games))
                first = indices.stop
                # A worker is sent only the boards that it is to play.
                part, own = (
                    (deal.part(indices), range(len(indices))) if isinstance(deal, BoardPack) else (deal, indices)
                )
                budget = replace(self.meter.budget, time_limit=self.meter.seconds_left)
                yield _Chunk(part, settings.seed, own, settings.players, budget, watch, BEST_VERSION, settings.outcomes)

    def _add(self, played: _Played, chunk_seconds: float) -> None:
        games = played.totals[0].games
        self.totals[played.size] = list(map(Totals.plus, self.totals[played.size], played.totals))
        self._keep(played.size, played.logs)
        self.games_left -= games
        growth = chunk_seconds / max(played.seconds, chunk_seconds / _MOST_GROWTH)
        self.chunk_size[played.size] = math.ceil(games * growth)
        if self.store is not None:
            self.store.save(self.totals, played.size, played.logs)
        self._report()

    def _keep(self, size: str, logs: list[bytes]) -> None:
        for player, log in enumerate(logs):
            self.words[size][player] += log

    def _report(self) -> None:
        self.meter.report("playing", 1 - self.games_left / self.settings.all_games)
