import subprocess
import sys

import pytest

import cspmine
from cspmine.cli.main import COMMANDS


@pytest.mark.parametrize("command", [(), *[(name,) for name in COMMANDS]], ids=str)
def test_every_help_has_an_example(cli, command):
    assert " ".join(["cspmine", *command]) in cli(*command, "--help").stdout.partition("Example")[2]


def test_version(cli):
    assert cspmine.__version__ in cli("--version").stdout


def test_shell_completion(cli):
    words = {"_CSPMINE_COMPLETE": "bash_complete", "COMP_WORDS": "cspmine check --fr", "COMP_CWORD": "2"}
    assert cli(env=words, prog_name="cspmine").stdout == "plain,--fractions\n"


def test_a_fault_of_our_own_is_one_line_and_status_70(cli, monkeypatch):
    monkeypatch.delenv("CSPMINE_DEBUG", raising=False)
    monkeypatch.setattr("cspmine.requests.positions.analysis_of", None)
    result = cli("check", "examples/expert.mine")
    assert (result.exit_code, len(result.stderr.splitlines())) == (70, 1)


@pytest.mark.parametrize(
    "arguments",
    [
        ["check", "examples/expert.mine"],
        ["explain", "examples/expert.mine"],
        ["convert", "examples/expert.mine", "--to", "json"],
        ["verify", "4x3:0,0,u101"],
    ],
    ids=lambda arguments: arguments[0],
)
def test_the_solver_path_never_imports_numba(arguments):
    run = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "cspmine", *arguments], capture_output=True, text=True
    )
    assert run.returncode == 0, run.stderr[-500:]
    assert "cspmine.board" in run.stderr
    assert " numba" not in run.stderr


def test_a_closed_pipe_does_not_pass_for_a_verdict(tmp_path):
    (tmp_path / "pack").write_text('{"rows": ["3?"]}\n' * 3000)
    command = [sys.executable, "-m", "cspmine", "verify", tmp_path / "pack", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 141
