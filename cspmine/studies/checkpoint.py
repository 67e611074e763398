"""The folder from which a long run resumes: its settings, its state so far, and a log that only grows."""

import hashlib
import json
import os
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from types import MappingProxyType
from typing import Any

from filelock import FileLock, Timeout

from cspmine.base.budget import MOST_WORK
from cspmine.base.errors import InputError
from cspmine.base.files import write_atomically, writing

FORMAT = 1
LOCK, PROGRESS, LOG = ".lock", "progress.json", "games.log"

_BLOCK = 1 << 20


class Checkpoint:
    """Chunks of games finish in order, so one atomic write can say all that is done.

    That write vouches for the log up to a length. Whatever a crash left beyond it is written over.
    """

    run = "study"
    remedy = "use a new folder"
    assumed: Mapping[str, Any] = MappingProxyType({})  # of settings that are newer than a folder; a switch was off

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)
        if self.path.exists() and not self.path.is_dir():
            raise InputError(f"{self.path} is a file, but a {self.run} is saved in a folder")
        self.saved = self._read()
        self._header: dict[str, Any] = {}
        self._log_length = self._log_crc = 0

    @property
    def seed(self) -> str | None:
        """The seed of the run that is here, if one is."""
        return self.saved and self.saved["settings"]["seed"]  # type: ignore[return-value]

    @contextmanager
    def held(self) -> Iterator[None]:
        """Keep other runs out of the folder. The system lets go of the lock if this process dies."""
        with writing(self.path):
            self.path.mkdir(parents=True, exist_ok=True)
            try:
                lock = FileLock(self.path / LOCK).acquire(blocking=False)
            except Timeout:
                raise InputError(
                    f"another {self.run} is running in {self.path}: wait for it, or {self.remedy}"
                ) from None
        with lock:
            try:
                self.saved = self._read()  # another run may have come and gone
                yield
            finally:
                # Two newcomers could now lock different files, but both must repeat the settings saved here.
                with suppress(OSError):  # on Windows, filelock removes it
                    (self.path / LOCK).unlink()

    def claim(self, settings: dict[str, Any], **header: Any) -> None:
        """Take the held folder for these settings, unless it holds a run with others."""
        self._header = {"format": FORMAT, "settings": settings, **header}
        if self.saved is not None:
            self._refuse_other_settings(self.saved["settings"], settings)
            self._log_length, self._log_crc = self.saved.get("log", (0, 0))
            self._check_log()

    def write(self, state: dict[str, Any], logged: bytes = b"") -> None:
        """Save the state that `saved` will give, and add to the log."""
        if logged:
            with writing(self.path / LOG), (self.path / LOG).open("ab") as log:
                log.truncate(self._log_length)
                log.write(logged)
                log.flush()
                os.fsync(log.fileno())
            self._log_length, self._log_crc = self._log_length + len(logged), zlib.crc32(logged, self._log_crc)
        content = {**self._header, **state} | ({"log": [self._log_length, self._log_crc]} if self._log_length else {})
        write_atomically(self.path / PROGRESS, json.dumps({**content, "checksum": _checksum(content)}) + "\n")

    def logged(self) -> Iterator[bytes]:
        """The log, a block at a time."""
        if self._log_length:
            with (self.path / LOG).open("rb") as log:
                for start in range(0, self._log_length, _BLOCK):
                    yield log.read(min(_BLOCK, self._log_length - start))

    def _check_log(self) -> None:
        crc = 0
        with suppress(FileNotFoundError):
            for block in self.logged():
                crc = zlib.crc32(block, crc)
        if crc != self._log_crc:
            raise InputError(f"{self.path / LOG} is damaged or missing: {self.remedy}")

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
            raise InputError(f"{file} is damaged, or is not a {self.run}'s: {self.remedy}")
        return saved

    def _refuse_other_settings(self, saved: dict[str, Any], settings: dict[str, Any]) -> None:
        for name, asked in settings.items():
            there = saved.get(name, self.assumed.get(name, False))
            if (min(there, MOST_WORK) if name == "budget" else there) != asked:
                raise InputError(
                    f"{self.path} holds a {self.run} with other settings ({name.replace('_', ' ')}: {_shown(there)} "
                    f"there, {_shown(asked)} here): repeat its settings to resume it, or {self.remedy}"
                )


def _checksum(content: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:16]


def _shown(setting: Any) -> str:
    if isinstance(setting, list):
        return " ".join(dict.fromkeys(setting))
    return {None: "none", True: "yes", False: "no"}[setting] if isinstance(setting, bool | None) else str(setting)
