"""Graded drills, against every set of clues and every layout."""

import json
from collections import Counter
from itertools import combinations

import pytest

import cspmine
from cspmine import InputError, drill
from examples import graded_tasks
from tests import naive_variants

GAMES = [
    {"board": "5x4x5"},
    {"board": "4x4x4", "tiling": "hex"},
    {"board": "4x3x4", "rules": "L"},
    {"board": "4x4x6", "rules": "Q"},
    {"board": "4x3x4", "rules": "C"},
]


def fewest_clues(record):
    """With no total, each layout that keeps the rules is held against each clue, and then against each set of them."""
    clues = [(r, c) for r, row in enumerate(record["rows"]) for c, token in enumerate(row) if token.isdigit()]

    def fitting(shown):
        rows = [
            [token if (r, c) in shown or not token.isdigit() else "S" for c, token in enumerate(row)]
            for r, row in enumerate(record["rows"])
        ]
        return set(naive_variants.layouts(record | {"rows": rows, "mines": None}))

    covered = {(r, c) for r, row in enumerate(record["rows"]) for c, token in enumerate(row) if token == "?"}
    every, by_clue = fitting([]), [fitting([clue]) for clue in clues]
    sets = (some for size in range(len(clues) + 1) for some in combinations(by_clue, size))
    return next(len(some) for some in sets if covered.difference(*every.intersection(*some)))


@pytest.mark.parametrize("clues", [1, 2, 3, 4, None])
@pytest.mark.parametrize("game", GAMES, ids=lambda game: "-".join(game.values()))
def test_the_grade_and_the_key_are_right(game, clues):
    clues = 3 if clues == 4 and game.get("rules") == "C" else clues  # so small a board seldom has one of 4
    made = drill(clues=clues, guess=not clues, seed="naive", **game)
    record, position = json.loads(json.dumps(made.to_dict())), made.position
    unflagged = [[token.replace("F", "?") for token in row] for row in record["rows"]]
    layouts = list(naive_variants.layouts(record | {"rows": unflagged}))
    mined = Counter(cell for layout in layouts for cell in layout)
    assert all(mined[flag] == len(layouts) for flag in position.flags)
    assert record["all_safe"] == sorted(list(cell) for cell in position.covered if not mined[cell])
    assert record["all_mined"] == sorted(list(cell) for cell in position.covered if mined[cell] == len(layouts))
    assert all(record["probabilities"][r][c] == pytest.approx(mined[r, c] / len(layouts)) for r, c in position.covered)
    assert cspmine.parse(json.dumps(record | {"schema": 1})) == position
    if clues:
        assert fewest_clues(record) == clues == len({clue for step in made.steps for clue in step.clues})
        assert made.all_safe >= made.safe != set()
    else:
        assert (made.all_safe, len(layouts) > 1) == (set(), True)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({}, "just one of"),
        ({"clues": 2, "guess": True}, "just one of"),
        ({"clues": 0}, "at least 1"),
        ({"clues": 9}, "at most 8"),
        ({"clues": 2, "reduced": True}, "only a --pattern"),
        ({"pattern": "1-2", "tiling": "hex"}, "classic 9x9"),
        ({"guess": True, "board": "3x3x0"}, "at least one mine"),
        ({"guess": True, "board": "4x4x3", "rules": "Q"}, "no way to lay"),
    ],
)
def test_settings_that_cannot_be_met(settings, message):
    with pytest.raises(InputError, match=message):
        drill(**settings)


def test_graded_drills_are_printed(cli, tmp_path):
    assert "The least chance of a mine is" in cli("drill", "--guess", "--tiling", "hex", "--seed", "a").stdout
    assert cli("drill", "--clues", "2", "--rules", "Q", "--seed", "a", "-o", str(tmp_path / "d.svg")).exit_code == 0
    assert "Every 2x2 holds a mine" in (tmp_path / "d.svg").read_text(encoding="utf-8")


def test_the_example_scores_answers_by_level():
    made = next(each for index in range(50) if (each := drill(clues=2, seed="a", index=index)).all_mined)
    doubtful = made.position.covered - made.all_safe - made.all_mined
    cells = [min(made.all_safe), min(doubtful), min(made.all_mined), min(made.position.clues)]
    answers = [{"id": n, "answer": f"Not r1c1, but {cspmine.cell_name(cell)}."} for n, cell in enumerate(cells)]
    scores = graded_tasks.scores([made.to_dict()] * 5, answers)
    assert scores == {"clues 2": {"right": 1, "unproved": 1, "a mine": 1, "no move": 2}}
    assert " ".join(made.position.rows[0]) in graded_tasks.prompt(made.to_dict())


def test_a_guess_can_be_got_wrong():
    drills = [drill(guess=True, seed="a", index=index) for index in range(20)]
    assert all(each.safest < each.position.covered for each in drills)
