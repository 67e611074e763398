import json
import shlex

import pytest

import cspmine

QUIZ = ("generate", "--board", "beginner", "--seed", "friday-quiz")
GUESS = "4x2:0,0,u10"


def records(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_mines_are_shown_only_on_request(cli):
    assert "*" not in cli(*QUIZ).stdout
    assert cli(*QUIZ, "--reveal").stdout.count("*") == 10
    assert "9x9x10, gentle: no guess needed from r4c8" in cli(*QUIZ).stdout


@pytest.mark.parametrize(
    "options",
    [
        "--board 9x9x20",
        "--board 9x9x20 --seed 'it is' --index 3 --start r2c2 --method repair --require overlap --no-total --torus",
        "--board 6x6x8 --puzzle --difficulty steady --seed ''",
    ],
)
def test_the_printed_command_deals_the_same_again(cli, options):
    first = cli("generate", *shlex.split(options)).stdout
    assert cli(*shlex.split(first.split("Deal it again: cspmine ")[1])).stdout == first


def test_json_keys(cli):
    shared = {"schema", "width", "height", "mines", "layout", "seed", "index", "generator", "method", "difficulty"}
    shared |= {"techniques", "bbbv", "rating", "hardest_step", "asked"}
    (board,), (puzzle,) = records(cli(*QUIZ, "--json")), records(cli(*QUIZ, "--json", "--puzzle"))
    assert (board.keys(), puzzle.keys()) == (shared | {"start"}, shared | {"rows"})
    assert board == {"schema": 1, **cspmine.generate("beginner", seed="friday-quiz").to_dict()}


@pytest.mark.parametrize("options", [(), ("--puzzle",), ("--puzzle", "--no-total"), ("--torus", "--verify")])
def test_a_pack_verifies_with_the_grades_it_records(cli, options):
    pack = cli(*QUIZ, "--count", 4, *options)
    judged = cli("verify", "-", "--json", input=pack.stdout)
    assert judged.exit_code == 0
    assert [(r["no_guess"], r["difficulty"], r["techniques"], r["stuck"]) for r in records(judged)] == [
        (True, r["difficulty"], r["techniques"], None) for r in records(pack)
    ]
    assert [record["index"] for record in records(pack)] == [0, 1, 2, 3]


@pytest.mark.parametrize("to", ["json", "tatham", "mbf", "mbf-hex", "pttacg", "llamasweeper"])
def test_every_layout_format_verifies_and_the_start_is_never_lost(cli, tmp_path, to):
    written = cli(*QUIZ, "--to", to, "-o", tmp_path / "board")
    assert ("from r4c8" in written.stderr) == (to not in ("json", "tatham"))
    assert "no guess needed from r4c8; gentle" in cli("verify", tmp_path / "board", "--start", "r4c8").stdout


@pytest.mark.parametrize("name", ["a.txt", "a.mine"])
def test_a_position_format_holds_the_opening(cli, tmp_path, name):
    assert cli(*QUIZ, "-o", tmp_path / name).exit_code == 0
    assert cspmine.read(tmp_path / name, mines=10) == cspmine.generate("beginner", seed="friday-quiz").opening()


def test_sheets(cli, tmp_path):
    result = cli(*QUIZ, "--count", 2, "-o", tmp_path / "q.svg", "--title", "Class 4", "--no-key", "--json")
    assert [path.name for path in tmp_path.iterdir()] == ["q.svg"]
    assert "Class 4" in (tmp_path / "q.svg").read_text(encoding="utf-8")
    assert len(records(result)) == 2


def test_no_board_is_status_1_and_the_clock_is_3(cli, tmp_path):
    none = cli("generate", "--board", "2x5x3", "--start", "r1c1", "-o", tmp_path / "a.pdf")
    assert (none.exit_code, none.stdout, list(tmp_path.iterdir())) == (1, "", [])
    assert "try another --start" in none.stderr
    late = cli("generate", "--time-limit", 0)
    assert (late.exit_code, late.stdout) == (3, "")


def test_a_pack_cut_short_is_kept_but_replaces_no_file(cli, tmp_path):
    path = tmp_path / "pack.jsonl"
    command = (*QUIZ, "--count", 100, "--attempts", 1, "-o", path)
    assert cli(*command).exit_code == 1
    assert 0 < len(path.read_text(encoding="utf-8").splitlines()) < 100
    path.write_text("older")
    assert cli(*command).exit_code == 1
    assert path.read_text(encoding="utf-8") == "older"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--board 9x9x80", "at most 77"),
        ("-o a.docx", "cannot tell the format"),
        ("-o a.pdf --to mbf", "would be a sheet"),
        ("-o missing/a.jsonl", "cannot write"),
        ("--json --to mine", "not both"),
        ("--title Quiz", "are for sheets"),
        ("--reveal --json", "on screen"),
        ("--puzzle --to tatham", "cannot hold a puzzle"),
        ("--puzzle --no-total --to mine", "needs the mine total"),
        ("--count 2 -o a.mine", "holds one board"),
        ("--count 2 --to pttacg", "drops the start cell"),
        ("--count 0", "--count"),
    ],
)
def test_wrong_usage(cli, tmp_path, monkeypatch, options, message):
    monkeypatch.chdir(tmp_path)
    result = cli("generate", *options.split())
    assert (result.exit_code, result.stdout, list(tmp_path.iterdir())) == (2, "", [])
    assert message in result.stderr


def test_verify_shows_where_logic_ends(cli):
    result = cli("verify", GUESS)
    assert result.exit_code == 1
    assert "needs a guess from r1c1. Logic ends here, with 1 safe cell still covered" in result.stdout
    (record,) = records(cli("verify", GUESS, "--json"))
    assert (record["no_guess"], record["difficulty"], record["stuck"]) == (False, None, ["001?", "001?"])


def test_verify_shows_two_solutions_or_a_conflict(cli):
    two = cli("verify", "-", "--mines", 1, input="01?\n01?\n")
    assert (two.exit_code, two.stdout.count("[*]"), two.stdout.count("[-]")) == (1, 2, 2)
    none = cli("verify", "-", "--mines", 1, input="03?\n01?\n")
    assert none.exit_code == 1
    assert "has no solution" in none.stdout


def test_verify_tries_every_input(cli):
    result = cli("verify", "missing.mbf", GUESS, "4x3:0,0,u101")
    assert result.exit_code == 2
    assert result.stdout.endswith("1 passed, 1 failed, 1 unreadable\n")
    assert cli("verify", GUESS, "--time-limit", 0).exit_code == 3


def test_verify_walks_through_on_request(cli):
    assert "Round 1: subset" not in cli("verify", "4x3:0,0,u101").stdout
    assert "Round 1: subset" in cli("verify", "4x3:0,0,u101", "--walkthrough").stdout
    (record,) = records(cli("verify", "4x3:0,0,u101", "--walkthrough", "--json"))
    assert len(record["rounds"]) == sum(record["techniques"].values())


def test_a_layout_with_dots_for_zeros_is_not_taken_for_a_solved_puzzle(cli):
    layout = "..1*1\n.1232\n.1*2*\n"
    result = cli("verify", "-", input=layout)
    assert (result.exit_code, "start" in result.stderr) == (2, True)
    assert cli("verify", "-", "--start", "r1c1", input=layout).exit_code == 1


def test_a_torus_is_not_written_as_a_flat_board(cli):
    result = cli("generate", "--board", "beginner", "--torus", "--to", "tatham")
    assert (result.exit_code, result.stdout) == (2, "")
