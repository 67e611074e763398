"""The progress report that explains the first wait for a guess or a deal."""

from contextlib import AbstractContextManager

from cspmine.base.budget import Meter, Watch


def compiling_reported(watch: Watch) -> AbstractContextManager[None]:
    from cspmine.kernel.compiling import compile_notice  # Numba is slow to import, and editing needs none

    return compile_notice(lambda: Meter(watch=watch).report("Compiling the kernel, which happens only once", 0))
