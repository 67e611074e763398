"""The progress report that explains the first wait for a guess or a deal."""

from contextlib import AbstractContextManager

from cspmine.base.budget import Meter, Watch
from cspmine.kernel.parts import compile_notice


def compiling_reported(watch: Watch) -> AbstractContextManager[None]:
    return compile_notice(lambda part: Meter(watch=watch).report(f"Compiling the code for {part}", 0))
