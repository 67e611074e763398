"""A study's folder: its settings and totals so far, from which it resumes, and its results once it is finished."""

import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from cspmine.base.budget import MOST_WORK
from cspmine.base.errors import InputError
from cspmine.base.files import write_atomically, writing
from cspmine.board.dealing import Deal
from cspmine.studies.results import Study
from cspmine.studies.selfplay import BEST_VERSION
from cspmine.studies.settings import Settings
from cspmine.studies.totals import Totals

FORMAT = 1
LOCK = ".lock"
PROGRESS, CSV, JSON, PLOTS = "progress.json", "results.csv", "results.json", ("results.png", "results.svg")


class Folder:
    """Chunks finish in order, so the totals of games 0 to n - 1 are all that must be saved, in one atomic write."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)
        if self.path.exists() and not self.path.is_dir():
            raise InputError(f"{self.path} is a file, but a study is saved in a folder")
        self._saved = self._read()
        self._header: dict[str, Any] = {}

    @property
    def seed(self) -> str | None:
        """The seed of the study that is here, if one is."""
        return self._saved and self._saved["settings"]["seed"]  # type: ignore[return-value]

    @contextmanager
    def held(self) -> Iterator[None]:
        """Keep other studies out of the folder. The system lets go of the lock if this process dies."""
        with writing(self.path):
            self.path.mkdir(parents=True, exist_ok=True)
            try:
                lock = FileLock(self.path / LOCK).acquire(blocking=False)
            except Timeout:
                raise InputError(f"another study is running in {self.path}: wait for it, or use a new folder") from None
        with lock:
            try:
                self._saved = self._read()  # another study may have come and gone
                yield
            finally:
                # Two newcomers could now lock different files, but both must repeat the settings saved here.
                with suppress(OSError):  # on Windows, filelock removes it
                    (self.path / LOCK).unlink()

    def open(self, settings: Settings) -> dict[Deal, list[Totals]]:
        """Claim the held folder for `settings`, and return the totals saved so far."""
        best_version = BEST_VERSION if settings.uses_best else None
        self._header = {"format": FORMAT, "settings": settings.to_dict(), "best_version": best_version}
        if self._saved is None:
            self._create()
            return {}
        self._refuse_other_settings(self._saved["settings"])
        totals = {
            deal: [Totals(**player) for player in self._saved["totals"][deal.size]]
            for deal in settings.deals
            if deal.size in self._saved["totals"]
        }
        played = sum(players[0].games for players in totals.values())
        if played < settings.games * len(settings.deals) and self._saved["best_version"] != best_version:
            raise InputError(f"{self.path} was begun with another version of the policy best: use a new folder")
        return totals

    def save(self, totals: dict[Deal, list[Totals]]) -> None:
        by_size = {deal.size: [each._asdict() for each in players] for deal, players in totals.items()}
        content = {**self._header, "totals": by_size}
        write_atomically(self.path / PROGRESS, json.dumps({**content, "checksum": _checksum(content)}) + "\n")

    def finish(self, study: Study) -> None:
        write_atomically(self.path / CSV, study.to_csv())
        write_atomically(self.path / JSON, study.to_json())

    def _create(self) -> None:
        for name in (CSV, JSON, *PLOTS):
            if (self.path / name).exists():
                raise InputError(f"{self.path} has a {name} but no {PROGRESS} to say what made it: use a new folder")
        self.save({})

    def _read(self) -> dict[str, Any] | None:
        file = self.path / PROGRESS
        if not file.exists():
            return None
        try:
            saved = dict(json.loads(file.read_bytes()))
            newer = saved["format"] > FORMAT
            intact = saved.pop("checksum", None) == _checksum(saved)
        except OSError as error:
            raise InputError(f"cannot read {file}: {error.strerror}") from error
        except (ValueError, TypeError, KeyError, RecursionError):
            newer = intact = False
        if newer:
            raise InputError(f"{self.path} was made by a newer cspmine (format {saved['format']}): upgrade to open it")
        if not intact:
            raise InputError(f"{file} is damaged, or is not a study's: use a new folder")
        return saved

    def _refuse_other_settings(self, saved: dict[str, Any]) -> None:
        for name, asked in self._header["settings"].items():
            if (min(saved[name], MOST_WORK) if name == "budget" else saved[name]) != asked:
                raise InputError(
                    f"{self.path} holds a study with other settings ({name.replace('_', ' ')}: {_shown(saved[name])} "
                    f"there, {_shown(asked)} here): repeat its settings to resume it, or use a new folder"
                )


def _checksum(content: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:16]


def _shown(setting: Any) -> str:
    if isinstance(setting, list):
        return " ".join(dict.fromkeys(setting))
    return {None: "none", True: "yes", False: "no"}[setting] if isinstance(setting, bool | None) else str(setting)
