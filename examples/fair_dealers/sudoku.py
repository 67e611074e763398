"""Deal a Sudoku with one solution, on the same cardinality model that cspmine uses for Minesweeper.

The dealer fills a grid, then removes givens for as long as no second solution appears. Only yes-or-no answers come
from the solver, so a seed deals the same puzzle whichever solution the solver happens to find.
"""

import argparse
import itertools

import cspmine
from cspmine import Constraint, Model, RandomSource, cell_name

Cell = tuple[int, int]
Digits = dict[Cell, int]


def model(givens: Digits, box: int) -> Model:
    """A variable (cell, digit) for each way to fill a cell. Every rule says that exactly one of a group is true."""
    side = box * box
    variables = list(itertools.product(itertools.product(range(side), repeat=2), range(1, side + 1)))
    groups: dict[str, list[tuple[Cell, int]]] = {}
    for cell, digit in variables:
        row, column = cell
        units = f"row {row + 1}", f"column {column + 1}", f"box {row // box * box + column // box + 1}"
        for rule in (f"one digit at {cell_name(cell)}", *(f"one {digit} in {unit}" for unit in units)):
            groups.setdefault(rule, []).append((cell, digit))
    groups |= {f"the given {digit} at {cell_name(cell)}": [(cell, digit)] for cell, digit in givens.items()}
    return Model(variables, [Constraint.exactly(1, group, rule) for rule, group in groups.items()])


def filled_grid(random: RandomSource, box: int) -> Digits:
    """Each cell in turn takes a random digit among those that leave the grid solvable."""
    side = box * box
    grid: Digits = {}
    for cell in itertools.product(range(side), repeat=2):
        digits = random.shuffled(range(1, side + 1))
        grid[cell] = next(digit for digit in digits if cspmine.solve(model(grid | {cell: digit}, box)) is not None)
    return grid


def deal(seed: str, box: int = 3) -> Digits:
    """Givens that have one solution, and of which none can be spared."""
    random = RandomSource(seed, purpose="sudoku")
    givens = grid = filled_grid(random, box)
    for cell in random.shuffled(grid):
        fewer = {other: digit for other, digit in givens.items() if other != cell}
        if cspmine.second_solution(model(fewer, box), grid.items()) is None:
            givens = fewer
    return givens


def forced_digits(givens: Digits, box: int) -> Digits:
    """The digits that are the same in every solution. In a fair puzzle, that is all of them."""
    forced = cspmine.forced_values(model(givens, box)) or {}
    return {cell: digit for (cell, digit), is_true in forced.items() if is_true}


def givens_in_conflict(givens: Digits, box: int) -> list[str]:
    conflict = cspmine.find_conflict(model(givens, box)) or ()
    return [constraint.label for constraint in conflict if constraint.label.startswith("the given")]


def show(title: str, digits: Digits, side: int) -> None:
    print(title)
    for row in range(side):
        print(*(digits.get((row, column), ".") for column in range(side)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", default="friday")
    parser.add_argument("--box", type=int, default=3, choices=(2, 3), help="the side of a box")
    options = parser.parse_args()
    box, side = options.box, options.box**2
    givens = deal(options.seed, box)
    solution = forced_digits(givens, box)
    show(f"{len(givens)} givens:", givens, side)
    show("They force every digit:", solution, side)
    cell = min(solution.keys() - givens.keys())
    wrong = solution[cell] % side + 1
    print(f"A {wrong} at {cell_name(cell)} would be a mistake. These cannot all hold:")
    print(", ".join(givens_in_conflict(givens | {cell: wrong}, box)))


if __name__ == "__main__":
    main()
