import pickle
import statistics
from collections import Counter
from itertools import combinations

import pytest

import cspmine
from cspmine import Board, Budget, Grid, RandomSource, generate, generate_pack, verify
from cspmine.generation import packs
from tests import naive
from tests.generation import by_hand


def test_uniform_is_uniform_over_the_no_guess_layouts():
    grid = Grid(4, 4)
    cells = [(row, column) for row in range(4) for column in range(4) if max(row, column) > 1]
    layouts = list(map(frozenset, combinations(cells, 3)))
    fair = {layout for layout in layouts if by_hand.solve_board(Board(grid, layout, (0, 0)))[0]}
    assert (len(fair), len(layouts)) == (181, 220)

    def chi_square(method):
        pack = generate_pack("4x4x3", count=181 * 30, seed="fair", start="r1c1", method=method)
        seen = Counter(board.layout for board in pack)
        assert seen.keys() == fair
        return sum((count - 30) ** 2 / 30 for count in seen.values())

    assert 127 < chi_square("uniform") < 244  # the 0.1% and 99.9% points for 180 degrees of freedom
    assert chi_square("repair") > 244  # so the test can tell


def test_uniform_deals_the_first_good_layout_of_its_stream():
    grid = Grid(5, 4)
    for index in range(15):
        start = grid.cell(RandomSource("s", purpose="generator 1 5x4x5 rectangle start", index=index).below(20))
        purpose = f"generator 1 5x4x5 rectangle uniform {cspmine.cell_name(start)}"
        source = RandomSource("s", purpose=purpose, index=index)
        cells = [cell for cell in map(grid.cell, range(20)) if cell != start and cell not in grid.neighbours(start)]
        while not by_hand.solve_board(board := Board(grid, source.sample(cells, 5), start))[0]:
            pass
        dealt = generate("5x4x5", seed="s", index=index)
        assert (dealt.layout, dealt.start) == (board.layout, start)


@pytest.mark.parametrize("method", ["uniform", "repair"])
@pytest.mark.parametrize(
    ("size", "options"),
    [
        ("5x4x5", {}),
        ("5x4x8", {}),
        ("6x3x4", {"total": False}),
        ("5x4x4", {"torus": True}),
        ("5x4x6", {"require": "enumeration", "start": "r1c3"}),
        ("5x4x6", {"tiling": "hex"}),
        ("4x4x4", {"tiling": "hex", "torus": True}),
        ("7x3x6", {"tiling": "triangle"}),
        ("6x4x4", {"tiling": "triangle", "torus": True}),
    ],
)
def test_grades_match_the_definitions(size, options, method):
    for board in generate_pack(size, count=20, seed="grades", method=method, **options):
        assert by_hand.solve_board(board, options.get("total", True))[:2] == (True, board.techniques)
        assert board.bbbv == by_hand.bbbv(board)


@pytest.mark.parametrize(
    "size", ["9x9x35", "9x9x50", "9x9x70", "9x9x77", "30x20x130", "30x16x170", "30x16x200", "100x100x2000", "1x1x0"]
)
def test_dense_and_large_boards_pass_verify(size):
    board = generate(size, seed="dense")
    assert f"{board.grid.width}x{board.grid.height}x{board.mines}" == size
    assert not board.layout & {board.start, *board.grid.neighbours(board.start)}
    verdict = verify(Board(board.grid, board.layout, board.start))
    assert (verdict.no_guess, verdict.techniques) == (True, board.techniques)


@pytest.mark.parametrize("torus", [False, True])
@pytest.mark.parametrize("tiling", ["hex", "triangle"])
def test_other_tilings_are_dealt_at_every_density(tiling, torus):
    largest = 0
    for mines in range(0, 85, 6):
        board = generate(f"14x10x{mines}", seed="sweep", tiling=tiling, torus=torus)
        assert (board.grid, board.mines) == (Grid(14, 10, torus, tiling), mines)
        verdict = verify(Board(board.grid, board.layout, board.start))
        assert (verdict.no_guess, verdict.techniques, board.bbbv) == (True, board.techniques, by_hand.bbbv(board))
        largest = max(largest, *naive.numbers(board.uncovered()).values())
    assert largest >= {"hex": 5, "triangle": 10}[tiling]


def test_every_density_up_to_sixty_percent():
    for mines in range(155):
        board = generate(f"16x16x{mines}", seed="sweep")
        assert board.mines == mines
        assert verify(board)


def test_repair_does_not_make_dull_boards():
    assert statistics.mean(board.bbbv for board in generate_pack("30x16x170", count=50, seed="lively")) >= 200


@pytest.mark.parametrize(
    ("size", "tiling"), [("beginner", "square"), ("16x16x100", "square"), ("9x9x16", "hex"), ("14x8x30", "triangle")]
)
@pytest.mark.parametrize("difficulty", ["gentle", "steady", "tricky"])
def test_the_grade_asked_for_is_the_grade_measured(size, tiling, difficulty):
    pack = generate_pack(size, count=8, seed="graded", difficulty=difficulty, tiling=tiling)
    assert {verify(board).difficulty for board in pack} == {difficulty}


@pytest.mark.parametrize("technique", by_hand.TECHNIQUES)
def test_a_required_technique_is_needed(technique):
    assert all(
        verify(board).techniques[technique] for board in generate_pack("9x9x15", count=4, require=technique, seed=1)
    )


def test_a_forbidden_total_is_never_needed():
    assert not all(verify(board, total=False) for board in generate_pack("9x9x22", count=20, seed=1))
    assert all(verify(board, total=False) for board in generate_pack("9x9x22", count=20, seed=1, total=False))


@pytest.mark.parametrize("method", ["auto", "uniform", "repair"])
def test_settings_with_no_board_fail_cleanly(method):
    with pytest.raises(cspmine.NoBoardError, match=r"no 2x5x3 no-guess board from r1c1 .* another --start"):
        generate("2x5x3", start="r1c1", method=method, seed=1)


def test_limits_end_the_search():
    with pytest.raises(cspmine.LimitError, match="time"):
        generate(seed=1, budget=Budget(time_limit=0))
    watch = cspmine.Watch(lambda stage, share: watch.cancel())
    pack = generate_pack("beginner", count=9, seed=1, watch=watch)
    assert next(pack).index == 0
    with pytest.raises(cspmine.LimitError, match="cancelled"):
        next(pack)


@pytest.mark.parametrize(
    ("size", "options", "message"),
    [
        ("9x9x78", {}, "at most 77 mines"),
        ("9x9x73", {"start": "r5c5"}, "at most 72 mines"),
        ("9x9x78", {"tiling": "triangle"}, "at most 76 mines"),
        ("251x9x9", {}, "250 cells a side"),
        ("9x9", {}, "not a board"),
        ("beginner", {"start": "r10c1"}, "off the board"),
        ("beginner", {"difficulty": "hard"}, "gentle, steady or tricky"),
        ("beginner", {"method": "best"}, "auto, uniform or repair"),
        ("beginner", {"require": "luck"}, "the technique is"),
        ("beginner", {"difficulty": "gentle", "require": "subset"}, "never needs subset"),
        ("beginner", {"require": ["total"], "total": False}, "both required and forbidden"),
        ("9x9x0", {"difficulty": "tricky"}, "first click clears"),
        ("beginner", {"generator": 2}, "newer cspmine"),
        ("beginner", {"index": -1}, "at least 0"),
        ("beginner", {"index": 2**64}, "a seed has"),
        ("beginner", {"attempts": 0}, "at least 1"),
        ("beginner", {"jobs": 0}, "at least 1"),
        ("beginner", {"puzzle": True, "start": "r1c1"}, "no start cell"),
        ("beginner", {"puzzle": True, "method": "repair"}, "covering clues"),
        ("3x3x9", {"puzzle": True}, "one safe cell"),
    ],
)
def test_impossible_settings_are_refused_before_any_board_is_asked_for(size, options, message):
    with pytest.raises(cspmine.InputError, match=message):
        generate_pack(size, count=2, **options)


def test_a_board_that_verify_rejects_is_not_handed_over(monkeypatch):
    good = generate("4x2x0", seed=1, start="r1c1")
    bad = type(good)(**vars(good) | {"layout": frozenset({(0, 3)})})
    packs.compile_generator(False)
    monkeypatch.setattr("cspmine.generation.boards.deal_board", lambda *arguments: bad)
    with pytest.raises(RuntimeError, match="disagree"):
        generate("4x2x1", seed=1)


def test_a_board_pickles_and_plays():
    board = generate("beginner")
    assert pickle.loads(pickle.dumps(board)).to_dict() == board.to_dict()
    assert generate("beginner", seed=board.seed) == board
    assert generate("beginner").seed != board.seed
