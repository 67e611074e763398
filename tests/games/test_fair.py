from collections import Counter
from itertools import combinations

import pytest

from cspmine import Action, Board, Budget, Game, Grid, LimitError, RandomSource, forced_cells


def fitting(position):
    """Every layout, by trying them all."""
    cells = sorted(position.covered | position.flags)
    boards = (Board(position.grid, mines) for mines in combinations(cells, position.mines))
    shown = [(position.grid.index(cell), clue) for cell, clue in position.clues.items()]
    return {board.layout for board in boards if all(board.numbers()[index] == clue for index, clue in shown)}


def assert_uniform(drawn, expected):
    assert set(drawn) == expected
    mean = drawn.total() / len(expected)
    freedom = len(expected) - 1
    assert sum((count - mean) ** 2 / mean for count in drawn.values()) < freedom + 4 * (2 * freedom) ** 0.5


@pytest.mark.parametrize("index", range(12))
def test_a_click_is_fatal_just_when_it_is_a_proved_mine_or_a_needless_guess(index):
    game = Game("6x5x8", mode="fair", seed="rule", index=index, first_click="safe")
    source = RandomSource("clicks", index=index)
    game.reveal((0, 0))
    while not game.won:
        before = game.position
        forced, cell = forced_cells(before), source.choice(sorted(before.covered))
        survived = game.reveal(cell)
        assert survived == (cell in forced.safe if forced.safe else cell not in forced.mined)
        assert game.replay.position(len(game.replay.moves)) == before
        if not survived:
            game.undo()
            if forced.safe:
                assert game.reveal(min(forced.safe))


def test_a_spared_guess_draws_uniformly_from_the_layouts_that_spare_it():
    board, drawn = Board(Grid(4, 2), {(0, 1), (0, 3)}, (0, 0)), Counter()
    for seed in range(240):
        game = Game(board, mode="fair", seed=seed)
        assert game.reveal((0, 1))
        drawn[game.board.layout] += 1
    assert_uniform(drawn, {layout for layout in fitting(board.opening()) if (0, 1) not in layout})


def test_a_needless_chord_draws_uniformly_from_the_layouts_that_punish_it():
    board, drawn = Board(Grid(5, 3), {(0, 3), (2, 2), (2, 4)}, (0, 0)), Counter()
    for seed in range(90):
        game = Game(board, mode="fair", seed=seed)
        game.flag((2, 2))
        game.flag((0, 3))
        assert not game.chord((1, 2))
        drawn[game.board.layout] += 1
    assert_uniform(drawn, {layout for layout in fitting(board.opening()) if (1, 3) in layout})


@pytest.mark.parametrize("seed", range(6))
def test_the_first_click_on_a_given_board_is_a_forced_guess_too(seed):
    played = Game(Board(Grid(3, 1), {(0, 1), (0, 2)}, (0, 0)), mode="fair", seed=seed)
    for game in (Game.from_replay(played.replay, 1), Game(Board(Grid(3, 1), {(0, 1)}), mode="fair", seed=seed)):
        assert game.reveal((0, 1))


def test_a_move_that_a_limit_stops_is_not_made():
    game = Game("expert", mode="fair", seed="limit", start=(8, 8))
    before = game.to_dict()
    with pytest.raises(LimitError):
        game.play(Action("open", (0, 0)), budget=Budget(time_limit=0))
    assert game.to_dict() == before
