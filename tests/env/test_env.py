import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env

import cspmine
from cspmine import Game, InputError, Position

NAME = "cspmine.env:cspmine/Minesweeper-v0"
REWARDS = {"win": 5, "loss": -3, "progress": 0.5, "wasted": -0.25}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("settings", [{}, {"probabilities": True, "start": "r2c2", "render_mode": "ansi"}], ids=str)
def test_it_passes_gymnasiums_checks(settings):
    check_env(gymnasium.make(NAME, board="6x5x6", **settings).unwrapped)


def test_its_games_are_a_studys():
    [result] = cspmine.study("6x5x6", 20, seed=4, outcomes=True)
    env, outcomes = gymnasium.make(NAME, board="6x5x6", probabilities=True), []
    for game in range(20):
        env.reset(seed=None if game else 4)
        observation, reward, over, _, info = env.step(2 * 6 + 3)
        assert (info["game"], env.unwrapped.game.board) == (game, Game("6x5x6", seed=4, index=game).board)
        while not over:
            risks = np.where(observation == -1, info["probabilities"].round(10), np.inf)
            observation, reward, over, _, info = env.step(risks.argmin())
        exact = cspmine.probabilities(Position.from_array(observation, 6)).to_numpy()
        np.testing.assert_allclose(info["probabilities"], np.nan_to_num(exact), atol=1e-9)
        outcomes.append({1: "won", -1: "lost"}[reward])
    assert tuple(outcomes) == result.outcomes
    assert set(outcomes) == {"won", "lost"}


@pytest.mark.parametrize(
    "settings",
    [
        {"board": "5x4x3"},
        {"board": "4x4x5", "first_click": "safe", "max_episode_steps": 3},
        {"board": "5x5x3", "torus": True, "probabilities": True},
        {"board": "4x3x1", "start": (0, 0), "render_mode": "ansi"},  # the start alone often wins
        {"board": "expert"},
    ],
    ids=str,
)
def test_the_batched_form_steps_as_plain_ones_do(settings):
    both = [gymnasium.make_vec(NAME, 4, mode, rewards=REWARDS, **settings) for mode in ("vector_entry_point", "sync")]
    random, paid = np.random.default_rng(1), set()
    for seed in (7, None, [5, 1, 5, 2], [1, None, 3, None], [None] * 4):
        np.testing.assert_equal(*(envs.reset(seed=seed) for envs in both))
        for actions in random.integers(both[0].single_action_space.n, size=(25, 4)):
            batched, plain = (envs.step(actions) for envs in both)
            np.testing.assert_equal(batched, plain)
            assert [part.dtype for part in batched[:4]] == [part.dtype for part in plain[:4]]
            paid |= set(batched[1])
    assert {-3, 0.5, -0.25} <= paid
    if "render_mode" in settings:
        assert both[0].render() == both[1].render()


def test_both_forms_play_a_pack_round_and_round():
    starts = [(0, 0), (2, 2), (3, 4), (1, 0), (2, 2)]
    pack = [Game("5x4x4", seed=1, index=game, start=start).board for game, start in enumerate(starts)]
    envs = gymnasium.make_vec(NAME, 3, boards=pack)
    plains, random = [gymnasium.make(NAME, boards=pack) for _ in range(3)], np.random.default_rng(1)
    observations, info = envs.reset(seed=9)
    games, over = [0, 1, 2], [False] * 3
    expected = [env.reset(options={"game": game})[0] for env, game in zip(plains, games, strict=True)]
    for actions in random.integers(20, size=(60, 3)):
        np.testing.assert_equal((observations, info["game"]), (expected, games))
        assert [env.unwrapped.game.board for env in plains] == [pack[game % 5] for game in games]
        observations, _, terminated, _, info = envs.step(actions)
        for row, env in enumerate(plains):
            games[row] += 3 * over[row]
            seen = env.reset(options={"game": games[row]}) if over[row] else env.step(actions[row])
            expected[row], over[row] = seen[0], not over[row] and seen[2]
        assert terminated.tolist() == over
    assert min(games) > 5
    check_env(plains[0].unwrapped, skip_render_check=True)
    pytest.raises(InputError, gymnasium.make, NAME, boards=[*pack, Game().board]).match("5x4x4 and 9x9x10")
    pytest.raises(InputError, gymnasium.make, NAME, boards=pack, board="expert").match("dealt already")


def test_a_batch_can_share_out_the_games_of_one_seed():
    envs = gymnasium.make_vec(NAME, 3, start=(4, 4))
    for options, games in (({"seed": "friday", "game": 2}, [2, 3, 4]), (None, [5, 6, 7])):
        observations, info = envs.reset(options=options)
        assert info["game"].tolist() == games
        np.testing.assert_equal(observations, [Game(seed="friday", index=game).position.to_numpy() for game in games])


def test_the_mask_and_the_picture_follow_the_game():
    env = gymnasium.make(NAME, render_mode="rgb_array")
    env.reset(seed=1)
    before = env.render()
    observation, *_, info = env.step(0)
    assert observation[0, 0] == 0
    assert info["action_mask"].tolist() == env.unwrapped.action_masks().tolist() == (observation.ravel() == -1).tolist()
    assert info["action_mask"][env.action_space.sample(info["action_mask"])]
    assert (env.render() != before).any()


def test_wrong_use_is_refused():
    for settings in ({"board": "3x3x5"}, {"rewards": {"draw": 1}}, {"rewards": {"win": "1"}}, {"probabilities": "no"}):
        pytest.raises(InputError, gymnasium.make, NAME, **settings)
    env, envs = gymnasium.make(NAME, board="3x3x0").unwrapped, gymnasium.make_vec(NAME, 2)
    pytest.raises(ResetNeeded, env.step, 0)
    pytest.raises(ResetNeeded, envs.step, [0, 0])
    pytest.raises(InputError, env.reset, options={"index": 1})
    env.reset(), envs.reset()
    for action in (-1, 81, 1.0):
        pytest.raises(InputError, env.step, action)
        pytest.raises(InputError, envs.step, [0, action])
    pytest.raises(InputError, envs.step, [0])
    assert env.step(0)[1:3] == (1, True)
    pytest.raises(ResetNeeded, env.step, 1)


@pytest.mark.parametrize("make", [gymnasium.make, gymnasium.make_vec])
def test_a_pack_of_another_tiling_is_refused(make):
    pack = [cspmine.Board(cspmine.Grid(4, 4, tiling="hex"), {(3, 3)}, (0, 0))]
    with pytest.raises(cspmine.InputError, match="only on squares"):
        make("cspmine.env:cspmine/Minesweeper-v0", boards=pack)
