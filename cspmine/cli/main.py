"""The `cspmine` command: finds each subcommand, and turns errors into messages and exit statuses."""

import gc
import os
import signal
import sys
from importlib import import_module

import click

from cspmine import __version__
from cspmine.base.errors import Error
from cspmine.cli.output import Status, note, report_error
from cspmine.cli.streams import discard_failed_output, guard_standard_streams

COMMANDS = (
    *("check", "explain", "hint", "review", "drill", "sample", "convert"),
    *("generate", "verify", "print", "study", "dataset", "label", "edit", "serve", "compile"),
)
_SHORT_COMMANDS = ("check", "explain", "verify", "convert", "sample")  # they run no code of the user's


class _LazyGroup(click.Group):
    """Imports only the subcommand that was asked for, which keeps start-up short."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"cspmine.cli.{cmd_name}"), cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> None:
        status = Status.PIPE_CLOSED  # if that cuts a command short, it must not pass for a verdict
        try:
            status = super().invoke(ctx) or Status.DONE
            sys.stdout.flush()
        except (click.ClickException, click.exceptions.Exit):
            raise
        except (KeyboardInterrupt, click.Abort):
            note("interrupted")
            status = Status.INTERRUPTED
        except BrokenPipeError:
            pass  # the reader has all it wants
        except Exception as error:
            status = report_error(error)
        ctx.exit(int(status))


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(__version__, prog_name="cspmine")
def cli() -> None:
    """Analyse Minesweeper positions, deal boards that need no guess, and run studies.

    \b
    Example:
      cspmine check examples/expert.mine
    """


def main() -> None:
    guard_standard_streams()
    # These come from a cluster, `timeout` or a closed terminal. Unwinding removes unfinished files and stops workers.
    for ending in (signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
        if signal.getsignal(ending) != signal.SIG_IGN:  # as it is under nohup
            signal.signal(ending, lambda number, _: sys.exit(128 + number))
    # Importing the solvers makes many objects and no garbage; collecting meanwhile costs a tenth of a short run.
    gc.set_threshold(100_000)
    if sys.argv[1:] and sys.argv[1] in _SHORT_COMMANDS and sys.platform != "win32":
        sys.setdlopenflags(os.RTLD_LAZY)  # OR-Tools is a hundred libraries, and we call little of them
    try:
        cli(prog_name="cspmine")
    except Error as error:  # `--help` and `--version` write before any command runs
        sys.exit(report_error(error))
    finally:
        discard_failed_output()
        gc.freeze()
