"""The proofs that are sought among a few clues, against brute force and against the search of the whole board."""

import random

from cspmine import Game, Position, advise, forced_cells
from cspmine.analysis.memo import Memo
from cspmine.base.budget import Meter
from cspmine.reasoning.explain import _steps_nearby, way_to_safety
from cspmine.rules.classic import BoardProblem
from tests import naive
from tests.strategies import small_position


def proof_of(position):
    safe = set(map(position.grid.index, forced_cells(position, flags="trust").safe))
    return _steps_nearby(BoardProblem(position), safe, Meter(), Memo())


def test_each_step_follows_from_its_own_clues_and_the_steps_before():
    source, proofs = random.Random(3), 0
    for _ in range(300):
        position = small_position(source, total=True, most_unopened=9)
        if not naive.layouts(position) or not naive.forced(position)[0] or not (steps := proof_of(position)):
            continue
        proofs += 1
        assert [bool(step.safe) for step in steps] == [False] * (len(steps) - 1) + [True]
        for step in steps:
            hidden = {position.grid.cell(index) for index, code in enumerate(position.codes) if code < 9}
            alone = position.with_cells(dict.fromkeys(hidden - set(step.clues), "S")).with_mines(None)
            safe, mined = naive.forced(alone)
            assert safe >= set(step.safe), position
            assert mined >= set(step.mined), position
            position = position.with_cells(dict.fromkeys(step.mined, "F"))
    assert proofs > 50


def test_a_proof_is_found_in_play_and_is_about_as_short_as_the_whole_boards():
    ours = theirs = 0
    game = Game("intermediate", seed="proofs", start=(3, 3))
    while (forced := forced_cells(game.position)).safe:
        whole = way_to_safety(BoardProblem(game.position), forced.safe, forced.mined, Meter())
        if all(len(step.clues) <= 2 and not step.total for step in whole):
            steps = proof_of(game.position)
            if steps[-1].technique == whole[-1].technique:  # it takes two plain counts before one pair
                ours, theirs = ours + len(steps), theirs + len(whole)
        game.reveal(min(forced.safe))
    assert 30 < ours < 1.1 * theirs


def test_a_pattern_keeps_its_name():
    assert advise(Position.from_rows(["????", "1221"], mines=2)).steps[0].pattern == "1-2-2-1"
