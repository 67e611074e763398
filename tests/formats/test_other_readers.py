import io

import numpy as np
import pytest

from cspmine import Board, Grid, InputError, Position, parse, parse_board, read, read_pack

FLAGGED = Position.from_rows(["001??", "012??", "01F??"], 3)
OPENING = FLAGGED.without_flags()
LAYOUT = frozenset({(0, 3), (2, 2), (2, 4)})
MATRIX = [[0, 0, 1, -1, -1], [0, 1, 2, -1, -1], [0, 1, -1, -1, -1]]
METASWEEPER = "# MINESWEEPER-BOARD v0.1\nrows: 3\ncolumns: 5\nmines: 3\ngame_mode: classic\n"
RAWVF = "Width: 5\nHeight: 3\nMines: 3\nBoard:\n000*0\n00000\n00*0*\n"
DISCORD = (
    ":zero: :zero: :one: ||:boom:|| ||:one:||\n"
    ":zero: :one: :two: ||:three:|| ||:two:||\n"
    ":zero: :one: ||:boom:|| ||:two:|| ||:boom:||"
)


def npy(array):
    stream = io.BytesIO()
    np.save(stream, array)
    return stream.getvalue()


@pytest.mark.parametrize(
    ("text", "position"),
    [
        ("https://davidnhill.github.io/JSMinesweeper/index.html?board=5x3x3&analysis=afadaaadclTclTc2T", FLAGGED),
        ("afadaaadclTblsTbl9T", FLAGGED),
        ("?analysis=afadaaadclTclTcOT", OPENING),
        (METASWEEPER + "[real]\n001*1\n01232\n01*2*\n[view]\n001UU\n012UU\n01FUU", FLAGGED),
        (METASWEEPER + "[view]\n001XU\n012UU\n01FU@", FLAGGED),
        (METASWEEPER + "[view]\n#UUUU\nUUUUU\nUUUU1", Position.from_rows(["F????", "?????", "????1"], 3)),
        (DISCORD, OPENING),
        (DISCORD.replace(" ", ""), OPENING),
        ("5x3:0,0,u100a", OPENING),
        ("https://example.org/js/mines.html#5x3:0,0,m6cbe", OPENING),
        (RAWVF + "0.00 lc 1 1 (8 8)\n0.10 lr 1 1 (8 8)", OPENING),
        ('{"schema": 1, "width": 5, "height": 3, "mines": 3, "rows": ["001??", "012??", "01F??"]}', FLAGGED),
        ('{"board": "..1xx\\n.12xx\\n.1*xx", "total_mines": 3}', FLAGGED),
        ("[[0,0,1,10,10],[0,1,2,10,10],[0,1,11,10,10]]", FLAGGED.with_mines(None)),
        (f"mines = 3\nboard = {MATRIX}", OPENING),
        (str(np.array(MATRIX)), OPENING.with_mines(None)),
        (repr(np.array(MATRIX, np.float32)), OPENING.with_mines(None)),
        (npy(np.asfortranarray(MATRIX, ">i2")), OPENING.with_mines(None)),
    ],
)
def test_positions(text, position):
    assert parse(text) == position


@pytest.mark.parametrize(
    "text",
    [
        bytes.fromhex("05 03 00 03 03 00 02 02 04 02"),
        "05 03 00 03 02 02 03 00 04 02",
        "b=53&m=205",
        '{"width": 5.0, "height": "3", "layout": [[0.0, 3.0], ["2", "2"], "r3c5"]}',
        "https://llamasweeper.com/#/game/board-editor?b=53&m=205",
        RAWVF,
        METASWEEPER + "[real]\n001*1\n01232\n01*2*",
        "001*1\n01232\n01*2*",
    ],
)
def test_a_layout_becomes_the_position_after_its_first_click(text):
    assert parse_board(text) == Board(Grid(5, 3), LAYOUT)
    assert parse(text, start="r1c1") == OPENING
    with pytest.raises(InputError, match="r1c4 holds a mine"):
        parse(text, start="r1c4")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("b=53&m=205", "no start cell"),
        ("b=53&m=2z5", "character 2"),
        ("b=53&m=205v", "past the last cell"),
        ("9x9n35#12345", "random seed"),
        ("5x3:0,0,m6cb", "needs 4 hexadecimal digits"),
        ("https://minesweeper.online/game/1", "never fetched"),
        ("?analysis=afadaaadclTclT", "cut short"),
        ("05 03 00 02 03 00 03 00", "listed twice"),
        ("05 03 00 01 05 00", "off the board"),
        (RAWVF.replace("Mines: 3", "Mines: 4"), "states 4 mines"),
        (METASWEEPER + "[view]\n001UU\n012UU", "3 rows"),
        (DISCORD.replace(":three:", ":four:"), "r2c4 does not fit"),
        ('{"schema": 2, "rows": ["?"]}', "newer cspmine"),
        ('{"width": NaN, "rows": ["?"]}', '"width" must be a whole number'),
        ('{"mines": 1, "total_mines": 2, "rows": ["??"]}', "two mine totals"),
        ('{"mines": 1, "mines": 2, "rows": ["??"]}', "two values"),
        ("[[1, -1], [1]]", "row 2 has 1 cells"),
        ("1??\n[[1, -1, -1]]", "outside the brackets"),
        (npy(np.array([[0.5]])), "0.5"),
        (npy(np.array([[True]])), "not 'bool'"),
        (npy(np.array(MATRIX))[:-1], "calls for"),
    ],
)
def test_refusals_name_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        parse(text)


@pytest.mark.parametrize("dtype", ["i1", "u1", ">i4", "u8", "f2", "f4", "f8"])
def test_arrays_of_any_numeric_type(dtype):
    array = np.array([[0, 0, 1, 10, 10], [0, 1, 2, 10, 10], [0, 1, 11, 10, 10]], dtype)
    assert Position.from_array(array, 3) == parse(npy(array), 3) == FLAGGED


def test_the_largest_python_matrix():
    assert parse(str([["?"] * 250] * 250)).grid == Grid(250, 250)


def test_array_values_can_be_named():
    assert Position.from_array(MATRIX, 3) == OPENING
    assert Position.from_array([[1, 11], [9, 11]], covered=11, flag=9).rows == ["1?", "F?"]
    assert Position.from_array([[1, np.nan]], covered=np.nan).rows == ["1?"]
    assert Position.from_array(np.ma.array([[1, 99]], mask=[[0, 1]])).rows == ["1?"]
    assert Position.from_array([[1, 11]]).rows == ["1F"]


@pytest.mark.parametrize(
    "array",
    [[[1, 9]], [[1, -1, 10]], [[1, 11], [1, 11]], [[11]], [[0.5]], [[np.inf]], [[265]], [[1], [1, 2]], [1], [[]], "1?"],
)
def test_doubtful_arrays_are_refused(array):
    with pytest.raises(InputError):
        Position.from_array(array)


def test_files_and_packs(tmp_path):
    path = tmp_path / "pack.txt"
    path.write_text('# two boards\n```\n5x3:0,0,m6cbe\n\n5x3:0,0,u100a\n{"rows": ["1?"]}\n5x3:0,0,u1\n')
    pack = read_pack(path)
    board = Board(Grid(5, 3), LAYOUT, (0, 0))
    assert [next(pack), next(pack), next(pack)] == [board, board, Position.from_rows(["1?"])]
    with pytest.raises(InputError, match=r"pack\.txt, line 7"):
        next(pack)
    with pytest.raises(InputError, match="a pack of several"):
        read(path)
    with pytest.raises(InputError, match="cannot read"):
        read(tmp_path / "missing")
