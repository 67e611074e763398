import json
import os
import pty
import re
import signal
import subprocess
import sys
import termios
from contextlib import suppress

import pytest

from cspmine import Position
from tests.strategies import lattice

BOARD = "001??\n012??\n01???\n"
CHECK = [sys.executable, "-m", "cspmine", "check"]


def checked(cli, text, *options, status=0):
    result = cli("check", "-", "--json", *options, input=str(text))
    assert result.exit_code == status, result.output
    return json.loads(result.stdout)


def on_a_terminal(path, columns, **environment):
    leader, follower = pty.openpty()
    termios.tcsetwinsize(follower, (50, columns))
    inherited = {name: value for name, value in os.environ.items() if name not in ("COLUMNS", "NO_COLOR")}
    environment = {**inherited, "TERM": "xterm-256color", **environment}
    with subprocess.Popen([*CHECK, path], stdin=follower, stdout=follower, stderr=subprocess.DEVNULL, env=environment):
        os.close(follower)
        output = b""
        with suppress(OSError):  # how Linux reports the end of a terminal
            while more := os.read(leader, 65536):
                output += more
    os.close(leader)
    return output.decode()


def test_json(cli):
    record = checked(cli, BOARD, "--mines", 3, "--fractions", "--contents")
    assert record == {
        "schema": 1,
        "input": "standard input",
        "status": "ok",
        "width": 5,
        "height": 3,
        "mines": 3,
        "safe": [[2, 3]],
        "mined": [[2, 2]],
        "undecided": [],
        "layouts": "6",
        "method": "exact",
        "probabilities": [[None, None, None, 1 / 2, 1 / 3]] * 2 + [[None, None, 1, 0, 1 / 3]],
        "fractions": [[None, None, None, "1/2", "1/3"]] * 2 + [[None, None, "1", "0", "1/3"]],
        "contents": [
            [None, None, None, ["mine", 1, 2], ["mine", 1, 2]],
            [None, None, None, ["mine", 3], ["mine", 2]],
            [None, None, ["mine"], [1, 2, 3], ["mine", 0, 1, 2]],
        ],
        "conflict": None,
        "limit": None,
    }


def test_text(cli):
    lines = cli("check", "-", "--mines", 3, "--fractions", "--contents", input=BOARD).stdout.splitlines()
    assert lines[:5] == [
        "5x3, 3 mines, 6 layouts fit",
        "     1  2  3  4  5",
        "  1  .  .  1 50 33",
        "  2  .  1  2 50 33",
        "  3  .  1  * ok 33",
    ]
    assert "  3  .  1 {*} {123}     ?" in lines
    assert "Safe (1): r3c4" in lines
    assert "  1/3 (33.3%): r1c5, r2c5, r3c5" in lines
    why = lines[lines.index("Why:") + 1 :]
    assert why[0] == "Single clues show a mine at r3c3."
    assert why[1].startswith("1. (subset) ")
    assert why[1].endswith("so r3c4 is safe.")


def test_a_chance_is_never_called_safe(cli):
    text = cli("check", "-", "--mines", 1, input="\n".join(["?" * 50] * 50)).stdout
    assert "No cell is safe." in text
    assert "<0.1%  r1c1" in text
    assert text.splitlines()[2].split()[1:] == ["<1"] * 50


def test_with_no_total_there_is_a_count_but_no_chance(cli):
    record = checked(cli, "?1???", "--fractions")
    assert (record["layouts"], record["probabilities"], record["fractions"]) == ("8", None, None)
    assert "--mines" in cli("check", "-", input="?1???").stdout


def test_a_count_longer_than_python_prints(cli):
    record = checked(cli, "\n".join(["?" * 130] * 130), "--mines", 8000, "--fractions")
    assert len(record["layouts"]) > 4300
    assert record["fractions"][0][0] == "80/169"


def test_mines_left_adds_the_flags_back_before_they_are_ignored(cli):
    record = checked(cli, "001F?\n012??\n01FF?", "--mines-left", 0, "--flags", "ignore")
    assert record["mines"] == 3
    assert record["flags"] == {"proved": [[2, 2]], "unproved": [[0, 3]], "wrong": [[2, 3]]}


def test_a_contradiction(cli):
    record = checked(cli, "F1F\n???", status=1)
    assert (record["status"], record["safe"], record["probabilities"]) == ("contradiction", [], None)
    assert (record["conflict"]["clues"], record["conflict"]["flags"]) == ([[0, 1]], [[0, 0], [0, 2]])
    text = cli("check", "-", input="F1F\n???").stdout
    assert "[F] [1] [F]" in text
    assert "(?) (?) (?)" in text
    assert record["conflict"]["text"] in text


def test_estimates_are_marked(cli):
    record = checked(cli, BOARD, "--mines", 3, "--method", "approx", "--fractions")
    assert (record["method"], record["layouts"], record["fractions"][0][3]) == ("approx", None, None)
    assert record["intervals"][0][3][0] < 0.5 < record["intervals"][0][3][1]
    assert "~50 ~33" in cli("check", "-", "--mines", 3, "--method", "approx", input=BOARD).stdout


@pytest.mark.parametrize("limit", [("--budget", "0.001"), ("--time-limit", "0")])
def test_a_limit_shows_no_chance(cli, limit):
    position = lattice(15, seed=5)
    options = ("--mines", position.mines, "--method", "exact", *limit)
    record = checked(cli, position, *options, status=3)
    assert (record["status"], record["layouts"], record["probabilities"]) == ("undecided", None, None)
    result = cli("check", "-", *options, input=str(position))
    assert limit[0] in result.stderr
    assert "%" not in result.stdout


def test_every_input_is_tried(cli, tmp_path):
    for name, text in (("good", BOARD), ("impossible", "F1F"), ("ragged", "0?1\n0?\n0?1")):
        (tmp_path / name).write_text(text)
    result = cli(
        "check", tmp_path / "ragged", tmp_path / "impossible", tmp_path / "missing", tmp_path / "good", "--json"
    )
    assert result.exit_code == 2
    assert [json.loads(line)["status"] for line in result.stdout.splitlines()] == ["contradiction", "ok"]
    assert len(result.stderr.splitlines()) == 2
    assert cli("check", tmp_path / "good", tmp_path / "impossible").exit_code == 1


def test_a_file_name_cannot_drive_the_terminal(cli, tmp_path):
    path = tmp_path / "\x1b[31m[bold]"
    path.write_text(BOARD)
    text = cli("check", path, path).stdout
    assert "\x1b" not in text
    assert "\\x1b[31m[bold]" in text


def test_an_image_never_replaces_the_input(cli, tmp_path):
    path = tmp_path / "board.svg"
    path.write_text(BOARD)
    assert cli("check", path, "--image", path).exit_code == 2
    assert path.read_text(encoding="utf-8") == BOARD
    assert cli("check", path, "--image", tmp_path / "new.svg").exit_code == 0
    assert "<svg" in (tmp_path / "new.svg").read_text(encoding="utf-8")


def test_a_terminal_gets_colour_unless_refused_and_bands_that_fit():
    assert "\x1b[" in on_a_terminal("examples/expert.mine", 200)
    plain = on_a_terminal("examples/expert.mine", 60, NO_COLOR="1")
    assert "\x1b" not in plain
    assert max(map(len, plain.splitlines())) <= 60
    assert re.search(r"^ +16 17 .* 30\r$", plain, re.MULTILINE)


def test_ctrl_c_exits_130(tmp_path):
    wide = lattice(41, seed=1)
    (tmp_path / "easy").write_text(str(Position.from_rows(["1?"])))
    (tmp_path / "wide").write_text(f"41x41x{wide.mines}\n{wide}".replace("?", "H"))
    command = [*CHECK, tmp_path / "easy", tmp_path / "wide", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        assert json.loads(process.stdout.readline())["status"] == "ok"
        process.send_signal(signal.SIGINT)
        assert process.communicate() == ("", "cspmine: interrupted\n")
    assert process.returncode == 130


def test_a_supposition_does_not_replace_the_clue_on_a_covered_cell(cli):
    assert "shows its clue already" in cli("check", "3x3:a2b4d", "--given", "r1c2=3").stderr
    halves = [checked(cli, "3x3:a2b4d", "--given", f"r1c2={state}")["layouts"] for state in ("mine", "safe")]
    assert sum(map(int, halves)) == int(checked(cli, "3x3:a2b4d")["layouts"])
