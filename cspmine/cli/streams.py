"""Standard output that never loses a result in silence, and standard error that never costs one."""

import atexit
import io
import os
import sys
from contextlib import suppress
from typing import Any, TextIO

from cspmine.base.errors import InputError
from cspmine.base.files import CheckedWriter


def guard_standard_streams() -> None:
    """Put a checked buffer under each stream that is not a terminal. Python's unbuffered mode ignores a short write."""
    # A closed stream is reopened the wrong way round: using it still fails, but no file can take its number.
    for number, mode in enumerate((os.O_WRONLY, os.O_RDONLY, os.O_RDONLY)):
        if (sys.stdin, sys.stdout, sys.stderr)[number] is None:
            os.dup2(os.open(os.devnull, mode), number)
    sys.stdin = sys.stdin or open(0, encoding="utf-8", closefd=False)  # noqa: SIM115
    sys.stdout = _guarded(sys.stdout, _Results(io.FileIO(1, "w", closefd=False), "to standard output"))
    sys.stderr = _guarded(sys.stderr, _Notes(io.FileIO(2, "w", closefd=False)))


def _guarded(stream: TextIO | None, buffer: io.BufferedWriter) -> TextIO:
    if isinstance(stream, io.TextIOWrapper) and stream.isatty():
        stream.reconfigure(errors="backslashreplace")
        return stream
    by_line = isinstance(stream, io.TextIOWrapper) and (stream.line_buffering or stream.write_through)
    encoding = stream.encoding if stream else "utf-8"
    guarded = io.TextIOWrapper(buffer, encoding, "backslashreplace", line_buffering=by_line)
    atexit.register(_close, guarded)
    return guarded


def _close(stream: TextIO) -> None:
    """Python would close it only after it has emptied the modules that the buffer's methods need."""
    sys.stdout = sys.__stdout__ if sys.stdout is stream else sys.stdout
    sys.stderr = sys.__stderr__ if sys.stderr is stream else sys.stderr
    with suppress(InputError, OSError):  # a command that ended well has flushed already
        stream.close()


def discard_failed_output() -> None:
    """Once a failure has been reported, or Python would report it again as it exits."""
    if isinstance(buffer := getattr(sys.stdout, "buffer", None), _Results):
        buffer.discard_if_failed()


class _Results(CheckedWriter):
    def discard_if_failed(self) -> None:
        if self.failed:
            os.dup2(os.open(os.devnull, os.O_WRONLY), self.fileno())
            self.failed = None


class _Notes(io.BufferedWriter):
    """There is nowhere to report a note that cannot be written, and the exit status must not suffer for it."""

    def write(self, content: Any) -> int:
        with suppress(OSError):
            super().write(content)
        return len(content)

    def flush(self) -> None:
        with suppress(OSError):
            super().flush()
