"""A clue rule of your own: each number counts the mines that are a knight's move away."""

import cspmine
from cspmine import ClueRule, Position

JUMPS = [(down, right) for down in (-2, -1, 1, 2) for right in (-2, -1, 1, 2) if abs(down) != abs(right)]
KNIGHT = ClueRule("knight's move", sum, JUMPS, words="counts the mines a knight's move away")

if __name__ == "__main__":
    position = Position.from_rows(["1??1", "????", "?2??", "1??1"], mines=4, rules=KNIGHT)
    for step in cspmine.explain(position, all=True).steps:
        print(step.text)
