"""What the words of a step claim is true, and they are well formed."""

import random
import re

import pytest

import cspmine
from cspmine import Position
from cspmine.base.wording import number_word
from tests import naive
from tests.strategies import scattered

NUMBERS = {number_word(count): count for count in range(9)} | {"none": 0}
CLAIM = re.compile(r"(?:puts|allows|leaves|with) (at least |at most )?(\w+)(?: more)?(?: mines?)? in ([A-E])\b")


def test_each_count_that_is_put_on_a_group_holds_in_every_layout():
    source, claims = random.Random(3), 0
    for _ in range(250):
        known = scattered(4, 4, source.randint(3, 7), source.randint(4, 6), source.random())
        for step in cspmine.explain(known, all=True).steps:
            for words in (step.text, step.caption):
                assert re.fullmatch(r"[A-Z][^\n]*\.", words)
                assert not re.search(r"  | ,| -\d|one mines|\. [a-z]", words)
                assert sorted(set(re.findall(r"\b[A-E]\b", words))) == list("ABCDE"[: len(step.groups)])
            for bound, count, letter in CLAIM.findall(step.caption) if len(known.covered) < 12 else ():
                claims += 1
                group = set(step.groups["ABCDE".index(letter)])
                held = {len(group & layout) for layout in naive.layouts(known)}
                assert held == {NUMBERS[count]}, (known, bound)  # a sum with no slack meets each bound exactly
            known = known.with_cells(dict.fromkeys(step.safe, "S") | dict.fromkeys(step.mined, "F"))
    assert claims > 100


@pytest.mark.parametrize(
    ("rows", "caption"),
    [
        (
            ["SS?SS", "1?2?1", "S?S?S"],
            "The left 1 puts one mine in A, and the right 1 puts one in B. "
            "A and B hold all that the 2 needs, so r1c3 is safe.",
        ),
        (
            ["F?S?", "2?1S", "SSS?"],
            "The 2 puts one mine in A besides its flag. That is all that the 1 needs, so r1c4 and r3c4 are safe.",
        ),
        (
            ["1??", "??1", "1??"],
            "Suppose r1c2 were a mine. Then the 1 at r1c1 would have all its mines, which clears r2c1 and r2c2. "
            "The 1 at r2c3 would have all its mines, which clears r3c2. "
            "But then the 1 at r3c1 would need one more mine, with no cell left. So r1c2 is safe.",
        ),
    ],
)
def test_the_next_step_in_words(rows, caption):
    assert cspmine.explain(Position.from_rows(rows)).steps[0].caption == caption


def test_a_conflict_tells_its_sum():
    assert cspmine.explain(Position.from_rows(["SSSSS", "1?3?1", "S?S?S"])).conflict.text.endswith(
        "The 3 at r2c3 needs three mines, but the 1 at r2c1 and the 1 at r2c5 leave room for only two."
    )


@pytest.mark.parametrize(
    ("rows", "mines", "words"),
    [
        ("?2??? ??S32 S2???", 4, "= 9 mines, but the board (counted twice) has only eight left."),
        ("??0??2 2S2S3? 2????? ???3?1", 9, "The board (counted twice) needs 18 mines, but"),
        (
            "?2?1? ??2?2 ?3??2 ?????",
            5,
            "allow only seven, and the cells that are counted more than once can make up only one more.",
        ),
        ("???? ???1 ?10? ??0S", 5, "leave room for only four: two in their cells and two elsewhere."),
    ],
)
def test_what_is_counted_twice_is_said_to_be(rows, mines, words):
    assert words in cspmine.explain(Position.from_rows(rows.split(), mines)).conflict.text


def test_a_walkthrough_counts_each_known_mine_once():
    puzzle = Position.from_rows(["??0??", "1????", "12?1?", "?3???", "???3?"], 6)
    [step] = cspmine.verify(puzzle, walkthrough=True).rounds[2].steps
    assert step.caption.startswith("The 2 puts one mine in A besides its flag.")


def test_each_link_of_a_chain_says_what_it_was_handed():
    step = cspmine.explain(Position.from_rows(["1?2?2?1?", "S?S?S?S?"])).steps[0]
    assert "needs two mines, with one in A, so it puts one in B." in step.caption


def test_no_supposition_ends_in_a_sum_that_counts_a_clue_twice():
    steps = [step for seed in range(120) for step in cspmine.explain(scattered(7, 7, 14, 16, seed), all=True).steps]
    supposed = [step.text for step in steps if "Suppose" in step.text and not step.total]
    assert len(supposed) > 5
    assert not [text for text in supposed if "counting" in text or "twice" in text]


def test_a_supposition_that_uses_the_total_first_says_how_many_mines_are_left():
    rows = ["F2?F321S", "2?S?F??S", "?22S22SF", "SSFSSSS3", "1S5F3FFF", "SFFFSS4S", "S2S322FS", "S0SF1SF?"]
    step = cspmine.explain(Position.from_rows(rows, 18), flags="trust").steps[0]
    assert step.text.startswith("Count the mines. The board has three mines left. Suppose r8c8 were safe.")
    assert "The board would need both cells that it has left" in step.text


def test_a_side_names_a_clue_only_among_clues_in_one_line():
    named = 0
    for seed in range(100):
        position = scattered(7, 7, 14, 16, seed)
        for step in cspmine.explain(position, all=True).steps:
            for side, number in re.findall(r"he (left|right|upper|lower) (\d)", step.caption * (not step.pattern)):
                named += 1
                axis = int(side in ("upper", "lower"))
                assert len({clue[axis] for clue in step.clues if position[clue] == number}) == 1
    assert named > 10


def test_the_obvious_mines_are_counted_off_before_the_total_is_used():
    advice = cspmine.advise(cspmine.read("tests/data/explanations/endgame.json"))
    assert advice.reason.startswith("First count off 95 mines that single clues show")
    assert "The board has four mines left" in advice.reason


def test_cells_that_count_twice_are_marked_and_named():
    steps = cspmine.explain(cspmine.read("tests/data/explanations/counted_twice.json"), all=True).steps
    step = next(step for step in steps if step.total)
    assert "each cell of B twice" in step.caption
    assert step.groups[1] == step.mined == ((4, 1), (5, 1), (6, 1))
