from itertools import combinations, product

import pytest
from hypothesis import given, settings

import cspmine
from cspmine import Position
from cspmine.base.budget import Meter
from cspmine.reasoning.explain import first_moves
from cspmine.rules.classic import BoardProblem
from tests import naive
from tests.strategies import lattice, positions, scattered


def follows(known, clues, total, step):
    """Whether the step's cells follow from just these clues, on a position that shows what earlier steps proved."""
    fitting = naive.layouts(naive.keeping(known, clues, known.flags, total))
    return all(layout.isdisjoint(step.safe) and layout.issuperset(step.mined) for layout in fitting)


def near_only(known, step):
    """Without the total, cells away from the cited clues cannot matter, and brute force is better off without them."""
    near = {cell for clue in step.clues for cell in naive.neighbours(known, clue)}
    return known.with_cells(dict.fromkeys(known.covered - near, "S"))


def check_steps(position, steps, small=True):
    known = position
    for step in steps:
        assert step.safe or step.mined
        assert known.covered >= {*step.safe, *step.mined}
        assert step.total == (step.technique == "total")
        sizes = {"count": [1], "subset": [2], "overlap": [2], "enumeration": range(3, 99), "total": range(99)}
        assert len(step.clues) in sizes[step.technique]
        seen = known if step.total else near_only(known, step)
        if small or len(seen.covered) <= 13:
            assert follows(seen, step.clues, step.total, step)
            assert not any(follows(seen, set(step.clues) - {clue}, step.total, step) for clue in step.clues)
        if small:
            assert step.smallest
            assert not (step.total and follows(known, known.clues, False, step))
            fewer = combinations(known.clues, len(step.clues) - 1) if step.clues else ()
            assert not any(follows(known, clues, step.total, step) for clues in fewer)
        known = known.with_cells(dict.fromkeys(step.safe, "S") | dict.fromkeys(step.mined, "F"))
    return {cell for step in steps for cell in step.safe}, {cell for step in steps for cell in step.mined}


@settings(max_examples=250)
@given(positions(most_unopened=9))
def test_all_steps_follow_and_reach_every_forced_cell(position):
    explanation = cspmine.explain(position, all=True, flags="trust")
    assert check_steps(position, explanation.steps) == naive.forced(position)
    assert cspmine.explain(position, flags="trust").steps == explanation.steps[:1]


@given(positions(most_unopened=8))
def test_each_cell_gets_a_chain_or_two_layouts(position):
    safe, mined = naive.forced(position)
    for cell in position.covered:
        explanation = cspmine.explain(position, cell, flags="trust")
        if cell in safe | mined:
            check_steps(position, explanation.steps)
            assert cell in (explanation.steps[-1].safe if cell in safe else explanation.steps[-1].mined)
        else:
            assert [cell in layout for layout in explanation.layouts] == [True, False]
            assert set(explanation.layouts) <= set(naive.layouts(position))
    moves = list(first_moves(BoardProblem(position), safe, mined, Meter()))
    assert check_steps(position, moves) == (safe, mined)


def test_the_total_is_not_cited_for_what_the_clues_prove_after_a_total_step():
    position = Position.from_rows(["7???", "??6?", "???4", "6?6?", "????"], mines=12, torus=True)
    assert check_steps(position, cspmine.explain(position, all=True).steps) == naive.forced(position)


def test_a_clue_that_settles_its_cells_alone_is_a_step_of_its_own():
    steps = cspmine.explain(Position.from_rows(["01?", "?21", "?1?", "11?", "?0?"]), "r1c3").steps
    assert {step.technique for step in steps} == {"count"}


@pytest.mark.parametrize("position", [scattered(16, 16, 55, 75, 5), scattered(16, 12, 45, 55, 6), lattice(13, 2)])
def test_wide_frontiers(position):
    forced = cspmine.forced_cells(position)
    steps = cspmine.explain(position, all=True).steps
    assert check_steps(position, steps, small=False) == (forced.safe, forced.mined)
    for step in [step for step in steps if step.technique == "enumeration"][:3]:
        cell = (step.safe + step.mined)[0]
        safe, mined = check_steps(position, cspmine.explain(position, cell).steps, small=False)
        assert cell in safe | mined
        assert safe <= forced.safe
        assert mined <= forced.mined


def test_a_chain_leaves_out_what_the_cell_does_not_need():
    steps = cspmine.explain(Position.from_rows(["1?1?S1?S2?", "SSSSSSSS?S"]), "r1c4").steps
    assert [step.text for step in steps] == [
        "The 1 at r1c1 needs one mine and has only r1c2 left, so it is a mine.",
        "The 1 at r1c3 already has its one mine (r1c2), so r1c4 is safe.",
    ]


def test_two_layouts_differ_only_where_they_must():
    position = scattered(30, 16, 99, 130, seed=1)
    forced = cspmine.forced_cells(position)
    for cell in sorted(position.covered - forced.safe - forced.mined)[::40]:
        mined, safe = cspmine.explain(position, cell).layouts
        for layout in (mined, safe):
            assert len(layout) == 99
            assert all(len(naive.neighbours(position, clue) & layout) == n for clue, n in position.clues.items())
        assert cell in mined - safe
        assert len(mined ^ safe) < 25
    mined, safe = cspmine.explain(Position.from_rows(["?" * 9], 4), "r1c1").layouts
    assert len(mined ^ safe) == 2


def test_a_total_step_gives_its_numbers():
    (step,) = cspmine.explain(Position.from_rows(["1???", "????", "???1"], 2), all=True).steps
    assert step.text == (
        "Count the mines. The 1 at r1c1 puts one mine in A (r1c2, r2c1 and r2c2), "
        "and the 1 at r3c4 puts one in B (r2c3, r2c4 and r3c3). "
        "That makes 1 + 1 = 2, and the board has only two mines left, "
        "so r1c3, r1c4, r3c1 and r3c2 are safe."
    )


@settings(max_examples=200)
@given(positions(corrupt=True, most_unopened=8))
def test_conflicts_are_smallest_and_separate_and_repairs_mend(position):
    if naive.layouts(position):
        return
    conflicts = cspmine.explain(position).conflicts
    first = conflicts[0]
    members = {*position.clues, *position.flags}
    size = len(first.clues) + len(first.flags)
    assert first.smallest
    for fewer in combinations(members, size - 1) if 0 < size < 5 else ():
        assert naive.layouts(naive.keeping(position, fewer, fewer, first.total))
    cited = [cell for conflict in conflicts for cell in conflict.clues + conflict.flags]
    assert len(cited) == len(set(cited))
    assert naive.layouts(naive.keeping(position, members - set(cited), members - set(cited), False))
    if len(conflicts) == 1:
        offered = {(repair.cell, symbol) for repair in first.repairs for symbol in repair.symbols}
        changes = [(cell, symbol) for cell in position.clues for symbol in "012345678"]
        changes += [(cell, "?") for cell in position.flags]
        mending = {change for change in changes + list(offered) if naive.layouts(position.with_cells(dict([change])))}
        assert offered == mending
        opened = [cell for cell in product(range(position.height), range(position.width)) if position[cell] not in "?F"]
        coverable = {cell for cell in opened if naive.layouts(position.with_cells({cell: "?"}))}
        assert coverable <= {repair.cell for repair in first.repairs}


def test_a_total_that_is_far_out_on_a_large_board_gets_its_range_and_a_minimal_conflict():
    position = scattered(50, 50, 500, 500, seed=1)
    for total in (60, 1900):
        conflict = cspmine.analyze(position.with_mines(total)).conflict
        assert conflict.minimal
        assert 60 < conflict.mine_range[0] < 500 < conflict.mine_range[1] < 1900
        assert cspmine.analyze(naive.keeping(position.with_mines(total), conflict.clues, (), True)).layouts == 0


def test_the_conflicts_found_before_a_limit_are_kept():
    position = Position.from_rows(["F1FS" * 60, "S" * 240])
    explanation = cspmine.explain(position, budget=cspmine.Budget(work=0.0001))
    assert (explanation.status, explanation.limit) == ("contradiction", "budget")
    assert 1 < len(explanation.conflicts) < 60


def test_two_mistakes_give_two_conflicts():
    conflicts = cspmine.explain(Position.from_rows(["F1FSS?3"])).conflicts
    assert [[repair.text for repair in conflict.repairs] for conflict in conflicts] == [
        ["r1c7 could be a 0 or a 1"],
        ["unflag r1c1", "unflag r1c3", "r1c2 could be a 2"],
    ]


def test_a_limit_is_reported():
    explanation = cspmine.explain(lattice(15, 2), all=True, budget=cspmine.Budget(work=1e-5))
    assert (explanation.status, explanation.limit) == ("undecided", "budget")
