"""A result that does not arrive whole never exits with a verdict."""

import json
import os
import shlex
import signal
import subprocess
import sys
import time

import psutil
import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs a POSIX shell and /dev/full")

# Under a limit on file sizes, Python would store half of its own bytecode.
ENVIRONMENT = os.environ | {"PYTHONUNBUFFERED": "1", "PYTHONDONTWRITEBYTECODE": "1"}
CSPMINE = f"{shlex.quote(sys.executable)} -m cspmine"


def shell(line):
    return subprocess.run(["sh", "-c", line], capture_output=True, text=True, env=ENVIRONMENT)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("ulimit -f 2; {cspmine} check examples/expert.mine --json > {file}", "File too large"),
        ("{cspmine} check examples/expert.mine > /dev/full", "No space left on device"),
        ("unset PYTHONUNBUFFERED; {cspmine} convert 4x3:0,0,u101 --to json > /dev/full", "No space left on device"),
        ("{cspmine} --help > /dev/full", "No space left on device"),
        ("{cspmine} convert examples/expert.mine --to json >&-", "it is closed"),
    ],
)
def test_a_failed_write_is_one_line_and_status_2(tmp_path, line, reason):
    run = shell(line.format(cspmine=CSPMINE, file=tmp_path / "out"))
    assert (run.returncode, run.stderr) == (2, f"cspmine: error: cannot write to standard output: {reason}\n")


@pytest.mark.parametrize("redirection", ["2>&-", "2>/dev/full", "<&- >&- 2>&-"])
def test_a_lost_note_does_not_change_the_status(redirection):
    assert shell(f"{CSPMINE} convert no-such-file --to json {redirection}").returncode == 2


def test_a_command_that_prints_nothing_needs_no_standard_output(tmp_path):
    assert shell(f"{CSPMINE} convert examples/expert.mine -o {tmp_path}/out.json >&-").returncode == 0
    assert json.loads((tmp_path / "out.json").read_bytes())["mines"] == 99


@pytest.mark.parametrize("command", ["check", "convert --to json"])
def test_nothing_is_left_to_write_as_python_shuts_down(command):
    """Development mode reports a stream that fails as it is finalised, as every mode does from Python 3.13."""
    run = shell(f"PYTHONDEVMODE=1 {CSPMINE} {command} examples/screenshot.png")
    assert (run.returncode, "Traceback" in run.stderr) == (0, False)


def hear_hangups():
    signal.signal(signal.SIGHUP, signal.SIG_DFL)  # the tests may run under nohup, which the command respects


def workers_of(process):
    return [child for child in psutil.Process(process.pid).children() if "popen_loky" in " ".join(child.cmdline())]


@pytest.mark.parametrize(
    ("victim", "status", "words"), [("SIGTERM", 143, ""), ("SIGHUP", 129, ""), ("worker", 2, "a worker process died")]
)
def test_a_pack_that_is_cut_short_keeps_its_boards(tmp_path, victim, status, words):
    command = f"{CSPMINE} generate --board beginner --count 100000000 --jobs 2 -o {tmp_path}/pack.jsonl"
    with subprocess.Popen(shlex.split(command), stderr=subprocess.PIPE, text=True, preexec_fn=hear_hangups) as process:
        while not workers_of(process):
            assert process.poll() is None
            time.sleep(0.05)
        if victim == "worker":
            workers_of(process)[0].kill()
        else:
            process.send_signal(getattr(signal, victim))
        notes = process.stderr.read()
    indices = [json.loads(line)["index"] for line in (tmp_path / "pack.jsonl").read_bytes().splitlines()]
    assert (process.returncode, words in notes, "cannot write" in notes) == (status, True, False)
    assert indices == list(range(len(indices))) != []
    assert [path.name for path in tmp_path.iterdir()] == ["pack.jsonl"]


@pytest.mark.parametrize("name", ["pack.jsonl", "quiz.pdf"])
def test_an_unwritable_target_is_refused_before_any_work(cli, monkeypatch, name):
    monkeypatch.setattr("cspmine.generation.generate.generate_pack", None)
    result = cli("generate", "-o", f"/proc/{name}")
    assert (result.exit_code, "cannot write" in result.stderr) == (2, True)


def test_closed_standard_input_is_named():
    assert "standard input is closed" in shell(f"{CSPMINE} check - <&-").stderr


@pytest.mark.parametrize(("command", "option"), [("explain", "--all"), ("verify", "--walkthrough")])
def test_the_time_limit_covers_printing_steps(cli, monkeypatch, command, option):
    monkeypatch.setattr("cspmine.base.budget.Meter.seconds_to_show", 0)
    result = cli(command, "4x3:0,0,u101", option)
    assert (result.exit_code, "time limit passed" in result.stderr, "1. (" in result.stdout) == (3, True, False)
