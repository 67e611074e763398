"""The machine code on disk: a folder for each version of the kernel, and in it a folder for each part.

Numba runs whatever it finds in a cache file, so a part's folder is used only if it matches its checksum.
"""

import hashlib
import os
import platform
import shutil
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

from platformdirs import user_cache_path

from cspmine.board.grid import MAX_SIDE

BAKED_IN = {"MAX_SIDE": MAX_SIDE}
"""All that machine code takes from outside this package. A test keeps the list whole."""

_KERNEL = Path(__file__).parent
_SETTINGS = ("NUMBA_BOUNDSCHECK", "NUMBA_DEBUGINFO", "NUMBA_OPT")  # these change the machine code
_KEY_DIGITS = 20
_CHECKSUM = "checksum"
_DRAFT = "draft-"
_UNUSED_SECONDS = 14 * 24 * 3600


@cache
def version_folder() -> Path | None:
    """This version's folder, in the first place that can be written.

    A shared temporary folder will not do, since its files would be run.
    """
    chosen = os.environ.get("NUMBA_CACHE_DIR")
    places = [Path(chosen, "cspmine").absolute()] if chosen else []
    for place in (*places, user_cache_path("cspmine", appauthor=False), _KERNEL / "__pycache__" / "cspmine"):
        if place.is_absolute():  # it is not, for a user with no home
            with suppress(OSError):
                folder = place / _key()
                folder.mkdir(parents=True, exist_ok=True)
                tempfile.TemporaryFile(dir=folder).close()
                folder.touch()  # marks it as in use
                return folder
    return None


def is_stored(part: str) -> bool:
    """Whether the part is on disk, and undamaged."""
    if (parent := version_folder()) is None:
        return False
    try:
        return (parent / part / _CHECKSUM).read_bytes() == _checksum(parent / part)
    except OSError:
        return False


def stored_folder(part: str) -> Path | None:
    """Where to load a part from, if it is stored."""
    parent = version_folder()
    return parent / part if parent and is_stored(part) else None


@contextmanager
def draft_folder() -> Iterator[Path | None]:
    """A folder to compile into that no other process uses, or None if there can be none."""
    draft = None
    if (parent := version_folder()) is not None:
        with suppress(OSError):
            parent.mkdir(parents=True, exist_ok=True)  # the cache may be deleted at any time
            draft = Path(tempfile.mkdtemp(prefix=_DRAFT, dir=parent))
    try:
        yield draft
    finally:
        if draft is not None:
            shutil.rmtree(draft, ignore_errors=True)


def store(part: str, folder: Path) -> None:
    """Vouch for the files in a folder, and make it the part's own unless another process was quicker."""
    with suppress(OSError):
        (folder / _CHECKSUM).write_bytes(_checksum(folder))
        if not is_stored(part):
            shutil.rmtree(folder.with_name(part), ignore_errors=True)
            folder.rename(folder.with_name(part))
    _prune(folder.parent)


def _prune(current: Path) -> None:
    """Remove the versions that have long been out of use, and the drafts of processes that were killed."""
    for folder in (*current.parent.glob("[0-9a-f]" * _KEY_DIGITS), *current.glob(f"{_DRAFT}*")):
        with suppress(OSError):
            if time.time() - folder.stat().st_mtime > _UNUSED_SECONDS:
                shutil.rmtree(folder)


def _key() -> str:
    """Numba watches only a function's own file, but its machine code holds all that it calls."""
    tools = [*map(version, ("numba", "llvmlite", "numpy")), sys.implementation.cache_tag, platform.machine()]
    facts = repr([BAKED_IN, tools, [os.environ.get(name) for name in _SETTINGS]])
    return _digest(_KERNEL, _KERNEL.rglob("*.py"), facts)[:_KEY_DIGITS]


def _checksum(folder: Path) -> bytes:
    return _digest(folder, folder.rglob("*.nb[ic]")).encode()


def _digest(folder: Path, files: Iterable[Path], facts: str = "") -> str:
    digest = hashlib.sha256(facts.encode())
    for file in sorted(files):
        digest.update(file.relative_to(folder).as_posix().encode() + hashlib.sha256(file.read_bytes()).digest())
    return digest.hexdigest()
