"""A user's own agent: making every move, being named, and having its games kept."""

import json
import pickle
import random
import sys
from pathlib import Path

import numpy as np
import pytest

import cspmine
from cspmine import Game, InputError, Watch
from tests.test_manual import blocks


def first_covered(position):
    return min(position.covered)


@pytest.fixture
def beside_the_agent(tmp_path, monkeypatch):
    [agent] = blocks("docs/studies.md", "python agent.py")
    (tmp_path / "agent.py").write_text(agent + "failing = lambda p: 1 / 0\nsize = 3\n", encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    yield
    sys.modules.pop("agent", None)


@pytest.mark.parametrize("kind", [int, np.int64, np.array])
def test_an_agent_may_return_the_flat_action(kind):
    flat = lambda position: kind(position.grid.index(first_covered(position)))  # noqa: E731
    [result] = cspmine.study("7x4x6", 20, policy=flat, against=first_covered, seed=1, outcomes=True)
    assert result.guesses > 0
    assert all(result.choices(game) == result.against.choices(game) for game in range(20))


@pytest.mark.parametrize("action", [-1, 28, True, 1.0, np.array([1])], ids=repr)
def test_a_flat_action_must_name_a_cell(action):
    pytest.raises(InputError, cspmine.study, "7x4x6", 20, policy=lambda _: action, seed=1).match("must return")


def test_with_no_logic_the_agent_makes_every_move():
    seen, expected = [], []
    agent = lambda position: seen.append(position) or first_covered(position)  # noqa: E731
    [result] = cspmine.study("5x4x2", 40, policy=agent, logic="none", seed=1, outcomes=True)
    for index in range(40):
        game = Game("5x4x2", seed=1, index=index)
        while not (game.won or game.lost):
            expected.append(game.position)
            game.reveal(first_covered(game.position))
        assert (result.outcomes[index], result.replay(index)) == (game.replay.result, game.replay)
    assert seen == expected
    assert (result.guesses, result.wins) == (len(seen), result.outcomes.count("won"))
    assert 0 < result.wins < 40


@pytest.mark.parametrize("policy", ["safest", "best"])
def test_our_policies_win_the_same_games_with_no_logic(policy):
    without, with_it = (
        cspmine.study("9x9x16", 30, policy=policy, logic=logic, seed=1, outcomes=True)[0] for logic in ("none", "full")
    )
    assert without.outcomes == with_it.outcomes
    assert without.guesses > 5 * with_it.guesses


@pytest.mark.parametrize("logic", ["count", "full"])
def test_a_replay_is_true_even_of_an_agent_that_draws_lots(logic):
    lots = random.Random(1)
    agent = lambda position: lots.choice(sorted(position.covered))  # noqa: E731
    study = cspmine.study("7x6x9", 12, policy=agent, against="none", logic=logic, seed=1, outcomes=True)
    [result] = pickle.loads(pickle.dumps(study))
    assert set(result.outcomes + result.against.outcomes) == {"won", "lost", "stuck"}
    for side in (result, result.against):
        for index, outcome in enumerate(side.outcomes):
            replay, choices = side.replay(index), side.choices(index)
            assert replay.result == outcome.replace("stuck", "unfinished")
            cells = [move.action.cell for move in replay.moves]
            assert [cell for cell in cells if cell in choices] == choices
            for cell, position in list(zip(cells, replay.positions(), strict=True))[1:]:
                assert cell in choices or cell in cspmine.probabilities(position).safe


def test_outcomes_resume_and_must_be_asked_for(tmp_path):
    settings = {"boards": ["7x6x9", "beginner"], "games": 200, "against": "none", "seed": 1}
    watch = Watch(lambda stage, share: share > 0.5 and watch.cancel())
    assert cspmine.study(**settings, outcomes=True, folder=tmp_path, watch=watch).limit == "cancelled"
    pytest.raises(InputError, cspmine.study, **settings, folder=tmp_path).match("outcomes: yes there")
    whole = cspmine.study(**settings, outcomes=True)
    assert [cspmine.study(**settings, outcomes=True, folder=tmp_path) for _ in range(2)] == [whole, whole]
    pytest.raises(InputError, whole[0].replay, 200).match("no game 200")
    pytest.raises(InputError, cspmine.study(**settings)[0].replay, 0).match("outcomes=True")


def test_the_command_lists_the_games_for_review(cli, beside_the_agent):
    words = "study --board 7x6x9 --games 40 --seed 1 --jobs 1 --policy agent:first_covered --against best"
    assert cli(*words.split(), "--outcomes", "all.jsonl", "--replays", "lost.jsonl").exit_code == 0
    games, lost = (
        [*map(json.loads, Path(name).read_text(encoding="utf-8").splitlines())] for name in ("all.jsonl", "lost.jsonl")
    )
    [result] = cspmine.study("7x6x9", 40, policy=first_covered, seed=1, outcomes=True)
    assert tuple(game["outcome"] for game in games) == result.outcomes
    missed = [game for game in games if (game["outcome"], game["against"]["outcome"]) == ("lost", "won")]
    assert [game["game"] for game in lost] == [game["game"] for game in missed] != []
    reviews = map(json.loads, cli("review", "lost.jsonl", "--json").stdout.splitlines())
    assert [review["moves"][-1]["cell"] for review in reviews] == [game["choices"][-1] for game in missed]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--policy nowhere:f", "No module named 'nowhere'"),
        ("--against agent:missing", "no attribute 'missing'"),
        ("--policy agent.py:f", "MODULE:FUNCTION"),
        ("--policy agent:size", "not a function"),
        ("--policy agent:failing", "agent.py, line 3: ZeroDivisionError"),
        ("--policy builtins:id", "must return a covered cell"),
        ("--policy safset", "'safest'"),
        ("--policy none", "cannot be none"),
        ("--outcomes games.csv", ".jsonl"),
    ],
)
def test_a_bad_policy_gets_one_message(cli, beside_the_agent, words, message):
    result = cli(*f"study --board beginner --logic none --games 5 --jobs 1 {words}".split())
    assert (result.exit_code, message in result.stderr) == (2, True)
