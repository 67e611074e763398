"""A slip in the Edit mode never changes the position silently, and loses no work."""

import json
import random
from urllib.parse import urlsplit

import pytest

import cspmine
from cspmine.web.app import create_app
from tests.web.harness import paste, serving

SMALL = "5x3x3\n001HH\n012HH\n01HHH\n"
SMALL_ROWS = ["001??", "012??", "01???"]
BLANK = "5x3x3\nHHHHH\nHHHHH\nHHHHH\n"
FLAGGED = "5x6x2\n00000\n01110\n01F10\n01110\n00011\n0001H\n"


@pytest.fixture
def keyboard(editor):
    return editor.page.keyboard


@pytest.mark.parametrize("typed", ["001??\n012??\n01???\n", "001\n012\n01\n", "0 0 1 \n0 1 2 ? ? \n0 1 \n\n"])
def test_enter_ends_a_row(editor, keyboard, typed):
    editor.load(BLANK)
    keyboard.type(typed)
    assert editor.rows == SMALL_ROWS


def test_the_last_cell_is_neither_typed_over_nor_passed_by_backspace(editor, keyboard):
    editor.load("2x2x1\nHH\nHH\n")
    keyboard.type("F1123")
    editor.says("#notice", "past the board's last cell")
    keyboard.press("Backspace")
    assert editor.rows == ["F1", "12"]
    keyboard.press("Backspace")
    assert editor.rows == ["F1", "1?"]
    for _ in range(2):
        keyboard.press("Backspace")
    assert editor.rows == ["F?", "??"]


@pytest.mark.parametrize("correction", ["Backspace", "Control+z"])
def test_one_too_many_is_taken_back_and_no_row_is_skipped(editor, keyboard, correction):
    editor.load(BLANK)
    keyboard.type("001???")
    keyboard.press(correction)
    keyboard.type("\n012??\n01")
    assert editor.rows == SMALL_ROWS


def test_enter_after_one_too_many_takes_it_back_and_skips_no_row(editor, keyboard):
    editor.load(BLANK)
    keyboard.type("001??3\n")
    editor.says("#notice", "the last was taken back")
    assert editor.rows == ["001??", "?????", "?????"]
    keyboard.type("012??\n01")
    assert editor.rows == SMALL_ROWS


def test_backspace_after_a_full_row_and_enter_leaves_the_next_row_alone(editor, keyboard):
    editor.load(SMALL)
    keyboard.type("001?1\n")
    keyboard.press("Backspace")
    assert (editor.rows, editor.ringed("selected")) == (SMALL_ROWS, ["r1c5"])


def slipping_keys(source, rows):
    """Keys that type `rows`, in any style, with slips that are taken back at once."""
    width, keys = len(rows[0]), []
    for number, row in enumerate(rows):
        for column in range(width + 1):
            if source.random() < 0.3:
                slips = source.choices("012F?9x", k=source.randint(1, width + 1))
                if 0 < column < width and source.random() < 0.3:
                    slips.insert(0, "Enter")
                keys += slips + [source.choice(["Backspace", "Undo"])] * len(slips)
            keys += [row[column], *source.choice(["", "", " ", ","])] if column < width else []
        keys += ["Enter"] * (number == len(rows) - 1 or source.random() < 0.7)
    return keys


def test_random_slips_that_are_corrected_leave_no_trace(editor):
    source = random.Random(1)
    for _ in range(25):
        width = source.randint(2, 4)
        under, wanted = (["".join(source.choices("0123F??", k=width)) for _ in range(height)] for height in (4, 3))
        wanted += ["1" * width] * source.randint(0, 1)
        editor.load(json.dumps({"rows": under, "mines": 3}))
        editor.cell("r1c1").click()
        keys = slipping_keys(source, wanted)
        editor.page.evaluate(
            """keys => keys.forEach(key => grid.dispatchEvent(new KeyboardEvent("keydown",
                { bubbles: true, cancelable: true, ...(key === "Undo" ? { key: "z", ctrlKey: true } : { key }) })))""",
            keys,
        )
        assert editor.rows == wanted + under[len(wanted) :], keys


def test_backspace_on_a_cell_that_was_clicked_covers_it_and_not_its_neighbour(editor, keyboard):
    editor.load(SMALL)
    editor.set("r2c3", "Backspace")
    assert editor.rows[1] == "01???"
    keyboard.press("Backspace")
    assert editor.rows[1] == "0????"


@pytest.mark.parametrize(("typed", "notice"), [("0#1", "“#” was not typed"), ("001????\n", "ran on into row 2")])
def test_a_slip_that_would_shift_the_cells_after_it_is_reported(editor, keyboard, typed, notice):
    editor.load(BLANK)
    keyboard.type(typed)
    editor.says("#notice", notice)


def test_enter_ends_a_row_and_does_not_press_the_button_that_was_clicked(editor, keyboard):
    editor.load(BLANK)
    keyboard.type("0014")
    editor.press("Undo")
    keyboard.type("\n012\n01")
    assert editor.rows == SMALL_ROWS


def test_cutting_off_a_flag_says_that_the_total_moved(editor):
    editor.load(FLAGGED)
    editor.enter("Left on counter", 1)
    editor.enter("Width", 2)
    editor.says("#notice", "the total is now 1")


def test_undo_takes_the_cursor_back_one_key(editor, keyboard):
    keyboard.type("12?")
    keyboard.press("Control+z")
    keyboard.type("4")
    keyboard.press("Control+z")
    keyboard.press("Control+z")
    keyboard.type("3")
    assert editor.rows[0] == "13???????"


def test_undo_in_a_number_field_leaves_the_board_alone(editor, keyboard):
    keyboard.type("12")
    editor.field("Total mines").press_sequentially("5")
    keyboard.press("Control+z")
    assert (editor.field("Total mines").input_value(), editor.rows[0][:3]) == ("10", "12?")


def test_typing_reaches_the_board_after_a_button_or_a_field(editor, keyboard):
    editor.press("Intermediate")
    keyboard.type("1\n")
    editor.enter("Total mines", 30)
    keyboard.type("2")
    editor.field("Ignore").check()
    keyboard.type("3")
    assert [row[:3] for row in editor.rows[:2]] == ["1??", "23?"]


def test_a_stray_key_with_no_cell_selected_is_reported(editor, keyboard):
    editor.load(SMALL)
    keyboard.press("4")
    editor.says("#notice", "changed r1c1")
    editor.take_offer("Undo")
    assert editor.rows == SMALL_ROWS


def test_a_click_asks_why_and_changes_nothing(editor):
    editor.load(SMALL)
    editor.shows(r3c4="safe")
    editor.cell("r3c4").dblclick()
    editor.says("#facts", "Safe in every layout.")
    editor.says("#explanation", "r3c4")
    assert editor.rows == SMALL_ROWS


@pytest.mark.parametrize("counter", [False, True])
def test_the_first_repair_mends_the_whole_board(editor, keyboard, counter):
    editor.load(FLAGGED)
    rows = editor.rows
    if counter:
        editor.enter("Left on counter", 1)
    editor.cell("r3c3").click()
    keyboard.press("4")
    editor.says("#conflicts", "would mend the whole board")
    editor.page.locator("#conflicts button").first.click()
    editor.says("#headline", "Nothing is left to open.")
    assert editor.rows == rows


def test_an_edit_that_moves_the_total_says_so(editor, keyboard):
    editor.load(FLAGGED)
    editor.enter("Left on counter", 1)
    editor.cell("r3c3").click()
    keyboard.press("Delete")
    editor.says("#notice", "The counter stays at 1, so the total is now 1.")
    editor.take_offer("Keep it at 2")
    assert editor.field("Total mines").input_value() == "2"


@pytest.mark.parametrize(
    "slip",
    [
        lambda editor: editor.press("Clear"),
        lambda editor: (editor.press("Start over"), editor.press("Yes, start over")),
        lambda editor: editor.load(FLAGGED),
    ],
    ids=["clear", "start over", "paste"],
)
def test_a_replaced_board_comes_back_after_a_reload(editor, slip):
    editor.load(SMALL)
    slip(editor)
    editor.says("#notice", "under Recent")
    editor.reload()
    editor.press("Undo")
    assert editor.rows == SMALL_ROWS


def test_start_over_asks_first(editor):
    editor.load(SMALL)
    editor.press("Start over")
    editor.page.keyboard.press("Enter")
    editor.expect(editor.page.locator("#starting-over")).to_be_hidden()
    assert editor.rows == SMALL_ROWS


def test_an_input_says_that_it_replaces_the_stored_board(editor):
    with serving(create_app()) as url:
        editor.open(url)
        editor.load(SMALL)
    with serving(create_app(cspmine.parse(FLAGGED)), urlsplit(url).port):
        editor.reload()
        editor.says("#notice", "under Recent")
        editor.reload()
        assert len(editor.rows) == 6
        editor.press("Recent")
        editor.page.get_by_role("button", name="5x3, 3 mines").click()
        assert editor.rows == SMALL_ROWS


def test_an_older_tab_follows_a_newer_one(editor, keyboard, url):
    with editor.page.context.new_page() as page:
        newer = type(editor)(page)
        newer.open(url)
        newer.load(SMALL)
    editor.says("#notice", "another tab")
    editor.cell("r1c5").click()
    keyboard.press("f")
    editor.reload()
    assert editor.rows == ["001?F", *SMALL_ROWS[1:]]


def test_work_that_a_sleeping_tab_missed_is_kept(editor, keyboard):
    later = json.dumps({"version": 1, "board": {"rows": SMALL_ROWS}})
    editor.page.evaluate("text => localStorage.setItem('cspmine.editor', text)", later)  # a page hears no own write
    keyboard.press("1")
    editor.says("#notice", "Its work is under Recent.")
    editor.reload()
    editor.press("Undo")
    assert editor.rows == SMALL_ROWS


def test_cells_that_were_cut_off_come_back(editor, keyboard):
    editor.load(SMALL)
    editor.enter("Width", 1)
    editor.enter("Height", 1)
    keyboard.press("f")
    editor.reload()
    editor.enter("Width", 6)
    editor.enter("Height", 3)
    assert editor.rows == ["F01???", "012???", "01????"]


def test_a_pasted_number_waits_to_be_confirmed(editor):
    editor.load(SMALL)
    paste(editor.page, "42")
    editor.says("#import-error", "It reads as a board of 2x1")
    assert editor.rows == SMALL_ROWS
    editor.press("Load")
    editor.shows(r1c1="4")


def test_a_typed_import_outlives_escape_and_a_reload(editor, keyboard):
    editor.press("Import")
    editor.page.locator("#import-text").fill(SMALL)
    keyboard.press("Escape")
    editor.reload()
    editor.press("Import")
    editor.press("Load")
    editor.shows(r3c4="safe")


def test_an_export_keeps_the_deal_the_counter_and_the_distrust_of_flags(editor, url):
    deal = {"order": {"size": "5x3x3", "difficulty": None, "seed": "kept"}, "caption": "5x3x3.", "layout": [3, 12, 14]}
    board = {"rows": ["001??", "012??", "01F??"], "mines": None, "left": 2, "torus": False, "flags": "ignore"}
    editor.store(json.dumps({"version": 1, "board": board | {"deal": deal}}))
    editor.press("Export")
    editor.expect(editor.button("Copy")).to_be_enabled()
    text = editor.page.locator("#export-text").input_value()
    assert cspmine.parse_board(text).layout == {(0, 3), (2, 2), (2, 4)}
    editor.page.locator("#export-format").select_option("mine")
    editor.says("#export-note", "drops the layout and seed")
    editor.start_over(url)
    editor.load(text)
    assert json.loads(editor.stored)["board"] == board | {"deal": deal}


def test_an_imported_layout_is_kept(editor):
    editor.load("5x3:0,0,m6cbe")
    editor.press("Reveal mines")
    editor.shows(r1c4="a mine in the layout shown")
    assert editor.button("Print").is_hidden()


def test_a_file_that_changed_on_disk_is_named(editor, tmp_path):
    file = tmp_path / "board.txt"
    file.write_text("b=53&m=205")
    editor.press("Import")
    editor.page.locator("#import-file").set_input_files(file)
    editor.says("#import-error", "give one, as in r4c4 under “Start of a layout”.")
    file.unlink()
    editor.enter("Start of a layout", "r1c1")
    editor.says("#import-error", "board.txt cannot be read. If it has changed on disk")


def test_the_page_recovers_when_the_server_is_back(editor):
    with serving(create_app()) as url:
        editor.open(url)
        editor.load(SMALL)
    editor.enter("Total mines", 2)
    editor.says("#status", "server does not answer")
    editor.says("#offline", "Waiting for the server")
    with serving(create_app(), urlsplit(url).port):
        editor.shows(r1c5="safe")
        assert editor.page.locator("#offline").is_hidden()


def test_long_work_stays_in_sight_on_a_phone(editor, hold_count):
    editor.page.set_viewport_size({"width": 360, "height": 640})
    hold_count()
    editor.load(SMALL)
    for node in (editor.page.locator("#progress"), editor.button("Cancel")):
        editor.expect(node).to_be_in_viewport(ratio=1)


def test_the_reason_is_in_sight_on_a_phone_and_so_is_its_cell(editor):
    editor.page.set_viewport_size({"width": 360, "height": 640})
    editor.load(SMALL)
    editor.cell("r3c4").click()
    editor.says("#facts", "Safe in every layout.")
    editor.expect(editor.page.locator("#facts")).to_be_in_viewport(ratio=1)
    cell, card = (editor.page.locator(selector).bounding_box() for selector in ("#r3c4", "#selection"))
    assert 0 < cell["y"] < card["y"] - cell["height"]
    editor.press("Select no cell")
    assert editor.ringed("selected") == []


@pytest.mark.parametrize("selected", [None, "r1c5"])
def test_the_reason_for_a_safe_move_is_in_sight_on_a_phone_and_so_is_its_cell(editor, selected):
    editor.page.set_viewport_size({"width": 360, "height": 640})
    editor.load(SMALL)
    if selected:
        editor.cell(selected).click()
    editor.press("Safe move")
    editor.says("#advice", "r3c4")
    assert editor.can_see("#advice-body li:first-child span")
    assert editor.can_see("#r3c4")
    editor.cell("r3c4").click()
    editor.says("#explanation", "r3c4")
    assert editor.can_see("#explanation li:first-child span")


def test_the_legend_is_whole_and_the_words_are_plain(editor):
    editor.page.set_viewport_size({"width": 920, "height": 700})
    editor.press("Expert")
    editor.set("r1c1", "f")
    editor.says("#detail", "in over a trillion ways.")
    editor.says("#legend", "unproved flag")
    edge = editor.page.locator("#table").evaluate("node => node.getBoundingClientRect().right")
    assert (
        max(editor.page.eval_on_selector_all("#legend li", "all => all.map(li => li.offsetLeft + li.offsetWidth)"))
        < edge
    )


def test_a_dead_cell_is_put_in_plain_words(editor):
    editor.load("2x2x1\n11\nHH\n")
    editor.press("Best guess")
    editor.says("#advice", "would tell you nothing, as each can show only one number", patient=True)
