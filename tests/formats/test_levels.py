"""Levels of other games, as their files hold them and as people paste them."""

import json

import pytest

import cspmine
from cspmine import InputError, Level, convert, parse, parse_board
from examples.check_proof import check

HEXCELLS = """Hexcells level v1
Ring & line
Nobody


....|c......
............
....x.......
..x...o+....
....On..\\+..
..o+..X+....
....x.......
............
....o.......
"""


def node(name, edges, x, flags=""):
    shape = "<POLY><POINTS>-5,-5,5,-5,5,5,-5,5</POINTS></POLY>"
    return f"<NODE><ID>{name}</ID><EDGES>{edges}</EDGES><POS>{x},0</POS>{shape}{flags}</NODE>"


TAMETSI = "\n".join(
    [
        '<?xml version="1.0"?>\n<PUZZLE><GRAPH>',
        node(7, "9", 0, "<REVEALED>True</REVEALED><HAS_MINE>False</HAS_MINE>"),
        node(8, "", 10, "<SECRET>true</SECRET>"),
        node(9, "7", 20, "<HAS_MINE>TRUE</HAS_MINE>"),
        node(3, "", 30, "<HAS_MINE>true</HAS_MINE>"),
        "</GRAPH><HINT_LIST><HINT><IDS>9,8</IDS><COLOR>LIGHT_BLUE</COLOR></HINT></HINT_LIST></PUZZLE>",
    ]
)
LEVELS = {
    "hexcells": HEXCELLS,
    "tametsi": TAMETSI,
    "fourteen": "[Q][L]3x3-2-17!\tGfqqlqqfG\t4 (1)",
    "mosaic": "3x2:4a2c",
}
PASTINGS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "indented": lambda text: "".join(f"    {line}  \n" for line in text.splitlines()),
    "spaced": lambda text: f"\n\n{text}\n\n",
}


def test_hexcells_numbers_are_worked_out_from_the_answer():
    level = parse_board(HEXCELLS)
    shown = {cell: level.answer[cell] for cell in level.grid.cells}
    assert (shown[4, 2], shown[3, 3], shown[5, 3], shown[8, 2]) == ("-4-", "2", "F:blue:3", "S")
    assert [group.value for group in level.first.groups] == ["-2-", "0"]  # the letter is not trusted
    assert set(level.grid.cells) - level.first.covered == {(4, 2), (5, 3)}


def test_a_hole_breaks_a_run_round_a_cell_but_not_along_a_line():
    level = parse_board("Hexcells level v1\n\n\n\n\n|c....\n..x...\nx.....\n..Oc..\n......\n..x...\nx.....\n")
    assert (level.first[3, 1], level.first.groups[0].value) == ("-3-", "{2}")


def test_tametsi_neighbours_come_from_its_edges_and_not_its_shapes():
    level = parse_board(TAMETSI)
    assert (level.first.rows, level.answer.rows) == (["1???"], ["1SFF"])
    assert cspmine.analyze(level.first).safe == {(0, 1)}
    assert "the light blue cells" in cspmine.advise(level.first).reason


def test_a_line_of_fourteen_variants_says_which_way_each_clue_lies():
    level = parse_board(LEVELS["fourteen"])
    assert (level.first.rows, level.answer.rows) == (["2??", "???", "??2"], ["2FS", "S1S", "SF2"])
    assert level.first.game == {"rules": ["Q", "L"]}


def test_a_mosaic_clue_counts_its_own_cell():
    assert cspmine.analyze(parse(LEVELS["mosaic"])).safe == {(0, 2), (1, 2)}


@pytest.mark.parametrize("pasting", PASTINGS)
@pytest.mark.parametrize("name", LEVELS)
def test_a_pasted_level_reads_as_the_clean_one(name, pasting):
    assert parse(PASTINGS[pasting](LEVELS[name])) == parse(LEVELS[name])


def test_hexcells_from_a_forum():
    quoted = "".join(f"&gt; {line}\n\n" for line in HEXCELLS.replace("&", "&amp;").splitlines())
    assert parse(f"Try this one:\n\n{quoted}Good luck") == parse(HEXCELLS)


@pytest.mark.parametrize("name", LEVELS)
def test_a_level_survives_json_and_its_reasons_are_certified(name):
    item = parse(LEVELS[name]) if name == "mosaic" else parse_board(LEVELS[name])
    text, position = convert(item, "json"), parse(LEVELS[name])
    assert (parse_board if isinstance(item, Level) else parse)(text) == item
    forced, proof = cspmine.forced_cells(position), json.dumps(cspmine.explain(position, all=True).to_dict())
    proved = check(json.loads(text), json.loads(proof))
    assert proved == dict.fromkeys(forced.safe, 0) | dict.fromkeys(forced.mined, 1)
    assert proved or name == "fourteen"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEXCELLS.replace("v1", "v2"), "version 2"),
        (HEXCELLS.replace("..x...o+....", "..x...o+.."), "line 9 has 5 pairs"),
        (HEXCELLS.replace("..o+..X+", "..o?..X+"), "line 11, pair 2"),
        (HEXCELLS + "............\n" * 30, "the limit is 33"),
        (TAMETSI[:-20], "cut short"),
        (TAMETSI.replace("<EDGES>9", "<EDGES>99"), "'99', which is no node"),
        (TAMETSI.replace("TRUE", "yes"), "must be true or false"),
        ("[Q]3x3-2-1 Ofqqoqqf", "needs 9 letters"),
        ("[Q]3x3-3-1 Ofqqoqqfo", "states 3 mines"),
        ("[Q]3x3-1-1 Ofqqoqqqo", "does not fit the 2x2 at r2c1"),
        ("[2C]3x3-2-1 Ofqqoqqfo", "2C is from 14 Minesweeper Variants 2"),
        ("[Q]999x999-2-1 O", "the limit is 250"),
        ("3x2h0:4a2", "cut short"),
    ],
)
def test_a_damaged_level_gets_one_line(text, message):
    with pytest.raises(InputError, match=message) as raised:
        parse(text)
    assert "\n" not in str(raised.value)


@pytest.mark.parametrize(("to", "tiling"), [("tametsi", "square"), ("tametsi", "hex"), ("hexcells", "hex")])
def test_a_board_written_for_another_game_is_the_same_board(to, tiling):
    board = cspmine.generate("7x6x9", tiling=tiling, seed="written")
    level = parse_board(convert(board, to))

    def facts(each):
        first, answer = each.opening(), each.uncovered()
        around = [sorted(answer[near] for near in each.grid.neighbours(cell)) for cell in each.grid.cells]
        return sorted(zip(map(first.__getitem__, each.grid.cells), around, strict=True))

    assert facts(level) == facts(board)
    assert cspmine.verify(level).no_guess


def test_the_empty_margin_of_a_level_is_not_drawn(cli):
    shown = cli("check", "-", input=HEXCELLS).stdout.splitlines()
    heading = next(number for number, line in enumerate(shown) if line.split() == ["2", "3", "4"])
    assert shown[heading + 1].split()[0] == "3"


@pytest.mark.parametrize("text", ["1,?,\n?,?,", "1\t?\t\n?\t?\t", "1;?\n?;?\n;"])
def test_an_empty_cell_under_rules_is_never_dropped(text):
    with pytest.raises(InputError, match=r"line \d, cell \d is empty"):
        parse(text, rules="L")


@pytest.mark.parametrize("game", [{"rules": "Q,L"}, {"rules": "W", "tiling": "hex"}, {"tiling": "triangle"}])
def test_a_variant_written_as_a_grid_reads_back(game):
    position = cspmine.Position.from_rows(["1??", "?S?"], 2, **game)
    assert parse(convert(position, "grid")) == position


def test_a_line_may_say_that_the_tiling_or_the_rules_are_the_usual_ones():
    assert parse("Tiling: hex\nRules: classic\n1??\n???") == parse("1??\n???", tiling="hex")
    with pytest.raises(InputError, match="names its own tiling"):
        parse("Tiling: square\n1??\n???", tiling="hex")


def test_no_mines_are_not_said_to_form_a_run():
    position = parse("Hexcells level v1\nA\nB\n\n\n|c..\n....\no.x.\n....\no.o.")
    assert cspmine.explain(position).steps[0].text.startswith("The {0} of the line down from r3c1 holds no mine")


@pytest.mark.parametrize(
    "line",
    [
        "Rules: Q (quad)",
        "Rules: Q & L",
        "Rules - Q",
        "**Rules:** L",
        "Tiling: hex.",
        "Tiling: hex, Rules: L",
        "[L] 3x3",
    ],
)
def test_a_game_that_is_named_loosely_is_not_taken_for_the_classic_one(line):
    with pytest.raises(InputError, match="seems to name another game"):
        parse(f"{line}\n1??\n???\n??2")


def test_no_key_that_changes_the_game_is_passed_over():
    with pytest.raises(InputError, match="write null"):
        parse('{"rows": ["1??", "???"], "holes": [[0, 1]]}')
    with pytest.raises(InputError, match="names its own tiling"):
        parse('{"rows": ["1??", "???"], "tiling": "square"}', tiling="hex")


def test_a_tagged_clue_needs_no_other_sign_of_a_variant():
    assert parse("L:2 ? ?\n? ? 1").rows == [["L:2", "?", "?"], ["?", "?", "1"]]
