"""`cspmine compile`."""

import click

from cspmine.base.errors import InputError
from cspmine.cli.output import note
from cspmine.kernel.cache import is_stored, version_folder
from cspmine.kernel.parts import PARTS, compile_kernel, compile_notice


@click.command()
def compile() -> None:
    """Compile the whole kernel now, so that no later guess, deal, study or label waits for it.

    \b
    Example:
      cspmine compile
    """
    folder = version_folder()
    if folder is None:
        raise InputError("no folder for the compiled code can be written: name one in NUMBA_CACHE_DIR")
    with compile_notice(lambda part: note(f"compiling the code for {part}")):
        compile_kernel()
    if lost := [part for part in PARTS if not is_stored(part)]:
        raise InputError(f"the code for {', '.join(lost)} could not be kept in {folder}: is the disk full?")
    click.echo(f"The kernel is compiled, and kept in {folder}")
