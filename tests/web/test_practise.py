"""The Practise mode, and a step's lettered groups, in a browser."""

import json
import re

import pytest

import cspmine
from cspmine import cell_name
from cspmine.analysis.results import PATTERNS

SEED = "practice"
DRILL = cspmine.drill("1-2-1", seed=SEED)


@pytest.fixture
def practising(editor):
    """The page on `DRILL`. The page itself sends no seed."""

    def with_seed(route):
        route.continue_(post_data=json.dumps(route.request.post_data_json | {"seed": SEED}))

    editor.page.route("**/api/drill", with_seed)
    editor.page.get_by_role("link", name="Practise").click()
    editor.field("Pattern or level").select_option("1-2")
    editor.field("Pattern or level").select_option("1-2-1")
    editor.says("#practise-headline", "Find the 1-2-1.")
    yield editor
    editor.page.unroute("**/api/drill")


def cell(editor, place):
    return editor.cell(f"practise-{cell_name(place)}")


def lettered(editor, grid):
    return editor.page.eval_on_selector_all(
        f"{grid} [data-ring~=group]",
        "nodes => nodes.map(node => [node.id, getComputedStyle(node, '::before').content])",
    )


def test_the_page_offers_every_pattern(practising):
    assert tuple(practising.page.locator("#practise-patterns option").all_text_contents()) == PATTERNS


def test_marks_by_mouse_are_judged_and_then_explained(practising):
    forced = cspmine.forced_cells(DRILL.position)
    unproved, mine = min(DRILL.position.covered - forced.safe - forced.mined), min(DRILL.mined)
    practising.press("Check")
    practising.says("#practise-detail", "No cell is marked yet")
    for wrong, fault in ((unproved, "Nothing proves that {} is safe."), (mine, "{} is not safe.")):
        cell(practising, wrong).click()
        practising.press("Check")
        practising.says("#practise-detail", fault.format(cell_name(wrong)))
        practising.expect(cell(practising, wrong)).to_have_attribute("aria-label", "marked safe, wrongly")
        cell(practising, wrong).click()
    for place in DRILL.safe:
        cell(practising, place).click()
    practising.press("Check")
    practising.says("#practise-status", "Right so far. The pattern settles 2 more cells.")
    practising.expect(practising.page.locator("#practise-why")).to_be_hidden()
    for place in DRILL.mined:
        cell(practising, place).click(button="right")
    practising.press("Check")
    practising.says("#practise-headline", "Right.")
    practising.says("#practise-reasons", " ".join(step.caption for step in DRILL.steps))
    practising.expect(practising.page.locator("#practise-reasons li")).to_have_count(1)
    assert {name for name, _ in lettered(practising, "#practise-grid")} == {
        f"practise-{cell_name(place)}" for place in DRILL.steps[0].groups[0]
    }


def test_a_drill_by_keyboard_alone_scores(practising):
    keyboard, before = practising.page.keyboard, practising.page.locator("#practise-score").text_content()
    right, tried = map(int, re.findall(r"\d+", before) or (0, 0))
    practising.page.locator("#practise-grid").focus()
    for row, column in DRILL.safe | DRILL.mined:
        for key in ("Home", "PageUp", *["ArrowDown"] * row, *["ArrowRight"] * column):
            keyboard.press(key)
        keyboard.press("Space" if (row, column) in DRILL.safe else "f")
    keyboard.press("Enter")
    practising.says("#practise-score", f"{right + 1} of {tried + 1}")
    keyboard.press("Enter")
    practising.says("#practise-headline", "Find the 1-2-1.")
    keyboard.press("a")
    practising.says("#practise-score", f"{right + 1} of {tried + 2}")
    practising.expect(cell(practising, min(DRILL.mined))).to_have_attribute("aria-label", "a mine")


def test_what_the_tip_says_is_enough_and_a_reload_keeps_the_drill_and_the_score(practising):
    wall = DRILL.answers[0].needed
    assert (len(wall), wall < DRILL.safe | DRILL.mined) == (3, True)
    for place in wall:
        cell(practising, place).click(button="left" if place in DRILL.safe else "right")
    practising.page.reload()
    practising.press("Check")
    practising.says("#practise-status", "Right. The pattern's clues are framed. It also settles")
    score = practising.page.locator("#practise-score").text_content()
    practising.page.reload()
    practising.says("#practise-score", score)
    practising.says("#practise-headline", "Right.")


@pytest.mark.parametrize("safe", ["r1c3", "r1c6"])
def test_a_pattern_that_stands_twice_is_right_in_either_place(editor, monkeypatch, safe):
    position = cspmine.Position.from_rows(["????????", "11SSSS11"], 3)
    twice = cspmine.Drill(position, "1-1", False, "", 0, cspmine.explain(position).steps)
    monkeypatch.setattr("cspmine.web.drilling.drill", lambda *_, **__: twice)
    editor.page.evaluate("location.hash = 'practise'")
    editor.page.reload()
    editor.cell(f"practise-{safe}").click()
    editor.press("Check")
    editor.says("#practise-headline", "Right.")
    editor.says("#practise-reasons", safe)


def test_a_step_letters_its_groups_on_the_board_and_in_an_excerpt(editor):
    editor.load("????\n?31S\n?1SS\n?SSS")
    editor.cell("r1c1").click()
    editor.says("#explanation", "This is a 1-3-1 corner. The 1 at r2c3 allows at most one mine in A")
    letters = {name: re.sub(r"\W", "", content) for name, content in lettered(editor, "#grid")}
    assert letters == {"r1c2": "A", "r1c3": "A", "r2c1": "B", "r3c1": "B"}
    assert len(lettered(editor, "#explanation .excerpt")) == 4


@pytest.mark.parametrize(("level", "clues"), [("one clue", 1), ("two clues", 2), ("three clues", 3), ("four clues", 4)])
def test_a_level_takes_any_cell_that_is_proved_safe_and_explains_that_one(practising, level, clues):
    drill = cspmine.drill(clues=clues, seed=SEED)
    practising.field("Pattern or level").select_option(level)
    practising.says("#practise-headline", f"Find a safe cell, from {level}.")
    assert practising.rows_of("practise-") == drill.position.rows
    unproved, safe = min(drill.position.covered - drill.all_safe - drill.all_mined), max(drill.all_safe)
    cell(practising, unproved).click()
    practising.press("Check")
    practising.says("#practise-detail", "Nothing proves")
    for place in (unproved, safe):
        cell(practising, place).click()
    practising.press("Check")
    practising.says("#practise-headline", "Right.")
    assert cell_name(safe) in practising.ringed("target", "practise-")


def test_a_guess_takes_the_safest_cell_and_never_shows_it_as_safe(practising):
    drills = (cspmine.drill(guess=True, seed=SEED, index=index) for index in range(99))
    drill = next(each for each in drills if each.safest != each.position.covered)
    practising.field("Pattern or level").select_option("guess")
    practising.says("#practise-headline", "Find the safest cell.")
    risky, safest = min(drill.position.covered - drill.safest), max(drill.safest)
    cell(practising, risky).click()
    practising.press("Check")
    practising.says("#practise-detail", f"Another cell is safer than {cell_name(risky)}.")
    for place in (risky, safest):
        cell(practising, place).click()
    assert practising.page.locator("#practise-grid .safe").count() == 0
    practising.press("Check")
    practising.says("#practise-headline", "Right.")
    assert practising.ringed("best", "practise-") == list(map(cell_name, sorted(drill.safest)))
    assert practising.page.locator("#practise-grid .safe").count() == 0
