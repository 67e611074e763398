"""Studies of given boards, against the same boards dealt from their seed."""

import json
import pickle
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import networkx as nx
import pytest

import cspmine
from cspmine import Board, Game, Grid, InputError, Level, Watch


def dealt(size, count, **settings):
    return [Game(size, seed="pack", index=index, **settings).board for index in range(count)]


@pytest.mark.parametrize("settings", [{}, {"torus": True, "first_click": "safe", "start": (0, 1)}], ids=str)
def test_a_pack_of_a_seeds_boards_gives_that_seeds_results(settings):
    options = {"against": "none", "outcomes": True}
    with ThreadPoolExecutor(2) as threads:
        packed = cspmine.study(iter(dealt("7x6x9", 50, **settings)), executor=threads, **options)
    seeded = cspmine.study("7x6x9", 50, seed="pack", **settings, **options)
    assert packed.to_dicts() == [seeded.to_dicts()[0] | {"seed": None}]
    [result] = pickle.loads(pickle.dumps(packed))
    assert (result.outcomes, result.replay(49)) == (seeded[0].outcomes, seeded[0].replay(49))


def test_each_size_has_its_row_and_each_board_its_start():
    pack = [*dealt("6x5x6", 3, start=(0, 0)), *dealt("beginner", 2), *dealt("6x5x6", 4, start=(4, 1))]
    study = cspmine.study(pack, outcomes=True)
    rows = [(row["board"], row["games"], row["start"], row["status"]) for row in study.to_dicts()]
    assert (study.games, rows) == (9, [("6x5x6", 7, None, "ok"), ("9x9x10", 2, [4, 4], "ok")])
    assert [study[0].replay(game).board for game in range(7)] == pack[:3] + pack[5:]
    assert [result.games for result in cspmine.study(pack, 4)] == [3, 1]


def test_a_folder_resumes_only_its_own_pack(tmp_path):
    pack = dealt("7x6x9", 50)
    watch = Watch(lambda stage, share: share > 0 and watch.cancel())
    assert cspmine.study(pack, folder=tmp_path, watch=watch).to_dicts()[0]["status"] == "undecided"
    pytest.raises(InputError, cspmine.study, pack[::-1], folder=tmp_path).match("other settings .pack")
    pytest.raises(InputError, cspmine.study, "7x6x9", 50, folder=tmp_path).match("other settings .pack")
    assert cspmine.study(pack, folder=tmp_path) == cspmine.study(pack)


def test_what_cannot_be_played_is_refused():
    [board] = dealt("beginner", 1)
    for pack, options, message in (
        ([board, replace(board, start=None)], {}, "board 1 of the pack: this layout has no start"),
        ([board, board.opening()], {}, "not a Position"),
        ([board, *dealt("beginner", 1, torus=True)], {}, "cannot mix"),
        ([board], {"start": min(board.layout)}, "holds a mine"),
        ([board], {"first_click": "safe"}, "dealt already"),
        ([board], {"games": 2}, "only 1 board"),
        ("beginner", {}, "give the number of games"),
    ):
        pytest.raises(InputError, cspmine.study, pack, **options).match(message)


def test_the_command_plays_a_generated_pack(cli, tmp_path):
    path = tmp_path / "pack.jsonl"
    path.write_text(cli("generate", "--board", "9x9x16", "--count", 8, "--seed", 1, "--jobs", 1, "--json").stdout)
    result = cli("study", "--boards", path, "--policy", "none", "--jobs", 1, "--json")
    record = json.loads(result.stdout)
    assert (record["games"], record["no_guess"], result.stderr.count("seed")) == (8, 8, 0)
    assert cli("study", "--boards", path, "--jobs", 1).stdout.startswith("8 games from a pack")
    assert "is the input" in cli("study", "--boards", path, "--outcomes", path).stderr
    path.write_text(path.read_text() + '{"rows": ["1?", "??"]}\n')
    assert "pack.jsonl, line 9: " in cli("study", "--boards", path).stderr


@pytest.mark.parametrize("tiling", ["hex", "triangle"])
def test_a_no_guess_pack_of_another_tiling_needs_no_guess(tiling):
    pack = list(cspmine.generate_pack("10x6x26", count=20, seed="pack", tiling=tiling))
    [record] = cspmine.study(pack, policy="none").to_dicts()
    assert (record["tiling"], record["no_guess"]) == (tiling, 20)


def test_a_variant_is_never_played_as_a_classic_board():
    plain, hexagons = (Board(Grid(4, 4, tiling=tiling), {(3, 3)}, (0, 0)) for tiling in ("square", "hex"))
    level = Level.of(replace(plain.uncovered(), rules="Q"), [0])
    graph = Board(Grid.from_graph(nx.path_graph(4)), {3}, 0)
    for pack, options, message in (
        ([plain, hexagons], {}, "cannot mix tilings"),
        ([plain], {"tiling": "hex"}, "tiling is square"),
        ([hexagons], {"policy": "best"}, "best plays only on"),
        ([level], {"start": (0, 0)}, "a level cannot"),
        ([replace(plain, grid=Grid(4, 4, holes={(1, 1)}))], {}, "only a whole rectangle"),
        ([graph], {}, "only a whole rectangle"),
    ):
        pytest.raises(InputError, cspmine.study, pack, **options).match(message)
