"""The manual's diagrams, in every orientation, and arrangements that must not get a name."""

import re
from pathlib import Path

import pytest

import cspmine
from cspmine import Position
from cspmine.analysis.results import PATTERNS
from cspmine.reasoning.wording.passages import passages
from tests.strategies import scattered

PAGE = (Path(__file__).parents[2] / "docs" / "proofs.md").read_text(encoding="utf-8")
DIAGRAMS = [
    (heading, int(mines) if mines else None, [line.split() for line in lines.splitlines()])
    for heading, mines, lines in re.findall(r"^#+ ([^\n]*)\n[^#]*?```diagram ?(\d*)\n(.*?)```", PAGE, re.M | re.S)
]


def orientations(rows):
    for _ in range(4):
        rows = [list(column) for column in zip(*rows[::-1], strict=True)]
        yield from (rows, rows[::-1])


def shown(rows, mines=None, torus=False):
    """The first passage of a diagram's position."""
    symbols = ["".join(row).translate(str.maketrans("o*_", "??S")) for row in rows]
    explanation = cspmine.explain(Position.from_rows(symbols, mines, torus=torus), flags="trust")
    (passage,) = passages(explanation.steps + explanation.sequel)
    assert {step.pattern for step in explanation.steps + explanation.sequel} == {passage.pattern}
    return passage


def cells(rows, symbol):
    return tuple((row, column) for row, line in enumerate(rows) for column, each in enumerate(line) if each == symbol)


def test_the_page_has_every_pattern():
    assert [heading for heading, _, _ in DIAGRAMS] == [*PATTERNS, "Reduction"]


@pytest.mark.parametrize(("heading", "mines", "diagram"), DIAGRAMS, ids=[heading for heading, _, _ in DIAGRAMS])
def test_a_diagram_holds_in_every_orientation_and_across_a_seam(heading, mines, diagram):
    name = "1-2-1" if heading == "Reduction" else heading
    padded = [[*row, "_", "_"] for row in diagram] + [["_"] * (len(diagram[0]) + 2)] * 2
    rolled = [row[2:] + row[:2] for row in padded[1:] + padded[:1]]
    for rows, torus in [*((rows, False) for rows in orientations(diagram)), (rolled, True)]:
        passage = shown(rows, mines, torus)
        assert (passage.pattern, passage.safe, passage.mined) == (name, cells(rows, "o"), cells(rows, "*"))


def test_a_reduced_pattern_says_what_reduces_it():
    assert shown(["?????", "S232S", "SSFSS"]).caption.startswith("With their flag, the 2-3-2 is a 1-2-1.")
    assert shown(["?????", "S242S", "SFSFS"]).text.startswith("With their two flags, the 2-4-2 is a 1-2-1.")


@pytest.mark.parametrize(
    ("rows", "false_name"),
    [
        (["S?S?", "1?1S"], "1-1"),  # not side by side
        (["1?S", "?1?"], "1-1"),
        (["?????", "S121S", "SS?SS"], "1-2-1"),  # the 2 has a cell off the wall
        (["S???S", "S121S", "SSS?S"], "1-2-1"),
        (["?????", "S122S"], "1-2-2-1"),
        (["???", "?1S", "S1?"], "hole"),
        (["S???", "?31S", "?1?S", "?SSS"], "1-3-1 corner"),  # the 3's spare cell is not the corner
        (["?S?S?", "1?2?1", "SS?SS"], "chain"),
    ],
)
def test_a_near_miss_gets_no_false_name(rows, false_name):
    steps = cspmine.explain(Position.from_rows(rows), all=True).steps
    assert false_name not in [step.pattern for step in steps]


def test_the_numbers_in_a_name_are_what_its_clues_need():
    seen = set()
    for seed in range(25):
        known = position = scattered(9, 9, 18, 36, seed)
        for passage in passages(cspmine.explain(position, all=True).steps):
            needs = [
                int(known[clue]) - sum(known[near] == "F" for near in known.grid.neighbours(clue))
                for clue in passage.clues
            ]
            if passage.pattern and passage.pattern[0].isdigit():
                seen.add(passage.pattern)
                assert sorted(needs) == sorted(map(int, re.findall(r"\d", passage.pattern)))
                rows, columns = zip(*passage.clues, strict=True)
                assert max(rows) - min(rows) + max(columns) - min(columns) == len(needs) - 1
            known = known.with_cells(dict.fromkeys(passage.safe, "S") | dict.fromkeys(passage.mined, "F"))
    assert seen >= {"1-1", "1-2"}
