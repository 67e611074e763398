import json

import pytest

from cspmine import Action, Board, Game, Grid, InputError, RandomSource, forced_cells
from cspmine.board.dealing import Deal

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


def test_a_flood_lifts_a_wrong_flag_and_undo_puts_it_back():
    game = Game(Board(Grid(5, 1), {(0, 4)}))
    game.flag((0, 2))
    game.reveal((0, 0))
    assert (game.position.rows, game.won) == (["0001?"], True)
    assert game.undo() == Action("open", (0, 0))
    assert (game.position.rows, game.won) == (["??F??"], False)


def test_a_chord_needs_its_flags_and_trusts_wrong_ones():
    game = Game(BOARD)
    assert (game.chord((0, 1)), len(game.history)) == (True, 1)
    twin = game.copy()
    game.flag((0, 2))
    assert (game.chord((0, 1)), game.position.rows) == (True, ["01F?", "011?"])
    twin.flag((1, 2))
    assert (twin.chord((0, 1)), twin.lost, twin.hit) == (False, True, {(0, 2)})
    assert [twin.undo().kind, twin.undo().kind, twin.undo(), twin.lost] == ["chord", "flag", None, False]
    assert twin.position == BOARD.opening()


@pytest.mark.parametrize("first_click", ["opening", "safe"])
def test_a_classic_game_dealt_on_the_first_click_is_the_studys_game(first_click):
    game = Game("expert", mode="classic", seed="s", index=4, first_click=first_click)
    game.flag((9, 9))
    with pytest.raises(InputError, match="first click"):
        _ = game.board
    for start in [(0, 0), (7, 3)]:
        assert game.reveal(start)
        assert game.board == Deal.of("expert", start=start, first_click=first_click).board("s", 4)
        game.undo()
        assert (game.dealt, game.position.flags) == (False, {(9, 9)})


def test_a_no_guess_game_is_cleared_by_logic_from_the_players_click():
    game = Game("9x9x18", mode="no-guess", seed="s")
    game.reveal((8, 0))
    while safe := forced_cells(game.position).safe:
        game.reveal(min(safe))
    assert (game.won, game.board.start) == (True, (8, 0))


@pytest.mark.parametrize("mode", [None, "classic", "no-guess", "fair"])
def test_a_game_rebuilt_from_json_before_every_action_plays_the_same(mode):
    kept = rebuilt = Game("8x8x12", mode=mode, seed="json", index=2)
    source = RandomSource("json")
    for step in range(60):
        rebuilt = Game.from_dict(json.loads(json.dumps(rebuilt.to_dict())))
        cell = source.choice(sorted(kept.position.covered))
        for game in (kept, rebuilt):
            if game.won or game.lost or step % 7 == 6:
                game.undo()
            elif step % 5 == 0:
                game.flag(cell, seconds=step)
            else:
                game.reveal(cell, seconds=step)
        assert (rebuilt.to_dict(), rebuilt.position, rebuilt.lost) == (kept.to_dict(), kept.position, kept.lost)


def test_play_goes_on_from_any_move_of_a_replay():
    game = Game(BOARD)
    game.flag((1, 3), seconds=1)
    game.reveal((0, 2), seconds=2)
    again = Game.from_replay(game.replay, 2)
    assert (game.replay.result, again.lost, again.position.rows) == ("lost", False, ["01??", "01?F"])
    assert again.reveal((1, 2))
    assert Game.from_replay(game.replay).lost
    with pytest.raises(InputError, match="no move 4"):
        Game.from_replay(game.replay, 4)


def test_an_assigned_board_takes_effect_or_is_refused():
    game = Game(BOARD)
    game.board = Board(BOARD.grid, {(1, 2)})
    assert (game.reveal((0, 2)), game.reveal((1, 2))) == (True, False)
    for misfit in ({(0, 3)}, {(0, 2), (0, 3)}):
        with pytest.raises(InputError, match="new Game"):
            Game(BOARD).board = Board(BOARD.grid, misfit)
