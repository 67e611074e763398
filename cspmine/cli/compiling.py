"""The note that explains the first run's wait."""

from contextlib import AbstractContextManager

from cspmine.cli.output import note


def compiling_noted() -> AbstractContextManager[None]:
    """Say so if the block has to compile the kernel."""
    from cspmine.kernel.compiling import compile_notice

    return compile_notice(lambda: note("compiling the kernel, which can take half a minute and happens only once"))
