import base64
import io
import json
import random
import re

import pytest
from PIL import Image, ImageChops

import cspmine
from bench.drawn.windows import window
from tests.formats.screenshots.shots import plain_skin, sample


@pytest.fixture(scope="module")
def drawn():
    return sample(pitch=32)


@pytest.fixture
def path(drawn, tmp_path):
    (tmp_path / "shot.png").write_bytes(drawn.content)
    return tmp_path / "shot.png"


@pytest.mark.parametrize("command", [["check"], ["explain"], ["hint"], ["sample"], ["convert", "--to", "json"]])
def test_commands_answer_a_picture_as_they_do_the_grid_that_they_show(cli, drawn, command):
    result = cli(*command, "-", *["--seed", "x"] * (command == ["sample"]), input=drawn.content)
    heading, grid = result.stderr.split("\n", 1)
    assert (result.exit_code, "read the grid below" in heading) == (0, True)
    assert cspmine.parse(grid) == cspmine.Position.from_rows(drawn.rows, 22)
    assert cli(*command, "-", *["--seed", "x"] * (command == ["sample"]), input=grid).stdout == result.stdout


@pytest.mark.parametrize("command", ["check", "explain", "hint"])
def test_json_says_what_was_read(cli, drawn, path, command):
    record = json.loads(cli(command, path, "--json", "--mines", 23).stdout)["screenshot"]
    assert (record["rows"], record["mines"], record["doubtful"], record["cut"]) == (drawn.rows, 23, [], [])
    assert "in place of the 22" in record["notes"][0]


def test_a_cut_board_stays_cut_as_text(cli, drawn, path):
    text = cli("convert", path, "--cut", "left,bottom", "--to", "grid").stdout
    assert cspmine.parse(text) == cspmine.Position.from_rows(drawn.rows, cut="left,bottom")


def test_answers_offer_only_cells_that_a_cropped_picture_shows(cli, path):
    def answer(*command):
        return json.loads(cli(*command, path, "--cut", "all", "--json").stdout)

    shot = cspmine.read_screenshot(path, cut="all")
    forced = cspmine.forced_cells(shot.position)
    assert forced.safe
    assert forced.safe <= cspmine.read(path).covered
    assert set(map(tuple, answer("check")["safe"])) == forced.safe
    hint = answer("hint")
    assert {tuple(move["cell"]) for move in (hint, *hint["alternatives"])} == forced.safe
    assert hint["cell"] in hint["steps"][-1]["safe"]
    assert set(map(tuple, answer("explain")["steps"][-1]["safe"])) <= forced.safe
    assert "--mines" not in cli("check", path, "--cut", "all").stdout


def test_a_crop_whose_only_safe_cells_are_out_of_sight_has_no_safe_move(cli):
    rows = ["02?????", "23?????", "???????", "???3???", "???????", "?????2?", "???????"]
    content = window(random.Random(0), plain_skin(0, "bevelled"), rows, 12).saved()
    assert "No cell is safe" in cli("check", "-", "--cut", "all", input=content).stdout
    assert "no safe move in this part" in cli("hint", "-", "--cut", "all", "--no-spoiler", input=content).stdout
    assert "no cell in this part of the board is safe" in cli("hint", "-", "--cut", "all", input=content).stderr


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        (["--whole", "--cut", "top"], "not both"),
        (["--cut", "up"], "not an edge"),
        (["--board-box", "1,2,3"], "four pixel counts"),
        (["--board-box", "50,50,10,10"], "left, top, right and bottom"),
        (["--board-size", "nine"], "columns and rows"),
        (["--format", "grid"], "is a picture"),
    ],
)
def test_bad_options(cli, path, options, complaint):
    result = cli("check", path, *options)
    assert (result.exit_code, complaint in result.stderr, result.stderr.count("\n")) == (2, True, 1)


@pytest.mark.parametrize("head", [b"II*\0", b"\0\0\0\x18ftypheic"])
@pytest.mark.parametrize("size", [100, 6_000_000])
def test_a_tiff_or_heic_of_any_size_is_to_be_saved_as_png(cli, tmp_path, head, size):
    (tmp_path / "shot").write_bytes(head + random.Random(0).randbytes(size))
    assert "save a PNG" in cli("check", tmp_path / "shot").stderr
    assert "save a PNG" in cli("label", tmp_path / "shot", "-o", tmp_path / "labels.npz").stderr


def test_options_for_pictures_are_refused_for_text(cli):
    assert "are for pictures" in cli("check", "-", "--cut", "all", input="1?").stderr


@pytest.mark.parametrize("cut", ["none", "left,top"])
def test_the_answer_is_drawn_over_the_picture(cli, drawn, path, tmp_path, cut):
    assert cli("check", path, "--cut", cut, "--image", tmp_path / "answer.png").exit_code == 0
    answer = Image.open(tmp_path / "answer.png").convert("RGB")
    changes = ImageChops.difference(answer, drawn.shot.picture)
    analysis = cspmine.analyze(cspmine.read_screenshot(path, cut=cut).position)

    def is_marked(row, column):
        return changes.crop((*drawn.corner(row + 0.2, column + 0.2), *drawn.corner(row + 0.8, column + 0.8))).getbbox()

    assert analysis.safe
    assert {answer.getpixel(drawn.corner(row + 0.2, column + 0.2)) for row, column in analysis.safe} == {(11, 99, 182)}
    assert not any(is_marked(*cell) for cell in analysis.position.clues)


def test_an_svg_holds_the_picture(cli, drawn, path, tmp_path):
    assert cli("explain", path, "--image", tmp_path / "answer.svg").exit_code == 0
    [content] = re.findall(r"data:image/png;base64,([^\"]*)", (tmp_path / "answer.svg").read_text())
    assert Image.open(io.BytesIO(base64.b64decode(content))).tobytes() == drawn.shot.picture.tobytes()


def test_the_picture_is_never_overwritten(cli, drawn, path):
    assert cli("check", path, "--image", path).exit_code == 2
    assert path.read_bytes() == drawn.content
