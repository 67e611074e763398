"""Other tilings, rules and levels in a real browser."""

import json

import pytest

import cspmine
from cspmine import cell_name
from cspmine.board.grid import parse_cell
from cspmine.cli.edit import _blank
from cspmine.formats.reading import Options
from cspmine.web.app import create_app
from cspmine.web.transfer import opening_event
from tests.games.levels import HEXCELLS, MOSAIC, tametsi
from tests.web.harness import drop, paste, serving
from tests.web.test_play import Player

KEYS = ("rows", "mines", "tiling", "rules")
LIAR = "[L]3x3-2-1 GfgGggggf"


@pytest.fixture
def player(editor):
    editor.show("Play")
    editor.field("Open the review when a game ends").uncheck()
    return Player(editor)


def choose(editor, tiling="Squares", clues="", *layouts):
    editor.page.locator("#open-variant, #play-variant").locator("visible=true").click()
    editor.field(tiling).check()
    editor.field("What a number says").select_option(clues)
    for rule in layouts:
        editor.field(rule).check()
    editor.press("Apply")


def take(player, level, cells):
    drop(player.editor.page, "level", level.encode())
    player.editor.expect(player.editor.page.locator("#play-grid [role=gridcell]")).to_have_count(cells)
    player.settle()


def stored_position(editor):
    return cspmine.parse(json.dumps({key: json.loads(editor.stored)["board"].get(key) for key in KEYS}))


def counts(editor, names, prefix=""):
    nodes = editor.page.locator(f"#{prefix}grid [data-counted]")
    editor.expect(nodes).to_have_count(len(names))
    assert [node.get_attribute("id").removeprefix(prefix) for node in nodes.all()] == names


def proved_moves(game):
    forced = cspmine.forced_cells(game.position)
    marks = forced.mined if game.position.clue_rule.marks_mines else ()
    return [(cell, False) for cell in sorted(forced.safe)] + [(cell, True) for cell in sorted(marks)]


@pytest.mark.parametrize(
    ("choice", "typed", "rows"),
    [
        (("Hexagons",), "1\n0", ["1???", "0???"]),
        (("Triangles",), "\n?9(10)", ["????", ["?", "9", "10", "?"]]),
        (("Squares", "W"), "0\n?S(1 2)", ["0???", ["?", "S", "1.2", "?"]]),
        (("Squares", "E'", "Q: quad"), "(-2)\n(X':0)", [["-2", "?", "?", "?"], ["X':0", "?", "?", "?"]]),
        (("Squares", "mosaic"), "0?6", [["?:0", "?", "?:6", "?"], "????"]),
    ],
)
def test_the_clues_of_each_kind_are_typed_and_analysed_under_their_rules(editor, choice, typed, rows):
    editor.load("4x3\n????\n????\n????")
    choose(editor, *choice)
    editor.cell("r1c1").click()
    editor.page.keyboard.type(typed)
    editor.reload()
    assert json.loads(editor.stored)["board"]["rows"] == [*rows, "????"]
    analysis = cspmine.analyze(stored_position(editor))
    assert analysis.conflict or analysis.safe
    if analysis.conflict:
        editor.says("#conflict-list", analysis.conflict.text)
    assert {node.get_attribute("id") for node in editor.page.locator("#grid .safe").all()} == {
        cell_name(cell) for cell in analysis.safe
    }


def test_a_variant_says_why_and_leaves_out_what_it_cannot_do(editor):
    editor.load("3x2x2\nHHH\nHHH")
    choose(editor, "Squares", "L")
    editor.load("4 ? ?\n? ? ?")  # a bare grid is read under the rules in hand
    editor.says("#notice", "as L")
    editor.cell("r2c2").click()
    editor.says("#explanation", "one more or one less than the truth")
    editor.field("Contents").check()
    editor.says("#work-text", "only under the classic rule")
    editor.field("Probabilities").check()
    editor.press("Variant")
    editor.press("Classic game")
    editor.says("#headline", "impossible")


def test_a_clue_that_is_refused_leaves_a_board_to_mend(editor):
    choose(editor, "Hexagons")
    editor.cell("r1c1").click()
    editor.page.keyboard.type("(x)")
    editor.says("#notice", "is no clue")
    editor.enter("Any clue", "K:1")
    editor.reload()
    editor.says("#detail", "for square cells only")
    editor.set("r1c1", "0")
    editor.shows(r1c2="safe", r2c1="safe")
    editor.press("No number")
    editor.shows(r1c2="open, with no number")


def test_a_click_lands_on_the_cell_whose_outline_holds_it(editor):
    choose(editor, "Triangles")
    editor.cell("r1c1").click()
    box = editor.page.locator("#grid").bounding_box()
    for across, name in ((0.13, "r1c2"), (0.1, "r1c1")):  # the tip of r1c1 is a tenth of the way across
        editor.page.mouse.click(box["x"] + box["width"] * across, box["y"] + 5)
        assert editor.ringed("selected") == [name]


@pytest.mark.parametrize("choice", [("Hexagons",), ("Triangles",), ("Squares", "L", "Q: quad")])
def test_a_dealt_variant_is_won_by_mouse_across_a_reload_and_reviewed(editor, player, choice):
    choose(editor, *choice)
    editor.says("#play-dealt-as", choice[0].lower() if len(choice) == 1 else "Q, L", patient=True)
    if len(choice) == 1:
        editor.field("No-guess").check()
    else:
        editor.expect(editor.field("Fair")).to_be_disabled()
    for label, value in (("Width", 5), ("Height", 5), ("Mines", 5 if len(choice) == 1 else 10)):
        editor.field(label).fill(str(value))
    editor.enter("Seed", "friday")
    editor.says("#play-dealt-as", "5x5", patient=True)
    player.settle()
    if len(choice) == 1:
        player.click("r1c1")
    editor.page.reload()
    while not (game := player.game).won:
        player.click(proved_moves(game)[0][0])
    editor.press("Review")
    editor.says("#review-headline", "Won, with no mistake and no guess.")


@pytest.mark.parametrize(
    ("level", "cells"),
    [(HEXCELLS, 8), (tametsi(), 6), (MOSAIC, 9), (LIAR, 9)],
    ids=["hexcells", "tametsi", "mosaic", "fourteen"],
)
def test_a_level_is_won_by_keyboard_with_each_move_that_the_help_names(editor, player, level, cells):
    take(player, level, cells)
    keyboard = editor.page.keyboard
    editor.page.locator("#play-grid").focus()
    keyboard.press("ArrowDown")
    while not (game := player.game).won:
        keyboard.type("hhh")
        editor.says("#play-reasons", "r")
        name, _, *claim = editor.page.locator("#play-headline").text_content().split()
        cell, marks = parse_cell(name), "mine:" in claim
        assert (cell, marks) in proved_moves(game)
        for axis, keys in ((1, ("ArrowLeft", "ArrowRight")), (0, ("ArrowUp", "ArrowDown"))):
            while (at := parse_cell(editor.ringed("selected", "play-")[0]))[axis] != cell[axis]:
                keyboard.press(keys[at[axis] < cell[axis]])
        keyboard.press("f" if marks else " ")
        player.settle()
    editor.says("#play-headline", "You won!")


def test_pointing_at_a_clue_shows_the_cells_that_it_counts(editor, player):
    take(player, HEXCELLS, 8)
    player.cell("r2c1").hover()
    counts(editor, ["r3c2", "r4c1"], "play-")
    editor.page.get_by_role("img", name="1 in the line down").hover()
    counts(editor, ["r3c2", "r5c2", "r7c2"], "play-")
    player.cell("r3c2").hover()
    counts(editor, [], "play-")
    player.click("r3c2", button="right")
    counts(editor, ["r2c1", "r4c1", "r4c3", "r5c2", "r6c1", "r6c3", "r7c2"], "play-")
    take(player, tametsi(), 6)
    editor.page.get_by_role("img", name="1 in the red cells").focus()
    counts(editor, ["r1c1", "r1c2", "r1c3"], "play-")


def test_a_wrong_mark_loses_and_the_review_shows_the_level_as_it_was(editor, player):
    take(player, HEXCELLS, 8)
    player.click("r3c2", button="right")
    player.click("r5c2", button="right")
    editor.says("#play-detail", "There was no mine at r5c2")
    editor.press("Review")
    editor.says("#review-verdict", "Wrong mark")
    editor.shows("review-", r5c2="safe", r3c2="blue 2, flagged mine")
    editor.press("Play on from here")
    editor.says("#play-headline", "Settle every cell")
    assert player.game.position["r3c2"] == "F:blue:2"


def test_a_level_pasted_in_edit_is_analysed_exported_whole_and_played(editor):
    editor.load(HEXCELLS)
    editor.shows(r3c2="a mine")
    editor.expect(editor.field("Width")).to_be_disabled()
    editor.press("Export")
    editor.expect(editor.button("Copy")).to_be_enabled()
    exported = cspmine.parse_board(editor.field("Text").input_value())
    assert exported.answer.rows == cspmine.parse_board(HEXCELLS).answer.rows
    editor.press("Close")
    editor.press("Play this board")
    editor.says("#play-dealt-as", "8 cells, a level")


def test_a_level_on_a_phone_is_won_by_taps(browser, url):
    from tests.web.editor import Editor

    with browser.new_context(viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True) as phone:
        editor = Editor(phone.new_page())
        editor.open(url)
        editor.show("Play")
        player = Player(editor)
        player.settle()
        paste(editor.page, HEXCELLS)
        editor.says("#play-dealt-as", "a level")
        player.cell("r2c1").tap()
        counts(editor, ["r3c2", "r4c1"], "play-")
        while not (game := player.game).won:
            cell, marks = proved_moves(game)[0]
            if editor.button("Flag").get_attribute("aria-pressed") != str(marks).lower():
                editor.button("Flag").tap()
            player.cell(cell).tap()
            player.settle()
        editor.says("#review-headline", "Won, with no mistake")
        assert (editor.page.evaluate("document.documentElement.scrollWidth"), editor.faults) == (360, [])


def test_the_command_opens_a_level_in_play_and_a_chosen_game_in_edit(editor):
    with serving(create_app(opening_event(tametsi().encode(), Options()))) as address:
        editor.open(address, settled=False)
        editor.says("#play-dealt-as", "6 cells")
    with serving(create_app(_blank(Options().stating("hex", "L")))) as address:
        editor.open(address)
        editor.says("#edit-mode .caption", "one more or one less")
        assert stored_position(editor) == cspmine.Position.from_rows(["?" * 7] * 7, 20, tiling="hex", rules="L")
