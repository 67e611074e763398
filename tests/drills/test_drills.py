import json

import pytest

import cspmine
from cspmine.analysis.results import PATTERNS
from tests import naive

QUICK = [(name, reduced) for name in PATTERNS for reduced in (False, True) if not (reduced and "corner" in name)]


def needs(position):
    """For each clue, its covered cells and the mines that it still needs."""
    near = {clue: naive.neighbours(position, clue) for clue in position.clues}
    return [
        (cells & position.covered, position.clues[clue] - len(cells & position.flags)) for clue, cells in near.items()
    ]


@pytest.mark.parametrize(("name", "reduced"), QUICK)
def test_the_pattern_is_the_easiest_move_and_its_answer_is_forced(name, reduced):
    drill = cspmine.drill(name, reduced=reduced, seed="tests")
    position = drill.position
    assert cspmine.explain(position).steps[0].pattern == name
    assert not any(cells and need in (0, len(cells)) for cells, need in needs(position))
    forced = cspmine.forced_cells(position)
    assert drill.safe | drill.mined
    assert (drill.safe <= forced.safe, drill.mined <= forced.mined) == (True, True)
    assert position.flags <= cspmine.forced_cells(position.without_flags()).mined
    flagged = any(naive.neighbours(position, clue) & position.flags for step in drill.steps for clue in step.clues)
    assert flagged == reduced or (flagged and name in ("chain", "mine counting"))


def test_a_seed_deals_the_same_drills_from_any_index(cli):
    def records(*options):
        return [json.loads(line) for line in cli("drill", "--pattern", "11", "--json", *options).stdout.splitlines()]

    first, second, third = records("--seed", "x", "--count", 3)
    assert records("--seed", "x", "--index", 2) == [third]
    assert first["rows"] != second["rows"]
    assert first.keys() >= {"rows", "mines", "pattern", "seed", "index", "safe", "mined"}
    (drawn,) = records()
    assert records("--seed", drawn["seed"]) == [drawn]


def test_answers_come_after_every_position_unless_left_out(cli):
    text = cli("drill", "--pattern", "1-2", "--count", 2, "--seed", "x").stdout
    assert text.index("Drill 2") < text.index("Answer to drill 1") < text.index("This is a 1-2.")
    assert "Answer" not in cli("drill", "--pattern", "1-2", "--no-key").stdout


def test_files(cli, tmp_path):
    for name in ("drills.jsonl", "drills.svg"):
        assert cli("drill", "--pattern", "1-2-1", "--count", 2, "--seed", "x", "-o", tmp_path / name).exit_code == 0
    assert [
        json.loads(line)["index"] for line in (tmp_path / "drills.jsonl").read_text(encoding="utf-8").splitlines()
    ] == [0, 1]
    sheet, key = ((tmp_path / name).read_text(encoding="utf-8") for name in ("drills.svg", "drills-key.svg"))
    assert ("Drills: 1-2-1" in sheet, "seed x" in sheet, "seed x · index 1" in key) == (True, False, True)
    assert (sheet.count("<circle"), key.count("<circle")) == (0, 4)  # a 1-2-1 has two mines


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--pattern", "3-3"], "1-2-2-1, hole, triangle"),
        ([], "1-2-2-1, hole, triangle"),
        (["--pattern", "1-1", "-o", "drills.docx"], "must end in .pdf"),
        (["--pattern", "1-1", "--title", "Friday"], "--title is for sheets"),
    ],
)
def test_refusals(cli, options, cause):
    result = cli("drill", *options)
    assert (result.exit_code, cause in result.stderr) == (2, True)


def test_a_limit_keeps_the_drills_found(cli, monkeypatch):
    monkeypatch.setattr("cspmine.drills.drill._GAMES", 5)
    result = cli("drill", "--pattern", "1-1", "--reduced", "--seed", "x", "--count", 50, "--json")
    assert (result.exit_code, "budget" in result.stderr) == (3, True)
    assert 0 < len(result.stdout.splitlines()) < 50
