"""The note that explains a first run's wait."""

from contextlib import AbstractContextManager

from cspmine.cli.output import note
from cspmine.kernel.cache import version_folder
from cspmine.kernel.parts import compile_notice


def compiling_noted() -> AbstractContextManager[None]:
    """Say so if the block has to compile a part of the kernel."""
    return compile_notice(_note)


def _note(part: str) -> None:
    wait = f"compiling the code for {part}, which can take half a minute"
    if version_folder() is None:
        note(f"{wait}; to keep it for later runs, set NUMBA_CACHE_DIR to a folder that can be written")
    else:
        note(f"{wait} and is kept for later runs; `cspmine compile` does every part at once")
