"""Deal under each of the fourteen rules, beside minesweepervariants 1.2.3, in CPU time with start-up left out.

    python -m bench.deal_variants PYTHON

The peer is under the GPL and needs Python 3.12, so PYTHON is that of another environment, which has it installed. Its
time is that of `create_puzzle` alone, which grades nothing. Ours includes `verify` and the grade.
"""

import re
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import cspmine
from bench.common import print_table
from bench.variants import FOURTEEN

SEEDS = range(1, 4)
PEER_SECONDS = 60
MINES = {5: {"D": 8, "": 10}, 8: {"D": 20, "B": 24, "": 26}}


def ours(tag, side, mines, seed):
    began = time.process_time()
    cspmine.generate(f"{side}x{side}x{mines}", rules=tag, seed=seed)
    return time.process_time() - began


def theirs(python, tag, side, mines):
    """The times of the seeds that it finishes before it is stopped. One deal before them loads what it needs."""
    lines = "".join(["Q 5 10 0\n", *(f"{tag} {side} {mines} {seed}\n" for seed in SEEDS)])
    with tempfile.TemporaryDirectory() as folder, Path(folder, "out").open("w+", errors="replace") as out:
        with suppress(subprocess.TimeoutExpired):
            command = [python, "-I", Path(__file__).resolve().with_name("variants_peer.py")]
            subprocess.run(
                command, input=lines.encode(), stdout=out, stderr=out, cwd=folder, timeout=PEER_SECONDS, check=True
            )
        out.seek(0)
        return list(map(float, re.findall(r"(?m)^seconds (\S+)$", out.read())))[1:]


def rows(python, side):
    medians = {}
    for tag in FOURTEEN:
        mines = MINES[side].get(tag, MINES[side][""])
        mine, peer = [ours(tag, side, mines, seed) for seed in SEEDS], theirs(python, tag, side, mines)
        if peer:
            medians[tag] = statistics.median(mine), statistics.median(peer)
        ratio = f"{medians[tag][1] / medians[tag][0]:.1f}" if peer else ""
        times = (f"{1000 * statistics.median(each):,.0f}" if each else "none" for each in (mine, peer))
        yield [f"{side}x{side}x{mines}", tag, *times, len(peer), ratio]
    mine, peer = map(statistics.median, zip(*medians.values(), strict=True))
    yield [f"{side}x{side}", "median", f"{1000 * mine:,.0f}", f"{1000 * peer:,.0f}", "", f"{peer / mine:.1f}"]


if __name__ == "__main__":
    ours("Q", 5, 10, 0)
    for side in MINES:
        print_table(["Board", "Rule", "cspmine, ms", "Peer, ms", "Its deals", "Times as fast"], rows(sys.argv[1], side))
