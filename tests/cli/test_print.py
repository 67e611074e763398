import json
import re

import pytest

import cspmine
from cspmine.render.sheets.booklet import EXAMPLE
from tests.generation.test_sheets import pdf_pages


@pytest.fixture
def booklet(cli, tmp_path):
    """The records that went in, and the file that came out."""
    records = []
    for name, options in {"a": ["--puzzle", "--board", "6x6x8"], "b": ["--board", "9x9x16"]}.items():
        cli("generate", *options, "--count", 5, "--seed", f"seed-{name}", "--jobs", 1, "-o", tmp_path / f"{name}.jsonl")
        records += map(json.loads, (tmp_path / f"{name}.jsonl").read_bytes().splitlines())
    (tmp_path / "c.txt").write_bytes(b"1?\n")
    inputs = [tmp_path / name for name in ("a.jsonl", "b.jsonl", "c.txt")]
    result = cli("print", *inputs, "--paper", "a5", "--title", "Quiz", "-o", tmp_path / "quiz.pdf")
    assert (result.exit_code, "wrote 11 boards" in result.stderr) == (0, True)
    return records, tmp_path / "quiz.pdf"


def test_a_booklet_has_rules_sections_in_order_seeds_a_compact_key_and_its_own_fonts(booklet):
    records, file = booklet
    pages = [" ".join(re.findall(r"\((.*?)\) Tj", page)) for page in pdf_pages(file) if " Tj" in page]
    assert "How to play" in pages[0]
    headings = [page.split()[0] for page in pages]
    assert list(dict.fromkeys(headings)) == ["Quiz", "Gentle", "Steady", "Tricky", "Answer"]
    assert headings.count("Answer") == 2
    assert re.findall(r"page (\d+)", pages[0]) == [
        str(headings.index(name) + 1) for name in dict.fromkeys(headings[1:])
    ]
    records.sort(key=lambda record: (record["difficulty"], record["rating"]))
    printed = re.findall(r"seed (\S+) \S+ index (\d+)", pages[-1])
    assert printed == [(record["seed"], str(record["index"])) for record in records]
    content = file.read_bytes()
    assert content.count(b"/FontFile2") == content.count(b"/BaseFont") > 0
    assert b"419.53 595.28" in content


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        ('{"rows": ["1?"]}\n{"rows": ["?1?"]}\n', "a.pdf", "line 2 has a second solution"),
        ('{"rows": ["1?"]}\n{"rows": 3}\n', "a.pdf", "line 2"),
        ("1?", "a.svg", "must end in .pdf"),
    ],
)
def test_what_cannot_be_printed_is_named_and_nothing_is_written(cli, tmp_path, content, name, message):
    result = cli("print", "-", "-o", tmp_path / name, input=content)
    assert (result.exit_code, message in result.stderr, list(tmp_path.iterdir())) == (2, True, [])


def test_the_example_beside_the_rules_has_just_the_answer_shown():
    assert cspmine.verify(EXAMPLE.position).solutions == (frozenset(EXAMPLE.answer),)
