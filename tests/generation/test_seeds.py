"""What a seed deals is a promise to users. If a pinned value fails, undo the change or make it a new generator."""

import hashlib
import json
from pathlib import Path

import pytest

from cspmine import Budget, NoBoardError, convert, generate, generate_pack
from cspmine.generation import packs, puzzles, search
from cspmine.generation.search import BoardSearch

PINNED = [
    case
    for name in ("generator-1.json", "generator-1-tilings.json")
    for case in json.loads((Path(__file__).parents[1] / "data" / name).read_text(encoding="utf-8"))
]
PINNED_KEYS = ("layout", "start", "rows", "method", "difficulty", "techniques", "bbbv")


def digest(options):
    records = (dealt.to_dict(rated=False) for dealt in generate_pack(generator=1, **options))
    text = json.dumps([[record.get(key) for key in PINNED_KEYS] for record in records], sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def test_friday_quiz():
    board = generate("beginner", seed="friday-quiz")
    assert board.start == (3, 7)
    assert sorted(board.layout) == [(0, 1), (0, 8), (1, 3), (2, 2), (3, 5), (4, 1), (4, 5), (5, 5), (6, 7), (7, 5)]
    assert (board.generator, board.method, board.difficulty, board.bbbv) == (1, "uniform", "gentle", 14)


@pytest.mark.parametrize("case", PINNED, ids=lambda case: case["options"]["board"])
def test_generator_one_deals_what_it_always_has(case):
    assert digest(case["options"]) == case["digest"]


@pytest.mark.parametrize(
    "options",
    [
        {"board": "9x9x18", "method": "uniform"},
        {"board": "9x9x35", "method": "repair"},
        {"board": "7x7x20", "method": "repair", "torus": True, "total": False},
        {"board": "5x5x7", "puzzle": True},
        {"board": "9x9x24", "tiling": "hex"},
        {"board": "12x6x36", "tiling": "triangle"},
        {"board": "7x4x18", "tiling": "triangle", "puzzle": True},
    ],
)
def test_the_solver_path_deals_the_same_as_the_kernels_counter(options, monkeypatch):
    """So the counter's table sizes and floats cannot be what fixes a board."""
    asked = []

    class SolverOnly(BoardSearch):
        def __init__(self, settings):
            super().__init__(settings)
            self.rounds.skips_counter = True

        def _ask_solver(self, meter):
            asked.append(True)
            super()._ask_solver(meter)

    usual = digest({"count": 6, "seed": "twins", **options})
    monkeypatch.setattr(search, "BoardSearch", SolverOnly)
    assert digest({"count": 6, "seed": "twins", **options}) == usual
    assert asked


@pytest.mark.parametrize(
    "options", [{}, {"difficulty": "steady"}, {"total": False}, {"torus": True}, {"tiling": "triangle"}]
)
def test_the_shortcuts_for_large_puzzles_change_nothing(options, monkeypatch):
    options = {"board": "12x12x36", "count": 3, "seed": "short", "puzzle": True, **options}
    usual = digest(options)
    monkeypatch.setattr(puzzles, "_SMALL_PUZZLE", 0)
    monkeypatch.setattr(puzzles, "_NEAR", 2)
    assert digest(options) == usual


def test_count_jobs_and_index_change_no_board(monkeypatch):
    monkeypatch.setattr(packs, "HEAD_START", 0)
    alone = list(generate_pack("30x16x170", count=100, seed="any"))
    assert len(set(alone)) == 100
    assert list(generate_pack("30x16x170", count=100, seed="any", jobs=2)) == alone
    assert list(generate_pack("30x16x170", count=3, seed="any", index=50)) == alone[50:53]
    assert generate("30x16x170", seed="any", index=99) == alone[99]


def test_limits_can_end_a_search_but_not_change_its_board():
    board, outcomes = generate("16x16x80", seed="patience"), set()
    for attempts in (1, 100, 976, 977, 10**30):
        try:
            outcomes.add(generate("16x16x80", seed="patience", attempts=attempts))
        except NoBoardError:
            outcomes.add(None)
    assert outcomes == {None, board}
    assert generate("16x16x80", seed="patience", budget=Budget(work=1e300, time_limit=None)) == board


def test_the_start_and_method_in_a_record_deal_it_again():
    pack = list(generate_pack("16x16x72", count=12, seed="again"))
    assert {board.method for board in pack} == {"uniform", "repair"}
    for board in pack:
        assert generate("16x16x72", seed="again", index=board.index, start=board.start, method=board.method) == board


def test_seeds_are_normalised_text():
    def game_id(seed):
        return convert(generate("beginner", seed=seed), "tatham")

    assert game_id(42) == game_id("42") != game_id("042")
    assert game_id("caf\u00e9") == game_id("cafe\u0301")
