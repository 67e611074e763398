"""The kernel's parts, and when they are compiled. A part is a module's entries, which are compiled all together."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module

from cspmine.kernel import cache

PARTS = {  # boards come first, since a hint can do without the kernel and a deal cannot
    "boards": "cspmine.kernel.dealing.dealer",
    "guesses": "cspmine.kernel.guessing.search",
    "puzzles": "cspmine.kernel.dealing.puzzles",
    "games": "cspmine.kernel.game",
    "labels": "cspmine.kernel.counting.batch",
    "datasets": "cspmine.kernel.recording",
    "environments": "cspmine.kernel.clicking",
}

loaded: set[str] = set()
"""The parts that this process can run at once."""

_listeners: list[Callable[[str], None]] = []
_compilers: list[subprocess.Popen[bytes]] = []


def compile_kernel() -> None:
    """Compile every part of the kernel that is not on disk, and load them all, so that no later call waits."""
    for part in PARTS:
        load_part(part)


def load_part(part: str) -> None:
    """Load a part from disk, or else compile it."""
    from cspmine.kernel.compiling import build_part

    import_module(PARTS[part])
    build_part(part)


def is_compiled(part: str) -> bool:
    """Whether the part can run without being compiled first."""
    return part in loaded or cache.is_stored(part)


@contextmanager
def compiling_in_background() -> Iterator[None]:
    """While the block runs, another process compiles what is not on disk. A thread would slow every answer."""
    if cache.version_folder() is None or all(map(is_compiled, PARTS)):
        yield
        return
    silent = subprocess.DEVNULL
    command = [sys.executable, "-P", "-m", "cspmine", "compile"]
    path = {"PYTHONPATH": os.pathsep.join(sys.path)}  # so that it compiles this copy of the package
    with subprocess.Popen(command, stdin=silent, stdout=silent, stderr=silent, env=os.environ | path) as compiler:
        _compilers.append(compiler)
        try:
            yield
        finally:
            _compilers.remove(compiler)
            compiler.kill()


def is_compiling_in_background() -> bool:
    return any(compiler.poll() is None for compiler in _compilers)


@contextmanager
def compile_notice(notify: Callable[[str], None]) -> Iterator[None]:
    """Call `notify` with the name of each part that has to be compiled in the block, before it is."""
    _listeners.append(notify)
    try:
        yield
    finally:
        _listeners.remove(notify)


def announce(part: str) -> None:
    for notify in _listeners.copy():
        notify(part)
