"""Whole boards, their counters, and the files that they come in."""

import random
import struct
import subprocess
import sys
import zlib

import pytest
from PIL import Image, ImageDraw

import cspmine
from bench.drawn.skins import STYLES
from bench.drawn.windows import saved, window
from tests.formats.screenshots.shots import cells_showing, framed, game, plain_skin, refusal, sample


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(("seed", "pitch", "counter"), [(0, 17.3, "segments"), (2, 26, "fraction"), (0, 41.7, "plain")])
def test_a_board_is_read_with_its_total(style, seed, pitch, counter):
    drawn = sample(seed, style, pitch=pitch, counter=counter)
    read = cspmine.read_screenshot(drawn.content)
    assert (read.position.rows, read.position.mines, read.notes) == (drawn.rows, 22, ())
    assert read.box == pytest.approx(drawn.shot.box, abs=pitch / 8)


@pytest.mark.parametrize("format", ["PNG", "JPEG", "WEBP", "BMP", "GIF"])
def test_every_format(format, tmp_path):
    drawn = sample()
    (tmp_path / "shot").write_bytes(drawn.shot.saved(format))
    assert cspmine.read(tmp_path / "shot") == cspmine.Position.from_rows(drawn.rows, 22)


def test_a_small_window_on_a_busy_screen_in_a_file_past_the_limit_for_text(tmp_path):
    drawn = sample(4, size=(9, 9, 10), pitch=16, desktop=(1920, 1080))
    (tmp_path / "shot.bmp").write_bytes(drawn.shot.saved("BMP"))
    assert cspmine.read(tmp_path / "shot.bmp") == cspmine.Position.from_rows(drawn.rows, 10)


def test_a_picture_stored_on_its_side_with_a_transparent_margin():
    drawn = sample()
    framed = Image.new("RGBA", (drawn.shot.picture.width + 40, drawn.shot.picture.height + 40))
    framed.paste(drawn.shot.picture, (20, 20))
    exif = Image.Exif()
    exif[0x0112] = 6
    assert cspmine.parse(saved(framed.rotate(90, expand=True), exif=exif)).rows == drawn.rows


@pytest.mark.parametrize("format", ["PNG", "JPEG", "WEBP"])
@pytest.mark.parametrize("exif", [b"not EXIF at all", b"II*\0", b"MM\0*\0\0\0\x08\xff\xff\x01"])
def test_bad_exif_does_no_harm(format, exif):
    drawn = sample()
    assert cspmine.parse(drawn.shot.saved(format, exif=b"Exif\0\0" + exif)).rows == drawn.rows


@pytest.mark.parametrize("symbol", "012?F")
def test_a_pointer_over_a_cell(symbol):
    drawn = sample(pointer=cells_showing(game()[0], symbol)[2], pitch=30)
    assert cspmine.parse(drawn.content).rows == drawn.rows


@pytest.mark.parametrize("style", STYLES)
def test_rare_digits_that_stand_alone(style):
    rows = [
        "???????????",
        "?8???7???6?",
        "???????????",
        "???????????",
        "?5???4???3?",
        "???????????",
        "??1?1?1?2??",
        "?" * 11,
    ]
    shot = window(random.Random(0), plain_skin(0, style), rows, 40, pitch=28)
    read = cspmine.parse(shot.saved()).rows
    assert all(ours in (true, "S") for ours, true in zip("".join(read), "".join(rows), strict=True))
    assert "".join(read).count("S") <= 1


def test_a_wrong_flag_stays_a_flag():
    rows, layout = game()
    wrong = min(cspmine.forced_cells(cspmine.Position.from_rows(rows)).safe)
    position = cspmine.parse(sample(changes={wrong: "F"}).content)
    assert position == cspmine.Position.from_rows(rows, len(layout)).with_cells({wrong: "F"})
    assert cspmine.analyze(position).status == "contradiction"


def test_question_marks_are_covered_cells():
    assert (
        cspmine.parse(sample(changes=dict.fromkeys(cells_showing(game()[0], "?")[:3], "Q")).content).rows == game()[0]
    )


@pytest.mark.parametrize("left", [-3, 0, 15, 26, 48, 79])
def test_seven_segments(left):
    rows = ["F" * 16] + ["?" * 16] * 15
    shot = window(random.Random(0), plain_skin(0, "bevelled"), rows, 16 + left, pitch=16)
    assert cspmine.parse(shot.saved()).mines == 16 + left


def test_a_missing_total_is_said_and_the_usual_one_suggested():
    notes = []
    drawn = sample(size=(9, 9, 10), counter=None)
    assert cspmine.read_screenshot(drawn.content).notes[0].endswith("so try --mines 10")  # it may be a crop, too
    assert cspmine.parse(framed(drawn), on_note=notes.append).mines is None
    assert notes == [
        "the mine total is missing, as no counter could be read: a 9x9 board usually has 10, so try --mines 10"
    ]


def test_a_total_that_is_given_wins():
    drawn = sample()
    assert cspmine.parse(drawn.content, 23).mines == 23
    read = cspmine.read_screenshot(drawn.content, mines_left=9)
    assert read.position.mines == 9 + len(read.position.flags) != 22
    assert "in place of the 22 from the picture's counter" in read.notes[0]


def test_the_place_and_size_can_be_given():
    drawn = sample()
    by_eye = tuple(round(edge) + slip for edge, slip in zip(drawn.shot.box, (-3, 2, 3, -2), strict=True))
    for settings in ({"box": by_eye}, {"size": (12, 10)}, {"box": by_eye, "size": (12, 10)}):
        assert cspmine.read_screenshot(drawn.content, **settings).position.rows == drawn.rows
    assert "found a board of 12x10, not of the size given" in refusal(drawn.content, size=(9, 9))
    assert "outside the picture" in refusal(drawn.content, box=(0, 0, 5000, 200))
    assert "too small" in refusal(drawn.content, box=by_eye, size=(90, 90))


def test_a_board_before_the_first_click():
    shot = window(random.Random(0), plain_skin(0, "tiled"), ["?" * 9] * 9, 10)
    assert cspmine.parse(shot.saved()) == cspmine.Position.from_rows(["?" * 9] * 9, 10)


def table():
    picture = Image.new("RGB", (400, 300), "white")
    for at in range(20, 400, 30):
        ImageDraw.Draw(picture).line((at, 0, at, 300), "grey")
        ImageDraw.Draw(picture).line((0, at, 400, at), "grey")
    return picture


@pytest.mark.parametrize(
    "picture",
    [
        Image.new("RGB", (300, 200)),
        Image.new("L", (1, 1)),
        Image.new("P", (900, 2)),
        Image.effect_noise((200, 200), 60),
        table(),
    ],
)
def test_a_picture_with_no_board(picture):
    assert refusal(saved(picture)).startswith("found no board")


@pytest.mark.parametrize("format", ["PNG", "JPEG", "WEBP", "BMP", "GIF"])
def test_a_file_that_is_cut_short(format):
    content = sample().shot.saved(format)
    for length in (20, len(content) // 2):
        assert "damaged or cut short" in refusal(content[:length])


@pytest.mark.parametrize("side", [5001, 12_000, 60_000])
def test_a_picture_past_the_limit_is_refused_by_its_header(side):
    content = saved(Image.new("L", (1, 1)))
    header = b"IHDR" + struct.pack(">II", side, side) + content[24:29]
    assert "25 million pixels" in refusal(content[:12] + header + struct.pack(">I", zlib.crc32(header)) + content[33:])


def test_text_does_not_load_the_reader_and_pictures_do_not_load_numba(tmp_path):
    (tmp_path / "shot.png").write_bytes(sample().content)
    script = """if True:
        import sys, cspmine, cspmine.cli.check
        cspmine.parse(b"1?")
        assert not {"numpy", "PIL"} & set(sys.modules)
        cspmine.read("shot.png")
        assert "numba" not in sys.modules
    """
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
