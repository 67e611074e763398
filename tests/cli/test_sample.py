"""`cspmine sample` and `check --given`."""

import json

import pytest

import cspmine
from tests import naive
from tests.strategies import lattice

BOARD = "Mines: 3\n001??\n012??\n01???\n"
FLAGGED = "Mines: 3\n001F?\n012??\n01???\n"


def records(result):
    return list(map(json.loads, result.stdout.splitlines()))


@pytest.mark.parametrize(("flags", "fitting"), [("trust", FLAGGED), ("ignore", BOARD)])
def test_samples_are_the_librarys_and_hold_every_mine(cli, flags, fitting):
    found = records(cli("sample", "-", "--count", 60, "--seed", "a", "--flags", flags, "--json", input=FLAGGED))
    layouts = [frozenset(map(tuple, record["layout"])) for record in found]
    assert [record["index"] for record in found] == list(range(60))
    assert layouts == cspmine.layouts(cspmine.parse(fitting), flags="trust").sample(60, seed="a")
    assert set(layouts) == set(naive.layouts(cspmine.parse(fitting)))


def test_a_fresh_seed_is_named_and_draws_the_same_again(cli):
    first = cli("sample", "examples/expert.mine")
    seed = first.stderr.split("--seed ")[1].split()[0]
    assert [cspmine.parse_board(first.stdout).layout] == cspmine.layouts(cspmine.read("examples/expert.mine")).sample(
        1, seed
    )
    assert cli("sample", "examples/expert.mine", "--seed", seed).stdout == first.stdout


@pytest.mark.parametrize(
    ("board", "options", "status", "message"),
    [
        ("2?", [], 1, "needs two mines"),
        (str(lattice(21, seed=1)), ["--budget", "0.001"], 3, "budget ran out"),
        (BOARD, ["--count", "-1"], 2, "--count"),
    ],
    ids=["impossible", "too wide", "count"],
)
def test_no_sample(cli, board, options, status, message):
    result = cli("sample", "-", *options, input=board)
    assert (result.exit_code, result.stdout) == (status, "")
    assert message in result.stderr


def checked(cli, board, *given, options=()):
    return cli("check", "-", "--json", *options, *(f"--given={each}" for each in given), input=board)


def test_a_supposition_keeps_the_layouts_that_fit_it(cli):
    position = cspmine.parse(BOARD)
    [record] = records(checked(cli, BOARD, "r3c4=2", "R1C4=Mine", "r1c5=safe", "r1c3=1", "r1c1=safe"))
    kept = [
        layout
        for layout in naive.layouts(position)
        if (0, 3) in layout and (0, 4) not in layout and len(naive.neighbours(position, (2, 3)) & layout) == 2
    ]
    assert record["layouts"] == str(len(kept)) == "2"
    assert [record["probabilities"][row][4] for row in range(3)] == [None, 0.5, 0.5]
    assert record["given"][:3] == [[2, 3, 2], [0, 3, "mine"], [0, 4, "safe"]]


def test_a_supposed_mine_is_trusted_where_flags_are_not(cli):
    [record] = records(checked(cli, FLAGGED, "r2c4=mine", options=["--flags", "ignore"]))
    assert (record["layouts"], record["flags"]["wrong"]) == ("3", [[0, 3]])


def test_an_impossible_supposition_is_a_contradiction(cli):
    result = checked(cli, BOARD, "r3c4=mine")
    assert (result.exit_code, records(result)[0]["conflict"]["flags"]) == (1, [[2, 3]])


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (["r1c5"], "mine, safe or a clue"),
        (["r1c5=9"], "be safe, or show 0 to 8"),
        (["a1=2"], "'a1' is not a cell"),
        (["r9c9=2"], "r9c9 is off the board"),
        (["r1c3=2"], "r1c3 is open already, and shows 1"),
        (["r1c3=mine"], "r1c3 is open already"),
        (["r1c4=safe"], "r1c4 is flagged"),
        (["r1c5=1", "r1c5=mine"], "two values for r1c5"),
    ],
)
def test_a_supposition_that_cannot_be_used(cli, given, message):
    result = checked(cli, FLAGGED, *given)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
