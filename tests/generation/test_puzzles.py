import pytest

from cspmine import Board, generate, generate_pack, verify
from tests import naive
from tests.generation import by_hand


@pytest.mark.parametrize("options", [{}, {"total": False}, {"torus": True}, {"tiling": "hex"}, {"tiling": "triangle"}])
def test_a_puzzle_has_one_solution_and_no_spare_clue(options):
    for puzzle in generate_pack("4x3x4", count=12, seed="paper", puzzle=True, **options):
        position = puzzle.position
        assert position.mines == (4 if options.get("total", True) else None)
        assert naive.layouts(position) == [puzzle.layout]
        assert all(len(naive.layouts(position.with_cells({clue: "?"}))) > 1 for clue in position.clues)
        assert by_hand.solve_puzzle(position) == (True, puzzle.techniques)
        assert puzzle.bbbv == by_hand.bbbv(Board(puzzle.grid, puzzle.layout))


@pytest.mark.parametrize("difficulty", ["gentle", "steady", "tricky"])
def test_a_graded_puzzle_keeps_only_the_clues_that_its_grade_needs(difficulty):
    position = generate("7x7x12", seed="paper", puzzle=True, difficulty=difficulty).position
    assert verify(position).difficulty == difficulty
    grades = ["gentle", "steady", "tricky", None]
    for clue in position.clues:
        assert grades.index(verify(position.with_cells({clue: "?"})).difficulty) > grades.index(difficulty)


def test_a_puzzle_of_triangles_keeps_its_clues_above_eight():
    large = set()
    for puzzle in generate_pack("5x3x10", count=30, seed="paper", puzzle=True, tiling="triangle"):
        assert naive.layouts(puzzle.position) == [puzzle.layout]
        assert by_hand.solve_puzzle(puzzle.position) == (True, puzzle.techniques)
        large |= {number for number in naive.numbers(puzzle.position).values() if number > 8}
    assert large >= {9, 10}


def test_a_large_puzzle_passes_verify():
    puzzle = generate("40x30x240", seed="paper", puzzle=True)
    assert verify(puzzle.position).solutions == (puzzle.layout,)
