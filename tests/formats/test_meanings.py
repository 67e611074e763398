"""The reader proposes, and the rules decide."""

import json
import random
import re
import shlex
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from cspmine import InputError, Position, parse, parse_board
from tests.formats import dressing
from tests.formats.test_grids import read
from tests.formats.test_other_readers import LAYOUT, METASWEEPER

INPUTS = Path(__file__).parents[1] / "data" / "inputs"
ROWS = ["0001?", "1101?", "?111?", "?????"]


def typed(zero, covered, separator=""):
    return "\n".join(separator.join({"0": zero, "?": covered}.get(cell, cell) for cell in row) for row in ROWS)


def suggestions(message):
    """Each setting that a message suggests, as a shell would pass it on."""
    found = [shlex.split(option)[1] for option in re.findall(r"--symbols (?:'[^']*'|\\')+", message)]
    assert found, message
    return found


@pytest.mark.parametrize("case", json.loads((INPUTS / "index.json").read_bytes()), ids=lambda case: case["file"])
def test_files_as_people_type_them(case, cli):
    result = cli("convert", str(INPUTS / case["file"]), *case["options"], "--to", "grid")
    if "message" in case:
        assert (result.exit_code, case["message"] in result.stderr) == (2, True)
    elif case["file"] == "zero_is_covered.txt":
        assert "impossible as read, but --symbols '0=covered,-1=0' would fit" in result.stderr
    else:
        assert result.stdout.split() == case["rows"]
        assert re.findall(r"total of (\d+)", result.stderr) == [str(case["mines"])] * (case["mines"] is not None)


@pytest.mark.parametrize("separator", ["", " ", ","])
@pytest.mark.parametrize(
    "pair", ["_#", "#_", "/.", "/#", "BE", "o?", "~x", "⬛⬜", "⬜⬛", "🟩🟫", ".-", "_.", "+@", "░█", "0~"]
)
def test_the_clues_tell_the_zero_from_the_covered_cell(pair, separator):
    position, notes = read(typed(*pair, separator))
    assert position.rows == ROWS
    assert "--symbols changes that" in notes


def test_a_played_position_is_read_rightly_or_refused_whatever_its_blanks():
    refused = 0
    for seed in range(150):
        source = random.Random(seed)
        position = dressing.played(source, least=6, most=10).with_mines(None)
        if not {"0", "?"} <= set(str(position)):
            continue
        zero, covered = source.choice(("_#", "/?", "BE", " #", " ?", "□■", "🟩🟫", "o."))
        separator, box = source.choice(("", " ")), source.choice(("", "|"))
        rows = [box + separator.join(row).replace("0", zero).replace("?", covered) + box for row in position.rows]
        if (
            zero == " "
            and not box
            and not all(line.strip("0") for line in (*position.rows, *map("".join, zip(*position.rows, strict=True))))
        ):
            continue  # nothing shows where such a print ends
        try:
            assert parse("\n".join(rows)) == position, rows
        except InputError:
            refused += 1
    assert refused <= 5


@pytest.mark.parametrize(
    "text",
    [
        "      1 ?\n1 1   1 ?\n? 1 1 1 ?\n? ? ? ? ?",
        "   1#\n11 1#\n#111#\n#####",
        "  1 2 3 4 5\n1       1 #\n2 1 1   1 #\n3 # 1 1 1 #\n4 # # # # #",
        "┌───────────┐\n│       1 ■ │\n│ 1 1   1 ■ │\n│ ■ 1 1 1 ■ │\n│ ■ ■ ■ ■ ■ │\n└───────────┘",
        "  +-----+\nA |   1?|\nB |11 1?|\nC |?111?|\nD |?????|\n  +-----+",
        "[ ][ ][ ][1][#]\n[1][1][ ][1][#]\n[#][1][1][1][#]\n[#][#][#][#][#]",
        "".join(
            f"|   |   |   |   |   |\n| {' | '.join(row)} |\n|___|___|___|___|___|\n"
            for row in typed(" ", "X").split("\n")
        ),
        '["   1?", "11 1?", "?111?", "?????"]',
        "...1A\n11.1B\nJ111C\nIGFED",
        "0 0 0 1 a\n1 1 0 1 b\nd 1 1 1 c\n. . . . .",
    ],
)
def test_columns_and_letters_that_carry_meaning(text):
    assert parse(text).rows == ROWS


def source(opening, row, closing, separator=", ", between=",\n"):
    return opening + between.join(row % separator.join(cells).replace("?", "-1") for cells in ROWS) + closing


@pytest.mark.parametrize(
    "text",
    [
        source("val b = arrayOf(\n", "intArrayOf(%s)", "\n)"),
        source("#include <stdio.h>\nint b[4][5] = {\n", "{%s}", "};\nint main() { return f(1, 2); }"),
        source("var b = new int[][] {", "new int[] {%s}", "};"),
        source("b := [4][5]int{\n", "[5]int{%s}", ",\n}"),
        source("(define b '(", "(%s)", "))", " ", "\n"),
        source("let b = [|", "[|%s|]", "|]", "; ", ";\n"),
        source("B = [", "%s", "];", " ", "; "),
        source("b <- rbind(", "c(%s)", ")"),
        source("r = 4; c = 5;\ngame = array2d(1..r,1..c,[\n", "%s", "]);"),
        source("game = [| ", "%s", " |];", ",", " | "),
        source("$b = array(", "array(%s)", "); // not (1, 2"),
        source("STEPS = [(-1, 0), (0, 1), (1, 0)]\nboard = [", "[%s]", "]\nprint(board[0][1])"),
        source("let b = [", "[%s]", "];").replace("-1", "None").replace("1", "Some(1)").replace("0", "Some(0)"),
        source("let b = vec![", "Vec::from([%s])", "];").replace("0,", "0i8,"),
        f"SIZE = [5, 4]\nrows = listOf({json.dumps(ROWS)[1:-1]})\nx = [1]",
    ],
)
def test_a_matrix_in_any_language(text):
    assert parse(text).rows == ROWS


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (source("a = vec![", "vec![%s]", "];\n") * 2, "lines 1 and 5 each begin a matrix"),
        (source("a = [", "[%s]", ", [0, "), "never closed"),
        (source("a = vec![", "vec![%s]", ", vec![1]];"), "row 5 has 1 cells"),
        ("0 1 ?    0 1 ?\n0 1 ?    0 0 0", "side by side"),
        ("01? 01?\n01? 011", "side by side"),
        ("000 1?\n1101?\n?111?", "this row has 3 cells"),
        ("16x16#123", "random seed"),
        (METASWEEPER + "[real]\n00000\n00000\n00000", "study mode"),
    ],
)
def test_refusals_name_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        parse(text)


@pytest.mark.parametrize(
    "text",
    [
        "??/?1\n?????\n/????",
        "Q1??\n11??\n????",
        "- - 3 - -\n- - - - =\n= - - - -\n- - - - f",
        "=\t_\t_\n_\t_\t_\n1\t_\tF",
        "-,-,-,-,,\n-,1,-,-,,\n-,-,-,,,",
        "0.1??\n012??",
        "001??\n01Q??\n01F??",
        "0,1,9\n0,1,1",
        "0'1\n01?",
        "0 1 P\n0 2 P\n0 2 ?",
        "?1 \n 1 \n?1 ",
        typed("_", "#").replace("11_", "31_"),
    ],
)
def test_a_doubt_that_the_rules_leave_is_refused_with_settings_that_work(text):
    with pytest.raises(InputError) as refusal:
        parse(text)
    for symbols in suggestions(str(refusal.value)):
        assert isinstance(parse(text, symbols=symbols), Position)


@pytest.mark.parametrize("pair", [("-1", "0"), (".", "0"), ("0", "*")])
def test_another_reading_of_the_usual_symbols_is_offered_and_not_taken(pair):
    position, notes = read(typed(*pair, " "))
    assert position.rows != ROWS
    assert parse(typed(*pair, " "), symbols=suggestions(notes)[0]).rows == ROWS


@pytest.mark.parametrize("pair", ["0?", "0.", "0#", "0x"])
def test_a_mistyped_position_stays_as_it_was_typed(pair):
    for seed in range(80):
        source = random.Random(seed)
        rows = ["".join(source.choices("00112??", k=3)) for _ in range(2)] + ["0?1"]
        assert parse("\n".join(rows).replace("0", pair[0]).replace("?", pair[1])).rows == rows


@pytest.mark.parametrize(("text", "rows"), [("1???\n??_?", ["1???", "????"])])
def test_a_blank_that_may_be_either_stays_covered(text, rows):
    position, notes = read(text)
    assert position.rows == rows
    assert all("0" in str(parse(text, symbols=symbols)) for symbols in suggestions(notes))


def test_a_slip_never_makes_a_mine_safe():
    for seed in range(400):
        source = random.Random(seed)
        board = dressing.board(source, least=3, most=6)
        rows = [list(row.replace("0", source.choice("0."))) for row in board.opening().rows]
        for row, column in source.sample(sorted(board.layout), min(1, board.mines)):
            rows[row][column] = source.choice("o/9=")
        with suppress(InputError):
            position = parse("\n".join(map(source.choice(("", " ", ",")).join, rows)))
            assert board.layout <= position.covered, rows


@pytest.mark.parametrize(
    "text", ["_2_____\n_______\n_  ____\n_______", "X X #DIV/0!\nX X !\n1 2 2", "?1?\t?1?\n???\t???"]
)
def test_a_damaged_row_is_not_passed_over(text):
    with pytest.raises(InputError, match=r"line 3|not a cell|side by side"):
        parse(text)


@pytest.mark.parametrize("text", ["Q3:\n1\n?", "1x2x1\n1\n-"])
def test_a_caption_does_not_outvote_narrow_rows(text):
    assert parse(text).rows == ["1", "?"]


def test_the_spaces_of_a_header_are_no_gaps():
    assert read("4 5 5\n?????\n?1???\n?3???\n?????")[1] == ""


def test_the_total_settles_what_the_clues_leave_open():
    assert parse("_1##\n_1##", 3).rows == ["01??", "01??"]


def test_ordinary_files_load_no_solver():
    texts = [typed("0", "?"), typed(".", "x"), typed("0", "-1", ","), "3\n3\n1..\n...\n..2"]
    script = f"import cspmine, sys; [cspmine.parse(text) for text in {texts}]; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert not re.search("ortools|pysat|cspmine.solvers|networkx", loaded)


@pytest.mark.parametrize(
    ("line", "total"),
    [
        ("bombs left: 2", 3),
        ("Number of mines = 3", 3),
        ("2 bombs to go!", 3),
        ("Flags left: -1", 0),
        ("💣: 3", 3),
        ("2 mines remain", 3),
        ("**Mines:** 3 in total", 3),
    ],
)
def test_a_total_in_other_words(line, total):
    assert parse(f"001??\n012??\n01F??\n{line}").mines == total


@pytest.mark.parametrize("line", ["Minen: 3", "I think 3 bombs are hidden", "Mines: 2/3", "Remaining: 2", "Flags: 1"])
def test_a_number_that_may_not_be_the_total_is_pointed_out(line):
    position, notes = read(f"{line}\n001??\n012??\n01F??")
    assert (position.mines, "took no mine total" in notes) == (None, True)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("[[0, 1, -1],\n [0, 1, -1]]\nI think 1 bomb is hidden", 3),
        ("solve([[0, 1, -1],\n [0, 1, -1]], mines=1)", 2),
        ("// 1 bomb is hidden\nlet b = vec![vec![0, 1, -1], vec![0, 1, -1]];", 1),
        ("```\n01?\n01?\n```\nThere is 1 bomb hidden", 5),
    ],
)
def test_a_number_around_a_matrix_or_a_fence_is_pointed_out(text, line):
    assert f"took no mine total from the text on line {line}" in read(text)[1]


@pytest.mark.parametrize(("key", "total"), [("bombs", 1), ("numMines", 1), ("bomb_count", 1), ("mines_found", None)])
def test_a_total_under_another_key(key, total):
    assert parse(json.dumps({"rows": ["1?"], key: 1})).mines == total


def test_comments_inside_a_metasweeper_section():
    text = METASWEEPER + "[real]\n# top\n001*1\n01232\n01*2*\n[view]\n001UU\n# note\n012UU\n01UUU\n# end"
    assert parse(text).rows == ["001??", "012??", "01???"]


def test_a_layout_of_ms_toollib():
    assert parse_board("[[0,0,1,-1,1],[0,1,2,3,2],[0,1,-1,2,-1]]").layout == LAYOUT
    with pytest.raises(InputError, match="--mines 4"):
        parse_board("[[2,-1,-1],[2,-1,-1]]")


def test_a_puzzle_is_verified_without_its_marked_answer(cli):
    assert cli("verify", "-", input="Mines: 1\n1*??").exit_code == 0
    assert cli("verify", "-", input="Mines: 1\n?1*?").exit_code == 1


@pytest.mark.parametrize("command", ["check", "verify"])
def test_a_bad_line_of_a_pack_has_its_record(cli, command):
    result = cli(command, "-", "--json", input="5x3:0,0,m6cbe\n5x3:0,0,u1\n5x3:0,0,m6cbe\n")
    records = list(map(json.loads, result.stdout.splitlines()))
    assert [record["status"] for record in records] == ["ok", "invalid", "ok"]
    assert (records[1]["input"], result.exit_code) == ("standard input, line 2", 2)
    assert "hexadecimal" in records[1]["error"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("text", ["1·", "2×1\n1\xa0?", "Démineur\n1–"])
def test_tiny_files_in_any_encoding(text, encoding):
    assert parse(text.encode(encoding)).rows == ["1?"]


def test_a_replay_says_which_position_it_gives():
    replay = (
        "Width: 5\nHeight: 3\nMines: 3\nBoard:\n000*0\n00000\n00*0*\nEvents:\n0.00 lc 1 1 (8 8)\n0.01 lr 1 1 (8 8)\n"
    )
    assert "the replay's first click" in read(replay)[1]
