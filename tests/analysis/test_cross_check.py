"""`analyze` stops when the solver or the count is wrong. Each test puts a fault into one of their answers."""

import dataclasses

import pytest

import cspmine
from cspmine.analysis import solving
from cspmine.analysis.memo import Memo
from cspmine.base.budget import Meter
from cspmine.counting.exact.count import ExactCount
from cspmine.rules.classic import BoardProblem
from cspmine.solvers.backbone import Backbone
from tests.strategies import scattered

POSITIONS = [scattered(16, 16, 40, 110, seed) for seed in range(8)] + [scattered(9, 7, 18, 20, 1)]


@pytest.fixture
def inject(monkeypatch):
    solve = solving.find_backbone

    def inject(position, cell, value):
        """The solver says `value` of the cell, or with None leaves it out."""

        def faulty(*arguments):
            backbone = solve(*arguments)
            values = {**backbone.values, position.grid.index(cell): value}
            return dataclasses.replace(backbone, values={at: said for at, said in values.items() if said is not None})

        monkeypatch.setattr(solving, "find_backbone", faulty)
        monkeypatch.setattr(solving, "thin_count", lambda *_: None)

    return inject


def assert_caught(position, **options):
    with pytest.raises(RuntimeError, match="disagree"):
        cspmine.analyze(position, **options)


@pytest.mark.parametrize("mined", [False, True], ids=["false safe", "false mine"])
@pytest.mark.parametrize("position", [*POSITIONS, POSITIONS[0].with_mines(None)], ids=range(len(POSITIONS) + 1))
def test_a_false_cell_is_caught(inject, position, mined):
    truth = cspmine.forced_cells(position)
    free = sorted(position.covered - truth.safe - truth.mined)
    for cell in [*free[:: len(free) // 6 + 1], min(truth.safe if mined else truth.mined)]:
        inject(position, cell, mined)
        assert_caught(position)


def test_a_missed_cell_is_caught(inject):
    past_single_clues = [
        (position, position.grid.cell(index))
        for position in POSITIONS
        for index in list(solving.solved(BoardProblem(position), Meter(), Memo())[1].values)[::3]
    ]
    assert len(past_single_clues) > 20
    for position, cell in past_single_clues:
        inject(position, cell, None)
        assert_caught(position)


def test_a_missed_interior_is_caught(inject):
    position = cspmine.Position.from_rows(["?1?S??"], 1)
    inject(position, (0, 5), None)
    assert_caught(position)


def test_a_wide_component_takes_the_solvers_cells_and_the_others_stay_guarded(inject, monkeypatch):
    wide = scattered(20, 20, 90, 120, 2)
    position = cspmine.Position.from_rows([*wide.rows, "S" * 20, "?1?" + "S" * 17], wide.mines + 1)
    monkeypatch.setattr("cspmine.analysis.cross_check._UNAIDED_SHARE", 1e-5)
    pytest.raises(cspmine.LimitError, cspmine.probabilities, position, budget=cspmine.Budget(work=1e-5))
    assert dict(cspmine.analyze(position).probabilities) == dict(cspmine.probabilities(position))
    inject(position, (21, 0), False)
    assert_caught(position)


def test_a_count_of_none_after_a_stopped_solver_is_a_contradiction_and_not_a_board_of_safe_cells(monkeypatch):
    position = cspmine.Position.from_rows(["SSSSS", "1?3?1", "S?S?S"], 3)
    stopped = Backbone({}, frozenset(map(position.grid.index, position.covered)), "budget")
    monkeypatch.setattr("cspmine.analysis.solving.find_backbone", lambda *_: stopped)
    analysis = cspmine.analyze(position)
    assert (analysis.status, analysis.safe) == ("contradiction", frozenset())


def test_cells_that_only_the_total_forces_are_undecided_at_a_limit():
    position = cspmine.Position.from_rows(["?1???"], 1)
    assert cspmine.forced_cells(position).safe == {(0, 3), (0, 4)}
    assert cspmine.forced_cells(position, budget=cspmine.Budget(time_limit=0)).undecided == position.covered


@pytest.mark.parametrize("mined", [0, 1])
def test_a_cell_that_a_quick_count_alone_forces_is_caught(monkeypatch, mined):
    finish = ExactCount.finish

    def faulty(*arguments, **options):
        shares = finish(*arguments, **options)
        shares.boxes[0][0] = mined, 1
        return shares

    monkeypatch.setattr(ExactCount, "finish", faulty)
    assert_caught(cspmine.Position.from_rows(["???", "S1S", "SSS"], mines=1))
