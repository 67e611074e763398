"""What the page needs to draw any grid, and to say what its rules are."""

from collections.abc import Iterator

from cspmine.base.arguments import whole_number
from cspmine.base.budget import Watch
from cspmine.base.wording import sentence
from cspmine.board.tilings import Point
from cspmine.board.variants.clues import is_coloured
from cspmine.board.variants.names import BUILT_IN, rule_words
from cspmine.board.variants.rule import ClueRule
from cspmine.reasoning.wording.passages import counted_by
from cspmine.render.pictures.drawing import Text
from cspmine.render.pictures.glyphs import Square
from cspmine.render.pictures.plans import Plan
from cspmine.render.titles import game_words
from cspmine.web.questions import Event, Question

_UNIT = Square(0, 0, 1)


def rule_choices() -> list[dict[str, object]]:
    """The rules that can be chosen. Those of Hexcells come only with its levels."""
    return [
        {
            "tag": rule.tag,
            "name": rule.name,
            "words": sentence(rule_words(rule, "each number")),
            "is_clue": isinstance(rule, ClueRule),
            "needs_squares": rule.needs_squares,
        }
        for rule in BUILT_IN
        if rule.tag not in ("V", "hexcells", "blue")
    ]


def draw_shape(question: Question, watch: Watch) -> Iterator[Event]:
    """Lengths are in cells. `groups` has the place of each clue beside the board, if it has one."""
    position = question.position
    grid, plan, cells = position.grid, Plan(position), set(position.grid.indices)

    def place(point: Point) -> list[float]:
        return [round(length, 3) for length in plan.at(_UNIT, point)]

    labels = [label for label in plan.labels(_UNIT, 0, "") if isinstance(label, Text)]
    yield {
        "type": "shape",
        "size": [plan.width, plan.height],
        "outlines": [list(map(place, grid.outline(index))) if index in cells else None for index in range(grid.size)],
        "rulers": [
            [(label.text, label.x) for label in labels if label.y == 0 and 0 < label.x < plan.width],
            [(label.text, label.y) for label in labels if label.anchor == "end" and 0 < label.y < plan.height],
        ],
        "names": [(label.text, label.x, label.y) for label in labels if label.y > 0 and label.anchor != "end"],
        "groups": [group.at and place(group.at) for group in position.groups],
        "coloured": [index for index in grid.indices if is_coloured(grid.cell(index))] * position.has_colours,
        "words": game_words(position),
    }


def list_counted(question: Question, watch: Watch) -> Iterator[Event]:
    """The cells that the clue on a `cell` counts."""
    position, grid = question.position, question.position.grid
    cell = grid.cell(whole_number(question.required("cell", int), '"cell"'))
    yield {"type": "counted", "cells": list(map(grid.index, counted_by(position, cell)))}
