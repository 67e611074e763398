"""The playouts that settle a close call, against brute force."""

import pytest

from cspmine import Game
from cspmine.base.budget import Meter
from cspmine.kernel.codes import codes_of
from cspmine.kernel.guessing.policy import Guesser
from cspmine.kernel.statuses import Reason
from tests import naive
from tests.kernel.guessing import NO_SEARCH, guesser_after, guessing_positions
from tests.strategies import blank

NO_PLAYOUTS = NO_SEARCH._replace(rivals=0)


def scores(state):
    return {int(guess.cell): guess.score for guess in state.guesses.listed[: state.guesses.length] if guess.tried}


def followed_steps():
    """Each step of the last guess followed, with the position that it leads to, and the steps that go on from it."""
    for root in guessing_positions(250):
        playouts = guesser_after(root, NO_SEARCH)[2].playouts
        steps, positions = list(playouts.steps[: playouts.step_count]), {-1: root}
        for place, step in enumerate(steps):
            before = positions[step.before]
            positions[place] = before.with_cells({root.grid.cell(int(step.cell)): int(step.number)})
            earlier = steps[step.before].reach * steps[step.before].relief if step.before >= 0 else 1
            yield step, earlier, before, positions[place], [later for later in steps if later.before == place]


def test_playouts_branch_on_every_likely_number_with_its_true_chance():
    longest = 0
    for step, earlier, before, after, onward in followed_steps():
        layouts = len(naive.layouts(after))
        assert step.reach == pytest.approx(earlier * layouts / len(naive.layouts(before)))
        if onward:
            [cell] = {after.grid.cell(int(later.cell)) for later in onward}
            shown = naive.contents(after)[cell]
            likely = {n for n in shown.keys() - {"mine"} if step.reach * step.relief * shown[n] / layouts > 0.03}
            assert {later.number for later in onward} == likely
        longest = max(longest, step.moves)
    assert longest >= 4


def test_a_line_opens_a_living_safe_cell_or_else_guesses_as_the_look_ahead_would():
    met = set()
    for _, _, _, after, onward in followed_steps():
        if onward:
            cell, (safe, _) = after.grid.cell(int(onward[0].cell)), naive.forced(after)
            living = {cell for cell in safe if len(naive.contents(after)[cell]) > 1}
            if living:
                assert cell in living
            else:
                opened = after.with_cells(dict.fromkeys(safe, "S"))
                assert cell == guesser_after(opened, NO_PLAYOUTS._replace(scored=4))[1]
            met.add((bool(safe), bool(living)))
    assert len(met) == 3


def openings(count):
    """Expert positions that need a guess after the first click."""
    for index in range(count):
        position = Game("expert", seed="lines", index=index, start=(7, 7), first_click="safe").position
        if guesser_after(position, NO_PLAYOUTS)[0] == Reason.LOOKAHEAD:
            yield position


def test_playouts_move_only_close_rivals_and_the_best_score_is_played():
    moved = 0
    for position in openings(30):
        _, leader, plain = guesser_after(position, NO_PLAYOUTS)
        _, chosen, state = guesser_after(position, NO_SEARCH)
        before, after = scores(plain), scores(state)
        top = before[position.grid.index(leader)]
        changed = [cell for cell in before if before[cell] != after[cell]]
        assert all(0.96 * top < before[cell] < top for cell in changed)
        assert after[position.grid.index(chosen)] == pytest.approx(max(after.values()))
        moved += bool(changed)
    assert moved >= 3


def test_mirror_images_keep_equal_scores():
    position = blank(9, 9, 16).with_cells({(0, 0): 1})
    plain, followed = (scores(guesser_after(position, limits)[2]) for limits in (NO_PLAYOUTS, NO_SEARCH))
    pairs = [(cell, image) for cell in plain if (image := cell % 9 * 9 + cell // 9) in plain and image != cell]
    assert any(plain[cell] != followed[cell] for cell, _ in pairs)
    assert all(followed[cell] == pytest.approx(followed[image]) for cell, image in pairs)


def test_playouts_that_run_out_of_work_change_nothing():
    position = blank(9, 9, 16).with_cells({(0, 0): 1})
    plain = guesser_after(position, NO_PLAYOUTS)[2]
    short = guesser_after(position, NO_SEARCH._replace(look_work=plain.scene.counter.sweep.work))[2]
    assert short.playouts.step_count > 0
    assert scores(short) == scores(plain)


def test_earlier_positions_leave_no_trace():
    positions = list(openings(30))
    guesser = Guesser(positions[0].grid, NO_SEARCH, Meter())
    for position in positions:
        guesser.choose(codes_of(position), position.mines)
        assert scores(guesser.state) == scores(guesser_after(position, NO_SEARCH)[2])
