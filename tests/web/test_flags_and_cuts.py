"""The page calls no cell safe on the word of a flag, or of an edge that may not be one."""

import json

import pytest

STUCK = "F?\n11\n00\n"  # the flag is a guess
ROWS = ["F?", "11", "00"]
IFFY = "covered; clear only if the flags are right"


def test_what_rests_on_an_unproved_flag_is_shown_apart(editor):
    editor.load(STUCK)
    editor.shows(r1c1="flagged, but not proved", r1c2=IFFY)
    editor.says("#flag-report", "Nothing proves the flag at r1c1")
    editor.says("#legend", "safe only if the flags are right")
    assert editor.page.locator("#grid .safe").count() == 0
    editor.field("Contents").check()
    editor.shows(r1c2="could be a mine or 1; clear only if the flags are right")
    editor.field("Probabilities").check()
    editor.press("I am building a board: they are mines")
    editor.shows(r1c1="flagged mine", r1c2="safe")


def test_a_wrong_flag_is_named(editor):
    editor.load("001??\n012??\n01?F?\n")
    editor.shows(r3c4="flagged, but safe")
    editor.says("#flag-report", "This flag is wrong: r3c4.")


@pytest.mark.parametrize("setting", [{"flags": "trust"}, {}])
def test_a_stored_board_keeps_its_trust_and_hands_it_to_no_other(editor, setting):
    editor.store(json.dumps({"version": 1, "board": {"rows": ROWS, "mines": None, **setting}}))
    editor.shows(r1c2="safe")
    editor.load(STUCK)
    editor.shows(r1c2=IFFY)
    editor.reload()
    editor.shows(r1c2=IFFY)
    editor.press("Undo")
    editor.shows(r1c2="safe")
    editor.press("Clear")
    assert editor.field("Check").is_checked()


def test_a_cut_lasts_through_edits_undo_a_reload_and_an_export(editor, url):
    def is_cut():
        editor.settle()
        editor.shows(r1c1="covered", r1c3="covered")
        editor.expect(editor.page.locator("#grid")).to_have_attribute("aria-label", "Part of a board, cut at the left")

    editor.load("???\n11S\nSSS\n")
    editor.shows(r1c3="safe")
    editor.press("Edges…")
    editor.field("Left").check()
    is_cut()
    editor.set("r3c3", "0")
    editor.enter("Total mines", 1)
    editor.says("#notice", "The total is not used while the board is cut")
    is_cut()
    editor.press("Undo")
    editor.reload()
    is_cut()
    editor.press("Export")
    editor.expect(editor.button("Copy")).to_be_enabled()
    text = editor.page.locator("#export-text").input_value()
    editor.start_over(url)
    editor.load(text)
    is_cut()
    editor.enter("Total mines", 1)
    editor.take_offer("It is whole")
    editor.shows(r1c3="safe", r1c1="50% chance of a mine")
