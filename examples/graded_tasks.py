"""Turn a pack of drills into prompts for a language model, and score its answers. It calls no model.

    cspmine drill --clues 3 --count 20 --seed friday -o drills.jsonl
    python examples/graded_tasks.py drills.jsonl > prompts.jsonl
    python examples/graded_tasks.py drills.jsonl answers.jsonl

An answer is a line such as {"id": 0, "answer": "I would open r3c4."}, and the last cell that it names counts.
"""

import json
import re
import sys
from collections import Counter, defaultdict
from pathlib import Path

PROMPT = """This is Minesweeper, with {mines} mines in all. A digit counts the mines in the cells that touch it.
? is a covered cell, and F is a mine that is already found.

{rows}

Name a covered cell that is sure to be safe or, if there is none, the one least likely to be a mine.
End with its row and column, counted from 1, as in r3c4."""


def records(path):
    return [json.loads(line) for line in Path(path).read_text(encoding="utf-8-sig").splitlines() if line.strip()]


def prompt(drill):
    if drill.keys() & {"tiling", "rules", "torus"}:
        sys.exit("PROMPT describes the classic game: word it for yours, and remove this check")
    return PROMPT.format(mines=drill["mines"], rows="\n".join(map(" ".join, drill["rows"])))


def verdict(drill, answer):
    """A drill has no hidden layout, so "a mine" is a proved one, and luck earns nothing."""
    named = re.findall(r"(?<![a-z])r(\d+)c(\d+)", answer.lower())
    cell = tuple(int(number) - 1 for number in named[-1]) if named else None
    chances = {
        (row, column): chance
        for row, line in enumerate(drill["probabilities"])
        for column, chance in enumerate(line)
        if chance is not None
    }
    if cell not in chances:
        return "no move"
    return "right" if chances[cell] == min(chances.values()) else "a mine" if chances[cell] == 1 else "unproved"


def scores(drills, answers):
    said, table = {int(each["id"]): each["answer"] or "" for each in answers}, defaultdict(Counter)
    for number, drill in enumerate(drills):
        level = drill["pattern"] or (f"clues {drill['clues']}" if drill["clues"] else "guess")
        table[level][verdict(drill, said.get(number, ""))] += 1
    return table


if __name__ == "__main__":
    match sys.argv[1:]:
        case [pack]:
            for number, drill in enumerate(records(pack)):
                print(json.dumps({"id": number, "prompt": prompt(drill)}))
        case [pack, answers]:
            for level, counts in sorted(scores(records(pack), records(answers)).items()):
                print(
                    f"{level}:",
                    ", ".join(f"{counts[each]} {each}" for each in ("right", "unproved", "a mine", "no move")),
                )
        case _:
            sys.exit(__doc__)
