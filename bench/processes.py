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
    cpu_seconds: float


def run_command(*arguments, text="", python=sys.executable):
    """`cspmine ARGUMENTS` with `text` on standard input."""
    with tempfile.TemporaryFile("w+") as source, tempfile.TemporaryFile("w+") as output:
        source.write(text)
        source.seek(0)
        began = time.perf_counter()
        # Without -P, another release's Python would find this folder's package.
        flags = [] if python == sys.executable else ["-P"]
        command = [python, *flags, "-m", "cspmine", *map(str, arguments)]
        process = subprocess.Popen(command, stdin=source, stdout=output)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - began
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        megabytes = usage.ru_maxrss * 1024 / 1e6
        return Run(process.returncode, output.read(), seconds, megabytes, usage.ru_utime + usage.ru_stime)


def run_check(position, *options, python=sys.executable):
    return run_command("check", "-", "--mines", position.mines, *options, text=str(position), python=python)
