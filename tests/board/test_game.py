import pytest

from cspmine import Board, Game, Grid, InputError

BOARD = Board(Grid(4, 2), frozenset({(0, 2)}), start=(0, 0))


def test_a_game_is_won_when_its_last_safe_cell_opens():
    game = Game(BOARD)
    assert (game.position.rows, game.position.mines) == (["01??", "01??"], 1)
    game.flag("r1c3")
    assert all(map(game.reveal, [(0, 0), (1, 2), "r1c4"]))
    assert not game.won
    game.reveal((1, 3))
    assert (game.position.rows, game.won, game.lost) == (["01F1", "0111"], True, False)


def test_a_mine_ends_the_game_but_not_through_a_flag():
    game = Game(BOARD)
    game.flag((0, 2))
    with pytest.raises(InputError, match="flagged"):
        game.reveal((0, 2))
    game.flag((0, 2), on=False)
    assert (game.reveal((0, 2)), game.won, game.lost) == (False, False, True)
    with pytest.raises(InputError, match="over"):
        game.reveal((1, 2))


def test_a_drawn_seed_deals_the_game_again():
    game = Game("expert", index=3)
    assert Game("expert", seed=game.seed, index=3).board == game.board != Game("expert", seed=game.seed).board


def test_settings_that_would_be_ignored_or_misread_are_refused():
    with pytest.raises(InputError, match="dealt already"):
        Game(Game().board, seed=4)
    with pytest.raises(InputError, match="True or False"):
        Game(torus="no")
