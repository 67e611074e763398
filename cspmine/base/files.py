"""Writing files so that a crash never leaves half of one, and a failure is never silent."""

import errno
import io
import os
import re
import shutil
import stat
import sys
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

from cspmine.base.errors import InputError

_REPLACE_PAUSES = (0.01, 0.05, 0.2, 0.5, 1.0)  # seconds


class CheckedWriter(io.BufferedWriter):
    """Raises `InputError` naming its `place` when a write fails, and again at each later use."""

    def __init__(self, raw: io.RawIOBase, place: object) -> None:
        super().__init__(raw)
        self.place = place
        self.failed: Exception | None = None

    def write(self, content: Any) -> int:
        with self._checking():
            return super().write(content)

    def flush(self) -> None:
        with self._checking():
            super().flush()

    def seek(self, target: int, whence: int = os.SEEK_SET, /) -> int:
        self.flush()  # or the seek would write, unchecked
        return super().seek(target, whence)

    @contextmanager
    def _checking(self) -> Iterator[None]:
        if self.failed:
            raise self.failed
        try:
            with writing(self.place):
                yield
        except (InputError, BrokenPipeError) as error:
            self.failed = error
            raise


@contextmanager
def writing(place: object) -> Iterator[None]:
    """Name `place` in any failure of the system, unless it is only that a pipe's reader has gone."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        if error.errno == errno.EINVAL and sys.platform == "win32" and error.filename is None:
            raise BrokenPipeError from error  # how Windows reports a closed pipe
        reason = "it is closed" if error.errno == errno.EBADF else error.strerror or error
        raise InputError(f"cannot write {place}: {reason}") from error


@contextmanager
def atomic_writer(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A binary file that takes the place of `path` only if the block ends without an error."""
    given = Path(path)
    if _is_written_through(given):
        with _opened(given, "w", given) as stream:
            yield stream
        return
    target = Path(os.path.realpath(given))
    with _draft(target) as draft:
        with _opened(draft, "x", given) as stream:
            yield stream
            with writing(given):
                stream.flush()
                os.fsync(stream.fileno())
        with writing(given):
            if target.exists():
                shutil.copymode(target, draft)
            _replace(draft, target)


def write_atomically(path: str | os.PathLike[str], content: str | bytes) -> None:
    with atomic_writer(path) as stream:
        stream.write(content.encode(errors="backslashreplace") if isinstance(content, str) else content)


def require_writable(path: str | os.PathLike[str]) -> None:
    """Refuse a file that cannot be written, before any work is spent on it."""
    given = Path(path)
    if os.path.isdir(given):  # noqa: PTH112 (pathlib raises on a name that is too long)
        raise InputError(f"cannot write {given}: it is a folder")
    if not os.path.isdir(given.parent):  # noqa: PTH112
        raise InputError(f"cannot write {given}: there is no folder {given.parent}")
    if not _is_written_through(given):
        with _draft(Path(os.path.realpath(given))) as draft, writing(given):
            draft.touch()


def _is_written_through(path: Path) -> bool:
    """A device or a pipe must never be replaced."""
    with writing(path):
        try:  # from Python 3.14, `exists` hides every failure, such as a name that is too long
            return not stat.S_ISREG(path.stat().st_mode)
        except FileNotFoundError:
            return False


def _opened(path: Path, mode: str, place: Path) -> CheckedWriter:
    with writing(place):
        return CheckedWriter(io.FileIO(path, mode), place)


@contextmanager
def _draft(target: Path) -> Iterator[Path]:
    """A hidden name beside `target`. It says which process writes it, so a later one can tell that it was abandoned."""
    import socket  # slow to import, and most commands write no file

    machine = f"{zlib.crc32(os.fsencode(socket.gethostname())):08x}"
    with suppress(OSError):
        _remove_abandoned_drafts(target.parent, machine)
    draft = target.with_name(f".{target.name[:50]}.{machine}-{os.getpid()}-{os.urandom(4).hex()}.part")
    try:
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()


def _remove_abandoned_drafts(folder: Path, machine: str) -> None:
    for draft in folder.glob(f".*.{machine}-*.part"):
        import psutil  # slow to import, and seldom needed

        writer = re.search(r"-([0-9]{1,9})-[0-9a-f]{8}\.part$", draft.name)
        if writer and not psutil.pid_exists(int(writer[1])):
            draft.unlink()


def _replace(draft: Path, target: Path) -> None:
    """Windows refuses while another program has the target open. A scanner soon lets go; a spreadsheet does not."""
    for pause in _REPLACE_PAUSES:
        try:
            draft.replace(target)
        except PermissionError:
            time.sleep(pause)
        else:
            return
    kept = draft.rename(target.with_stem(f"{target.stem}-{os.urandom(2).hex()}"))
    raise InputError(f"cannot replace {target}, which may be open in another program: the new one is {kept.name}")
