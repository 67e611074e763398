"""The files in which `cspmine study` lists its games."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from cspmine.base.budget import UNTIMED, Meter
from cspmine.base.errors import InputError
from cspmine.base.files import atomic_writer, require_writable
from cspmine.base.schema import record_json
from cspmine.cli.inputs import refuse_overwrite
from cspmine.cli.output import note, progress_watch
from cspmine.studies.results import BoardResult, Study


def check_paths(outcomes: Path | None, replays: Path | None, pack: Path | None) -> None:
    for path in filter(None, (outcomes, replays)):
        if path.suffix.lower() not in (".jsonl", ".ndjson"):
            raise InputError(f"{path} will hold JSON Lines, so its name should end in .jsonl")
        refuse_overwrite(path, [str(pack)] if pack else [])
        require_writable(path)
    if outcomes and replays and outcomes.resolve() == replays.resolve():
        raise InputError("--outcomes and --replays need a file each")


def write_outcomes(study: Study, path: Path) -> None:
    _write(path, (_outcome_record(result, index) for result in study for index in range(result.games)))
    note(f"wrote the outcome of each game to {path}")


def write_replays(study: Study, path: Path) -> None:
    """The games that the policy lost, and that its rival won if it has one."""
    games = [
        (result, index)
        for result in study
        for index, outcome in enumerate(result.outcomes)
        if outcome == "lost" and (result.against is None or result.against.outcomes[index] == "won")
    ]
    with progress_watch() as watch:
        meter = Meter(UNTIMED, watch)

        def record(number: int) -> dict[str, Any]:
            meter.report("replaying", number / len(games))
            result, index = games[number]
            return {"game": index, **result.replay(index).to_dict()}

        _write(path, map(record, range(len(games))))
    note(f"wrote {len(games):,} lost game{'s' * (len(games) != 1)} to {path}, for `cspmine review`")


def _outcome_record(result: BoardResult, index: int) -> dict[str, Any]:
    def side(player: BoardResult) -> dict[str, Any]:
        return {"outcome": player.outcomes[index], "choices": player.choices(index)}

    rival = {} if result.against is None else {"against": side(result.against)}
    return {"board": result.board, "game": index, **side(result), **rival}


def _write(path: Path, records: Iterable[dict[str, Any]]) -> None:
    with atomic_writer(path) as stream:
        stream.writelines(f"{record_json(record)}\n".encode() for record in records)
