import csv
import io
import json
import math
from concurrent.futures import ThreadPoolExecutor

import pytest

import cspmine
from cspmine import Budget, Game, InputError, Watch
from cspmine.studies import run
from cspmine.studies.rates import mean, paired_difference, proportion
from tests import naive


def first_covered(position):
    return min(position.covered)


def safest_by_enumeration(position):
    chances = naive.chances(position)
    return min(sorted(chances), key=chances.get)


def played_by_hand(game, policy):
    """Whether the game was won, its guesses, and the mines proved before the first of them."""
    guesses, found = 0, game.board.mines
    while not (game.won or game.lost):
        safe, mined = naive.forced(game.position)
        for cell in mined:
            game.flag(cell)
        if not safe:
            found = found if guesses else len(game.position.flags)
            guesses += 1
        game.reveal(min(safe) if safe else policy(game.position))
    return game.won, guesses, found


@pytest.mark.parametrize(
    ("board", "options"),
    [
        ("5x4x4", {}),
        ("4x3x3", {"first_click": "safe", "start": (0, 0)}),
        ("4x4x3", {"first_click": "safe", "torus": True}),
    ],
)
def test_totals_are_those_of_the_same_games_played_by_brute_force(board, options):
    [result] = cspmine.study(board, 40, policy=first_covered, against="safest", seed=7, **options)
    for side, policy in ((result, first_covered), (result.against, safest_by_enumeration)):
        games = [played_by_hand(Game(board, seed="7", index=index, **options), policy) for index in range(40)]
        assert [side.wins, side.guesses, side.mines_found] == list(map(sum, zip(*games, strict=True)))
        assert side.no_guess == sum(won and not guesses for won, guesses, _ in games)
    assert 0 < result.no_guess < result.wins
    assert result.difference.value == pytest.approx((result.wins - result.against.wins) / 40)


@pytest.mark.parametrize(
    ("logic", "rates"), [("count", (64.6, 25.3, 0.1)), ("subset", (80.6, 53.2, 3.9)), ("full", (90.6, 71.2, 15.6))]
)
def test_no_guess_rates_match_those_found_independently(logic, rates):
    study = cspmine.study(["beginner", "intermediate", "expert"], 3000, policy="none", logic=logic, seed="rates")
    for result, percent in zip(study, rates, strict=True):
        error = math.sqrt(percent * (100 - percent) / result.games)
        assert 100 * result.no_guess_rate.value == pytest.approx(percent, abs=4 * error)
        assert (result.wins, result.guesses) == (result.no_guess, 0)


def test_the_total_makes_logic_stronger():
    with_it, without = (cspmine.study("beginner", 2000, policy="none", total=use, seed=1) for use in (True, False))
    assert with_it[0].no_guess > without[0].no_guess


def test_best_beats_safest_on_the_same_games():
    study = cspmine.study("6x6x9", 1500, policy="best", against="safest", first_click="safe", start="r1c1", seed=1)
    [result] = study
    assert result.no_guess == result.against.no_guess
    assert result.difference.low > 0
    assert study.effort == 1


def test_totals_do_not_depend_on_the_workers(monkeypatch):
    monkeypatch.setattr(run, "HEAD_START", 0)  # or so short a study would never leave this process

    def study(**workers):
        policy = lambda position: max(position.covered)  # noqa: E731 (the standard pool could not send it)
        return cspmine.study(["beginner", "expert"], 300, against=policy, seed="workers", **workers)

    with ThreadPoolExecutor(3) as threads:
        assert study(jobs=1) == study(jobs=2) == study(executor=threads)


def test_a_seed_is_drawn_and_repeats_the_study():
    first, second = cspmine.study("beginner", 50), cspmine.study("beginner", 50)
    assert first.seed != second.seed
    assert cspmine.study("beginner", 50, seed=first.seed) == first


def test_a_stopped_study_holds_the_games_played_so_far():
    watch = Watch(lambda stage, share: share > 0 and watch.cancel())
    stopped = cspmine.study("beginner", 10**9, seed=1, watch=watch)
    assert (stopped.limit, stopped.to_dicts()[0]["status"]) == ("cancelled", "undecided")
    assert stopped.results == cspmine.study("beginner", stopped[0].games, seed=1).results
    unplayed = cspmine.study("beginner", 10, budget=Budget(time_limit=0))
    assert (unplayed.limit, unplayed[0].games, unplayed[0].win_rate) == ("time", 0, None)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"boards": []}, "at least one board"),
        ({"boards": "9x9"}, "not a board"),
        ({"boards": "3x3x1"}, "room for at most 0"),
        ({"boards": "251x9x10"}, "limit is 250"),
        ({"games": 0}, "at least 1"),
        ({"games": 1e3}, "whole number"),
        ({"start": "r10c1"}, "off the board"),
        ({"policy": "bravest"}, "the policy is"),
        ({"effort": 2}, "only the policy best"),
        ({"policy": lambda position: (4, 4)}, "r5c5, which is already open"),
        ({"policy": lambda position: None}, "not a cell"),
    ],
)
def test_bad_settings_are_refused(options, message):
    with pytest.raises(InputError, match=message):
        cspmine.study(**{"boards": "9x9x20", "games": 20, "seed": 1, **options})


def test_csv_and_json_say_the_same_and_a_seed_is_not_a_formula():
    study = cspmine.study(["beginner", "8x8x0"], 50, against="none", seed="=1+1")
    rows, records = list(csv.DictReader(io.StringIO(study.to_csv()))), json.loads(study.to_json())
    assert [int(row["against_wins"]) for row in rows] == [record["against"]["wins"] for record in records]
    assert [float(rows[0][f"win_rate_{end}"]) for end in ("low", "high")] == records[0]["win_rate_interval"]
    assert (rows[1]["mines_found_share"], records[1]["mines_found_share"]) == ("", None)
    assert (rows[0]["seed"], records[0]["seed"]) == ("'=1+1", "=1+1")


def test_a_sweep_reaches_its_last_density():
    assert cspmine.sweep("expert", ["10%", 0.2]) == ["30x16x48", "30x16x96"]
    assert cspmine.sweep(10, "0.1:0.3:0.1") == ["10x10x10", "10x10x20", "10x10x30"]


@pytest.mark.parametrize(("size", "density"), [("9x9x10", 0.1), (9, 20), (9, "0.3:0.1:0.1"), (9, "0:0.5:0"), (0, 0.1)])
def test_a_bad_sweep_is_refused(size, density):
    pytest.raises(InputError, cspmine.sweep, size, density)


def test_wilsons_interval_matches_newcombes_examples():
    assert proportion(81, 263)[1:] == pytest.approx((0.2553, 0.3662), abs=5e-5)
    assert proportion(0, 20)[1:] == pytest.approx((0, 0.1611), abs=5e-5)


def test_an_undecided_game_widens_the_interval_both_ways_it_could_go():
    assert proportion(40, 100, unknown=10) == (0.4, proportion(40, 100).low, proportion(50, 100).high)


def test_intervals_hold_the_truth_about_95_times_in_100():
    random, trials, size = cspmine.RandomSource("coverage"), 600, 100
    differences = means = 0
    for _ in range(trials):
        draws = [random.below(10) for _ in range(size)]
        difference = paired_difference(sum(draw < 2 for draw in draws), draws.count(9), size)
        differences += difference.low <= 0.1 <= difference.high
        average = mean(sum(draws), sum(draw**2 for draw in draws), size)
        means += average.low <= 4.5 <= average.high
    assert [differences / trials, means / trials] == pytest.approx([0.95, 0.95], abs=0.025)
