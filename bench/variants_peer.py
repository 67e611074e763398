"""Run by the Python that has minesweepervariants: the CPU seconds of a puzzle for each line `TAG SIDE MINES SEED`."""

import sys
import time

from minesweepervariants.impl.impl_obj import ModelGenerateError
from minesweepervariants.impl.summon.summon import GenerateError, Summon
from minesweepervariants.utils.tool import get_logger, get_random


def deal(tag, side, mines, seed):
    get_random(seed, new=True)
    while True:
        try:  # it names the first game's rules with a 1
            if Summon((side, side), mines, [f"1{tag}"], dye="c" * (tag in "MN"), unseed=True).create_puzzle():
                return
        except (GenerateError, ModelGenerateError):
            pass


if __name__ == "__main__":
    get_logger(log_lv="CRITICAL")
    for tag, *numbers in map(str.split, sys.stdin):
        began = time.process_time()
        deal(tag, *map(int, numbers))
        print(f"\nseconds {time.process_time() - began}", flush=True)
