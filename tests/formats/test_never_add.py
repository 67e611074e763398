"""A reader may doubt, but never add: whatever it reads calls no cell safe that is not."""

import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cspmine import Board, InputError, Position, analyze, convert, parse, parse_board
from tests.formats import dressing, styles
from tests.formats.test_meanings import suggestions

ROWS = ["0001?", "1101?", "?101?", "?????"]
GRID = "\n".join(map(" ".join, ROWS))
MATRIX = [[-1 if cell == "?" else int(cell) for cell in row] for row in ROWS]
ANSWER = [[0, 0, 0, 1, -1], [1, 1, 0, 1, 1], [-1, 1, 0, 1, 1], [1, 1, 0, 1, -1]]
MASK = [[cell != "?" for cell in row] for row in ROWS]
sources = st.integers(0, 2**32).map(random.Random)


def game(source):
    """A board, and a position on it. Its left column is not all zeros, which no print with blank zeros could show."""
    while True:
        board = dressing.board(source, least=4, most=8)
        position = board.opening()
        safe = sorted(position.covered - board.layout)
        for cell in source.sample(safe, min(2, len(safe))):
            position = position.with_cells(Board(board.grid, board.layout, cell).opening().clues)
        if any(row[0] != "0" for row in position.rows):
            return board, position


@pytest.mark.parametrize("style", styles.STYLES)
@settings(max_examples=150)
@given(source=sources)
def test_a_print_is_refused_or_calls_no_cell_safe_that_is_not(style, source):
    board, position = game(source)
    text = style(position.rows, source)
    try:
        found = parse(text, source.choice((None, board.mines)))
    except InputError:
        return
    if found.rows != position.rows:
        free = {board.grid.cell(index) for index in range(board.grid.size)} - board.layout
        assert analyze(found).safe <= free, text


@pytest.mark.parametrize(("style", "least"), [(styles.plain, 85), (styles.trailing_separator, 80), (styles.prompt, 65)])
def test_most_prints_are_read_and_not_refused(style, least):
    right = 0
    for source in map(random.Random, range(100)):
        rows = game(source)[1].rows
        try:
            right += parse(style(rows, source)).rows == rows
        except InputError:
            continue
    assert right >= least


@given(sources)
def test_a_map_of_mines_is_no_position_and_its_setting_reads_it(source):
    board, _ = game(source)
    text = styles.mine_map(board, source)
    with pytest.raises(InputError, match="map of mines") as refusal:
        parse(text, source.choice((None, board.mines)))
    assert parse_board(text, symbols=suggestions(str(refusal.value))[0]).layout == board.layout


@pytest.mark.parametrize(("text", "total"), [("[[0,-1,-1],[-1,-1,-1]]", None), ("[[0,0,-1],[0,0,-1]]", 0)])
def test_zeros_alone_are_clues_where_no_map_would_fit(text, total):
    assert "?" in str(parse(text, total))


@pytest.mark.parametrize(
    "text",
    [
        f"{GRID}\n[(0, 1), (1, 1)]",
        f"Answer as:\n2 3\nBoard:\n{GRID}",
        f'1) A number counts mines (0-8).\n\n{GRID}\n\nOutput:\n{{"safe": [[0, 1]]}}',
        f"Reply like:\n[[0, 1], [1, 1]]\nBoard: {MATRIX}",
        f"Board:\n```\n{GRID}\n```\nReply:\n```\n[(0, 1), (1, 1)]\n```",
        "\n".join(f"Row {number}: {row}" for number, row in enumerate(MATRIX)) + "\nReply like:\n[(0, 1), (1, 1)]",
        GRID.replace(" ", ",").replace("\n", ";\n") + ";",
        f"Tiling: square\nRules: standard Minesweeper\n{GRID}",
        json.dumps({"rows": ROWS, "id": 3, "name": "torus", "solved": True, "solution": ANSWER, "wrap": False}),
        json.dumps({"grid": MATRIX, "revealed": MASK}),
        "see https://puzz.link/p?mines/5/4/0001g1101h101l.",
        "http://pzv.jp/p.html?mines%2F5%2F4%2F0001g1101h101l",
    ],
)
def test_the_board_is_found(text):
    assert parse(text) == Position.from_rows(ROWS)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1.?\n...\n???", "as a zero, it would have opened the cell beside it"),
        ("#####\n#1..#\n#...#\n#####", "'#' round the board may be a frame"),
        ("*****\n*???*\n*?1?*\n*???*\n*****", "round the board may be a frame"),
        ("[[0,0,0,0,0], [0,1,-1,-1,0], [0,-1,-1,-1,0], [0,0,0,0,0]]", "'0' round the board may be a frame"),
        ("      1 #\n      1 #\n    1 1 #\n    1 # #", "where the board ends"),
        ("#####\n#a1b#\n#cfd#\n11111", "line 3 may be a row"),
        ("##11#\n1#\n##\n##", "line 1 may be a row"),
        ("0,1,,\n0,1,1,", "last comma"),
        (",0,1,\n,0,1,", "first comma"),
        ("Title,,\n,,\n0,1,\n0,1,", "beside a zero may be no part of the board"),
        ("Like:\n1 ? ?\n1 1 ?\n\nThe board:\n\n#####\n###3#", "lines 2 and 7 each begin a board"),
        ("0,1,?,\n0,,?,", "last comma"),
        ("##1#\n##11#\n#####", "this row has 4 cells"),
        ("1?\n1?\n\n?1\n?1", "line 4 may begin a second board"),
        (f"{GRID}\nSuch as:\n[[0, 1, 0], [1, 1, 0]]", "lines 1 and 6 each begin a board"),
        (f"{GRID}\nSuch as:\n```\n1 ? ?\n1 1 ?\n```", "lines 1 and 7 each begin a board"),
        ("Reply with a list of the mines:\n[(0, 1), (1, 1)]", "no line is a row"),
        (f"grid = {ANSWER}\nseen = {MASK}", "lines 1 and 2 each begin a matrix"),
        (f"Tiling: pentagon\n{GRID}", "(?i)tiling"),
        (f"{GRID}\nRules: Q, 2C", "2C is from"),
        (f"wrap = True\nboard = {MATRIX}", "'wrap' is not read"),
        (json.dumps({"rows": ROWS, "rules": ["queens"]}), "'queens' is not a rule"),
        (json.dumps({"rows": ROWS, "mnies": 3}), 'looks like "mines"'),
        (json.dumps({"rows": ROWS, "options": {"isTorus": True}}), "'isTorus' is not read"),
        (json.dumps({"rows": ROWS, "mode": "hex"}), "'mode' is not read"),
        (json.dumps({"grid": ANSWER, "state": MASK}), "'state' may be a mask"),
        (json.dumps({"grid": MATRIX, "mines_left": 2, "flags": [[0, 4]]}), "flags under 'flags'"),
        ('{"width": 3, "height": 1, "layout": [[0, 1]], "start": [0, 0], "open": [[0, 2]]}', "may be a mask"),
        ("https://puzz.link/p?nurikabe/5/4/0001g", "'nurikabe'"),
        ("https://puzz.link/p?mines/5/4/0001g", "cut short"),
        (f"Cut: lft\n{GRID}", "not an edge"),
        (f"Cut: left\nMines: 3\n{GRID}", "takes no mine total"),
        ("Cut: left\n5x3:0,0,m6cbe", "only a grid or a matrix"),
    ],
)
def test_what_may_be_misread_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        parse(text)


def test_a_suggested_setting_adds_no_column():
    text = "0,1,9,\n0,1,1,"
    with pytest.raises(InputError) as refusal:
        parse(text)
    assert {parse(text, symbols=symbols).width for symbols in suggestions(str(refusal.value))} == {3}


@pytest.mark.parametrize(
    ("line", "total"),
    [
        ("Mines: 3 | Flags: 0 | Time: 12", 3),
        ("Mines: 2 | Flags: 1", None),
        ("Row 1, 2 mines", None),
        ("Game 2, 9", None),
    ],
)
def test_a_status_line_gives_the_total_only_if_it_is_no_counter(line, total):
    assert parse(f"{line}\n{GRID}").mines == total


def test_a_blank_in_a_puzzlink_is_open():
    assert parse("https://puzz.link/p?mines/3/1/g1.").rows == ["?1S"]


@pytest.mark.parametrize("to", ["grid", "json"])
@given(sources)
def test_a_cut_is_kept(to, source):
    rows = ["".join(source.choices("0123?FS", k=3)) for _ in range(source.randint(1, 4))]
    position = Position.from_rows(rows, cut=source.sample(("left", "top", "right", "bottom"), source.randint(1, 4)))
    assert parse(convert(position, to)) == position


@pytest.mark.parametrize("to", ["mine", "jsminesweeper", "mbf", "tatham"])
def test_a_format_that_cannot_hold_a_cut_refuses_it(to):
    with pytest.raises(InputError, match="is cut"):
        convert(Position.from_rows(["1F", "11"], cut="left"), to)
