"""What more effort wins, on paired Expert games: `python -m bench.effort CPU_SECONDS FILE`.

The efforts share each game until their moves first differ, so most games are played once and add no noise. Where the
layouts of that position can be listed, each effort plays on from it on the same sample of them, and stops at a
position that it solves exactly, whose chance of winning it scores. Elsewhere each plays out the game's own layout.
A line for each game is added to the file, so a run can be extended. Empty it if the policy changes.
"""

import json
import math
import sys
import time
from pathlib import Path

import numpy as np

from bench.common import print_table
from cspmine.base.budget import UNTIMED, Meter
from cspmine.board.dealing import Deal
from cspmine.kernel import game as loop
from cspmine.kernel.counting.counter import Counter
from cspmine.kernel.counting.listing import MINE
from cspmine.kernel.dealing.layout import MINED, new_layout
from cspmine.kernel.dealing.puzzles import start_puzzle
from cspmine.kernel.dealing.rounds import Rounds
from cspmine.kernel.guessing import search
from cspmine.kernel.guessing.policy import Guesser, Limits
from cspmine.kernel.statuses import ENDGAME, LOOKAHEAD, NEEDS_GUESS, PAUSED, WON
from cspmine.kernel.structs import new
from cspmine.kernel.view import codes_in, new_view

DEAL = Deal.of("expert", start=(3, 3))
EFFORTS = (1, 3, 10)
SAMPLE = 100


class Table:
    def __init__(self):
        self.game, self.layout, self.view = new(loop.Play), new_layout(DEAL, "effort"), new_view(DEAL.grid)
        self.game.logic, self.game.use_total, self.game.when_stalled = loop.FULL, True, loop.ASK
        self.counter, self.rounds = new(Counter), new(Rounds)
        self.guessers = {effort: Guesser(DEAL.grid, Limits.of(effort), Meter(UNTIMED)) for effort in EFFORTS}
        self.answers = {}

    def compare(self, index):
        """Each effort's chance of winning where they first differ, if they do, and its seconds for each guess."""
        self.answers.clear()
        loop.start_game(self.game, self.layout, self.view, index)
        record = {"seconds": [], "listed": False, "wins": [0.0] * len(EFFORTS)}
        while self._play_on() == NEEDS_GUESS:
            codes = codes_in(self.view).copy()
            efforts = EFFORTS if self._may_differ(codes) else EFFORTS[:1] * len(EFFORTS)
            cells, chances, seconds = zip(*(self._ask(effort, codes) for effort in efforts), strict=True)
            record["seconds"].append(seconds)
            if len(set(cells)) > 1:
                return record | self._fork(codes)
            if None not in chances:
                break
            loop.guess(self.game, self.layout, self.view, cells[0])
        return record

    def _play_on(self):
        while (status := loop.play_on(self.game, self.layout, self.view, self.counter)) == PAUSED:
            pass
        return status

    def _ask(self, effort, codes):
        """The cell, the exact chance of winning if it is known, and the CPU time."""
        key = effort, codes.tobytes()
        if key not in self.answers:
            guesser, began = self.guessers[effort], time.process_time()
            solved = guesser.choose(codes, DEAL.mines) == ENDGAME
            guesses = guesser.state.guesses
            chance = float(guesses.listed[guesses.best].score) if solved else None
            self.answers[key] = int(guesser.state.cell), chance, time.process_time() - began
        return self.answers[key]

    def _may_differ(self, codes):
        """Whether the least effort met one of its limits."""
        least = self.guessers[EFFORTS[0]]
        state = least.state
        sweeps = state.scene.counter.sweep, state.playouts.scene.counter.sweep
        before = sum(sweep.work for sweep in sweeps)
        if self._ask(EFFORTS[0], codes)[1] is not None:
            return False
        guesses = state.guesses.listed[: state.guesses.length]
        return (
            sum(sweep.work for sweep in sweeps) - before > least.limits.look_work
            or np.count_nonzero(guesses["tried"] > guesses["dead"]) >= least.limits.scored
            or search.survey(self.guessers[EFFORTS[-1]].state, codes, DEAL.mines) != LOOKAHEAD
        )

    def _fork(self, codes):
        state = self.guessers[EFFORTS[-1]].state
        listed = bool(search.survey(state, codes, DEAL.mines) == ENDGAME)
        moves = [self._ask(effort, codes)[0] for effort in EFFORTS]
        layouts = self._sample(state, moves) if listed else [self.layout.numbers[: len(codes)].copy()]
        safety = state.scene.counter.safe[: len(codes)].copy()
        wins = []
        for effort in EFFORTS:
            cell, chance, _ = self._ask(effort, codes)
            if chance is None and listed:  # the first guess's risk is known, so it need not be sampled
                survived = [numbers for numbers in layouts if numbers[cell] < MINED]
                chance = safety[cell] * np.mean([self._play_out(effort, codes, numbers) for numbers in survived])
            wins.append(self._play_out(effort, codes, layouts[0]) if chance is None else chance)
        return {"listed": listed, "wins": wins}

    def _sample(self, state, moves):
        """Evenly spaced layouts of the listing, from a random start, each as the numbers of its covered cells."""
        search.start_solving(state, 1)
        listing = state.endgame.listing
        cells, count = listing.cells[: listing.cell_count], int(listing.region.layouts)
        source, layouts = np.random.default_rng(count), np.full((SAMPLE, DEAL.grid.size), MINED, np.int8)
        while (layouts[:, moves] == MINED).all(axis=0).any():  # even spacing can miss one side of a 50/50
            picked = ((source.random() + np.arange(SAMPLE)) * count / SAMPLE).astype(int)
            shown = listing.numbers[: len(cells), picked].T
            layouts[:, cells] = np.where(shown == MINE, MINED, shown + state.scene.seen.flagged[cells])
        return layouts

    def _play_out(self, effort, codes, numbers):
        self.layout.numbers[: len(numbers)], self.game.lost = numbers, False
        start_puzzle(self.rounds, self.view, codes, DEAL.mines)
        while (status := self._play_on()) == NEEDS_GUESS:
            cell, chance, _ = self._ask(effort, codes_in(self.view).copy())
            if chance is not None:
                return chance
            loop.guess(self.game, self.layout, self.view, cell)
        return float(status == WON)


def gain(differences):
    return f"{100 * differences.mean():+.3f} ± {196 * differences.std() / math.sqrt(len(differences)):.3f}"


def report(records):
    wins, listed = (np.array([record[key] for record in records]) for key in ("wins", "listed"))
    times = 1000 * np.array([seconds for record in records for seconds in record["seconds"]])
    print(f"{len(records):,} games; the efforts parted in {listed.sum():,} listed endgames\n")
    rows = []
    for place, effort in enumerate(EFFORTS):
        spent, over_least, over_last = times[:, place], wins[:, place] - wins[:, 0], wins[:, place] - wins[:, place - 1]
        gains = [gain(over_least), gain(over_least * listed), gain(over_last * listed)] if place else [""] * 3
        rows.append([effort, *gains, *(f"{ms:,.1f}" for ms in (spent.mean(), *np.percentile(spent, [50, 99, 100])))])
    header = ["Effort", "Points gained", "In listed endgames", "There, on the row above"]
    print_table([*header, "Mean ms a guess", "Median", "99%", "Worst"], rows)


if __name__ == "__main__":
    seconds, path = float(sys.argv[1]), Path(sys.argv[2])
    with path.open("a+", encoding="ascii") as file:
        file.seek(0)
        records, table = list(map(json.loads, file)), Table()
        table.compare(2**40)  # loads the kernel outside the times
        while time.process_time() < seconds:
            records.append(table.compare(len(records)))
            print(json.dumps(records[-1]), file=file, flush=True)
    report(records)
