"""Each board that docs/formats.md shows is read as the same game."""

import pytest

from cspmine import parse, parse_board
from cspmine.formats.detect import FORMATS
from cspmine.formats.writers import WRITERS
from cspmine.solvers.export import MODEL_FORMATS
from tests.test_manual import blocks, text_of

PAGE = "docs/formats.md"


@pytest.mark.parametrize("text", blocks(PAGE, "text position"))
def test_positions(text):
    position = parse(text)
    assert position.without_flags().rows == ["001??", "012??", "01???"]
    assert position.flags <= {(2, 2)}
    assert position.mines in (None, 3)


@pytest.mark.parametrize("text", blocks(PAGE, "text layout"))
def test_layouts(text):
    assert parse_board(text).layout == {(0, 3), (2, 2), (2, 4)}


def test_every_format_is_named():
    assert [name for name in (*FORMATS, *WRITERS, *MODEL_FORMATS) if f"`{name}`" not in text_of(PAGE)] == []
