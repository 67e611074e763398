"""A review speaks under the rules of its game, and of the moves that were taken back."""

import json

import pytest

import cspmine
from cspmine import Game, review
from cspmine.reviews.habits import habit_lines

BOARD = cspmine.parse_board("5x3:0,0,m6cbe")


def test_a_forced_guess_of_a_fair_game_has_no_risk_and_no_cost():
    game = Game(BOARD, mode="fair", seed="a")
    while (analysis := cspmine.analyze(game.position)).safe:
        game.reveal(min(analysis.safe))
    assert game.reveal(max(game.position.covered - analysis.mined, key=analysis.probabilities.get))
    found = review(game.replay)
    guess = found.moves[-1]
    assert (guess.verdict, guess.risk, guess.cost, guess.better, found.survival) == ("forced", 0, None, None, 1)
    assert "%" not in guess.text + found.headline + found.summary[0]
    assert found.analysis(guess.number).probabilities is None


def test_a_needless_guess_of_a_fair_game_is_sure_to_lose():
    game = Game(BOARD, mode="fair", seed="a")
    assert not game.reveal("r1c5")
    found = review(game.replay)
    assert (found.moves[-1].risk, found.moves[-1].avoidable, found.cause) == (1, None, "mistake")
    assert "r1c5 had no chance in a fair game, while r3c4 was safe" in found.headline


def test_a_generated_board_is_a_no_guess_game_from_its_own_start_alone():
    board = cspmine.generate("beginner", seed="friday")
    game = Game(board)
    assert (game.mode, game.seed, Game.from_dict(game.to_dict()).mode) == ("no-guess", "friday", "no-guess")
    forced = cspmine.forced_cells(game.position)
    other = min(game.position.covered - forced.safe - board.layout)
    game.reveal(other)
    assert "on a random board" in review(game.replay).moves[-1].text
    assert Game(board, start=other).mode == "classic"
    for first, mode in ((board.start, "no-guess"), (other, "classic")):
        again = Game.from_replay(game.replay, 1)
        again.reveal(first)
        assert again.mode == mode


def undone(game):
    game.undo()
    return game


@pytest.mark.parametrize("revive", [undone, lambda game: Game.from_replay(game.replay, 2)])
def test_a_fatal_click_that_was_taken_back_is_told(revive):
    game = Game(BOARD)
    game.reveal("r3c3")
    game = Game.from_dict(revive(game).to_dict())
    for cell in ("r3c4", "r2c4", "r1c5", "r2c5"):
        game.reveal(cell)
    found = review(cspmine.parse_replay(json.dumps(game.replay.to_dict())))
    assert found.headline == "Won, but only after 1 fatal click was taken back."
    assert "Took back a fatal click: once." in habit_lines([found])


def test_a_guess_that_was_taken_back_is_told_and_a_flag_is_not():
    game = Game(BOARD)
    game.flag("r1c5")
    assert review(undone(game).replay).headline == "Unfinished, with no mistake and no guess."
    game.reveal("r1c5")
    assert review(undone(game).replay).headline.endswith("no guess in the moves that were kept.")
