"""Dealing under rules, held against the rules as the proof checker writes them out."""

import hashlib
import json
from pathlib import Path

import pytest

import cspmine
from cspmine import ClueRule, InputError, LayoutRule, Position, generate
from cspmine.base.budget import Allowance, Meter
from cspmine.generation import ruled_layouts
from cspmine.generation.shortcuts import add_shortcuts
from cspmine.solvers.sat import Sat
from tests import naive_variants

PINNED = json.loads((Path(__file__).parents[1] / "data" / "generator-1-rules.json").read_text(encoding="utf-8"))


def digest(options):
    record = generate(generator=1, **options).to_dict(rated=False)
    return hashlib.sha256(json.dumps([record.get(key) for key in ("rows", "answer", "layout")]).encode()).hexdigest()[
        :16
    ]


def is_cleared(record, rows):
    """By brute force, opening each cell that no layout mines."""
    rows, answer = [list(row) for row in rows], record["answer"]
    while len(layouts := list(naive_variants.layouts(record | {"rows": rows}))) > 1:
        covered = {(r, c) for r, row in enumerate(rows) for c, token in enumerate(row) if token == "?"}
        if not (safe := covered.difference(*layouts)):
            return False
        for row, column in safe:
            rows[row][column] = answer[row][column]
    return len(layouts) == 1


@pytest.mark.parametrize("case", PINNED, ids=lambda case: "-".join(map(str, case["options"].values())))
def test_a_seed_deals_what_it_always_did(case):
    assert digest(case["options"]) == case["digest"]


def test_a_seed_does_not_depend_on_how_the_solver_searches(monkeypatch):
    solve = Sat.try_briefly

    def leaning_to_mines(sat, assumptions=()):
        sat.prefer(range(1, 26))
        return solve(sat, assumptions)

    monkeypatch.setattr(Sat, "try_briefly", leaning_to_mines)
    monkeypatch.setattr(ruled_layouts, "add_shortcuts", lambda *_: None)
    small = [case for case in PINNED if case["options"]["board"].startswith("5x5")]
    assert [digest(case["options"]) for case in small] == [case["digest"] for case in small] != []


@pytest.mark.parametrize("rules", [*"QCTODSBMLWNXPE", "C,L"])
def test_a_level_needs_no_guess_and_has_no_clue_to_spare(rules):
    record = generate("4x4x4" if rules in "DB" else "4x3x4", rules=rules, seed="naive").to_dict(rated=False)
    rows = [list(row) for row in record["rows"]]
    assert is_cleared(record, rows)
    for row, column in [(r, c) for r, line in enumerate(rows) for c, token in enumerate(line) if token not in "?S"]:
        fewer = [line.copy() for line in rows]
        fewer[row][column] = "?"
        assert not is_cleared(record, fewer)
    if rules[0] in naive_variants.LAYOUT_TAGS:
        assert not is_cleared(record | {"rules": record["rules"][1:]}, rows)


def test_a_puzzle_has_one_solution_and_no_clue_to_spare():
    puzzle = generate("4x4x5", rules="T,L", puzzle=True, seed="naive")
    assert list(naive_variants.layouts(puzzle.to_dict(rated=False))) == [puzzle.layout]
    assert cspmine.verify(puzzle, clues=True).spare_clues == ()


def test_grades_and_the_most_clues_are_kept():
    for difficulty in ("gentle", "steady", "tricky"):
        assert cspmine.verify(generate("5x5x10", rules="Q", difficulty=difficulty, seed=1)).difficulty == difficulty
    assert generate("5x5x10", rules="T", max_clues=2, seed=1).hardest_step <= 2


def test_rules_of_ones_own_are_dealt():
    odd = ClueRule("odd", lambda mines: sum(mines) % 2)
    apart = LayoutRule("apart", lambda mines: not all(mines), [[(0, 0), (1, 0)]])
    level = generate("5x4x5", tiling="hex", rules=[apart, odd], seed=1)
    assert cspmine.verify(level).no_guess
    assert not any((row + 1, column) in level.layout for row, column in level.layout)


@pytest.mark.parametrize(
    ("board", "rules"),
    [("8x8x15", "Q"), ("8x8x21", "D"), ("8x8x26", "B"), ("8x8x33", "U"), ("5x5x20", "S"), ("6x6x4", "C,U,A,D'")],
)
def test_a_total_that_no_layout_meets_is_refused(board, rules):
    with pytest.raises(InputError, match="there is no way to lay"):
        generate(board, rules=rules, seed=1)


@pytest.mark.parametrize("tag", "OS")
def test_shortcuts_rule_out_no_layout(tag):
    layouts = list(naive_variants.layouts({"rows": ["????"] * 3, "rules": [tag]}))
    with Sat(12, Allowance(Meter(), 1e6)) as sat:
        add_shortcuts(sat, Position.from_rows(["????"] * 3, rules=tag))
        kept = [sat.solve([at + 1 if divmod(at, 4) in each else -at - 1 for at in range(12)]) for each in layouts]
        assert (len(kept) > 100, all(kept), sat.solve([1, -2, -5, 6])) == (True, True, False)
