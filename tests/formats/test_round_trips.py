import random
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cspmine import Board, Grid, InputError, Position, convert, parse, parse_board
from cspmine.formats.writers import LAYOUT_WRITERS

BOARD = Board(Grid(5, 3), frozenset({(0, 3), (2, 2), (2, 4)}), (0, 0))
SIDES = (1, 1, 2, 2, 3, 3, 4, 5, 9, 10, 16, 30, 101)
sources = st.integers(0, 2**32).map(random.Random)


def any_position(source, symbols):
    """Possible or not."""
    width, height = source.choice(SIDES), source.choice(SIDES[:-1])
    some = source.sample(symbols, source.randint(1, 5))
    rows = ["".join(source.choices(some, k=width)) for _ in range(height)]
    return Position.from_rows(rows, source.randint(0, width * height))


def any_board(source):
    grid = Grid(*source.sample([source.choice(SIDES), source.choice(SIDES[:-1])], 2))
    start, *mines = map(grid.cell, source.sample(range(grid.size), source.randint(1, grid.size)))
    return Board(grid, frozenset(mines), start)


@pytest.mark.parametrize("to", ["grid", "mine", "json", "jsminesweeper"])
@given(sources)
def test_positions(to, source):
    position = any_position(source, "012345678?F" + "S" * (to in ("grid", "json")))
    notes = []
    again = parse(convert(position, to, on_note=notes.append))
    if "drops the flag on r1c1" in " ".join(notes):
        position = position.with_cells({(0, 0): "?"})
    assert again == (position.with_mines(None) if to == "grid" else position)


@pytest.mark.parametrize("to", ["json", *LAYOUT_WRITERS])
@given(sources)
def test_boards(to, source):
    board = any_board(source)
    notes = []
    again = parse_board(convert(board, to, on_note=notes.append))
    keeps_start = to in ("json", "tatham")
    assert again == (board if keeps_start else replace(board, start=None))
    assert [note for note in notes if "drops" in note] == [f"the {to} format drops the start cell"] * (not keeps_start)


@pytest.mark.parametrize(
    ("to", "refused", "taken"),
    [("pttacg", (101, 5), (100, 100)), ("llamasweeper", (5, 101), (100, 100)), ("tatham", (4, 2), (3, 3))],
)
def test_a_size_that_the_other_program_refuses_is_noted(to, refused, taken):
    notes = []
    convert(Board(Grid(*taken), frozenset({(1, 1)})), to, on_note=notes.append)
    assert notes == []
    convert(Board(Grid(*refused), frozenset({(1, 1)})), to, on_note=notes.append)
    assert "cspmine reads this" in notes[0]


@pytest.mark.parametrize("to", ["grid", "mine", "json", "jsminesweeper", *LAYOUT_WRITERS])
def test_the_largest_board(to):
    grid = Grid(250, 250)
    board = Board(grid, frozenset(map(grid.cell, random.Random(1).sample(range(1, grid.size), 9000))), (0, 0))
    start = (0, 0) if to in LAYOUT_WRITERS else None
    assert parse(convert(board, to), 9000, start=start) == board.opening()


@pytest.mark.parametrize(
    ("to", "written"),
    [
        ("grid", "001??\n012??\n01???\n"),
        ("mine", "5x3x3\n001HH\n012HH\n01HHH\n"),
        (
            "json",
            '{"schema": 1, "width": 5, "height": 3, "mines": 3, "layout": [[0, 3], [2, 2], [2, 4]], "start": [0, 0]}\n',
        ),
        ("mbf", bytes.fromhex("05 03 00 03 03 00 02 02 04 02")),
        ("llamasweeper", "https://llamasweeper.com/#/game/board-editor?b=53&m=205\n"),
        ("tatham", "5x3:0,0,m6cbe\n"),
    ],
)
def test_what_is_written_is_pinned(to, written):
    assert convert(BOARD, to) == written


def test_only_json_keeps_a_torus():
    position = Position.from_rows(["1??", "???", "???"], 1, torus=True)
    notes = []
    assert parse(convert(position, "json", on_note=notes.append)) == position
    convert(position, "grid", on_note=notes.append)
    assert notes == ["the grid format drops the mine total of 1 and the torus"]


def test_a_link_never_begins_with_the_flag_that_jsminesweeper_discards():
    link = convert(Position.from_rows(["F1", "1?"], 1), "jsminesweeper")
    assert link.partition("analysis=")[2][8] != "9"


@pytest.mark.parametrize(("to", "message"), [("mine", "total"), ("mbf", "a layout"), ("pdf", "not a format")])
def test_what_a_format_cannot_hold_is_refused(to, message):
    with pytest.raises(InputError, match=message):
        convert(Position.from_rows(["1?", "??"]), to)
