"""No picture may make a mine look safe."""

import io
import random

import pytest
from PIL import Image, ImageFilter

import cspmine
from bench.drawn.skins import STYLES
from bench.drawn.windows import saved, window
from tests.formats.screenshots.shots import blotted, cells_showing, framed, game, plain_skin, refusal, sample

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
    bounds = 4 - overhang, 5 - overhang, 13 + overhang, 14 + overhang  # 9x9, which is a usual size
    read = cspmine.read_screenshot(drawn.part(*bounds), mines_left=4)
    assert read.cut == ("left", "top", "right", "bottom")
    assert read.position.rows == [row[5:14] for row in drawn.rows[4:13]]
    assert read.position.mines is None
    assert "the total given is not used" in read.notes[0]
    assert cspmine.parse(read.text) == read.position
    safe = cspmine.forced_cells(read.position.without_flags()).safe
    whole = cspmine.forced_cells(cspmine.Position.from_rows(drawn.rows).without_flags()).safe
    unopened = set(cells_showing(drawn.rows, "?F"))
    assert true_cells(drawn, read, safe, drawn.corner(*bounds[:2])) & unopened <= whole


def test_only_the_cut_edge_is_cut_and_the_counter_is_not_used():
    drawn = sample(6, size=LARGE)
    picture = Image.open(io.BytesIO(framed(drawn)))
    read = cspmine.read_screenshot(saved(picture.crop((0, 0, drawn.corner(0, 12.6)[0], picture.height))))
    assert (read.cut, read.position.mines) == (("right",), None)
    assert read.position.rows == [row[:12] for row in drawn.rows]


def test_a_crop_pasted_on_a_page_is_known_by_its_clues():
    drawn = sample(6, size=LARGE)
    page = Image.new("RGB", (500, 400), "white")
    page.paste(drawn.shot.picture.crop((*drawn.corner(4, 5), *drawn.corner(13, 14))), (90, 70))
    assert len(cspmine.read_screenshot(saved(page)).cut) == 4


# Whole, the 1 in the corner has its mine to its right. Past a cut, that mine may lie outside.
CORNER = ["1??????", "11?????", "???????", "???112?", "???101?", "???111?", "???????"]


def on_a_page(rows, style):
    shot = window(random.Random(0), plain_skin(0, style), rows, 12, pitch=28)
    cells = shot.picture.crop(tuple(map(round, shot.box)))
    page = Image.new("RGB", (cells.width + 180, cells.height + 140), "white")
    page.paste(cells, (90, 70))
    return saved(page)


@pytest.mark.parametrize("style", STYLES)
def test_a_crop_on_a_page_may_be_cut_though_its_clues_fit(style):
    assert (0, 2) in cspmine.forced_cells(cspmine.Position.from_rows(CORNER)).safe
    read = cspmine.read_screenshot(on_a_page(CORNER, style))
    assert read.position == cspmine.Position.from_rows(CORNER, cut="all")
    assert "--whole" in read.notes[0]


@pytest.mark.parametrize("option", ["mines", "mines_left"])
def test_a_total_given_for_what_may_be_a_crop_is_used_unless_it_forces_cells(option):
    drawn = ["???????", "???????", "???3???", "???????", "?????2?", "?1?????", "???????"]
    content = on_a_page(drawn, "bevelled")
    assert cspmine.parse(content, **{option: 12}) == cspmine.Position.from_rows(drawn, 12)
    assert cspmine.parse(content, **{option: 5}).mines is None  # which would leave none for the far cells


def test_the_user_may_say_that_a_board_is_whole_or_cut():
    drawn = sample()
    tight = drawn.part(0, 0, 10, 12)
    assert "--whole" in cspmine.read_screenshot(tight).notes[0]
    assert cspmine.read_screenshot(tight, 22, cut="none").position == cspmine.Position.from_rows(drawn.rows, 22)
    read = cspmine.read_screenshot(drawn.content, cut=["top"])
    assert read.position == cspmine.Position.from_rows(drawn.rows, cut="top")
    assert "is not an edge" in refusal(tight, cut="above")


@pytest.mark.parametrize("symbol", "2F")
def test_a_cell_that_is_hidden_is_doubtful(symbol):
    drawn = sample()
    cell = cells_showing(drawn.rows, symbol)[1]
    read = cspmine.read_screenshot(blotted(drawn, [cell]))
    assert read.doubtful == {cell}
    assert read.position[cell] in "?S"
    assert read.position.with_cells({cell: symbol}).rows == drawn.rows
    assert f"r{cell[0] + 1}c{cell[1] + 1}" in read.notes[0]


def test_mines_left_is_used_while_a_flag_may_be_hidden_unless_that_flag_would_change_the_answer():
    drawn = sample()
    flags = cells_showing(drawn.rows, "F")
    content = blotted(drawn, flags[:1])
    assert cspmine.parse(content).mines is None
    assert cspmine.parse(content, 22).mines == 22
    read = cspmine.read_screenshot(content, mines_left=22 - len(flags))
    assert (read.position.mines, "if no flag is at" in read.notes[-1]) == (21, True)
    fewest = next(n for n in range(23) if cspmine.analyze(read.position.with_mines(n)).status == "ok")
    assert cspmine.parse(content, mines_left=fewest - len(flags) + 1).mines is None


@pytest.mark.parametrize("strength", [0.15, 0.22])
def test_a_faint_flag_is_never_passed_over_in_silence(strength):
    cell = row, column = cells_showing(game()[0], "F")[0]
    drawn, bare = sample(), sample(changes={cell: "?"})
    box = *drawn.corner(row, column), *drawn.corner(row + 1, column + 1)
    picture = drawn.shot.picture.copy()
    picture.paste(Image.blend(bare.shot.picture.crop(box), picture.crop(box), strength), box)
    read = cspmine.read_screenshot(saved(picture))
    assert read.position[cell] == "F" or cell in read.doubtful
    assert read.position.mines in (None, 22)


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
