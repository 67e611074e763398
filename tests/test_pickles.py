"""What users pickled with a release loads in every later one."""

import dataclasses
import pickle
from pathlib import Path

import numpy as np
import pytest

import cspmine
from tests.pickled import MAKERS, SMALL

STORED = sorted((Path(__file__).parent / "data").glob("pickles-*/*.pickle"))


def stored(name):
    return pickle.loads(next(path for path in STORED if path.stem == name).read_bytes())


def assert_whole(value):
    """Every field that today's class declares can be read, at any depth."""
    if dataclasses.is_dataclass(value):
        for field in dataclasses.fields(value):
            assert_whole(getattr(value, field.name))
    elif isinstance(value, tuple):
        for part in value:
            assert_whole(part)


def test_every_public_type_has_a_maker():
    types = {name for name in cspmine.__all__ if isinstance(getattr(cspmine, name), type)}
    assert types == {name.partition("-")[0] for name in MAKERS}


@pytest.mark.parametrize("path", STORED, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_a_stored_pickle_loads_whole(path):
    value = pickle.loads(path.read_bytes())
    assert isinstance(value, getattr(cspmine, path.stem.partition("-")[0]))
    assert_whole(value)
    for method in ("to_dict", "to_dicts"):
        if hasattr(value, method):
            assert getattr(value, method)()


@pytest.mark.parametrize(
    "name",
    [
        *("Analysis", "Board", "BoardResult", "Budget", "Constraint", "Contents", "ForcedCells", "Grid", "Model"),
        *("Position", "Probabilities", "Rate", "Study"),
    ],
)
def test_a_stored_value_equals_the_same_value_made_today(name):
    assert stored(name) == MAKERS[name]()


@pytest.mark.parametrize("name", MAKERS)
def test_a_new_pickle_loads(name):
    value = MAKERS[name]()
    assert type(pickle.loads(pickle.dumps(value))) is type(value)


def test_stored_boards_keep_their_mines_and_grades():
    for name in ("GradedBoard", "Puzzle"):
        old, new = stored(name), MAKERS[name]()
        assert (old.layout, old.difficulty, old.seed) == (new.layout, new.difficulty, new.seed)


def test_stored_work_goes_on():
    assert stored("Count").run() == stored("Count-finished").run() == cspmine.probabilities(SMALL)
    assert stored("RandomSource").below(10**9) == MAKERS["RandomSource"]().below(10**9)
    np.testing.assert_array_equal(stored("Labels").probabilities, MAKERS["Labels"]().probabilities)
    for name in ("Game", "Game-seeded"):
        game = stored(name)
        assert game.position == MAKERS[name]().position
        for cell in sorted(game.position.covered - game.board.layout):
            game.reveal(cell)
        assert game.won


def test_what_was_stored_with_trusted_flags_still_trusts_them():
    assert stored("Layouts").count == MAKERS["Layouts"]().count == 3
    assert stored("Count-flagged").run()[0, 1] == 0


def test_the_stored_chances_of_a_model_are_whole():
    chances = stored("Probabilities-model")
    assert chances == cspmine.probabilities(chances.position)
    assert (dict(chances), chances.layouts, chances.mined) == ({"a": 0.5, "b": 0.5, "c": 1}, 2, {"c"})


def test_a_stored_screenshot_loses_the_cells_past_its_cut_edges():
    shot = stored("Screenshot-cut")
    assert (shot.position.width, shot.position.height, shot.cut) == (12, 10, ("left", "top"))
    assert (shot.position.rows[0], shot.doubtful) == ("???202F?????", {(1, 2)})
    assert shot.box == pytest.approx((34.5, 94.6, 322.8, 334.6), abs=0.1)
    assert shot.notes == (
        "the board is cut at the left and top, so no mine total is used",
        "could not be sure of r2c3: read as covered",
    )
    assert pickle.loads(pickle.dumps(shot)) == shot
