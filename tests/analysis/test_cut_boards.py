"""A board that goes on past an edge: what lies there bears on the answer, but is never part of it."""

import random
import re

import pytest

import cspmine
from cspmine import Position
from cspmine.board.edges import EDGES
from examples.check_proof import check
from tests import naive
from tests.strategies import scattered


def crops(count):
    """Each with its twin, a whole board that has a line of covered cells past each cut edge, and the twin's offset."""
    source = random.Random(5)
    for seed in range(count):
        cut = source.sample(EDGES, source.randint(1, 3))
        left, top, right, bottom = (int(edge in cut) for edge in EDGES)
        whole = scattered(7, 6, source.randint(5, 14), source.randint(15, 28), seed)
        rows = [row[left : 7 - right] for row in whole.rows[top : 6 - bottom]]
        padded = ["?" * 7] * top + ["?" * left + row + "?" * right for row in rows] + ["?" * 7] * bottom
        yield Position.from_rows(rows, cut=cut), Position.from_rows(padded), (top, left)


def test_a_crop_forces_and_explains_just_the_cells_that_its_twin_does():
    past_the_edge = 0
    for crop, twin, (down, right) in crops(150):
        theirs, analysis = cspmine.analyze(twin), cspmine.analyze(crop, contents=True)
        safe, mined = (
            {(r - down, c - right) for r, c in cells} & crop.covered for cells in (theirs.safe, theirs.mined)
        )
        assert (analysis.safe, analysis.mined, analysis.layouts, analysis.status) == (safe, mined, None, "ok")
        contents = cspmine.contents(twin)
        assert dict(analysis.contents) == {(r, c): contents[r + down, c + right] for r, c in crop.covered}
        explanation = cspmine.explain(crop, all=True)
        proved = check({"rows": crop.rows, "cut": crop.cut}, explanation.to_dict())
        assert proved == dict.fromkeys(safe, 0) | dict.fromkeys(mined, 1)
        steps = explanation.steps + cspmine.explain(crop, min(crop.covered)).steps
        if safe:
            advice = cspmine.advise(crop)
            assert {move.cell for move in advice.moves} == safe
            steps += advice.steps
        for step in steps:
            assert step.safe or step.mined
            assert crop.covered.issuperset(cell for group in step.groups for cell in group)
            for name in re.findall(r"r-?\d+c-?\d+", step.text + step.caption):
                crop.grid.index(name)
            past_the_edge += "past the edge" in step.text
    assert past_the_edge > 20


def test_a_clue_at_a_cut_edge_proves_less():
    assert naive.forced(Position.from_rows(["1?"])) == (set(), {(0, 1)})
    assert not cspmine.forced_cells(Position.from_rows(["1?"], cut="left")).mined
    layouts = cspmine.explain(Position.from_rows(["1?"], cut="left"), "r1c2").layouts
    assert layouts == ({(0, 1)}, set())


@pytest.mark.parametrize(
    "call",
    [
        cspmine.probabilities,
        cspmine.estimate,
        cspmine.layouts,
        cspmine.verify,
        cspmine.build_model,
        lambda crop: cspmine.export_model(crop, "cnf"),
    ],
)
def test_what_needs_the_whole_board_refuses_a_crop(call):
    with pytest.raises(cspmine.InputError, match="needs the whole board, and this one is cut at the left"):
        call(Position.from_rows(["1?"], cut="left"))
