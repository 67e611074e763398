"""Studies on hexagons and triangles. `test_selfplay` holds their games against plain Python."""

import json

import pytest

import cspmine
from cspmine import InputError, Watch
from cspmine.board.dealing import Deal
from tests import naive


@pytest.mark.parametrize("tiling", ["hex", "triangle"])
def test_a_game_needs_no_guess_just_if_verify_says_so(tiling):
    [result] = cspmine.study("10x6x12", 40, policy="none", seed=1, tiling=tiling, outcomes=True)
    fair = [bool(cspmine.verify(Deal.of("10x6x12", tiling=tiling).board(1, index))) for index in range(40)]
    assert [outcome == "won" for outcome in result.outcomes] == fair
    assert 0 < result.no_guess < 40


def test_policies_and_replays_see_numbers_above_eight():
    deal, shown = Deal.of("10x6x38", tiling="triangle"), set()
    for index in range(8):
        board = deal.board(1, index)

        def peeking(position, layout=board.layout):
            numbers = naive.numbers(position)
            assert all(len(naive.neighbours(position, cell) & layout) == n for cell, n in numbers.items())
            shown.update(numbers.values())
            return min(position.covered - layout)

        [result] = cspmine.study([board], policy=peeking, outcomes=True)
        assert result.replay(0).position().covered == board.layout
    assert max(shown) > 8


def test_a_folder_resumes_only_on_its_own_tiling(tmp_path):
    def run(**options):
        return cspmine.study("beginner", 50, seed=1, **options)

    watch = Watch(lambda stage, share: share > 0 and watch.cancel())
    assert run(tiling="hex", folder=tmp_path, watch=watch).limit == "cancelled"
    pytest.raises(InputError, run, folder=tmp_path).match("tiling: hex there, square here")
    assert run(tiling="hex", folder=tmp_path) == run(tiling="hex")
    assert ",tiling," in (tmp_path / "results.csv").read_text()


def test_the_command_names_the_tiling(cli):
    command = "study", "--board", "8x8x10", "--games", 5, "--jobs", 1, "--tiling", "triangle"
    assert json.loads(cli(*command, "--json").stdout)["tiling"] == "triangle"
    assert "on a torus of triangles" in cli(*command, "--torus").stdout
    refused = cli(*command, "--against", "best")
    assert (refused.exit_code, "best plays only on" in refused.stderr) == (2, True)
