"""Collecting a data set from seeded games."""

import json
import math
import os
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from pathlib import Path
from types import MappingProxyType
from typing import IO, Any, Literal, NamedTuple

import numpy as np

from cspmine.base.arguments import whole_number
from cspmine.base.budget import UNTIMED, Budget, Meter, Watch
from cspmine.base.errors import InputError
from cspmine.base.files import atomic_writer, require_writable
from cspmine.base.parallel import HEAD_START, TaskWatch, checked_jobs, ordered_map, require_sendable
from cspmine.base.randomness import Seed, seed_text
from cspmine.board.dealing import Deal, FirstClick
from cspmine.board.grid import Cell, cell_name
from cspmine.datasets.compressed_arrays import Part, pack, pack_part, part_bytes, part_length, read_parts
from cspmine.datasets.outputs import array_writer
from cspmine.datasets.playing import GameRows
from cspmine.kernel.parts import load_part
from cspmine.studies.checkpoint import LOG, PROGRESS, Checkpoint
from cspmine.studies.selfplay import BEST_VERSION, Logic, Player, Policy
from cspmine.studies.settings import policy_identity

At = Literal["guesses", "rounds"]

_CHUNK_CELLS = 2_000_000  # in a chunk's rows: a few tenths of a second
_GUESSES_A_GAME = 3
_POLICY_SLOWNESS = 16  # how many times longer a row takes when Python chooses its move
_BARREN_CELLS = 50_000_000  # in all the games that may be played before the first position


def dataset(
    board: str,
    positions: int,
    output: str | os.PathLike[str],
    *,
    at: At = "guesses",
    policy: Policy = "safest",
    logic: Logic = "full",
    first_click: FirstClick = "opening",
    start: Cell | str | None = None,
    torus: bool = False,
    seed: Seed | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    budget: Budget = UNTIMED,
    watch: Watch | None = None,
) -> dict[str, Any]:
    """Play a study's games, and write their first `positions` positions, labelled, to a .npz or .parquet file.

    `policy` and `logic` are a study's. `at` is "guesses" for the positions in which the policy is asked, which under
    full logic have no safe cell, or "rounds" for each that opening all the safe cells leads to.
    Until the file is whole, the work is kept in a folder beside it, and the same call resumes.
    Returns the `seed`, and the numbers of `positions`, of `games`, and of games `cut_short` by the budget.
    """
    meter, jobs, path = Meter(budget, watch), checked_jobs(jobs, executor), Path(output)
    if at not in ("guesses", "rounds"):
        raise InputError(f"positions are taken at 'guesses' or 'rounds', not {at!r}")
    player = Player(policy, logic)
    if policy == "none":
        raise InputError("a data set needs a policy that plays on: 'safest', 'best' or your own")
    if at == "rounds" and logic != "full":
        raise InputError("a round opens every safe cell, so positions at rounds need full logic")
    identity = policy_identity(player.policy)  # now, since an agent may change as it plays
    if jobs > 1 and executor is None and callable(policy):
        require_sendable(player, "the policy")
    write = array_writer(path)
    require_writable(path)
    store = Progress(path)
    settings = _DatasetSettings(
        Deal.of(board, start=start, first_click=first_click, torus=torus),  # type: ignore[arg-type]  # it takes a name
        whole_number(positions, "the number of positions", 1),
        at,
        player,
        identity,
        seed_text(store.seed if seed is None else seed),
        budget,
    )
    try:
        with store.held():
            store.claim(settings.to_dict())
            done = _collect(settings, store, meter, jobs, executor)
            meter.report("writing", 1.0)
            with (store.path / LOG).open("rb") as spool, atomic_writer(path) as sink:
                parts = partial(_with_edges, spool, settings.deal.grid.torus)
                write(parts, sink, {"settings": np.array(json.dumps(settings.to_dict()))})
            store.clear()
    finally:
        with suppress(OSError):
            store.path.rmdir()  # only if it is empty
    return {"seed": settings.seed, **done._asdict()}


class Progress(Checkpoint):
    """The folder beside an unfinished data set. Its log holds the rows so far, compressed."""

    run = "data set"
    remedy = "write to another file"
    assumed = MappingProxyType({"policy": "safest", "logic": "full"})

    def __init__(self, output: Path) -> None:
        super().__init__(f"{output}.progress")

    def clear(self) -> None:
        for name in (PROGRESS, LOG):
            (self.path / name).unlink(missing_ok=True)


@dataclass(frozen=True)
class _DatasetSettings:
    deal: Deal
    positions: int
    at: At
    player: Player
    policy_identity: str
    seed: str
    budget: Budget

    def to_dict(self) -> dict[str, Any]:
        return {
            "board": self.deal.size,
            "torus": self.deal.grid.torus,
            "first_click": self.deal.first_click,
            "start": cell_name(self.deal.start),
            "seed": self.seed,
            "at": self.at,
            "policy": self.policy_identity,
            **({"best_version": BEST_VERSION} if self.player.policy == "best" else {}),
            "logic": self.player.logic,
            "positions": self.positions,
            "budget": float(self.budget.work),
            "memory": self.budget.memory,
        }

    @property
    def games_a_chunk(self) -> int:
        """Not by the clock, as in a study: where chunks end shows in the file's bytes."""
        cells = max(self.deal.grid.size, 64)
        rows_a_game = _GUESSES_A_GAME if self.at == "guesses" else 2 * math.isqrt(cells)
        if self.player.logic != "full":
            rows_a_game = cells // 2 if self.player.logic == "none" else math.isqrt(cells)
        slowness = 1 if self.player.policy == "safest" else _POLICY_SLOWNESS
        return max(_CHUNK_CELLS // (cells * rows_a_game * slowness), 1)


class _Done(NamedTuple):
    positions: int = 0
    games: int = 0
    cut_short: int = 0


class _GamesToPlay(NamedTuple):
    settings: _DatasetSettings
    games: range
    watch: Watch


class _PlayedRows(NamedTuple):
    games: range
    parts: list[Part]
    cut_short: list[int]


def _play_chunk(chunk: _GamesToPlay) -> _PlayedRows:
    settings = chunk.settings
    meter = Meter(settings.budget, chunk.watch)
    played = GameRows(settings.deal, settings.seed, chunk.games, settings.player, settings.at == "rounds", meter)
    return _PlayedRows(chunk.games, list(map(pack_part, played.parts(settings.positions))), played.cut_short)


def _collect(settings: _DatasetSettings, store: Progress, meter: Meter, jobs: int, executor: Executor | None) -> _Done:
    done = _Done(**store.saved["done"]) if store.saved else _Done()
    meter.report("playing", done.positions / settings.positions)
    if done.positions == settings.positions:
        return done
    if executor is None:
        load_part("datasets")  # once, for the workers too
        if settings.player.policy == "best":
            load_part("guesses")
    chunks = _chunks(settings, done.games, meter)
    with ordered_map(_play_chunk, chunks, jobs=jobs, executor=executor, meter=meter, head_start=HEAD_START) as results:
        while done.positions < settings.positions:
            done, parts = _taken(next(results), done, settings.positions)
            if done.positions == 0 and done.games * max(settings.deal.grid.size, 64) > _BARREN_CELLS:
                store.clear()
                raise InputError(_barren(settings, done))
            store.write({"done": done._asdict()}, b"".join(map(part_bytes, parts)))
            meter.report("playing", done.positions / settings.positions)
    return done


def _chunks(settings: _DatasetSettings, first: int, meter: Meter) -> Iterator[_GamesToPlay]:
    watch, step = TaskWatch(meter.watch), settings.games_a_chunk
    for start in count(first, step):
        budget = replace(settings.budget, time_limit=meter.seconds_left)
        yield _GamesToPlay(replace(settings, budget=budget), range(start, start + step), watch)


def _taken(played: _PlayedRows, done: _Done, wanted: int) -> tuple[_Done, list[Part]]:
    """As much of a chunk as is still wanted, and what is done with that."""
    parts, rows, games = [], 0, played.games.stop
    for part in played.parts:
        room = wanted - done.positions - rows
        if part_length(part) >= room:
            arrays = {name: packed.unpacked()[:room] for name, packed in part.items()}
            parts.append(pack_part(arrays))
            rows, games = rows + room, int(arrays["game"][-1]) + 1
            break
        parts.append(part)
        rows += part_length(part)
    cut_short = sum(done.positions + row < wanted for row in played.cut_short)
    return _Done(done.positions + rows, games, done.cut_short + cut_short), parts


def _with_edges(spool: IO[bytes], torus: bool) -> Iterator[Part]:
    """Each row says whether it is a torus, since the settings are lost when another program saves the rows again."""
    for part in read_parts(spool):
        yield part | {"torus": pack(np.full(part_length(part), torus))}


def _barren(settings: _DatasetSettings, done: _Done) -> str:
    remedy = "allow a larger budget" if done.cut_short else "take a board with more mines"
    if settings.at == "guesses" and not done.cut_short:
        remedy += ", or the positions at rounds"
    return f"the first {done.games:,} games of {settings.deal.size} gave no position: {remedy}"
