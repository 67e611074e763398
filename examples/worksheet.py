"""A graded worksheet for a class: puzzles from gentle to tricky, each with one solution, and an answer key."""

import argparse

import cspmine

DIFFICULTIES = ["gentle", "steady", "tricky"]


def puzzles(board: str, each: int, seed: str) -> list[cspmine.Puzzle]:
    """The same seed deals the same sheet, so a lost answer key can be printed again."""
    return [
        cspmine.generate(board, puzzle=True, difficulty=difficulty, seed=seed, index=grade * each + number)
        for grade, difficulty in enumerate(DIFFICULTIES)
        for number in range(each)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--board", default="7x7x10")
    parser.add_argument("--each", type=int, default=2, help="puzzles of each difficulty")
    parser.add_argument("--seed", default="friday")
    parser.add_argument("-o", "--output", default="worksheet.pdf", help="a .pdf or .svg file")
    options = parser.parse_args()
    sheet = puzzles(options.board, options.each, options.seed)
    for number, puzzle in enumerate(sheet, 1):
        print(f"{number}. {puzzle.difficulty}: needs", ", ".join(name for name, n in puzzle.techniques.items() if n))
    print("Wrote", *cspmine.write_sheets(sheet, options.output, title="Find the mines"))


if __name__ == "__main__":
    main()
