"""Whole games in a real browser."""

import json
import re
import sys

import pytest

import cspmine
from cspmine import cell_name
from cspmine.games import game as game_module
from tests.web.harness import drop

SMALL = "5x3:0,0,m6cbe"  # opens as 001?? 012?? 01???, with mines at r1c4, r3c3 and r3c5
SMALL_ROWS = ["001??", "012??", "01???"]

# What a release stored. Never change it: every later release must open it.
STORED_GAME = (
    '{"version":1,"game":{"rows":["001??","012??","01F??"],"mines":3,"torus":false,"mode":"classic","result":null,"'
    'layout":null,"hit":[],"can_undo":true,"seconds":2.0,"record":{"width":5,"height":3,"mines":3,"layout":[[0,3],['
    '2,2],[2,4]],"start":[0,0],"mode":"classic","rules":"cspmine","seconds":null,"actions":[{"kind":"open","cell":['
    '0,0],"seconds":null},{"kind":"flag","cell":[2,2],"seconds":2.0}],"seed":null,"index":0,"first_click":null,"fix'
    'ed":1}},"seconds":7}'
)


class Player:
    """The Play mode. The tests may peek at the stored game, which the page's help never does."""

    def __init__(self, editor):
        self.editor = editor

    def begin(self, layout):
        self.editor.load(layout)
        self.editor.press("Play this board")
        self.settle()
        self.editor.field("Open the review when a game ends").uncheck()
        self.editor.page.locator("#play-grid").evaluate("grid => (grid.focus(), scrollTo(0, 0))")

    def order(self, level, rules):
        self.editor.show("Play")
        self.settle()
        self.editor.press(level)
        self.settle()
        self.editor.field(rules).check()
        self.settle()
        self.editor.page.locator("#play-order").evaluate("form => form.requestSubmit()")  # whatever game is in hand
        self.settle()

    def settle(self):
        self.editor.settle("play-", patient=True)

    def cell(self, cell):
        return self.editor.cell(f"play-{cell if isinstance(cell, str) else cell_name(cell)}")

    def click(self, cell, **options):
        self.cell(cell).click(**options)
        self.settle()

    @property
    def game(self):
        return cspmine.Game.from_dict(self.editor.page.evaluate("JSON.parse(localStorage['cspmine.game']).game.record"))

    @property
    def rows(self):
        self.settle()
        return self.editor.rows_of("play-")


@pytest.fixture
def player(editor, monkeypatch):
    monkeypatch.setattr(game_module, "seed_text", lambda seed: seed or "seeded")
    return Player(editor)


def test_a_no_guess_game_is_won_by_logic_and_then_reviewed(editor, player):
    player.order("Beginner", "No-guess")
    editor.field("Open the review when a game ends").check()
    player.click("r1c9")
    while not (game := player.game).won:
        assert player.rows == game.position.rows
        player.click(min(cspmine.analyze(game.position).safe))
    assert editor.page.locator("#play-headline").text_content() == "You won!"
    assert editor.page.locator("#play-counter").text_content() == "0"
    editor.says("#review-headline", "Won, with no mistake and no guess.")


def test_a_game_on_a_phone_is_won_by_taps_and_long_presses(browser, url):
    from tests.web.editor import Editor

    with browser.new_context(viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True) as phone:
        editor = Editor(phone.new_page())
        editor.open(url)
        player = Player(editor)
        player.begin(SMALL)
        box, device = player.cell("r3c3").bounding_box(), phone.new_cdp_session(editor.page)
        touch = {"x": box["x"] + 9, "y": box["y"] + 9}
        device.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [touch]})
        editor.expect(player.cell("r3c3")).to_have_attribute("aria-label", "flagged mine")
        device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        player.cell("r3c4").tap()
        editor.button("Flag").tap()
        for name in ("r1c4", "r2c3"):
            player.cell(name).tap()
        assert player.rows == ["001F?", "0123?", "01F2?"]
        editor.button("Flag").tap()
        for name in ("r1c5", "r2c5"):
            player.cell(name).tap()
        editor.says("#play-headline", "You won!")
        for node in (editor.page.locator("#play-grid"), editor.button("New game"), editor.button("Review")):
            editor.expect(node).to_be_in_viewport(ratio=1)
        editor.button("Review").tap()
        editor.says("#review-headline", "Won", patient=True)
        assert (editor.page.evaluate("document.documentElement.scrollWidth"), editor.faults) == (360, [])


@pytest.mark.parametrize("buttons", [["left"], ["middle"], ["left", "right"]])
def test_each_way_to_chord(editor, player, buttons):
    player.begin(SMALL)
    for name in ("r3c3", "r1c4"):
        player.click(name, button="right")
    editor.says("#play-counter", "1")
    player.cell("r2c3").hover()
    for button in buttons:
        editor.page.mouse.down(button=button)
    assert editor.ringed("pressed", "play-") == ["r2c4", "r3c4"]
    for button in buttons:
        editor.page.mouse.up(button=button)
    assert player.rows == ["001F?", "0123?", "01F2?"]


def test_a_press_on_a_number_sinks_its_neighbours_across_the_edges_of_a_torus(editor, player):
    def sunken():
        player.cell("r1c1").hover()
        editor.page.mouse.down()
        editor.expect(player.cell("r2c2")).to_have_attribute("data-ring", "pressed")
        cells = editor.ringed("pressed", "play-")
        editor.page.mouse.up()
        return cells

    for torus, across in [(False, []), (True, ["r1c4", "r2c4", "r4c1", "r4c2", "r4c4"])]:
        deal = {"order": None, "caption": "", "layout": [5], "start": 0}
        board = {"width": 4, "height": 4, "rows": ["1???", *["????"] * 3], "mines": 1, "torus": torus}
        player.begin(json.dumps(board | {"editor": {"deal": deal}}))
        assert sunken() == sorted(["r1c2", "r2c1", "r2c2", *across])
    editor.page.reload()
    player.settle()
    assert len(sunken()) == 8


def test_a_flag_guards_its_cell_and_a_press_can_be_slid_off(editor, player):
    player.begin(SMALL)
    player.click("r3c3", button="right")
    player.click("r3c3")
    player.click("r1c1", button="right")
    player.cell("r1c4").hover()
    editor.page.mouse.down()
    editor.page.mouse.move(1, 1)
    editor.page.mouse.up()
    assert player.rows == ["001??", "012??", "01F??"]
    assert not player.game.lost


def test_a_loss_by_keyboard_shows_the_mines_and_can_be_undone(editor, player):
    player.begin(SMALL)
    for key in ("ArrowDown", "End", "f", "ArrowLeft", "Space"):
        editor.page.keyboard.press(key)
    editor.says("#play-headline", "You lost.")
    editor.shows("play-", r1c4="the mine that was hit", r3c3="a mine", r1c5="a wrong flag")
    player.click("r3c4")
    editor.page.keyboard.press("Control+z")
    editor.says("#play-headline", "Clear the board.")
    assert player.rows == ["001?F", *SMALL_ROWS[1:]]


def test_clicks_wait_their_turn_while_the_server_is_slow(editor, player):
    player.begin(SMALL)
    held = []
    editor.page.route("**/api/play", lambda route: held.append(route), times=1)
    player.cell("r3c3").click(button="right")
    for name in ("r3c4", "r2c4", "r1c5", "r2c5"):
        player.cell(name).click()
    held[0].continue_()
    editor.says("#play-headline", "You won!")


def test_help_is_hidden_and_comes_by_degrees(editor, player):
    player.begin(SMALL)
    player.click("r3c4", button="right")  # a wrong flag, which the help must not trust
    shown = editor.page.locator("#play-grid :is(.safe, .mined, .wrong, .chance, [data-ring])")
    editor.press("Hint")
    editor.says("#play-headline", "There is a safe move.")
    assert shown.count() == 0
    editor.press("Where?")
    editor.says("#play-detail", "A flag of yours is wrong there.")
    assert editor.ringed("clue", "play-")
    assert shown.count() == len(editor.ringed("clue", "play-"))
    editor.page.keyboard.press("h")
    editor.says("#play-why", "r3c4")
    editor.shows("play-", r3c4="flagged, but safe")
    player.click("r3c4", button="right")
    editor.shows("play-", r3c4="safe")
    player.click("r3c4")
    assert (shown.count(), editor.page.locator("#play-why").is_hidden()) == (0, True)


def test_help_when_there_is_only_a_guess(editor, player):
    player.begin(json.dumps({"width": 3, "height": 2, "layout": [[0, 2]], "start": [0, 0]}))
    editor.press("Hint")
    editor.says("#play-headline", "There is no safe move.")
    editor.press("Where?")
    editor.says("#play-headline", "circled", patient=True)
    assert editor.ringed("best", "play-") in (["r1c3"], ["r2c3"])
    editor.press("Why?")
    editor.shows("play-", r1c3="50% chance of a mine")


def test_a_fair_game_punishes_a_needless_guess(editor, player):
    player.order("Intermediate", "Fair")
    player.click("r8c8")
    while True:
        game = player.game
        analysis = cspmine.analyze(game.position)
        unsure = game.position.covered - analysis.safe - analysis.mined
        player.click(min(unsure - game.board.layout if analysis.safe else unsure & game.board.layout))
        assert player.game.lost == bool(analysis.safe)
        if analysis.safe:
            break
    assert editor.page.locator("#play-headline").text_content() == "You lost."


def test_a_fair_game_is_helped_and_reviewed_under_its_own_rules(editor, player):
    game = cspmine.Game(cspmine.Board(cspmine.Grid(3, 2), {(0, 2)}, (0, 0)), mode="fair")
    game.flag("r2c3")
    drop(editor.page, "game.json", json.dumps(game.to_dict()).encode())
    editor.says("#review-headline", "Unfinished")
    editor.press("Play on from here")
    player.settle()
    for name, words in [
        ("Hint", "a guess is now safe"),
        ("Where?", "any cell but a proved mine"),
        ("Why?", "cannot hit"),
    ]:
        editor.press(name)
        editor.says("#play-status", words)
    assert "%" not in editor.page.locator("#play-mode").text_content()
    assert editor.page.locator("#play-grid .chance").count() == 0
    player.click("r1c3")
    editor.says("#play-headline", "You won!")
    editor.show("Review")
    editor.press("Move 2: Forced guess")
    editor.says("#review-text", "r1c3 had no risk in a fair game.")
    editor.settle("review-")
    editor.shows("review-", r1c3="covered")


def test_a_middle_click_chords_and_pastes_nothing(editor, player):
    player.begin(SMALL)
    editor.page.locator("#play-headline").dblclick()
    editor.page.keyboard.press("Control+a")
    reads = []
    editor.page.route("**/api/read*", lambda route: (reads.append(route), route.continue_()))
    editor.page.evaluate("addEventListener('paste', () => (window.pasted = true), { once: true })")
    for name in ("r3c3", "r1c4"):
        player.click(name, button="right")
    player.click("r2c3", button="middle")
    assert player.rows == ["001F?", "0123?", "01F2?"]
    editor.page.unroute("**/api/read*")
    assert editor.page.evaluate("window.pasted") or sys.platform != "linux"
    assert reads == []


def test_new_game_deals_what_the_card_shows_and_keeps_the_game_in_hand(editor, player):
    player.begin(SMALL)
    editor.press("Intermediate")
    editor.field("Fair").check()
    editor.field("Seed").fill("mine")
    editor.press("New game")
    player.settle()
    editor.page.keyboard.press("n")
    player.settle()
    editor.says("#play-dealt-as", "16x16x40, fair, seed mine")
    player.click("r8c8")
    assert player.game.board == cspmine.Game("intermediate", seed="mine", start=(7, 7)).board
    editor.page.reload()
    editor.page.get_by_role("button", name="5x3x3, classic").first.click()
    assert player.rows == SMALL_ROWS
    editor.says("#play-unfinished", "16x16x40, fair")


def test_a_seed_typed_before_the_first_click_deals_the_board(editor, player):
    player.order("Beginner", "Classic")
    editor.field("Seed").press_sequentially("abc")
    player.settle()
    player.click("r5c5")
    editor.field("Seed").clear()
    assert player.game.board == cspmine.Game("beginner", seed="abc", start=(4, 4)).board


def test_the_review_is_of_the_last_game_and_tells_of_an_undone_death(editor, player):
    player.begin(SMALL)
    player.click("r3c3")
    editor.show("Review")
    editor.says("#review-headline", "Lost by a mistake")
    editor.show("Play")
    editor.press("Undo")
    for name in ("r3c4", "r2c4", "r1c5", "r2c5"):
        player.click(name)
    editor.says("#play-headline", "You won!")
    seconds = re.search(r"[0-9.]+(?= seconds)", editor.page.locator("#play-detail").text_content())[0]
    assert float(seconds) == player.game.history[-1].seconds
    editor.show("Review")
    editor.says("#review-headline", "Won, but only after 1 fatal click was taken back.")
    editor.says("#review-summary", f"Time {seconds} s")


def test_a_phone_can_fit_the_board_and_a_tap_does_not_flash_it(editor, player):
    editor.page.set_viewport_size({"width": 360, "height": 640})
    player.order("Expert", "Classic")
    editor.press("Fit the whole board")
    grid = editor.page.locator("#play-grid")
    editor.expect(grid).to_be_in_viewport(ratio=1)
    assert grid.evaluate("grid => getComputedStyle(grid).webkitTapHighlightColor") == "rgba(0, 0, 0, 0)"


def test_a_game_and_its_time_survive_a_reload(editor, player):
    player.begin(SMALL)
    player.click("r3c3", button="right")
    editor.says("#play-timer", re.compile("0:0[1-9]|[1-9]"))
    editor.page.reload()
    assert player.rows == ["001??", "012??", "01F??"]
    assert editor.page.locator("#play-timer").text_content() != "0:00"
    editor.press("Undo")
    assert player.rows == SMALL_ROWS
    assert editor.button("Undo").is_disabled()


def test_a_game_and_a_review_that_a_release_stored_still_open(editor, player):
    review = json.dumps({"version": 1, "replay": json.loads(STORED_GAME)["game"]["record"], "move": 1})
    editor.page.evaluate(
        "kept => Object.assign(localStorage, kept)", {"cspmine.game": STORED_GAME, "cspmine.review": review}
    )
    editor.reload()
    editor.show("Review")
    editor.says("#review-headline", "Unfinished, with no mistake and no guess.")
    editor.show("Play")
    player.click("r3c4")
    assert (player.rows[2], player.game.history[-1].seconds >= 7) == ("01F2?", True)


def test_an_unfinished_game_is_not_lost_to_a_slip(editor, player):
    player.begin(SMALL)
    editor.press("Expert")
    assert player.rows == SMALL_ROWS
    editor.press("Start this game")
    assert player.rows == ["?" * 30] * 16
    editor.take_offer("Go back to it")
    assert player.rows == SMALL_ROWS


def test_a_board_dealt_in_the_editor_is_played_on_its_own_mines(editor, player):
    editor.press("Deal")
    editor.enter("Seed", "to play")
    editor.says("#dealt", "to play", patient=True)
    editor.press("Play this board")
    board = cspmine.generate("beginner", seed="to play")
    assert player.rows == board.opening().rows
    editor.says("#play-dealt-as", "9x9x10, no-guess, seed to play")
    assert editor.field("No-guess").is_checked()
    player.click(min(board.layout))
    assert player.game.hit == {min(board.layout)}
