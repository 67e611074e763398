from dataclasses import replace

import pytest

import cspmine
from cspmine.render.sheets.exercises import drill_exercise
from cspmine.render.terminal.drills import print_drills


def drill_of(rows, pattern):
    position = cspmine.Position.from_rows(rows)
    explanation = cspmine.explain(position)
    return cspmine.Drill(position, pattern, False, "", 0, explanation.steps + explanation.sequel)


@pytest.mark.parametrize(
    ("pattern", "clues", "needed"),
    [
        ("1-1", "11SSSSSSS11", [{2}, {8}]),
        ("1-2", "S12SSSSS21S", [{3}, {7}]),
        ("1-2-1", "S121SSS121S", [{1, 2, 3}, {7, 8, 9}]),
        ("1-2-2-1", "S1221SSSSSS", [{1, 2, 3, 4}]),
    ],
)
def test_each_place_of_the_pattern_is_an_answer_that_needs_what_it_is_known_for(pattern, clues, needed):
    answers = drill_of(["?" * len(clues), clues], pattern).answers
    assert sorted(({column for _, column in answer.needed} for answer in answers), key=min) == needed


def test_every_key_has_both_places(capsys):
    drill = drill_of(["????????", "11SSSS11"], "1-1")
    drill = replace(drill, position=drill.position.with_mines(3))
    assert drill_exercise(drill).answer == {(0, 2): "safe", (0, 5): "safe"}
    assert len(drill.to_dict()["answers"]) == 2
    print_drills([drill])
    printed = capsys.readouterr().out
    assert ("r1c3" in printed, "r1c6" in printed) == (True, True)
