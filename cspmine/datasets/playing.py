"""The positions of a run of seeded games, with their labels."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cspmine.base.budget import Meter
from cspmine.base.errors import InputError
from cspmine.board.dealing import Deal
from cspmine.datasets.batches import Block, batch_length
from cspmine.datasets.labels import label_blocks
from cspmine.kernel import game as loop
from cspmine.kernel.codes import COVERED, position_of
from cspmine.kernel.counting.batch import blank_labels
from cspmine.kernel.recording import Recorder, Rows, finish_row, record_games, take_in_labels
from cspmine.kernel.statuses import NEEDS_GUESS, NEEDS_SOLVER
from cspmine.kernel.structs import new
from cspmine.kernel.view import codes_in
from cspmine.studies.selfplay import Player, Table, safest_index


class GameRows:
    """The games of a study, played in turn.

    A game ends early at a position that neither engine can count, and `cut_short` gets the number of rows before it.
    """

    def __init__(self, deal: Deal, seed: str, games: range, player: Player, every_round: bool, meter: Meter) -> None:
        if not deal.grid.is_classic:
            raise InputError("a data set is only for the classic game, on squares")
        self.deal, self.meter = deal, meter
        self.cut_short: list[int] = []
        self._rows_given = 0
        self._recorder, self._table = new(Recorder), Table(deal, seed, player, meter)
        self._table.game.when_stalled, self._recorder.asks = loop.ASK, player.policy != "safest"
        self._recorder.every_round, self._recorder.index, self._recorder.stop = every_round, games.start, games.stop

    def parts(self, most: int) -> Iterator[dict[str, NDArray[Any]]]:
        """The arrays of a data set, a few rows at a time, until the games are over or `most` rows are given."""
        recorder, table, grid = self._recorder, self._table, self.deal.grid
        while recorder.index < recorder.stop and self._rows_given < most:
            rows = _blank_rows(min(batch_length(grid.height, grid.width), most - self._rows_given), grid.size)
            recorder.row = 0
            while recorder.index < recorder.stop and recorder.row < len(rows.game):
                self.meter.check()
                status = record_games(recorder, *table.state, table.counter, rows)
                if status == NEEDS_SOLVER:
                    self._ask_solver(rows)
                elif status == NEEDS_GUESS:
                    self._move(rows, table.choose())
            self._rows_given += int(recorder.row)
            if recorder.row:
                yield self._arrays(rows, int(recorder.row))

    def _ask_solver(self, rows: Rows) -> None:
        recorder, table, row = self._recorder, self._table, int(self._recorder.row)
        position = position_of(rows.codes[row], self.deal.grid, self.deal.mines)
        block = Block(position.grid, np.frombuffer(position.codes, np.uint8)[None], [position.mines])
        [labels] = label_blocks([block], "trust", self.meter.budget, self.meter.watch)
        self.meter.check()  # only counted work may cut a game short
        safe, mined = labels.safe.ravel(), labels.mined.ravel()
        unknown = codes_in(table.view) == COVERED
        if safe.any() and not recorder.every_round and table.player.logic == "full":
            loop.learn(*table.state, np.flatnonzero(safe & unknown), np.flatnonzero(mined & unknown))
        elif labels.status[0] == "ok":
            chances = rows.labels.chances[row] = labels.probabilities.ravel()
            rows.labels.safe[row], rows.labels.mined[row] = safe, mined
            if take_in_labels(recorder, table.game, table.view, rows):
                self._move(rows, -1)
            else:
                self._move(rows, table.choose() if recorder.asks else safest_index(chances, unknown))
        else:
            self._move(rows, None)

    def _move(self, rows: Rows, choice: int | None) -> None:
        """Finish the row with a cell or -1. With None, drop the row and end its game."""
        recorder, row = self._recorder, int(self._recorder.row)
        if choice is not None:
            finish_row(recorder, *self._table.state, rows, choice)
            return
        rows.labels.chances[row], rows.labels.safe[row], rows.labels.mined[row] = np.nan, False, False
        self.cut_short.append(self._rows_given + row)
        recorder.playing, recorder.index = False, recorder.index + 1

    def _arrays(self, rows: Rows, count: int) -> dict[str, NDArray[Any]]:
        codes, grid = rows.codes[:count].view(np.int8), self.deal.grid
        grids = {
            "positions": codes | -(codes == COVERED).view(np.int8),  # -1 where covered
            "layout": rows.layout,
            "probabilities": rows.labels.chances,
            "safe": rows.labels.safe,
            "mined": rows.labels.mined,
        }
        return {
            **{name: values[:count].reshape(count, grid.height, grid.width) for name, values in grids.items()},
            "mines": np.full(count, self.deal.mines, np.int32),
            "game": rows.game[:count],
            "move": rows.move[:count],
            "guess": rows.guess[:count],
        }


def _blank_rows(count: int, cells: int) -> Rows:
    codes, layout = np.zeros((count, cells), np.uint8), np.zeros((count, cells), np.bool_)
    game, move, guess = (np.zeros(count, kind) for kind in (np.int64, np.int32, np.int32))
    return Rows(codes, layout, blank_labels(count, cells), game, move, guess)
