"""The `cspmine` command: finds each subcommand, and turns errors into messages and exit statuses."""

import gc
import os
import signal
import sys
import traceback
from collections.abc import Callable
from functools import partial
from importlib import import_module

import click

from cspmine import __version__
from cspmine.base.errors import Error
from cspmine.cli import quick_start
from cspmine.cli.output import Status, note, report_error
from cspmine.cli.streams import discard_failed_output, guard_standard_streams

COMMANDS = (
    *("check", "explain", "hint", "review", "drill", "sample", "convert"),
    *("generate", "verify", "print", "study", "dataset", "label", "edit", "serve", "compile"),
)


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
        ctx.exit(int(status_of(partial(super().invoke, ctx))))


def status_of(command: Callable[[], Status | None]) -> Status:
    """Run a command, and report whatever stops it but wrong usage."""
    status = Status.PIPE_CLOSED  # if that cuts a command short, it must not pass for a verdict
    try:
        status = command() or Status.DONE
        sys.stdout.flush()
    except (click.ClickException, click.exceptions.Exit):
        raise
    except Error as error:
        status = report_error(error)
    except (KeyboardInterrupt, click.Abort):
        note("interrupted")
        status = Status.INTERRUPTED
    except BrokenPipeError:
        pass  # the reader has all it wants
    except OSError as error:
        note(f"error: {error}")
        status = Status.BAD_INPUT
    except Exception as error:
        if os.environ.get("CSPMINE_DEBUG"):
            traceback.print_exc()
        note(f"a fault in cspmine itself: {error!r}. Please report it; CSPMINE_DEBUG=1 shows the details")
        status = Status.FAULT
    return status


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
    quick_start.prepare(sys.argv[1] if sys.argv[1:] else None)
    try:
        cli(prog_name="cspmine")
    except Error as error:  # `--help` and `--version` write before any command runs
        sys.exit(report_error(error))
    finally:
        discard_failed_output()
        gc.freeze()
