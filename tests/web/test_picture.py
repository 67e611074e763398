"""Pictures in the editor, in a real browser."""

import base64
import re

import pytest

import cspmine
from cspmine.board.grid import cell_name
from cspmine.formats.reading import Options
from cspmine.web.app import create_app
from cspmine.web.transfer import opening_event
from tests.formats.screenshots.shots import blotted, cells_showing, sample
from tests.web.harness import serving


def send(editor, content, how="paste"):
    editor.page.evaluate(
        """([content, how]) => {
            const data = new DataTransfer();
            data.items.add(new File([Uint8Array.from(atob(content), (c) => c.charCodeAt(0))], "image.png"));
            document.activeElement.dispatchEvent(how === "paste"
                ? new ClipboardEvent(how, { clipboardData: data, bubbles: true })
                : new DragEvent(how, { dataTransfer: data, bubbles: true }));
        }""",
        [base64.b64encode(content).decode(), how],
    )


@pytest.mark.parametrize("how", ["paste", "drop"])
def test_a_picture_opens_beside_its_board_and_goes_with_undo(editor, how):
    drawn = sample()
    send(editor, drawn.content, how)
    editor.says("#picture", "Compare the board")
    assert (editor.rows, editor.field("Total mines").input_value()) == (drawn.rows, "22")
    picture, grid = (editor.page.locator(name).bounding_box() for name in ("#picture-view", "#grid"))
    assert picture["x"] + picture["width"] < grid["x"]
    assert "blob:" not in editor.page.evaluate("JSON.stringify(localStorage)")
    editor.page.keyboard.press("Control+z")
    editor.expect(editor.page.locator("#picture")).to_be_hidden()


def test_each_doubtful_cell_is_one_key_from_correction(editor):
    drawn = sample()
    cells = sorted([cells_showing(drawn.rows, "2")[1], cells_showing(drawn.rows, "F")[-1]])
    send(editor, blotted(drawn, cells))
    editor.says("#picture", "2 doubtful cells are marked")
    assert editor.ringed("doubtful") == list(map(cell_name, cells))
    assert editor.page.locator("#picture .doubtful").count() == 2
    editor.page.keyboard.type("n".join(drawn.rows[row][column] for row, column in cells))
    editor.says("#picture", "Compare the board")
    assert (editor.rows, editor.ringed("doubtful")) == (drawn.rows, [])


def test_doubts_outlive_a_reload_until_they_are_confirmed(editor):
    drawn = sample()
    cells = sorted([cells_showing(drawn.rows, "2")[1], cells_showing(drawn.rows, "F")[-1]])
    send(editor, blotted(drawn, cells))
    editor.says("#picture", "2 doubtful cells are marked")
    rows = editor.rows
    editor.press("It is right (Y)")
    editor.reload()
    assert editor.ringed("doubtful") == [cell_name(cells[1])]
    editor.page.keyboard.type("ny")
    assert (editor.rows, editor.ringed("doubtful")) == (rows, [])
    editor.press("Undo")
    assert editor.ringed("doubtful") == [cell_name(cells[1])]


def test_the_import_dialog_names_screenshots_and_takes_one_that_is_pasted(editor):
    editor.press("Import")
    editor.says("#import", "screenshot")
    send(editor, sample().content)
    editor.says("#picture", "Compare the board")


def test_reading_again_keeps_corrections_and_the_typed_total(editor):
    drawn = sample()
    cells = sorted([cells_showing(drawn.rows, "2")[1], cells_showing(drawn.rows, "F")[-1]])
    send(editor, blotted(drawn, cells))
    editor.says("#picture", "2 doubtful cells are marked")
    editor.page.keyboard.type("n".join(drawn.rows[row][column] for row, column in cells))
    editor.press("Part of a board")
    editor.says("#notice", "as a part of a board")
    editor.enter("Total mines", 23)
    editor.press("Whole board")
    editor.says("#notice", "as a whole board")
    assert (editor.rows, editor.ringed("doubtful")) == (drawn.rows, [])
    assert editor.field("Total mines").input_value() == "23"


def test_a_phone_shows_the_picture_the_doubtful_cell_and_the_keypad_together(editor):
    editor.page.set_viewport_size({"width": 360, "height": 640})
    drawn = sample()
    cell = cells_showing(drawn.rows, "F")[-1]
    send(editor, blotted(drawn, [cell]))
    editor.says("#picture-notes", "1 doubtful cell")
    editor.expect(editor.page.locator("#picture rect.selected")).to_be_in_viewport(ratio=0.99)
    assert all(map(editor.can_see, ["#picture-view", f"#{cell_name(cell)}", "#keypad", "#doubts"]))


def test_a_phone_shows_the_whole_import_dialog_and_then_the_picture_with_its_board(editor):
    editor.page.set_viewport_size({"width": 360, "height": 640})
    editor.press("Import")
    assert editor.page.locator("#import").evaluate("dialog => dialog.scrollWidth == dialog.clientWidth")
    send(editor, sample().content)
    editor.says("#picture-notes", "Compare the board")
    assert all(map(editor.can_see, ["#picture-view", "#r3c1"]))


def test_a_click_on_the_picture_selects_its_cell(editor):
    send(editor, sample(size=(9, 9, 10)).content)
    editor.page.locator("#picture-view").click()
    assert editor.ringed("selected") == ["r5c5"]


def test_a_picture_can_be_declared_cut_and_whole_again(editor):
    drawn = sample()
    send(editor, drawn.content)
    editor.press("Part of a board")
    editor.says("#picture", "is cut at the left, top, right and bottom")
    assert (editor.rows, editor.field("Total mines").input_value()) == (drawn.rows, "")
    editor.press("Whole board")
    editor.expect(editor.field("Total mines")).to_have_value("22")
    assert editor.rows == drawn.rows


def test_a_cropped_picture_offers_only_its_own_cells_before_and_after_a_reload(editor):
    drawn = sample()
    rows = [row[2:] for row in drawn.rows[1:]]
    safe = cspmine.forced_cells(cspmine.Position.from_rows(rows, cut="all")).safe
    send(editor, drawn.part(1, 2, 10, 12))
    editor.says("#picture", "cut at the left, top, right and bottom")
    for _ in range(2):
        editor.press("Safe move")
        editor.says("#advice", "safe")
        assert editor.rows == rows
        assert re.search(r"r\d+c\d+", editor.page.inner_text("#advice"))[0] in map(cell_name, safe)
        editor.reload()


def test_a_picture_with_no_board_is_refused_in_the_words_of_the_page(editor):
    send(editor, sample().part(-3.5, 0, -1, 12))
    editor.says("#import-error", "Found no board in the picture; if it shows one, crop it to the board.")


def test_a_picture_from_the_command_line(editor):
    drawn = sample()
    with serving(create_app(opening_event(drawn.content, Options()))) as url:
        editor.open(url)
        editor.says("#picture", "Compare the board")
        editor.page.wait_for_function(
            "width => document.getElementById('picture-image').getBBox().width === width", arg=drawn.shot.picture.width
        )
        assert editor.rows == drawn.rows
        editor.settle()
