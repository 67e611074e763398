"""The Review mode in a real browser."""

import json
from functools import partial
from pathlib import Path

import pytest

import cspmine
from cspmine.formats.reading import Options
from cspmine.web.app import create_app
from cspmine.web.transfer import opening_event
from tests.web.harness import drop, serving


def lost_game():
    """A needless guess that survives, a safe move, and a proved mine."""
    game = cspmine.Game(cspmine.parse_board("5x3:0,0,m6cbe"))
    game.flag("r2c5", seconds=1)
    game.reveal("r1c5", seconds=2)
    game.reveal("r3c4", seconds=3)
    game.reveal("r3c3", seconds=4)
    return game.replay


REPLAY = lost_game()
CONTENT = json.dumps(REPLAY.to_dict()).encode()


@pytest.fixture
def reviewing(editor):
    drop(editor.page, "game.json", CONTENT)
    editor.says("#review-headline", "Lost by a mistake at move 4")
    return editor


def test_a_dropped_replay_opens_at_the_move_that_lost_it(reviewing):
    review = cspmine.review(REPLAY)
    reviewing.says("#review-move", review.moves[3].text)
    reviewing.says("#review-summary", review.summary[0])
    reviewing.says("#review-proof", "r3c3")
    assert reviewing.ringed("played", "review-") == ["r3c3"]
    marks = reviewing.page.eval_on_selector_all("#timeline .mistake", "marks => marks.map(mark => mark.title)")
    assert marks == ["Move 2: Needless guess", "Move 4: Proved mine"]


def test_the_keys_step_through_each_position_with_its_chances(reviewing):
    keyboard = reviewing.page.keyboard
    keyboard.press("Home")
    for move in range(1, 5):
        assert reviewing.rows_of("review-") == REPLAY.position(move).rows
        keyboard.press("ArrowRight")
    reviewing.shows("review-", r3c3="the mine that was hit", r2c5="a wrong flag")
    for _ in range(2):
        keyboard.press("ArrowUp")
    reviewing.says("#review-move", "Move 2 of 4")
    reviewing.shows("review-", r1c5="33.3% chance of a mine", r3c4="safe")
    assert reviewing.ringed("best", "review-") == ["r3c4"]
    reviewing.page.reload()
    reviewing.says("#review-verdict", "Needless guess")


def test_play_goes_on_from_a_move(reviewing):
    reviewing.press("Move 2: Needless guess")
    reviewing.press("Play on from here")
    reviewing.settle("play-")
    assert reviewing.rows_of("play-") == REPLAY.position(2).rows
    reviewing.cell("play-r3c4").click()
    reviewing.shows("play-", r3c4="2")


def test_a_position_can_be_edited_and_the_game_and_its_review_saved(reviewing):
    with reviewing.page.expect_download() as download:
        reviewing.press("Save game")
    assert cspmine.read_replay(Path(download.value.path())) == REPLAY
    with reviewing.page.expect_download() as download:
        reviewing.press("Save review")
    assert "Lost by a mistake at move 4" in Path(download.value.path()).read_text("utf-8")
    reviewing.press("Edit")
    assert reviewing.rows == REPLAY.position(4).rows
    assert reviewing.field("Ignore").is_checked()


def test_a_review_that_was_cut_short_says_so_and_is_made_again(editor, monkeypatch):
    monkeypatch.setattr("cspmine.web.reviewing._latest", [])
    with monkeypatch.context() as hurried:
        hurried.setattr("cspmine.web.reviewing.review", partial(cspmine.review, budget=cspmine.Budget(time_limit=0)))
        drop(editor.page, "game.json", CONTENT)
        editor.says("#review-summary", "Reload the page")
    editor.page.reload()
    editor.says("#review-headline", "Lost by a mistake at move 4")


def test_a_damaged_replay_gets_its_reason(editor):
    drop(editor.page, "game.json", CONTENT.replace(b'"open"', b'"poke"'))
    editor.says("#notice", "Only its board was read, and not its moves: action 1")


@pytest.mark.parametrize("move", [None, 3])
def test_the_command_opens_a_replay_at_any_move(editor, move):
    with serving(create_app(opening_event(CONTENT, Options(move=move)))) as url:
        editor.open(url, settled=move is not None)
        if move:
            assert editor.rows == REPLAY.position(move).without_flags().rows
            editor.show("Review")
        editor.says("#review-headline", "Lost")
        editor.says("#review-move", f"Move {move or 4} of 4")
