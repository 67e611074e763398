import random
import subprocess
import sys
from collections import Counter

import pytest

import cspmine
from cspmine import Board, Budget, Grid, Position, generate, parse_board, verify
from cspmine.reasoning.deduction import core_steps
from cspmine.reasoning.deduction.knowledge import Knowledge
from tests import naive
from tests.generation import by_hand
from tests.strategies import small_position

# Dealt by `sgt-mines --generate`, which guarantees that no guess is needed.
TATHAM_IDS = [
    "9x9:3,4,m126b3245cecf880416b10",
    "9x9:0,3,m9544f2f6e7276173dabc8",
    "16x16:12,4,m38c495b5c8557920f7a1864cbba55ab2697a9029bf35877d89e214a46f18fbfc",
    "30x16:17,2,m4bf72d229397e6ad145f03fe17c790280a676ce5bca76e77445ff9497441c604daf82d113b5f891e667820f6454225fedf4a66"
    "09fee388fe54979a3d",
]


@pytest.mark.parametrize("game_id", TATHAM_IDS)
def test_another_generators_boards_pass(game_id):
    assert verify(parse_board(game_id)).no_guess is True


def test_random_boards_against_brute_force():
    source, seen = random.Random(1), Counter()
    for _ in range(400):
        grid = Grid(source.randint(3, 5), source.randint(3, 4), torus=source.random() < 0.15)
        start, *cells = source.sample(list(map(grid.cell, range(grid.size))), grid.size)
        if source.random() < 0.9:
            cells = [cell for cell in cells if cell not in grid.neighbours(start)]
        board, total = Board(grid, cells[: source.randint(2, 4)], start), source.random() < 0.8
        cleared, rounds, last = by_hand.solve_board(board, total)
        verdict = verify(board, total=total)
        assert (verdict.no_guess, bool(verdict), verdict.techniques) == (cleared, cleared, rounds)
        assert (verdict.stuck, verdict.mined) == ((None, set()) if cleared else (last.without_flags(), last.flags))
        seen[verdict.difficulty] += 1
    assert min(seen[grade] for grade in ("gentle", "steady", "tricky", None)) > 10


def test_random_puzzles_against_brute_force():
    source, seen = random.Random(2), Counter()
    for _ in range(200):
        position = small_position(source, corrupt=source.random() < 0.2, most_unopened=9)
        layouts, verdict = naive.layouts(position), verify(position)
        assert verdict.no_guess is (len(layouts) == 1)
        assert len(set(verdict.solutions)) == min(len(layouts), 2)
        assert set(verdict.solutions) <= set(layouts)
        assert (verdict.status == "contradiction") == (not layouts)
        if layouts:
            assert verdict.techniques == by_hand.solve_puzzle(position)[1]
        seen[len(verdict.solutions)] += 1
    assert min(seen[count] for count in range(3)) > 10


@pytest.mark.parametrize("puzzle", [False, True])
def test_each_step_of_a_walkthrough_follows_from_what_it_cites(puzzle):
    dealt = generate("5x4x6", seed="walk", puzzle=puzzle, require=["enumeration", "total"])
    verdict = verify(dealt, walkthrough=True)
    assert Counter(played.technique for played in verdict.rounds) == +Counter(verdict.techniques)
    for played in verdict.rounds:
        known = played.position
        for step in played.steps:
            cited = naive.keeping(known, step.clues, known.flags, step.total)
            safe, mined = naive.forced(cited)
            assert set(step.safe) <= safe | set(played.position.covered - known.covered - known.flags)
            assert set(step.mined) <= mined | known.flags
            known = known.with_cells(dict.fromkeys(step.safe, "S") | dict.fromkeys(step.mined, "F"))
        technique, safe, mined = by_hand.next_round(played.position)
        assert (played.technique, played.position.covered - known.covered) == (technique, safe | mined)


def test_a_walkthrough_that_outruns_its_budget_still_names_every_cell(monkeypatch):
    puzzle = generate("5x4x6", seed="walk", puzzle=True, require="enumeration")
    monkeypatch.setattr(core_steps, "_SOLVER_WORK", 0)
    verdict = verify(puzzle, walkthrough=True)
    steps = [step for played in verdict.rounds for step in played.steps]
    assert verdict.no_guess
    assert {cell for step in steps for cell in step.safe + step.mined} == puzzle.position.covered
    assert any("budget ran out" in step.text for step in steps)


@pytest.mark.parametrize(("budget", "limit"), [(Budget(time_limit=0), "time"), (Budget(work=1e-9), "budget")])
def test_a_limit_leaves_the_verdict_undecided(budget, limit):
    verdict = verify(generate(seed=1, require="enumeration"), budget=budget)
    assert (verdict.no_guess, verdict.difficulty, verdict.stuck, verdict.limit) == (None, None, None, limit)
    assert not verdict


def test_the_start_cell_matters():
    board = parse_board("4x3:0,0,u101")
    assert verify(board)
    assert verify(board, start="r1c3").stuck.rows == ["??1?", "????", "????"]


@pytest.mark.parametrize(
    ("subject", "start", "message"),
    [
        (Board(Grid(3, 3), {(0, 0)}), None, "no start cell"),
        (Board(Grid(3, 3), {(0, 0)}), "r1c1", "holds a mine"),
        (Board(Grid(3, 3), {(0, 0)}), "r4c1", "off the board"),
        (Position.from_rows(["1?"]), "r1c1", "this is a puzzle"),
        ("1?", None, "not str"),
    ],
)
def test_what_cannot_be_judged_is_refused(subject, start, message):
    with pytest.raises(cspmine.InputError, match=message):
        verify(subject, start=start)


def test_verify_loads_neither_numba_nor_the_kernel():
    command = [sys.executable, "-X", "importtime", "-m", "cspmine", "verify", "--walkthrough", *TATHAM_IDS[:2]]
    run = subprocess.run(command, capture_output=True, text=True, check=True)
    loaded = {line.split("|")[-1].strip() for line in run.stderr.splitlines()}
    assert "cspmine.reasoning.deduction.rounds" in loaded
    assert not loaded & {"numba", "cspmine.kernel"}


def test_a_deduction_that_the_layout_belies_is_a_fault_and_no_verdict(monkeypatch):
    by_count = Knowledge.by_count

    def all_safe(knowledge, clue):
        deduction = by_count(knowledge, clue)
        return deduction and deduction._replace(values=dict.fromkeys(deduction.values, False))

    board = cspmine.generate("9x9x10", seed="belied")
    monkeypatch.setattr(Knowledge, "by_count", all_safe)
    with pytest.raises(RuntimeError, match="belies"):
        verify(board)
