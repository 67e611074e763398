import json
import re

import pytest

BOARD = "001??\n012??\n01???\n"


def explained(cli, text, *options, status=0):
    result = cli("explain", "-", "--json", *options, input=text)
    assert result.exit_code == status, result.output
    return json.loads(result.stdout)


def test_the_next_step(cli):
    assert explained(cli, BOARD)["steps"] == [
        {
            "technique": "count",
            "clues": [[1, 1]],
            "total": False,
            "safe": [],
            "mined": [[2, 2]],
            "smallest": True,
            "text": "The 1 at r2c2 needs one mine and has only r3c3 left, so it is a mine.",
            "pattern": None,
            "sum": {"clues": [[1, 1, 1]], "total": 0},
            "cases": None,
            "continues": False,
            "groups": [],
            "caption": "The 1 needs one mine and has only r3c3 left, so it is a mine.",
        }
    ]


def test_each_step_has_a_picture_with_its_clues_marked(cli):
    lines = [line.split() for line in cli("explain", "-", "--all", input=BOARD).stdout.splitlines()]
    assert ["2", ".", "[1]", "2", "?"] in lines
    assert ["2", "1", "[2]", "A", "?"] in lines
    assert ["3", "1", "m", "ok", "?"] in lines


def test_a_cell_that_is_not_forced_gets_two_layouts(cli):
    record = explained(cli, BOARD, "--cell", "r1c4", "--mines", 3)
    assert record["steps"] == []
    assert [0, 3] in record["layouts"]["mined"]
    assert [0, 3] not in record["layouts"]["safe"]
    text = cli("explain", "-", "--cell", "r1c4", input=BOARD).stdout
    assert all(part in text for part in ("r1c4 is not forced", "[*]", "[-]"))


def test_only_the_part_where_two_layouts_differ_is_shown(cli):
    lines = cli("explain", "-", "--cell", "r1c1", input="??SSSS????\n1SSSSS????").stdout.splitlines()
    assert [line.split() for line in lines if "[" in line][:2] == [["1", "[*]", "(-)", "_"], ["1", "[-]", "(*)", "_"]]


def test_the_next_step_is_shown_with_the_rest_of_its_pattern(cli):
    record = explained(cli, "?????\nS121S")
    assert [(step["pattern"], step["continues"]) for step in record["steps"]] == [("1-2-1", False)]
    assert [(step["pattern"], step["continues"]) for step in record["sequel"]] == [("1-2-1", True)] * 2
    lines = cli("explain", "-", input="?????\nS121S").stdout.splitlines()
    assert lines[2].split() == ["1", "ok", "A:*", "A:ok", "*", "ok"]


def test_a_contradiction_comes_with_repairs(cli):
    result = cli("explain", "examples/mistyped.txt")
    assert result.exit_code == 1
    assert "r5c5 could be a 1 or a 2" in result.stdout
    repairs = explained(cli, "F1F", status=1)["conflict"]["repairs"]
    assert {"cell": [0, 0], "symbols": ["?"], "text": "unflag r1c1"} in repairs


def test_a_bad_cell_is_refused(cli):
    for cell, cause in (("r1c1", "open already"), ("r9c9", "off the board"), ("9,9", "not a cell")):
        result = cli("explain", "-", "--cell", cell, input=BOARD)
        assert (result.exit_code, cause in result.stderr) == (2, True)


@pytest.mark.parametrize("command", ["hint", "verify --walkthrough"])
def test_every_command_that_gives_a_reason_shows_its_groups_in_an_excerpt(cli, command):
    output = cli(*command.split(), "-", input="Mines: 2\n????\n1221").stdout
    assert "The left 1 puts one mine in A." in output
    assert re.search(r"1 +A +A +\* .*\n +2 +\[1\] +\[2\]", output)
    assert "A a group of covered cells" in output
