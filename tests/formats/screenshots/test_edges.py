"""A board ends at an edge only if the picture shows that there, and what lies around it is not taken for cells."""

import random

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

import cspmine
from bench.drawn.skins import STYLES, shade
from bench.drawn.windows import phone, saved
from tests.formats.screenshots.shots import framed, game, plain_skin, refusal, sample

CUTS = {"left": (0, 3), "top": (3, 0), "right": (0, 9), "bottom": (7, 0)}  # the corner that each cut passes through


def cut_short(drawn, edge, overhang=0.0):
    """The whole window, but for what lies past one cut."""
    box, at = [0, 0, *drawn.shot.picture.size], list(CUTS).index(edge)
    box[at] = drawn.corner(*(part + (overhang if at >= 2 else -overhang) for part in CUTS[edge]))[at % 2]
    return drawn.shot.picture.crop(box)


@pytest.mark.parametrize("edge", CUTS)
@pytest.mark.parametrize(
    ("style", "colour", "overhang"),
    [("bevelled", "white", 0), ("chequered", "#202124", 0), ("tiled", "tan", 0.15), ("glossy", "black", 0.3)],
)
def test_a_frame_on_three_sides_says_nothing_of_the_fourth(edge, style, colour, overhang):
    page = ImageOps.expand(cut_short(sample(style=style), edge, overhang), 60, colour)
    read = cspmine.read_screenshot(saved(page))
    assert (edge in read.cut, read.position.mines) == (True, None)


def untouched_edges(**settings):
    """A board whose clues fit wherever it is cut, so that only the picture can tell."""
    covered = {(r, c): "?" for r in range(10) for c in range(12)}
    return sample(changes=covered | {(1, 1): "1", (2, 5): "2", (4, 4): "3", (4, 7): "1", (1, 7): "2"}, **settings)


@pytest.mark.parametrize("style", STYLES)
def test_writing_on_the_page_is_no_frame(style):
    page = ImageOps.expand(cut_short(untouched_edges(style=style), "bottom"), 60, "white")
    ImageDraw.Draw(page).text((10, page.height - 50), "Is any of these cells safe? I am stuck. " * 3, "black")
    assert "bottom" in cspmine.read_screenshot(saved(page)).cut


@pytest.mark.parametrize("style", STYLES)
def test_the_margin_of_a_card_is_no_frame(style):
    card = ImageOps.expand(cut_short(untouched_edges(style=style), "bottom"), 12, "white")
    assert "bottom" in cspmine.read_screenshot(saved(ImageOps.expand(card, 50, "slategrey"))).cut


def test_a_frame_is_enough_without_a_counter():
    assert cspmine.read_screenshot(framed(sample(counter=None))).cut == ()


def sunken(rows):
    """A board set into a window of the cells' own colour, with a bevel that is dark above and light below."""
    skin = plain_skin(0, "bevelled")
    board, face = skin.board(rows), skin.covered
    right, bottom = board.width + 23, board.height + 23
    bevel = Image.new("RGB", (right + 1, bottom + 1), shade(face, 110))
    ImageDraw.Draw(bevel).polygon([(0, 0), (right, 0), (right - 12, 12), (12, bottom - 12), (0, bottom)], "#101010")
    bevel.paste(board, (12, 12))
    return ImageOps.expand(ImageOps.expand(bevel, 28, face), 40, "white").reduce(2)


def test_a_sunken_frame_is_a_frame_only_where_it_runs():
    rows = ["1?2?????????", "????3???????", "?1?????2????", *["?" * 12] * 7]
    picture = sunken(rows)
    assert cspmine.parse(saved(picture)) == cspmine.Position.from_rows(rows)
    part = picture.crop((0, 0, picture.width, 40 + 7 * 32 + 4))
    assert "bottom" in cspmine.parse(saved(ImageOps.expand(part, 50, "white"))).cut


def test_the_size_of_expert_is_no_evidence_without_its_total():
    rows = ["1?2" + "?" * 27, "?" * 30, "?3??1" + "?" * 25, *["?" * 30] * 13]
    content = saved(plain_skin(0, "bevelled").board(rows).reduce(3))
    assert cspmine.parse(content) == cspmine.Position.from_rows(rows, cut="all")
    assert cspmine.parse(content, 99) == cspmine.Position.from_rows(rows, 99)


def test_ten_mines_do_not_show_that_8x8_is_no_crop_of_9x9():
    rows = [*(row + "?" for row in ["02?????", "23?????", "???????", "???3???", *["???????"] * 3]), "?" * 8]
    assert cspmine.parse(saved(plain_skin(0, "bevelled").board(rows).reduce(2)), 10).cut


def on_a_phone(style, ground, margin, rows=None):
    return phone(random.Random(0), plain_skin(0, style), rows or game()[0], 22, ground, margin)


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(("ground", "margin"), [("#1d2733", 0.16), ("white", 1.2), ("black", 0.2), ("#e8e0d0", 0.5)])
def test_a_board_with_no_frame_on_a_phone_is_whole(style, ground, margin):
    read = cspmine.read_screenshot(on_a_phone(style, ground, margin).saved())
    assert read.position == cspmine.Position.from_rows(game()[0], 22)


@pytest.mark.parametrize(("ground", "page"), [("white", "white"), ("#fafafa", "white"), ("#1d2733", "#404040")])
def test_a_crop_of_a_phone_is_cut_though_it_has_its_counter(ground, page):
    rows = ["1?2?????????", "????3???????", "?1?????2????", *["?" * 12] * 7]
    shot = on_a_phone("tiled", ground, 1.2, rows)
    _, top, _, bottom = shot.box
    part = shot.picture.crop((0, 0, shot.picture.width, round(top + 0.7 * (bottom - top))))
    assert "bottom" in cspmine.read_screenshot(saved(ImageOps.expand(part, 50, page))).cut


def test_the_frame_of_a_window_is_no_column():
    drawn = sample()
    picture = ImageOps.expand(drawn.shot.picture, (0, 0, 40, 0), "#303030")
    pen = ImageDraw.Draw(picture)
    pen.rectangle((*drawn.corner(0, 12), *drawn.corner(10, 13)), "silver", "grey")
    for row in range(6):  # the marks of a scroll bar or a ruler
        pen.line((*drawn.corner(row, 12), *drawn.corner(row, 13)), "grey")
    assert cspmine.parse(saved(picture)).rows == drawn.rows


@pytest.mark.parametrize("columns", [4, 3, 2])
def test_a_panel_is_no_rows(columns):
    rows = ["0000", "1110", "2?10", "?210"]
    skin = plain_skin(0, "bevelled")
    picture = ImageOps.expand(skin.board(["0000"] * 2 + rows), 20, "#505050")
    pen = ImageDraw.Draw(picture)
    pen.rectangle((20, 20, 276, 146), "#808080")
    pen.rectangle((20, 20, 212, 84), "black", "yellow", 3)
    pen.text((116, 52), "0:0:7", "red", anchor="mm", font_size=36)
    pen.rectangle((116, 92, 180, 140), "white", "black")
    if columns < 4:
        picture = ImageOps.expand(picture.crop((0, 0, 20 + 64 * columns, picture.height)), 40, "white")
    assert cspmine.parse(saved(picture.reduce(2))).rows == [row[:columns] for row in rows]


def side_by_side(counter):
    drawn = sample(counter=counter)
    left = drawn.shot.picture.crop((0, 0, drawn.corner(0, 12.5)[0], drawn.shot.picture.height))
    right = drawn.shot.picture.crop((drawn.corner(0, -0.5)[0], 0, *drawn.shot.picture.size))
    picture = Image.new("RGB", (left.width + right.width, left.height))
    picture.paste(left)
    picture.paste(right, (left.width, 0))
    return saved(picture)


def test_of_two_boards_side_by_side_the_left_is_read():
    read = cspmine.read_screenshot(side_by_side("segments"))
    assert read.position == cspmine.Position.from_rows(game()[0], 22)
    assert read.notes[0].startswith("of 2 boards, the left one was read")


def test_what_may_be_one_board_with_a_bar_across_it_is_refused():
    assert "something lies across its board" in refusal(side_by_side(None))


@pytest.mark.parametrize("edge", ["left", "top"])
@pytest.mark.parametrize("style", STYLES)
def test_a_page_that_shows_in_the_outer_cells_is_not_the_ground_between_them(style, edge):
    skin = plain_skin(0, style)
    board = skin.board(["111", "2?1", "?21"])
    part = board.crop((12 * (edge == "left"), 12 * (edge == "top"), *board.size))
    page = ImageOps.expand(part, 100, tuple(np.add(skin.open, (0, 0, -24)).tolist()))
    assert edge in cspmine.read_screenshot(saved(page.reduce(2))).cut


@pytest.mark.parametrize("style", STYLES)
def test_a_page_that_is_taken_for_cells_is_not_the_ground_between_them(style):
    board = plain_skin(0, style).board(["0014F", "1102F", "F1011", "32100"])
    page = ImageOps.expand(board.crop((0, 0, board.width, 3 * 64)), 192, "#202124").reduce(2)
    assert "bottom" in cspmine.read_screenshot(saved(page), box=(0, 0, 352, 192), size=(11, 6)).cut


@pytest.mark.parametrize("colour", ["#202124", "tan"])
@pytest.mark.parametrize("style", STYLES)
def test_the_page_round_a_crop_is_no_covered_cells(style, colour):
    rows = ["3F311", "33F11", "2F222"]
    page = ImageOps.expand(plain_skin(0, style).board(rows), 170, colour).reduce(2)
    assert cspmine.parse(saved(page)) == cspmine.Position.from_rows(rows, cut="all")
