"""Check the proofs of `cspmine explain --json` with nothing but arithmetic. It imports nothing of cspmine's.

    cspmine convert examples/expert.mine --to json > position.json
    cspmine explain examples/expert.mine --all --json > proof.json
    python examples/check_proof.py position.json proof.json

A position is {"rows": ["001??", "012??", "01???"], "mines": 3}, with "torus": true if its edges wrap, and
"cut": ["left"] if the board goes on past that edge. The flags that the record lists as unproved are not relied on.
For a variant, keep `literal_rules.py` beside this file. A step that has no sum is then checked by a search.
"""

import json
import runpy
import sys
from collections import Counter
from pathlib import Path


class FalseProofError(Exception):
    pass


def require(condition, fault):
    if not condition:
        raise FalseProofError(fault)


class Board:
    def __init__(self, position):
        rows = position["rows"]
        self.height, self.width = len(rows), len(rows[0])
        self.mines, self.torus = position.get("mines"), position.get("torus", False)
        self.shows = {
            (row, column): symbol for row, line in enumerate(rows) for column, symbol in enumerate(line) if symbol
        }
        self.unopened = {cell for cell, symbol in self.shows.items() if symbol[0] in "?F"}
        cut = position.get("cut", ())
        rows = range(-("top" in cut), self.height + ("bottom" in cut))
        columns = range(-("left" in cut), self.width + ("right" in cut))
        if cut:
            self.unopened |= {(row, column) for row in rows for column in columns} - self.shows.keys()
        self.flags = {cell for cell, symbol in self.shows.items() if symbol[0] == "F"}
        self.facts, self.game = dict.fromkeys(map(tuple, position.get("facts", ())), 1), None
        if position.keys() & {"tiling", "rules", "graph", "groups"} or not isinstance(position["rows"][0], str):
            self.game = runpy.run_path(str(Path(__file__).with_name("literal_rules.py")))["Game"](position)

    def equation(self, row, column):
        """The cells around a clue, and the number of mines among them."""
        require(self.shows.get((row, column), "?").isdigit(), f"there is no clue at {[row, column]}")
        near = {(row + down, column + across) for down in (-1, 0, 1) for across in (-1, 0, 1)}
        if self.torus:
            near = {(r % self.height, c % self.width) for r, c in near}
        if self.game:
            require(self.game.clue_rule == "V", f"the clue at {[row, column]} is no plain count")
            near = set(self.game.ring((row, column)))
        return near & self.unopened, int(self.shows[row, column])

    def refutes(self, record, name, known):
        if self.game and record["sum"] is None and record["cases"] is None:
            return not self.game.can_hold(self.game.cited(record), record["total"], known)
        return self.is_impossible(proof_of(record, name), known)

    def is_impossible(self, proof, known):
        """Whether the proof shows that no layout agrees with `known`, which maps cells to 1 for a mine or 0."""
        if "cell" in proof:
            cell = tuple(proof["cell"])
            require(cell in self.unopened, f"{proof['cell']} cannot hold a mine")
            values = [known[cell]] if cell in known else [0, 1]
            return all(self.is_impossible(proof[("safe", "mined")[v]], known | {cell: v}) for v in values)
        terms = [(*self.equation(row, column), weight) for row, column, weight in proof["clues"]]
        if proof["total"]:
            require(self.mines is not None, "the position has no mine total")
            terms.append((self.unopened, self.mines, proof["total"]))
        times, target = Counter(), 0
        for cells, mines, weight in terms:
            require(isinstance(weight, int), f"the weight {weight!r} is not a whole number")
            target += weight * mines
            for cell in cells:
                if cell in known:
                    target -= weight * known[cell]
                else:
                    times[cell] += weight
        least, most = sum(n for n in times.values() if n < 0), sum(n for n in times.values() if n > 0)
        return not least <= target <= most


def proof_of(record, name):
    """The sum or the cases of a step or a conflict, which may use only what that cites."""
    require((record["sum"] is None) != (record["cases"] is None), f"{name} needs one of a sum and cases")
    pending = [record["sum"] or record["cases"]]
    for proof in pending:
        if "cell" in proof:
            pending += [proof["mined"], proof["safe"]]
        else:
            cited = all(list(clue[:2]) in map(list, record["clues"]) for clue in proof["clues"])
            require(cited and (record["total"] or not proof["total"]), f"{name} uses more than it cites")
    return pending[0]


def check(position, explanation):
    """The cells that the steps prove, each with 1 for a mine or 0. Anything unproved raises `FalseProofError`."""
    board = Board(position)
    for number, conflict in enumerate(explanation.get("conflicts", []), 1):
        flags = dict.fromkeys(map(tuple, conflict["flags"]), 1)
        require(flags.keys() <= board.flags, f"conflict {number} cites a flag that is not there")
        require(board.refutes(conflict, f"conflict {number}", flags | board.facts), f"conflict {number} is unproved")
    lifted = [explanation.get("cell") or (), *explanation.get("flags", {}).get("unproved", ())]
    known = dict.fromkeys(board.flags.difference(map(tuple, lifted)), 1)
    proved = {}
    for number, step in enumerate(explanation["steps"], 1):
        claims = [(tuple(cell), value) for value, key in enumerate(("safe", "mined")) for cell in step[key]]
        for cell, value in claims:
            require(cell in board.unopened and cell not in known, f"step {number}: {list(cell)} is not in question")
            is_proved = board.refutes(step, f"step {number}", known | {cell: 1 - value})
            require(is_proved, f"step {number} does not prove {list(cell)}")
        known.update(claims)
        proved.update(claims)
    return proved


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    position, explanation = (json.loads(Path(name).read_text(encoding="utf-8")) for name in sys.argv[1:])
    try:
        cells = check(position, explanation)
    except FalseProofError as fault:
        sys.exit(f"Rejected: {fault}.")
    mines = sum(cells.values())
    print(
        "Proved:", "no layout fits." if explanation.get("conflicts") else f"{len(cells) - mines} safe, {mines} mined."
    )
