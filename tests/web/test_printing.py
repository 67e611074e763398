"""What the browser puts on paper, read back from its PDF."""

import io

from pypdf import PdfReader

import cspmine


def printed(editor):
    """The text of each page."""
    return [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(editor.page.pdf())).pages]


def test_the_position_prints_on_one_page_without_the_controls(editor):
    editor.load("5x3x3\n001HH\n012HH\n01HHH\n")
    editor.press("Expert")
    editor.settle()
    (page,) = printed(editor)
    assert "There is a safe move." in page
    assert page.count("50") == 2
    assert page.count("21") + page.count("20") > 460  # the far cells, which are off the screen or not
    assert not any(word in page for word in ("Import", "Width", "Practise", "Probabilities", "Moves"))


def test_only_the_mode_on_show_is_printed(editor):
    editor.load("5x3:0,0,m6cbe")
    editor.press("Play this board")
    editor.says("#play-headline", "Clear the board.")
    (page,) = printed(editor)
    assert ("Clear the board." in page, "safe move" in page, "New game" in page) == (True, False, False)


def test_a_deal_prints_as_its_sheet_and_then_the_page_is_itself_again(editor):
    editor.press("Deal")
    editor.enter("Seed", "on paper")
    editor.says("#dealt", "on paper", patient=True)
    editor.settle()
    editor.page.evaluate("() => { window.print = () => (document.title = 'printing') }")
    for key, pages in ((False, 1), (True, 2)):
        editor.page.evaluate("document.title = ''")
        editor.field("with answer key").set_checked(key)
        editor.press("Print")
        editor.expect(editor.page).to_have_title("printing")
        sheets = printed(editor)
        assert (len(sheets), "safe move" in sheets[0]) == (pages, False)
        assert ["on paper" in sheet for sheet in sheets] == [False, True][:pages]
    clues = "".join(cspmine.generate("beginner", seed="on paper").opening().rows).translate({48: None, 63: None})
    assert clues in sheets[0].replace(" ", "")
    assert "There is a safe move." in printed(editor)[0]
