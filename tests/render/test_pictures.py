from itertools import pairwise
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageColor

from cspmine import InputError, Position, analyze, explain, save_image
from cspmine.render.pictures import tiles
from cspmine.render.pictures.composing import compose
from cspmine.render.pictures.drawing import Drawing, Rect, Text
from cspmine.render.pictures.glyphs import INK
from cspmine.render.pictures.scenes import analysis_scene, explanation_scene
from cspmine.render.pictures.svg import to_svg

POSITION = Position.from_rows(["001??", "012??", "01???"], 3)
IMPOSSIBLE = Position.from_rows(["F1F?", "????"])


def texts(svg):
    return [element.text for element in ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")]


def tiles_of(analysis):
    return [shape for shape in compose(analysis_scene(analysis)).shapes if type(shape) is Rect and shape.width == 32]


def test_each_covered_cell_is_painted_for_what_it_is(tmp_path):
    analysis = analyze(POSITION)
    half, third = tiles.heat(1 / 2), tiles.heat(1 / 3)
    expected = [half, third, half, third, INK, tiles.SAFE_BLUE, third]
    squares = tiles_of(analysis)
    assert [square.fill for square in squares] == expected
    save_image(analysis, tmp_path / "a.PNG")
    with Image.open(tmp_path / "a.PNG") as image:
        corners = [image.getpixel((2 * square.x + 6, 2 * square.y + 6)) for square in squares]
    assert corners == list(map(ImageColor.getrgb, expected))


def test_chances_are_written_and_estimates_marked(tmp_path):
    save_image(analyze(POSITION), tmp_path / "a.svg")
    svg = (tmp_path / "a.svg").read_text(encoding="utf-8")
    assert svg == analyze(POSITION)._repr_svg_()
    assert [texts(svg).count(text) for text in ("50%", "33%")] == [2, 3]
    assert sum(text.startswith("~") for text in texts(analyze(POSITION, method="approx")._repr_svg_())) >= 5


def test_a_position_shows_no_analysis():
    assert not any("%" in text or "safe" in text for text in texts(POSITION._repr_svg_()))


def test_a_higher_chance_is_darker_in_every_channel_that_carries_lightness():
    colours = [ImageColor.getrgb(tiles.heat(step / 20)) for step in range(21)]
    assert all(paler[0] >= darker[0] and paler[1] > darker[1] for paler, darker in pairwise(colours))


@pytest.mark.parametrize("scene", [analysis_scene(analyze(IMPOSSIBLE)), explanation_scene(explain(IMPOSSIBLE))])
def test_a_conflict_marks_its_culprits_and_offers_no_move(scene):
    (panel,) = scene.panels
    assert panel.culprits == {(0, 0), (0, 1), (0, 2)}
    assert {(1, 0), (1, 1), (1, 2)} <= panel.shaded
    assert (panel.safe, panel.mined, panel.chances) == ((), (), None)
    frames = [shape for shape in compose(scene).shapes if getattr(shape, "stroke", None) == tiles.CONFLICT_RED]
    assert len(frames) == 3 + 1  # and one in the key


def test_an_explanation_shows_its_steps_or_two_layouts():
    panel, first, second = explanation_scene(explain(POSITION, all=True)).panels
    assert (first.letters, second.letters, second.known) == ({}, {(0, 3): "A", (1, 3): "A"}, {(2, 2): True})
    assert (panel.mined, panel.safe, panel.step_numbers) == ({(2, 2)}, {(2, 3)}, {(2, 2): 1, (2, 3): 2})
    mined, safe = explanation_scene(explain(POSITION, "r1c4")).panels
    assert (0, 3) in mined.placed - safe.placed
    assert "Both layouts fit, so r1c4 is not forced." in texts(explain(POSITION, "r1c4")._repr_svg_())


def test_text_stays_text():
    assert texts(to_svg(Drawing(9, 9, (Text(0, 0, "<b>&\x00", 9),), "</title>"))) == ["<b>&\ufffd"]


@pytest.mark.parametrize(("subject", "name"), [(POSITION, "a.jpg"), (POSITION, "no/a.png"), ("1?", "a.svg")])
def test_refusals_leave_no_file(tmp_path, subject, name):
    with pytest.raises(InputError):
        save_image(subject, tmp_path / name)
    assert list(tmp_path.iterdir()) == []
