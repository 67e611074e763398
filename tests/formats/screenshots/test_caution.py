"""No picture may make a mine look safe."""

import pytest
from PIL import Image, ImageFilter

import cspmine
from bench.drawn.skins import STYLES
from bench.drawn.windows import saved
from tests.formats.screenshots.shots import blotted, cells_showing, game, refusal, sample

LARGE = (20, 16, 66)


def true_cells(drawn, read, cells, origin):
    """Cells of a reading as cells of the drawn board. `origin` is where the picture begins, in pixels."""
    (left, top), (right, _) = drawn.corner(0, 0), drawn.corner(0, len(drawn.rows[0]))
    pitch = (right - left) / len(drawn.rows[0])
    down, across = round((origin[1] + read.box[1] - top) / pitch), round((origin[0] + read.box[0] - left) / pitch)
    return {(row + down, column + across) for row, column in cells}


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("overhang", [0, 0.15, 0.5])
def test_a_crop_proves_only_what_the_whole_board_does(style, overhang):
    drawn = sample(6, style, LARGE)
    window = 4 - overhang, 5 - overhang, 13 + overhang, 14 + overhang  # 9x9, which is a usual size
    read = cspmine.read_screenshot(drawn.part(*window), mines_left=4)
    assert read.cut == ("left", "top", "right", "bottom")
    assert read.position.rows == ["?" * 11, *(f"?{row[5:14]}?" for row in drawn.rows[4:13]), "?" * 11]
    assert read.position.mines is None
    assert "the total given is not used" in read.notes[0]
    assert cspmine.parse(read.text) == read.position
    safe = cspmine.forced_cells(read.position.without_flags()).safe
    whole = cspmine.forced_cells(cspmine.Position.from_rows(drawn.rows).without_flags()).safe
    unopened = set(cells_showing(drawn.rows, "?F"))
    assert true_cells(drawn, read, safe, drawn.corner(*window[:2])) & unopened <= whole


def test_only_the_cut_edge_is_extended_and_the_counter_is_not_used():
    drawn = sample(6, size=LARGE)
    picture = drawn.shot.picture
    read = cspmine.read_screenshot(saved(picture.crop((0, 0, drawn.corner(0, 12.6)[0], picture.height))))
    assert (read.cut, read.position.mines) == (("right",), None)
    assert read.position.rows == [row[:12] + "?" for row in drawn.rows]


def test_a_crop_pasted_on_a_page_is_known_by_its_clues():
    drawn = sample(6, size=LARGE)
    page = Image.new("RGB", (500, 400), "white")
    page.paste(drawn.shot.picture.crop((*drawn.corner(4, 5), *drawn.corner(13, 14))), (90, 70))
    assert len(cspmine.read_screenshot(saved(page)).cut) == 4


def test_the_user_may_say_that_a_board_is_whole_or_cut():
    drawn = sample()
    tight = drawn.part(0, 0, 10, 12)
    assert "--whole" in cspmine.read_screenshot(tight).notes[0]
    assert cspmine.read_screenshot(tight, 22, cut="none").position == cspmine.Position.from_rows(drawn.rows, 22)
    read = cspmine.read_screenshot(drawn.content, cut=["top"])
    assert read.position == cspmine.Position.from_rows(["?" * 12, *drawn.rows])
    assert "is not an edge" in refusal(tight, cut="above")


@pytest.mark.parametrize("symbol", "2F")
def test_a_cell_that_is_hidden_is_doubtful(symbol):
    drawn = sample()
    cell = cells_showing(drawn.rows, symbol)[1]
    read = cspmine.read_screenshot(blotted(drawn, [cell]))
    assert read.doubtful == {cell}
    assert read.position[cell] in "?S"
    assert read.position.with_cells({cell: symbol}).rows == drawn.rows
    assert f"r{cell[0] + 1}c{cell[1] + 1}" in read.notes[-1]


def test_a_counter_gives_no_total_while_a_flag_may_be_hidden():
    drawn = sample()
    content = blotted(drawn, cells_showing(drawn.rows, "F")[:1])
    assert cspmine.parse(content).mines is None
    assert cspmine.parse(content, mines_left=9).mines is None
    assert cspmine.parse(content, 22).mines == 22


@pytest.mark.parametrize("style", STYLES)
def test_a_cell_that_is_held_down_is_not_a_zero(style):
    rows, layout = game()
    for cell in sorted(layout & set(cells_showing(rows, "?")))[::5]:
        assert cspmine.parse(sample(style=style, changes={cell: "0"}).content)[cell] == "?"


def test_a_digit_that_is_missing_is_not_a_zero():
    rows, _ = game()
    for cell in cells_showing(rows, "12")[::9]:
        assert cspmine.parse(sample(changes={cell: "0"}).content)[cell] in "?S"


def test_clues_that_cannot_hold_are_refused():
    cell = next((row, column) for row, column in cells_showing(game()[0], "1") if 0 < row < 9 and 0 < column < 11)
    assert "misread" in refusal(sample(changes={cell: "4"}).content)


def test_a_board_that_is_mostly_doubtful_is_refused():
    drawn = sample()
    assert "could not read" in refusal(
        blotted(drawn, cells_showing(drawn.rows, "?F0")), box=drawn.shot.box, size=(12, 10)
    )


@pytest.mark.parametrize("radius", [1.5, 2.5, 4])
def test_blur_never_makes_a_cell_wrong(radius):
    drawn = sample(7, "tiled")
    try:
        read = cspmine.read_screenshot(saved(drawn.shot.picture.filter(ImageFilter.GaussianBlur(radius))))
    except cspmine.InputError:
        assert radius > 2
        return
    assert all(
        ours in (true, "?", "S") for ours, true in zip("".join(read.position.rows), "".join(drawn.rows), strict=True)
    )


@pytest.mark.parametrize("style", STYLES)
def test_a_lost_game_is_read_as_it_stood(style):
    rows, layout = game()
    hit, *others = sorted(layout & set(cells_showing(rows, "?")))
    read = cspmine.read_screenshot(sample(style=style, changes={hit: "!", **dict.fromkeys(others, "*")}).content)
    assert (read.position.rows, read.lost) == (rows, True)
    assert read.position.mines in (None, 22)
    assert "lost game" in read.notes[0]


def test_a_lost_game_that_shows_every_cell_is_refused():
    rows, layout = game()
    numbers = cspmine.Board(cspmine.Grid(12, 10), layout).numbers()
    shown = {(r, c): "*" if (r, c) in layout else str(numbers[r * 12 + c]) for r, c in cells_showing(rows, "?F")}
    assert "lost or finished game" in refusal(sample(changes=shown).content)


@pytest.mark.parametrize("style", STYLES)
def test_covered_cells_are_known_when_flags_satisfy_every_clue(style):
    rows, layout = game()
    position = cspmine.Position.from_rows(rows).with_cells(dict.fromkeys(layout, "F"))
    assert cspmine.parse(sample(style=style, changes=dict.fromkeys(layout, "F")).content).rows == position.rows
