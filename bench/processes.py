"""Timing the command line as a whole process."""

import os
import subprocess
import sys
import tempfile
import time
from typing import NamedTuple


class Run(NamedTuple):
    status: int
    output: str
    seconds: float
    megabytes: float


def run_command(*arguments, text=""):
    """`cspmine ARGUMENTS` with `text` on standard input."""
    with tempfile.TemporaryFile("w+") as source, tempfile.TemporaryFile("w+") as output:
        source.write(text)
        source.seek(0)
        began = time.perf_counter()
        process = subprocess.Popen([sys.executable, "-m", "cspmine", *map(str, arguments)], stdin=source, stdout=output)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - began
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        return Run(process.returncode, output.read(), seconds, usage.ru_maxrss * 1024 / 1e6)


def run_check(position, *options):
    return run_command("check", "-", "--mines", position.mines, *options, text=str(position))
