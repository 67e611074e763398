import base64
import re
import zlib
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader

import cspmine
from cspmine import Board, Grid, Position, generate, generate_pack, write_sheets
from cspmine.render.pictures.tiles import tile
from cspmine.render.sheets.writing import svg_pages


def elements(page, tag):
    return ElementTree.fromstring(page).findall(f"{{http://www.w3.org/2000/svg}}{tag}")


def texts(page):
    return [element.text or "" for element in elements(page, "text")]


def read_off(page, grid):
    """The shaded cells, the numbers and the mines of the one board on a page, found from where they are drawn."""
    (frame,) = [rect for rect in elements(page, "rect") if rect.get("stroke")]
    left, top, side = float(frame.get("x")), float(frame.get("y")), float(frame.get("width")) / grid.width

    def cell(element, x="x", y="y"):
        return int((float(element.get(y)) + 0.1 - top) // side), int((float(element.get(x)) + 0.1 - left) // side)

    cells = set(map(grid.cell, range(grid.size)))
    shaded = {cell(rect) for rect in elements(page, "rect")[1:] if rect is not frame and not rect.get("stroke")}
    numbers = {cell(text): int(text.text) for text in elements(page, "text") if cell(text) in cells}
    return shaded, numbers, {cell(circle, "cx", "cy") for circle in elements(page, "circle")}


def pdf_pages(path):
    streams = re.findall(rb"stream\r?\n([^\n]*?~>)endstream", path.read_bytes(), re.DOTALL)
    return [zlib.decompress(base64.a85decode(stream, adobe=True)).decode("latin-1") for stream in streams]


def test_a_board_shows_its_opening_and_the_key_shows_the_rest():
    board = generate("12x7x15", seed="friday-quiz", difficulty="steady")
    sheet, key = svg_pages(board)
    opening = board.opening().clues
    assert read_off(sheet, board.grid) == (set(opening), {cell: n for cell, n in opening.items() if n}, set())
    _, numbers, mines = read_off(key, board.grid)
    assert mines == board.layout
    for cell in board.opening().covered - board.layout:
        assert numbers[cell] == len(board.layout.intersection(board.grid.neighbours(cell)))
    assert f"1. Steady · 15 mines · start {cspmine.cell_name(board.start)}" in texts(sheet)
    assert f"rating {board.rating} · hardest step 2 clues" in texts(sheet)
    assert "seed friday-quiz · index 0 · generator 1" in texts(key)
    assert "friday-quiz" not in sheet


@pytest.mark.parametrize("total", [True, False])
def test_a_puzzle_shows_every_clue_and_the_total_only_if_allowed(total):
    puzzle = generate("8x6x9", seed="zeros", puzzle=True, total=total)
    sheet, key = svg_pages([puzzle])
    assert 0 in puzzle.position.clues.values()
    assert read_off(sheet, puzzle.grid)[1:] == (puzzle.position.clues, set())
    assert read_off(key, puzzle.grid)[2] == puzzle.layout
    assert ("9 mines" in sheet) == total


@pytest.mark.parametrize(
    ("size", "options", "pages"),
    [
        ("beginner", {}, 2),
        ("expert", {}, 4),
        ("beginner", {"per_page": 3, "paper": "letter"}, 3),
        ("beginner", {"paper": "a5"}, 2),
        ("90x10x99", {"per_page": 1}, 7),
        ("3x60x9", {"per_page": 24}, 1),
        ("expert", {"per_page": 24}, 1),
    ],
)
def test_boards_stay_on_the_page_and_apart(size, options, pages):
    drawn = svg_pages(generate_pack(size, count=7, seed=1), key=False, **options)
    assert len(drawn) == pages
    boards = 0
    for page in drawn:
        paper, *frames = [
            [float(rect.get(name)) for name in ("x", "y", "width", "height")]
            for number, rect in enumerate(elements(page, "rect"))
            if number == 0 or rect.get("stroke")
        ]
        for number, (x, y, width, height) in enumerate(frames):
            assert 30 < x < x + width < paper[2] - 30
            assert 30 < y < y + height < paper[3] - 30
            assert all(x > left + across or y > top + down for left, top, across, down in frames[:number])
        boards += len(frames)
    assert boards == 7


def test_svg_is_a_file_a_page_and_pdf_is_one_file(tmp_path):
    boards = list(generate_pack("beginner", count=3, seed="friday-quiz"))
    names = [path.name for path in write_sheets(boards, tmp_path / "quiz.svg", per_page=2)]
    assert names == ["quiz.svg", "quiz-page2.svg", "quiz-key.svg", "quiz-key-page2.svg"]
    assert sorted(path.name for path in tmp_path.iterdir()) == sorted(names)
    (pdf,) = write_sheets(boards, tmp_path / "quiz.pdf", per_page=2, title="Quiz")
    assert ["(Quiz: answer key)" in page for page in pdf_pages(pdf)] == [False, False, True, True]
    assert [page.count("seed friday-quiz") for page in pdf_pages(pdf)] == [0, 0, 2, 1]


def test_a_shorter_svg_removes_the_pages_of_the_longer_one_and_nothing_else(tmp_path):
    boards = list(generate_pack("beginner", count=4, seed="stale"))
    write_sheets(boards, tmp_path / "q[1].svg", per_page=1)
    redrawn = tmp_path / "q[1]-page3.svg"
    ElementTree.parse(redrawn).write(redrawn)
    (tmp_path / "q[1]-page7.svg").write_bytes(b"\xff")
    (tmp_path / "q[1]-page8.svg").mkdir()
    others = write_sheets(boards[0], tmp_path / "q[1]-page9.svg") + write_sheets(boards[0], tmp_path / "q1.svg")
    (sheet,) = write_sheets(boards[0], tmp_path / "q[1].svg", key=False)
    assert set(tmp_path.iterdir()) == {sheet, *others, *(tmp_path / f"q[1]-page{n}.svg" for n in (3, 7, 8))}


@pytest.mark.parametrize("command", ["generate", "generate --puzzle", "drill --pattern 1-1", "print"])
def test_only_the_key_tells_the_seed(cli, tmp_path, command):
    pack = cli("generate", "--seed", "sesame", "--json").stdout
    words = [*command.split(), *(["-"] if command == "print" else ["--seed", "sesame"]), "-o", tmp_path / "quiz.pdf"]
    for options in ([], ["--no-key"]):
        assert cli(*words, *options, input=pack).exit_code == 0
        telling = [page.extract_text() for page in PdfReader(words[-1]).pages if "sesame" in page.extract_text()]
        assert ["answer key" in text.lower() for text in telling] == ([] if options else [True])


def test_text_from_the_user_stays_text(tmp_path):
    words = "</text><script>(1)\\ & \x1b"
    board = generate("beginner", seed=words)
    (page,) = svg_pages(board, title=words, key=False)
    assert texts(page)[0] == words.replace("\x1b", "\ufffd")
    assert not elements(page, "script")
    (pdf,) = write_sheets(board, tmp_path / "quiz.pdf", title="(a) \U0001f600")
    assert r"(\(a\) )" in pdf_pages(pdf)[0]
    assert r"(\\U0001f600)" in pdf_pages(pdf)[0]


@pytest.mark.parametrize(
    ("items", "name", "options", "message"),
    [
        ([Position.from_rows(["1?"]), Board(Grid(4, 2), {(0, 3)}, (0, 0))], "a.pdf", {}, "board 2 needs a guess"),
        ([Position.from_rows(["?1?"])], "a.svg", {}, "board 1 has a second solution"),
        ([Position.from_rows(["2?"])], "a.svg", {}, "board 1 has no solution"),
        ([], "a.pdf", {}, "no board"),
        ([Position.from_rows(["1?"])], "a.png", {}, "must end in .pdf or .svg"),
        ([Position.from_rows(["1?"])], "missing/a.pdf", {}, "cannot write"),
        ([Position.from_rows(["1?"])], "a.pdf", {"paper": "a3"}, "a4, a5 or letter"),
        ([Position.from_rows(["1?"])], "a.pdf", {"per_page": 25}, "at most 24"),
    ],
)
def test_what_cannot_be_printed_is_refused(items, name, options, message, tmp_path):
    with pytest.raises(cspmine.InputError, match=message):
        write_sheets(items, tmp_path / name, **options)
    assert not list(tmp_path.iterdir())


def test_a_title_that_is_not_valid_text_is_spelled_out(tmp_path):
    board = generate("beginner", seed="caf\udce9")
    write_sheets(board, tmp_path / "quiz.svg", title="caf\udce9")
    (pdf,) = write_sheets(board, tmp_path / "quiz.pdf", title="caf\udce9")
    assert pdf_pages(pdf)[1].count(r"\\udce9") == 2


@pytest.mark.parametrize("name", ["quiz.pdf", "quiz.svg"])
def test_the_time_limit_covers_the_drawing(tmp_path, monkeypatch, name):
    board, now = generate("beginner", seed="slow"), [0.0]

    def slow_tile(*arguments):
        now[0] += 1
        return tile(*arguments)

    monkeypatch.setattr("time.monotonic", lambda: now[0])
    monkeypatch.setattr("cspmine.render.sheets.pages.tile", slow_tile)
    with pytest.raises(cspmine.LimitError, match="time"):
        write_sheets(board, tmp_path / name, budget=cspmine.Budget(time_limit=3))
    assert (now, list(tmp_path.iterdir())) == ([3], [])
