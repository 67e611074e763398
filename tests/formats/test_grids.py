import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cspmine import InputError, Position, parse
from tests.formats import dressing

EXAMPLE = ["001??", "012??", "01F??"]
seeds = st.integers(0, 2**32)


def read(text, **options):
    notes = []
    return parse(text, on_note=notes.append, **options), " ".join(notes)


@pytest.mark.parametrize("block", range(5))
def test_a_grid_reads_the_same_however_it_is_typed_and_saved(block):
    for seed in range(200 * block, 200 * block + 200):
        source = random.Random(seed)
        position = dressing.played(source, least=3).with_mines(None)
        data = dressing.saved(dressing.laid_out(dressing.spelled(position, source), source), source)
        assert parse(data) == position, data


@pytest.mark.parametrize("slip", ["9", "o", "Q", "two", "#DIV/0!", "#N/A", "inf", "approx. 1", "@", "%", None])
def test_one_bad_cell_never_gives_another_grid_in_silence(slip):
    for seed in range(120):
        source = random.Random(seed)
        position = dressing.played(source, least=4, most=6)
        rows = dressing.spelled(position, source)
        row, column = source.choice((0, -1, 1)), source.choice((0, -1, 1))
        rows[row][column : column + 1 or None] = [slip] if slip else []
        data = dressing.saved(dressing.laid_out(rows, source), source)
        try:
            _, notes = read(data)
        except InputError:
            continue
        assert "read line" in notes, data


@pytest.mark.parametrize(
    "text",
    [
        "--1??\n-12??\n-1*??",
        "..1xx\n.12xx\n.1*xx",
        "001..\n012..\n01f..",
        "#\n001##\n012##\n01!##",
        "００１？？\n０１２？？\n０１Ｆ？？",
        "0️⃣0️⃣1️⃣⬜⬜\n0️⃣1️⃣2️⃣⬜⬜\n0️⃣1️⃣🚩⬜⬜",
        ",,1,?,?\n,1,2,?,?\n,1,F,?,?",
        "0;0;1;;\n0;1;2;;\n0;1;F;;",
        '"0","0","1","?","?"\n"0","1","2","?","?"\n"0","1","F","?","?"',
        "sep=;\n0;0;1;?;?\n0;1;2;?;?\n0;1;F;?;?",
        "0E+00,0.0,1E+00,10,10\n0,1,2,10,10\n0,1,11,10,10",
        "  12345\n1 001??\n2 012??\n3 01F??",
        "+-----+\n|001??|\n|012??|\n|01F??|\n+-----+",
        "> 001??\n> 012??\n> 01F??",
        "001??\n\n012??\n\n01F??",
        "001??  <- stuck here\n012??\n01F??",
        "Game 12345\n001??\n012??\n01F??",
        "001??\r012??\r01F??",
        "Démineur\n001??\n012??\n01F??".encode("cp1252"),
        "# A puzzle\n#\n3\n5\n001..\n012..\n01F..",
    ],
)
def test_spellings_of_the_example(text):
    assert parse(text) == Position.from_rows(EXAMPLE)


@pytest.mark.parametrize(
    "header",
    ["5x3x3", "5X3X3", "5 x 3 x 3", "5x3x3 # my game", "5x3, 3 mines", "3 5 3", "Mines: 3", "Mines remaining: 2"],
)
def test_headers_give_the_total(header):
    assert parse("\n".join([header, *EXAMPLE])) == Position.from_rows(EXAMPLE, 3)


@pytest.mark.parametrize(
    ("body", "rows"),
    [
        ("001HH\n012HH\n01FHH\nMSG: saved by a program", EXAMPLE),
        ("001hh\n012hh\n01Mhh", EXAMPLE),
        ("001mh\n012hh\n01Mhm", EXAMPLE),
        ("001?H\n012HH\n01?H?", ["001??", "012??", "01???"]),
    ],
)
def test_mine_dialects_never_show_a_hidden_mine(body, rows):
    assert parse(f"5x3x3\n{body}") == Position.from_rows(rows, 3)


@pytest.mark.parametrize(
    ("text", "rows", "said"),
    [
        (",1\n1,1", ["?1", "11"], "an empty cell as covered"),
        ("?,1,\n?,1,", ["?10", "?10"], "an empty cell as a zero"),
        ("0,1,?,\n0,1,?,", ["01?", "01?"], "wholly empty"),
        ("-|-\n-|-\n1|1\n?|?", ["00", "00", "11", "??"], "'-' as a zero"),
        ("Title,,\n,,\n1,2,\n0,1,", ["???", "12?", "01?"], "wholly empty: line 2, the last column"),
        ("1■□\n■□■", ["1??", "???"], "'■' as covered, '□' as covered"),
        ("0,1,9\n0,1,9", ["01?", "01?"], "'9' as covered"),
        ("0,1,11\n0,1,11", ["01?", "01?"], "'11' as covered"),
        ("1x1\n1x1", ["1?1", "1?1"], "read line 1 as a row"),
        ("0,1,2,3\n0,1,-1,-1\n0,1,-1,-1", ["01??", "01??"], "read line 1 as labels"),
        ("1?\n1?\n\n??\n??", ["1?", "1?", "??", "??"], "as one grid"),
        ("Expert with 99 mines\n1?\n1?", ["1?", "1?"], "took no mine total"),
        ("###\n#1#\n###", ["???", "?1?", "???"], "'#' as covered"),
    ],
)
def test_a_doubt_that_was_settled_is_noted(text, rows, said):
    position, notes = read(text)
    assert position == Position.from_rows(rows)
    assert said in notes


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        (b"\x00\x01\x02\x03\x04", "binary"),
        (b"PK\x03\x04", "spreadsheet"),
        ("001??\n012?\n01F??", "line 2, column 5: this row has 4 cells"),
        ("001??\n01Q??\n01F??", "line 2, column 3: unknown symbol 'Q'"),
        ("0.1??\n012??", "line 1, column 2: '.' is ambiguous.*--symbols '.=0'"),
        ("0,1,9\n0,1,1", "'9' is not a clue.*--symbols"),
        ("0,1,2\n0,1,-1\n0,1,-1", "could be labels or clues"),
        ("#DIV/0!,0,1,?\n0,0,1,?\n0,0,1,?", "line 1, column 1: '#DIV/0!' is not a cell"),
        ("0,0,1,-1\n0,0,1,-1\n0,inf,1,-1", "line 3, column 3: 'inf' is not a cell"),
        ("#DIV/0!,0,1,,\n0,1,2,,\n0,1,F,,", "'#DIV/0!' is not a cell"),
        ("\x1b[34m1\x1b[0m?", "colour code"),
        ("1, ?, ?, #REF!\n1, ?, ?, ?", "'#REF!'"),
        ("1??\nnext part\n1??", "line 2: text among the rows"),
        ("5x3x3\n001HH\n012HH", "header says 3 rows and 5 columns, but the grid has 2 rows"),
        ("5x3x3\n001xx\n012xx", "header says 3 rows"),
        ("5x3x3\n001HH\n012HH\n01FHH\n01HHH", "the grid has 4 rows"),
        ("3x5x3\n001HH\n012HH\n01FHH", "width first"),
        ("3\n4\n001..\n012..\n01...", "header says 3 rows and 4 columns"),
        ("4 5 3\n0 0 1 - -\n0 1 2 - -\n0 1 - - -", "header says 4 rows"),
        ("2x1x1\nMines: 2\n1H", "two mine totals"),
    ],
)
def test_refusals_name_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        parse(text)


def test_symbols_settle_a_doubt_and_silence_its_note():
    assert read("0.1xx\n.12xx\n01?xx", symbols=".=0,x=covered,?=flag") == (Position.from_rows(EXAMPLE), "")
    assert parse("0,1,NA\n0,1,NA", symbols={"NA": "covered"}).rows == ["01?", "01?"]
    assert parse(" 1 \n   ", symbols="space=covered").rows == ["?1?", "???"]
    assert parse("0,1,?,\n0,1,?,", symbols="empty=covered").rows == ["01??", "01??"]


def test_an_explicit_total_wins_over_the_header_with_a_note():
    text = "\n".join(["5x3x3", "001HH", "012HH", "01FHH"])
    position, notes = read(text, mines=4)
    assert position.mines == 4
    assert "in place of the 3" in notes
    assert read(text, mines_left=2) == (Position.from_rows(EXAMPLE, 3), "")


@given(seeds)
def test_a_size_header_makes_any_rows_read_as_they_stand(seed):
    source = random.Random(seed)
    width, height, separator = source.randint(1, 5), source.randint(1, 5), source.choice(("", " ", ","))
    rows = ["".join(source.choices("0123?F", k=width)) for _ in range(height)]
    assert parse("\n".join([f"{width}x{height}", *map(separator.join, rows)])).rows == rows
