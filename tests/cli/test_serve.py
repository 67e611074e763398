import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from cspmine.formats.text import MAX_BYTES

SMALL = {"rows": ["001??", "012??", "01???"], "mines": 3}
BOARD = {"width": 4, "height": 3, "layout": [[0, 3], [2, 3]], "start": [0, 0]}
SERVER = [sys.executable, "-m", "cspmine"]


@pytest.fixture
def serve(cli):
    def serve(*requests):
        lines = [each if isinstance(each, bytes) else json.dumps(each).encode() for each in requests]
        result = cli("serve", input=b"\n".join(lines))
        assert (result.exit_code, result.stderr) == (0, "")
        return [json.loads(line) for line in result.stdout.splitlines()]

    return serve


@pytest.mark.parametrize(
    ("line", "board", "options"),
    [
        ("check", SMALL, {}),
        (
            "check --fractions --contents --flags ignore",
            SMALL,
            {"fractions": True, "contents": True, "flags": "ignore"},
        ),
        ("check", {"rows": ["3?"], "mines_left": 1}, {"fractions": False, "seed": None}),
        ("check --time-limit 0", SMALL, {"time_limit": 0}),
        ("explain --cell r3c4", SMALL, {"cell": [2, 3]}),
        ("explain --cell r1c4", SMALL, {"cell": "r1c4"}),
        ("explain --all", SMALL, {"all": True}),
        ("hint", SMALL, {}),
        ("hint", {"rows": ["3?"], "mines": 1}, {}),
        ("hint --no-spoiler", SMALL, {"no_spoiler": True}),
        ("sample --seed 7", SMALL, {"seed": 7}),
        ("verify --no-total --walkthrough", BOARD, {"total": False, "walkthrough": True}),
        (
            "generate --board 9x9x10 --seed a --require subset",
            {},
            {"board": "9x9x10", "seed": "a", "require": ["subset"]},
        ),
    ],
)
def test_a_reply_is_the_commands_record(cli, serve, line, board, options):
    op, *words = line.split()
    record = json.loads(cli(op, *["-"] * bool(board), *words, "--json", input=json.dumps(board)).stdout)
    request = {"id": [1, "é"], "op": op, **board, **options}
    for reply in serve(request, request):
        reply.pop("notes", None)
        assert reply == record | {"id": [1, "é"]}


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        (b"{", "not JSON"),
        (b"\xff\x00\xfe", "not JSON"),
        (b"[" * 100_000, "not JSON"),
        (b'{"id": NaN}', "not JSON"),
        (b"[1]", "must be a JSON object"),
        (b'"' + b"x" * 3 * MAX_BYTES + b'"', "at most 5,000,000 bytes"),
        (b" " * (MAX_BYTES + 1), "at most 5,000,000 bytes"),
        ({}, '"op" must be'),
        ({"op": "study"}, '"op" must be'),
        ({"op": "check"}, 'needs "rows"'),
        ({"op": "check", "rows": ["1?", "?"]}, "^row 2 has 1 cell"),
        ({"op": "check", **SMALL, "mines": -1}, '"mines"'),
        ({"op": "check", **SMALL, "timelimit": 1}, "takes no 'timelimit'.*time_limit"),
        ({"op": "hint", **SMALL, "schema": 1, "flag": "ignore"}, "takes no 'flag'.*flags"),
        ({"op": "check", **SMALL, "time_limit": "soon"}, '"time_limit" must be a number'),
        ({"op": "check", **SMALL, "time_limit": True}, '"time_limit" must be a number'),
        ({"op": "check", **SMALL, "time_limit": -1}, "0 or more seconds"),
        ({"op": "check", **SMALL, "contents": 1}, "true or false"),
        ({"op": "check", **SMALL, "schema": 1, "tours": True}, "'tours'.*looks like .torus"),
        ({"op": "check", **SMALL, "schema": 1, "wrap": True}, "'wrap' is not read"),
        ({"op": "check", **SMALL, "schema": 1, "revealed": [[0, 0]]}, "'revealed' may be a mask"),
        ({"op": "check", **SMALL, "schema": 1, "tiling": "pentagon"}, "the tiling must be"),
        ({"op": "generate", "schema": 1, "tours": True}, "looks like .torus"),
        ({"op": "check", **SMALL, "image": "board.svg"}, "takes no 'image'"),
        ({"op": "explain", **SMALL, "cell": [-1, 0]}, "off the board"),
        ({"op": "explain", **SMALL, "cell": [2, 3], "all": True}, '"cell" or "all", not both'),
        ({"op": "hint", "rows": ["1?"]}, 'mine total.*"mines" or "mines_left"'),
        ({"op": "sample", "rows": ["3?"]}, "three mines"),
        ({"op": "sample", **SMALL, "count": 10**9}, "from 1 to 1,000"),
        ({"op": "generate", "output": "pack.jsonl"}, "takes no 'output'"),
        ({"op": "generate", "jobs": 2}, "takes no 'jobs'"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_line_gets_an_error_and_the_next_is_served(serve, line, fault):
    bad, good = serve(line if isinstance(line, bytes) else line | {"id": 1}, b" ", {"id": 2, "op": "check", **SMALL})
    assert re.search(fault, bad.pop("error"))
    assert bad == {"schema": 1, "id": None if isinstance(line, bytes) else 1}
    assert (good["id"], good["layouts"]) == (2, "6")


def test_a_fault_of_our_own_is_an_error_reply(serve, monkeypatch):
    monkeypatch.delenv("CSPMINE_DEBUG", raising=False)
    monkeypatch.setattr("cspmine.requests.positions.analysis_of", None)
    bad, good = serve({"op": "check", **SMALL}, {"op": "explain", **SMALL})
    assert "a fault in cspmine" in bad["error"]
    assert good["steps"]


def test_a_count_gives_all_the_records_on_one_line(serve):
    [reply] = serve({"op": "sample", **SMALL, "count": 3})
    assert [record["index"] for record in reply["records"]] == [0, 1, 2]
    assert reply["layout"] == reply["records"][0]["layout"]


def test_a_dealt_board_can_be_sent_back(serve):
    [board] = serve({"op": "generate", "board": "9x9x10"})
    assert serve(board | {"op": "verify"})[0]["difficulty"] == board["difficulty"]


@pytest.mark.parametrize("line", ["generate --board 9x9x10", "generate --puzzle --board 5x5x6", "drill --pattern 1-1"])
def test_a_record_with_a_board_can_be_sent_to_any_op_that_reads_one(cli, serve, line):
    record = json.loads(cli(*line.split(), "--seed", "a", "--json").stdout)
    replies = serve(*[record | {"op": op} for op in ("check", "explain", "hint", "sample", "verify")])
    assert [reply.get("error") for reply in replies] == [None] * 5


def test_a_request_reuses_the_work_of_an_earlier_one(serve, monkeypatch):
    from cspmine.analysis import solving

    solved, solve = [], solving.find_backbone
    monkeypatch.setattr(solving, "find_backbone", lambda *arguments: solved.append(1) or solve(*arguments))
    serve({"op": "check", **SMALL})
    once = len(solved)
    serve(*[{"op": op, **SMALL} for op in ("check", "explain", "check")])
    assert len(solved) == 2 * once


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
def test_the_javascript_client_plays_a_game_one_line_at_a_time():
    played = subprocess.run(["node", "examples/client.mjs", *SERVER], capture_output=True, text=True, timeout=300)
    assert (played.returncode, played.stdout.splitlines()[-1:]) == (0, ["10 cells are left, for 10 mines."])


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
def test_the_javascript_client_reports_a_server_that_is_missing():
    played = subprocess.run(
        ["node", "examples/client.mjs", "no-such-program"], capture_output=True, text=True, timeout=60
    )
    assert played.returncode == 1
    assert "ENOENT" in played.stderr


def test_a_supposition_can_be_sent_back(serve):
    [first] = serve({"op": "check", **SMALL, "given": ["r1c4=mine", "r3c4=3"], "fractions": True, "contents": True})
    [again] = serve(first | SMALL | {"op": "check"})
    assert first["given"] == again["given"] == [[0, 3, "mine"], [2, 3, 3]]
    assert first["layouts"] == again["layouts"] != serve({"op": "check", **SMALL})[0]["layouts"]


@pytest.mark.parametrize("options", [{}, {"puzzle": True, "total": False}, {"difficulty": "steady", "torus": True}])
def test_a_dealt_board_deals_itself_again(serve, options):
    [board] = serve({"op": "generate", "width": 7, "height": 6, "mines": 6, **options})
    assert (board["width"], board["height"], len(board["layout"])) == (7, 6, 6)
    assert serve(board | {"op": "generate"}) == [board]


def test_a_game_is_reviewed_and_a_drill_dealt(cli, serve):
    game = json.loads(Path("examples/lost.json").read_text())
    review, drill = serve(game | {"op": "review"}, {"op": "drill", "pattern": "1-2", "seed": "a"})
    assert review | {"game": None} == json.loads(cli("review", "-", "--json", input=json.dumps(game)).stdout) | {
        "id": None
    }
    assert drill == json.loads(cli("drill", "--pattern", "1-2", "--seed", "a", "--json").stdout) | {"id": None}


def test_a_level_that_is_sent_back_is_dealt_again(serve):
    (level,) = serve({"op": "generate", "rules": ["Q"], "board": "5x5x10", "seed": "a"})
    assert serve(level | {"op": "generate"}) == [level]
