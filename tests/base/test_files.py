import errno
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from cspmine import InputError
from cspmine.base import files
from cspmine.base.files import atomic_writer, require_writable, write_atomically, writing

HALF_WRITTEN = """
import sys
from cspmine.base.files import atomic_writer
with atomic_writer(sys.argv[1]) as stream:
    print(flush=True)
    sys.stdin.read()
"""


def test_a_killed_writers_draft_is_removed_by_the_next_write_but_a_live_ones_is_not(tmp_path):
    command = [sys.executable, "-c", HALF_WRITTEN, tmp_path / "pack"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        write_atomically(tmp_path / "other", "1")
        assert len(list(tmp_path.glob(".*.part"))) == 1
        process.send_signal(getattr(signal, "SIGKILL", signal.SIGTERM))
        process.wait()
    write_atomically(tmp_path / "other", "2")
    assert [path.name for path in tmp_path.iterdir()] == ["other"]


def test_a_failure_of_the_work_is_not_called_a_failure_to_write(tmp_path):
    with pytest.raises(ChildProcessError), atomic_writer(tmp_path / "pack"):
        raise ChildProcessError
    assert list(tmp_path.iterdir()) == []


def held_open(monkeypatch, tries):
    """Refuse to replace a file, as Windows does while a reader has it open."""
    replace, refusals = Path.replace, iter(range(tries))

    def refusing(draft, target):
        if next(refusals, None) is not None:
            raise PermissionError(errno.EACCES, "Access is denied")
        return replace(draft, target)

    monkeypatch.setattr(files, "_REPLACE_PAUSES", (0, 0, 0))
    monkeypatch.setattr(Path, "replace", refusing)


def test_a_reader_that_lets_go_is_waited_for(tmp_path, monkeypatch):
    held_open(monkeypatch, 2)
    write_atomically(tmp_path / "results.csv", "new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"new"]


def test_a_reader_that_holds_on_costs_neither_file(tmp_path, monkeypatch):
    (tmp_path / "results.csv").write_bytes(b"old")
    held_open(monkeypatch, 100)
    with pytest.raises(InputError, match="open in another program") as refusal:
        write_atomically(tmp_path / "results.csv", "new")
    assert (tmp_path / "results.csv").read_bytes() == b"old"
    assert (tmp_path / str(refusal.value).split()[-1]).read_bytes() == b"new"


@pytest.mark.parametrize(("platform", "raised"), [("win32", BrokenPipeError), ("linux", InputError)])
def test_windows_reports_a_closed_pipe_as_an_invalid_argument(monkeypatch, platform, raised):
    monkeypatch.setattr(sys, "platform", platform)
    with pytest.raises(raised), writing("to standard output"):
        raise OSError(errno.EINVAL, "Invalid argument")


@pytest.mark.parametrize("name", [".", "no/such/file", "n" * 300])
def test_an_unwritable_target_is_refused(tmp_path, name):
    pytest.raises(InputError, require_writable, tmp_path / name).match("cannot write")


def test_trying_a_target_leaves_nothing(tmp_path):
    require_writable(tmp_path / "quiz.pdf")
    assert list(tmp_path.iterdir()) == []
