"""Each dealer is judged by a check that shares none of its reasoning."""

import itertools
import re
import sys
from collections import deque

import pytest

from examples.fair_dealers import lights_out, nonogram, sliding_tiles, sokoban, sudoku, word_search

SEEDS = ["a", "b", "c"]


@pytest.mark.parametrize("dealer", [lights_out, nonogram, sliding_tiles, sokoban, sudoku, word_search])
def test_the_printed_puzzle_follows_the_seed(dealer, monkeypatch, capsys):
    def printed(seed):
        monkeypatch.setattr(sys, "argv", ["dealer", "--seed", seed, *(["--box", "2"] if dealer is sudoku else [])])
        dealer.main()
        return capsys.readouterr().out

    first = printed("a")
    assert printed("a") == first
    assert any(printed(seed) != first for seed in "bcdef")


@pytest.mark.parametrize(("side", "moves"), [(2, 12), (3, 1), (4, 40)])
@pytest.mark.parametrize("seed", SEEDS)
def test_the_slides_solve_the_tiles(seed, side, moves):
    tiles, solution = sliding_tiles.deal(seed, side, moves)
    solved = [*range(1, side * side), 0]
    assert tiles != solved
    assert len(solution) in (moves, moves + 1)  # twelve moves bring a 2x2 home, so it takes one more
    for tile in solution:
        here, gap = tiles.index(tile), tiles.index(0)
        assert abs(here // side - gap // side) + abs(here % side - gap % side) == 1
        tiles[here], tiles[gap] = 0, tile
    assert tiles == solved


@pytest.mark.parametrize("seed", SEEDS)
def test_the_presses_put_the_lights_out(seed):
    lit, presses = lights_out.deal(seed, 9)
    assert lit
    assert len(set(presses)) == 9
    for row, column in itertools.product(range(5), repeat=2):
        assert sum(abs(row - r) + abs(column - c) <= 1 for r, c in presses) % 2 == ((row, column) in lit)


def pushes_by_single_steps(level):
    """A search over every step of the player, with no pruning."""
    marks = {complex(r, c): mark for r, row in enumerate(level) for c, mark in enumerate(row) if mark != "#"}
    [player] = (cell for cell in marks if marks[cell] in "@+")
    queue, seen = deque([(0, player, frozenset(cell for cell in marks if marks[cell] in "$*"))]), set()
    while queue:
        pushes, player, crates = queue.popleft()
        if all(marks[crate] in ".*+" for crate in crates):
            return pushes
        if (player, crates) not in seen:
            seen.add((player, crates))
            for way in (1, -1, 1j, -1j):
                near, far = player + way, player + 2 * way
                if near in marks and near not in crates:
                    queue.appendleft((pushes, near, crates))
                elif near in crates and far in marks and far not in crates:
                    queue.append((pushes + 1, near, crates - {near} | {far}))
    return None


def test_sokoban_agrees_with_an_unpruned_search():
    fewest = [sokoban.fewest_pushes(level) for level in sokoban.LEVELS.values()]
    assert fewest == [pushes_by_single_steps(level) for level in sokoban.LEVELS.values()]
    assert fewest.count(None) == 1


@pytest.mark.parametrize("seed", SEEDS)
def test_each_listed_word_is_in_the_grid_once(seed):
    words = [*word_search.WORDS, "OX"]  # short enough for the filler to spell by chance
    rows = word_search.deal(seed, words, 9)
    lines = {}
    for r, c in itertools.product(range(9), repeat=2):
        for key in (("row", r), ("column", c), ("falling", r - c), ("rising", r + c)):
            lines[key] = lines.get(key, "") + rows[r][c]
    text = " ".join(lines.values())
    assert [len(re.findall(f"(?={word})", f"{text} {text[::-1]}")) for word in words] == [1] * len(words)


def test_a_word_that_cannot_fit_is_not_dropped():
    with pytest.raises(ValueError, match="no fair 3x3 grid"):
        word_search.deal("a", ["CAT", "FRONTIER"], 3)


def pictures_with_the_same_clues(picture):
    def clue(line):
        return "".join(map(str, line)).replace("0", " ").split()

    side = len(picture)
    choices = [[row for row in itertools.product((0, 1), repeat=side) if clue(row) == clue(own)] for own in picture]
    wanted = [clue(column) for column in zip(*picture, strict=True)]
    return sum([clue(column) for column in zip(*rows, strict=True)] == wanted for rows in itertools.product(*choices))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_dealt_nonogram_has_one_solution(seed):
    assert pictures_with_the_same_clues(nonogram.deal(seed, 5)) == 1


def test_uniqueness_agrees_with_enumeration():
    pictures = [[list(bits[:3]), list(bits[3:]), [0, 1, 0]] for bits in itertools.product((0, 1), repeat=6)]
    verdicts = [nonogram.is_unique(picture) for picture in pictures]
    assert verdicts == [pictures_with_the_same_clues(picture) == 1 for picture in pictures]
    assert set(verdicts) == {True, False}


def sudoku_solutions(givens, box):
    """Plain backtracking, on the cell with the fewest choices."""

    def choices(row, column):
        seen = [
            d
            for (r, c), d in givens.items()
            if r == row or c == column or (r // box, c // box) == (row // box, column // box)
        ]
        return set(range(1, box * box + 1)) - set(seen)

    options = {cell: choices(*cell) for cell in itertools.product(range(box * box), repeat=2) if cell not in givens}
    if not options:
        yield givens
        return
    cell = min(options, key=lambda cell: len(options[cell]))
    for digit in options[cell]:
        yield from sudoku_solutions(givens | {cell: digit}, box)


def test_a_dealt_sudoku_has_one_solution_and_forces_it():
    givens = sudoku.deal("a")
    assert 17 <= len(givens) <= 30
    assert list(sudoku_solutions(givens, 3)) == [sudoku.forced_digits(givens, 3)]


@pytest.mark.parametrize("seed", SEEDS)
def test_no_given_can_be_spared_and_a_wrong_digit_is_blamed(seed):
    givens = sudoku.deal(seed, 2)
    [solution] = sudoku_solutions(givens, 2)
    for spared in givens:
        assert len(list(sudoku_solutions({cell: givens[cell] for cell in givens if cell != spared}, 2))) > 1
    row, column = cell = min(solution.keys() - givens.keys())
    wrong = solution[cell] % 4 + 1
    assert f"the given {wrong} at r{row + 1}c{column + 1}" in sudoku.givens_in_conflict(givens | {cell: wrong}, 2)
