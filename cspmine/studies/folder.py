"""A study's folder: its totals so far, from which it resumes, and its results once it is finished."""

import json
from base64 import b64decode, b64encode
from collections.abc import Iterator
from types import MappingProxyType

from cspmine.base.errors import InputError
from cspmine.base.files import write_atomically
from cspmine.studies.checkpoint import LOG, PROGRESS, Checkpoint
from cspmine.studies.results import Study
from cspmine.studies.selfplay import BEST_VERSION
from cspmine.studies.settings import Settings
from cspmine.studies.totals import Totals

CSV, JSON, PLOTS = "results.csv", "results.json", ("results.png", "results.svg")


class Folder(Checkpoint):
    """Its state is the totals of games 0 to n - 1. If outcomes are kept, its log has a line for each chunk."""

    assumed = MappingProxyType({"tiling": "square"})

    def open(self, settings: Settings) -> dict[str, list[Totals]]:
        """Claim the held folder for `settings`, and return the totals saved so far."""
        best_version = BEST_VERSION if settings.uses_best else None
        self.claim(settings.to_dict(), best_version=best_version)
        if self.saved is None:
            self._create()
            return {}
        totals = {size: [Totals(**player) for player in players] for size, players in self.saved["totals"].items()}
        played = sum(players[0].games for players in totals.values())
        if played < settings.all_games and self.saved["best_version"] != best_version:
            raise InputError(f"{self.path} was begun with another version of the policy best: use a new folder")
        return totals

    def game_logs(self) -> Iterator[tuple[str, list[bytes]]]:
        """Each saved chunk's board, and each player's log of it."""
        for size, *logs in map(json.loads, b"".join(self.logged()).splitlines()):
            yield size, list(map(b64decode, logs))

    def save(self, totals: dict[str, list[Totals]], size: str, logs: list[bytes]) -> None:
        """Save the totals after a chunk of games on the board `size`."""
        by_size = {each: [player._asdict() for player in players] for each, players in totals.items()}
        line = json.dumps([size, *(b64encode(log).decode() for log in logs)]) + "\n" if logs else ""
        self.write({"totals": by_size}, line.encode())

    def finish(self, study: Study) -> None:
        write_atomically(self.path / CSV, study.to_csv())
        write_atomically(self.path / JSON, study.to_json())

    def _create(self) -> None:
        for name in (CSV, JSON, LOG, *PLOTS):
            if (self.path / name).exists():
                raise InputError(f"{self.path} has a {name} but no {PROGRESS} to say what made it: use a new folder")
        self.write({"totals": {}})
