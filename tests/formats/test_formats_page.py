"""Runs the examples in docs/formats.md."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from cspmine import parse, parse_board
from cspmine.formats.detect import FORMATS
from cspmine.formats.writers import WRITERS
from cspmine.solvers.export import MODEL_FORMATS

PAGE = (Path(__file__).parents[2] / "docs" / "formats.md").read_text(encoding="utf-8")


def blocks(kind):
    found = re.findall(rf"^```{kind}\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL)
    assert found
    return found


@pytest.mark.parametrize("text", blocks("text position"))
def test_positions(text):
    position = parse(text)
    assert position.without_flags().rows == ["001??", "012??", "01???"]
    assert position.flags <= {(2, 2)}
    assert position.mines in (None, 3)


@pytest.mark.parametrize("text", blocks("text layout"))
def test_layouts(text):
    assert parse_board(text).layout == {(0, 3), (2, 2), (2, 4)}


def test_commands(cli):
    for example in "".join(blocks("console")).split("$ cspmine ")[1:]:
        command, _, output = example.partition("\n")
        assert cli(*shlex.split(command)).output == output


def test_library_calls(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = doctest.DocTestParser().get_doctest("".join(blocks("pycon")), {}, "formats.md", None, 0)
    assert doctest.DocTestRunner().run(examples).failed == 0


def test_every_format_is_named():
    assert [name for name in (*FORMATS, *WRITERS, *MODEL_FORMATS) if f"`{name}`" not in PAGE] == []
