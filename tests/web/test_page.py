"""The editor in a real browser."""

import json
import re
from pathlib import Path

import pytest

import cspmine
from cspmine.counting.exact import count as exact
from cspmine.web.app import create_app
from tests.web.harness import drop, paste, serving

SMALL = "5x3x3\n001HH\n012HH\n01HHH\n"
SMALL_ROWS = ["001??", "012??", "01???"]
GUESS = "5x4x5\nHHHHH\nH1HHH\nH3HHH\nHHHHH\n"
MARKUP = '<img src=x onerror="window.hacked=1"><b id=injected>'

# What release 0.1.0 stored. Never change it: every later release must open it.
STORED_VERSION_1 = (
    '{"version":1,"board":{"rows":["001??","012??","01F??"],"mines":null,"left":2,"torus":false,"flags":"ignore",'
    '"deal":{"order":{"size":"5x3x3","difficulty":null,"seed":"kept"},"caption":"5x3x3.","layout":[3,12,14]}},'
    '"overlay":"contents"}'
)


def test_clicks_cycle_and_can_be_undone(editor):
    editor.field("Click edits").check()
    seen = ""
    for _ in range(11):
        editor.cell("r2c2").dispatch_event("click")
        seen += editor.rows[1][1]
    assert seen == "0F12345678?"
    editor.cell("r2c2").click(modifiers=["Shift"])
    editor.cell("r2c2").click(modifiers=["Shift"])
    editor.shows(r2c2="7", r1c1="87.5% chance of a mine")
    editor.press("Undo")
    editor.shows(r2c2="8", r1c1="a mine")
    editor.page.keyboard.press("Control+Shift+Z")
    editor.shows(r2c2="7")
    editor.field("Click selects").check()
    editor.cell("r1c1").click()
    editor.says("#selection", "Exactly 7/8.")
    assert editor.rows[0] == "?" * 9


def test_the_keyboard_moves_and_types(editor):
    editor.button("Zoom in").focus()
    keyboard = editor.page.keyboard
    keyboard.press("Tab")
    keyboard.type("1f?.0000023")
    for key in ("Backspace", "ArrowDown", "End", "Space", "ArrowRight", "ArrowUp", "Shift+Space", "Home", "Delete"):
        keyboard.press(key)
    keyboard.press("Control+z")
    assert editor.rows[:4] == ["1F??00000", "2???????8", "????????0", "?????????"]
    assert editor.ringed("selected") == ["r2c1"]


def test_resizing_keeps_what_fits(editor):
    editor.load(SMALL)
    editor.enter("Width", 3)
    editor.enter("Height", 4)
    assert editor.rows == ["001", "012", "01?", "???"]
    editor.enter("Width", 101)
    editor.says("#notice", "Width must be a whole number from 1 to 100.")
    editor.press("Expert")
    assert editor.rows == [row.ljust(30, "?") for row in ["001", "012", "01", *[""] * 13]]
    assert editor.field("Total mines").input_value() == "99"


def test_the_total_is_optional_and_can_be_the_counter(editor):
    editor.load("001??\n012??\n01F??")
    editor.says("#status", "Give the mine total")
    editor.shows(r3c4="safe", r1c4="covered")
    editor.press("Safe move")
    editor.says("#advice .steps", "r3c4")
    editor.page.keyboard.press("Escape")
    assert (editor.ringed("clue"), editor.ringed("A")) == (["r1c3", "r2c3"], ["r1c4", "r2c4"])
    editor.enter("Left on counter", 2)
    editor.shows(r1c5="33.3% chance of a mine")
    assert editor.field("Total mines").get_attribute("placeholder") == "3"
    editor.field("Ignore").check()
    editor.shows(r3c3="flagged, and proved a mine", r1c5="33.3% chance of a mine")
    editor.enter("Total mines", 2)
    editor.shows(r1c5="safe")


def test_both_overlays_and_the_reasons(editor):
    editor.load(SMALL)
    editor.says("#headline", "There is a safe move.")
    editor.shows(r3c4="safe", r3c3="a mine", r1c4="50% chance of a mine")
    assert [editor.cell(name).inner_text() for name in ("r1c4", "r1c5")] == ["50", "33"]
    editor.field("Contents").check()
    editor.shows(r2c4="could be a mine or 3", r3c3="a mine", r3c4="safe, and could be 1, 2 or 3")
    editor.cell("r3c4").click(button="right")
    steps = cspmine.explain(cspmine.parse(SMALL), "r3c4").steps
    editor.says("#explanation", steps[-1].caption)
    assert editor.ringed("clue") == sorted({cspmine.cell_name(clue) for step in steps for clue in step.clues})
    editor.says("#moves", steps[0].text)
    editor.page.locator("#moves .steps button").first.click()
    assert (editor.ringed("clue"), editor.ringed("target")) == ([cspmine.cell_name(steps[0].clues[0])], ["r3c3"])
    editor.cell("r1c4").click(button="right")
    editor.says("#facts", "Exactly 1/2.")
    editor.press("With a mine here")
    editor.shows(r1c4="a mine in the layout shown", r2c4="covered")
    assert editor.rows == SMALL_ROWS


def test_the_best_guess(editor):
    editor.load(GUESS)
    editor.says("#headline", "Nothing is forced: you must guess.")
    editor.press("Best guess")
    editor.says("#advice", "Guess r", patient=True)
    assert editor.ringed("best") == [cspmine.cell_name(cspmine.advise(cspmine.parse(GUESS)).cell)]
    editor.page.keyboard.press("0")
    assert editor.ringed("best") == []
    assert editor.page.locator("#advice").is_hidden()


def test_a_look_ahead_guess_leads_in_the_column_that_decided_it(editor):
    editor.load("9x9x20\n1HHHHHHHH\n" + "HHHHHHHHH\n" * 8)
    editor.press("Best guess")
    editor.says("#advice", "Outlook decides", patient=True)
    best, *others = map(float, editor.page.locator("#advice td:last-child").all_text_contents())
    assert best == 100 >= max(others) > min(others)


def test_a_contradiction_stays_until_it_is_repaired(editor):
    editor.load("5x3x3\n001HH\n012HH\n03HHH")
    editor.says("#conflicts", "r3c2 could be a 1.")
    editor.says("#conflicts", "The 3 at r3c2 needs three mines")
    assert editor.ringed("culprit") == ["r3c2"]
    assert editor.rows[2] == "03???"
    assert editor.page.locator("#grid :is(.safe, .mined, .chance)").count() == 0
    assert editor.page.locator("#moves").is_hidden()
    assert editor.button("Best guess").is_disabled()
    editor.press("Set r3c2 to 1")
    editor.shows(r3c2="1", r3c4="safe")
    assert editor.ringed("culprit") == []


def test_unflagging_as_a_repair_keeps_the_total(editor):
    editor.load("001??\n012??\n01FF?\n")
    editor.enter("Left on counter", 1)
    editor.press("Unflag r3c4")
    editor.shows(r3c4="safe", r1c5="33.3% chance of a mine")


def test_a_long_count_can_be_cancelled_and_resumed(editor, hold_count):
    count = hold_count()
    editor.load(SMALL)
    editor.says("#work", "Counting…")
    assert editor.page.locator("#progress").get_attribute("value") == "0.25"
    editor.shows(r3c4="safe", r1c4="covered")
    editor.press("Cancel")
    assert count.cancelled.wait(20)
    editor.says("#work", "Paused.")
    editor.settle()  # or a screen reader would wait for the board for ever
    count.release.set()
    editor.shows(r3c4="safe", r1c4="covered")
    editor.press("Resume")
    editor.shows(r1c4="50% chance of a mine")
    editor.expect(editor.page.locator("#work")).to_be_hidden()


def test_keep_counting_turns_estimates_into_fractions(editor, monkeypatch):
    monkeypatch.setattr(exact, "COUNTING_WORK", 1e-3)
    editor.load(GUESS)
    editor.says("#work", "estimates")
    editor.says("#r1c1", re.compile(r"^~"))
    monkeypatch.undo()
    editor.press("Keep counting")
    editor.cell("r1c1").click(button="right")
    editor.says("#facts", "Exactly 1/45.")
    editor.shows(r1c1="2.2% chance of a mine")


def test_an_edit_cancels_the_count_and_wipes_the_safe_marks_at_once(editor, hold_count):
    count = hold_count()
    editor.load(SMALL)
    editor.shows(r3c4="safe")
    editor.field("Click edits").check()
    left = editor.page.evaluate("() => (r2c3.click(), document.querySelectorAll('#grid .safe').length)")
    assert left == 0
    assert count.cancelled.wait(20)


def test_a_stale_answer_never_paints_over_a_newer_board(editor):
    """The first answer is held up on its way, and arrives whole although the page has given up on it."""
    editor.page.evaluate(
        """() => {
            const real = fetch;
            window.fetch = async (url, options) => {
                if (url !== "api/analyze") return real(url, options);
                window.fetch = real;
                const text = await (await real(url, { ...options, signal: null })).text();
                await new Promise((resolve) => (window.deliver = resolve));
                const response = new Response(text);
                window.isRead = () => response.bodyUsed;
                return response;
            };
        }"""
    )
    editor.load(SMALL)
    editor.expect(editor.page.locator("#grid")).to_have_attribute("aria-busy", "true")
    editor.set("r2c3", "3")
    editor.shows(r2c3="3", r3c4="a mine")
    editor.page.evaluate(
        """async () => {
            const pause = () => new Promise((resolve) => setTimeout(resolve, 50));
            while (!window.deliver) await pause();
            deliver();
            do await pause(); while (!isRead());
        }"""
    )
    assert editor.cell("r3c4").get_attribute("aria-label") == "a mine"


def test_the_board_survives_a_reload_until_start_over(editor):
    editor.load(SMALL)
    editor.field("Contents").check()
    editor.page.reload()
    editor.shows(r2c4="could be a mine or 3")
    editor.press("Start over")
    editor.press("Yes, start over")
    editor.settle()
    assert (editor.rows, editor.stored) == (["?" * 9] * 9, None)


def test_what_version_1_stored_still_opens(editor):
    editor.store(STORED_VERSION_1)
    editor.shows(r3c3="flagged, and proved a mine", r2c4="could be a mine or 3")
    assert editor.field("Left on counter").input_value() == "2"
    editor.press("Reveal mines")
    editor.shows(r1c4="a mine in the layout shown")
    editor.set("r1c1", "1")
    editor.press("Undo")
    assert json.loads(editor.stored) == json.loads(STORED_VERSION_1)


def test_what_cannot_be_opened_is_reported_and_left_alone(editor):
    for text, message in [
        ('{"version":2}', "needs a newer cspmine"),
        (STORED_VERSION_1.replace("012??", "012?"), "is damaged"),
    ]:
        editor.store(text)
        editor.says("#notice", message)
        assert (editor.rows, editor.stored) == (["?" * 9] * 9, text)


def test_the_input_opens_once_and_not_over_later_edits(editor):
    with serving(create_app(cspmine.parse(SMALL))) as url:
        editor.open(url)
        assert editor.rows == SMALL_ROWS
        editor.set("r1c5", "0")
        editor.open(url)
        assert editor.rows[0] == "001?0"


def test_a_dropped_binary_layout_asks_for_its_start(editor):
    content = cspmine.convert(cspmine.parse_board("b=53&m=205"), "mbf")
    drop(editor.page, "board.mbf", content)
    editor.says("#import-error", "no start cell")
    editor.enter("Start of a layout", "r1c1")
    editor.shows(r3c4="safe")
    assert editor.rows == SMALL_ROWS


def test_copy_paste_and_download(editor):
    editor.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    editor.load(SMALL)
    editor.page.keyboard.press("Control+c")
    editor.says("#notice", "copied")
    assert editor.page.evaluate("navigator.clipboard.readText()") == SMALL
    editor.press("Clear")
    editor.page.keyboard.press("Control+v")
    editor.shows(r3c4="safe")
    editor.press("Export")
    editor.page.locator("#export-format").select_option("grid")
    editor.says("#export-note", "drops the mine total")
    with editor.page.expect_download() as download:
        editor.press("Download")
    assert Path(download.value.path()).read_text(encoding="utf-8").split() == SMALL_ROWS


def test_pasted_markup_stays_text(editor):
    paste(editor.page, json.dumps({"rows": ["1?"], "mines": "<b id=injected>"}))
    editor.says("#import-error", "<b id=injected>")
    editor.press("Close")
    paste(editor.page, MARKUP)
    editor.expect(editor.page.locator("#import-text")).to_have_value(MARKUP)
    editor.says("#import-error", re.compile(r"\w"))
    assert editor.page.evaluate("[window.hacked, document.getElementById('injected')]") == [None, None]
    assert editor.rows == ["?" * 9] * 9


def test_dealing_revealing_and_printing(editor):
    editor.press("Deal")
    editor.page.locator("#deal-grade").select_option("steady")
    editor.enter("Seed", MARKUP)
    editor.says("#dealt", MARKUP, patient=True)
    board = cspmine.generate("beginner", seed=MARKUP, difficulty="steady")
    assert editor.rows == board.opening().rows
    editor.press("Reveal mines")
    shown = editor.page.eval_on_selector_all("#grid .revealed", "nodes => nodes.map(node => node.id)")
    assert shown == [cspmine.cell_name(cell) for cell in sorted(board.layout)]

    editor.page.evaluate("() => { window.print = () => (document.title = 'printing') }")
    editor.field("with answer key").check()
    editor.press("Print")
    editor.expect(editor.page).to_have_title("printing")
    assert len(re.findall(rb"/Type /Page\b", editor.page.pdf())) == 2
    assert editor.page.evaluate("[window.hacked, document.getElementById('injected')]") == [None, None]


@pytest.mark.parametrize("width", [320, 900])
def test_nothing_spills_out_and_every_control_has_a_name(editor, width):
    editor.page.set_viewport_size({"width": width, "height": 700})
    editor.press("Expert")
    editor.set("r16c30", "0")
    editor.says("#headline", "There is a safe move.")
    assert editor.page.evaluate("document.documentElement.scrollWidth") == width
    nameless = editor.page.eval_on_selector_all(
        "button:not(#work-button), input, select, textarea",
        "nodes => nodes.filter(node => !(node.ariaLabel || node.labels.length || node.matches('button:not(:empty)')))",
    )
    assert nameless == []


def test_switching_the_overlay_never_replaces_the_stored_board(editor):
    """What is stored may be another tab's later work, or a newer release's."""
    editor.page.evaluate("text => localStorage.setItem('cspmine.editor', text)", STORED_VERSION_1)
    editor.field("Contents").check()
    editor.field("Probabilities").check()
    assert json.loads(editor.stored) == json.loads(STORED_VERSION_1) | {"overlay": "chances"}
    editor.store('{"version":2}')
    editor.field("Contents").check()
    assert editor.stored == '{"version":2}'


def test_a_layout_shows_what_lies_under_the_flags(editor):
    editor.load("2x3x2\n1F\nHH\nFH\n")
    editor.field("Trust").check()
    editor.cell("r1c2").click(button="right")
    editor.press("Without")
    editor.shows(r1c2="flagged, but clear in the layout shown", r3c1="flagged, and a mine in the layout shown")
    editor.press("With a mine here")
    editor.shows(r1c2="flagged, and a mine in the layout shown")


def test_revealing_shows_a_dealt_mine_that_was_opened(editor):
    editor.store(STORED_VERSION_1)
    editor.press("Reveal mines")
    editor.set("r1c4", "0")
    editor.says("#headline", "impossible")
    editor.shows(r1c4="blank, but a mine in the layout shown")


def test_arrow_keys_step_from_the_number_that_follows(editor):
    editor.field("Left on counter").press("ArrowUp")
    assert editor.field("Total mines").get_attribute("placeholder") == "11"
    editor.field("Total mines").press("ArrowDown")
    assert editor.field("Total mines").input_value() == "10"


def test_a_missing_total_is_asked_for_in_the_pages_terms(editor):
    editor.load("1?\n??")
    editor.press("Export")
    editor.page.locator("#export-format").select_option("mine")
    editor.says("#export-note", "needs the mine total: fill in “Total mines”.")


def test_a_file_that_is_too_large_is_named_as_such(editor):
    editor.press("Import")
    editor.page.evaluate(
        """() => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([new Uint8Array(40e6)], "film.mp4"));
            document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }"""
    )
    editor.says("#import-error", "the limit is 5 MB")


def test_likelier_mines_are_shaded_differently(editor):
    editor.load(SMALL)
    editor.shows(r1c4="50% chance of a mine")
    shade = "node => getComputedStyle(node).getPropertyValue('--shade')"
    assert [editor.cell(name).evaluate(shade) for name in ("r1c4", "r1c5", "r3c4")] == ["0.5", "0.33", ""]
