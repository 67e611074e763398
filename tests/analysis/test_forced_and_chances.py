import pickle
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cspmine
from tests import naive
from tests.strategies import lattice, positions, scattered


@settings(max_examples=600)
@given(st.one_of(positions(), positions(corrupt=True)))
def test_solver_counter_and_brute_force_agree(position):
    fitting = naive.layouts(position)
    calls = [cspmine.forced_cells] + [cspmine.probabilities] * (position.mines is not None)
    for call in calls:
        if not fitting:
            with pytest.raises(cspmine.ContradictionError):
                call(position, flags="trust")
            continue
        result = call(position, flags="trust")
        assert (result.safe, result.mined) == naive.forced(position)
    if fitting and position.mines is not None:
        assert result.layouts == len(fitting)
        assert dict(result) == naive.chances(position) | dict.fromkeys(position.flags, 1)


@settings(max_examples=400)
@given(positions(corrupt=True))
def test_a_conflict_is_minimal_and_blames_the_total_last(position):
    if naive.layouts(position):
        return
    conflict = pytest.raises(cspmine.ContradictionError, cspmine.forced_cells, position).value.conflict
    clues, flags = set(conflict.clues), set(conflict.flags)
    assert not naive.layouts(naive.keeping(position, clues, flags, conflict.total))
    for member in clues | flags:
        assert naive.layouts(naive.keeping(position, clues - {member}, flags - {member}, conflict.total))
    sizes = [len(layout) for layout in naive.layouts(position.with_mines(None))]
    assert conflict.total == bool(sizes)
    assert conflict.mine_range == ((min(sizes), max(sizes)) if sizes else None)


@pytest.mark.parametrize("position", [lattice(13, 1), scattered(20, 20, 90, 120, 2), scattered(16, 9, 50, 60, 3)])
def test_solver_and_counter_agree_on_wide_frontiers(position):
    chances, forced = cspmine.probabilities(position, flags="trust"), cspmine.forced_cells(position, flags="trust")
    assert (chances.safe, chances.mined) == (forced.safe, forced.mined)
    assert sum(chances.values()) == position.mines
    for clue, number in position.clues.items():
        assert sum(chances.get(cell, 0) for cell in naive.neighbours(position, clue)) == number


@pytest.mark.parametrize("seed", range(12))
def test_solver_and_counter_agree_at_every_total(seed):
    position = scattered(9, 7, 18, 20, seed)
    for total in range(10, 28):
        try:
            chances = cspmine.probabilities(position.with_mines(total))
        except cspmine.ContradictionError:
            with pytest.raises(cspmine.ContradictionError):
                cspmine.forced_cells(position.with_mines(total))
        else:
            forced = cspmine.forced_cells(position.with_mines(total))
            assert (chances.safe, chances.mined) == (forced.safe, forced.mined)


def test_a_total_that_leaves_a_component_counts_with_a_gap():
    position = cspmine.Position.from_rows(["0????11", "02??2??", "?????2?", "12??33?", "1??????"], 9)
    forced, chances = cspmine.forced_cells(position, budget=cspmine.Budget(work=0.01)), cspmine.probabilities(position)
    assert (forced.safe, forced.mined, forced.limit) == (chances.safe, chances.mined, None)


def test_probabilities_need_the_total():
    with pytest.raises(cspmine.InputError, match="mine total"):
        cspmine.probabilities(cspmine.Position.from_rows(["1?"]))


def test_probabilities_are_a_picklable_mapping():
    chances = pickle.loads(pickle.dumps(cspmine.probabilities(cspmine.Position.from_rows(["?1?", "SSS"], 1))))
    assert dict(chances) == {(0, 0): Fraction(1, 2), (0, 2): Fraction(1, 2)}
    assert chances["r1c1"] == chances.to_numpy()[0, 0]
    assert (0, 1) not in chances
    with pytest.raises(cspmine.InputError, match=r"^r1c2 is open already"):
        chances[0, 1]


def test_a_float_is_0_or_1_only_when_the_cell_is_forced():
    # A chain has two layouts. One holds far fewer mines, and so leaves far more ways to fill the rows below.
    teeth, links = ["?SSS" * 62 + "?", "1SSS" * 62 + "1"], "?1?1" * 62 + "?"
    chain = cspmine.Position.from_rows([*teeth, links, *teeth[::-1], "S" * 249, *["?" * 249] * 240], 188)
    chances = cspmine.probabilities(chain)
    rows = chances.to_rows()
    for (row, column), rounded in (((2, 0), 1), ((2, 2), 0)):
        assert float(chances[row, column]) == rounded != chances[row, column]
        assert 0 < rows[row][column] < 1
        assert all(0 < end < 1 for end in chances.interval((row, column)))


def test_a_stopped_count_resumes_without_starting_over():
    position = lattice(13, 4)
    count = cspmine.Count(position)
    for stops in range(1000):  # noqa: B007
        try:
            chances = count.run(budget=cspmine.Budget(work=0.0005))
            break
        except cspmine.LimitError:
            pass
    assert 2 < stops < 999
    assert chances == cspmine.probabilities(position)


def test_a_count_reports_progress_and_can_be_cancelled_and_resumed():
    shares = []

    def cancel_soon(stage, share):
        shares.append(share)
        if len(shares) == 5:
            watch.cancel()

    watch = cspmine.Watch(cancel_soon)
    count = cspmine.Count(lattice(13, 4))
    assert pytest.raises(cspmine.LimitError, count.run, watch=watch).value.limit == "cancelled"
    assert shares == sorted(shares)
    assert count.run() == cspmine.probabilities(lattice(13, 4))


def test_the_memory_budget_stops_a_count():
    error = pytest.raises(cspmine.LimitError, cspmine.probabilities, lattice(15, 1), budget=cspmine.Budget(memory=9999))
    assert error.value.limit == "memory"


def test_a_limit_keeps_what_was_proved():
    position = scattered(20, 20, 90, 120, 2)
    whole = cspmine.forced_cells(position)
    for work in (1e-6, 2e-5, 1e-4):
        part = cspmine.forced_cells(position, budget=cspmine.Budget(work=work))
        assert part.limit == "budget"
        assert part.safe <= whole.safe <= part.safe | part.undecided
        assert part.mined <= whole.mined <= part.mined | part.undecided
