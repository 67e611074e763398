"""The figures that players know from their own programs."""

import math
from collections import Counter

from cspmine.board.board import Level
from cspmine.board.replay import Clicks, Replay
from cspmine.reviews.fewest_clicks import FewestClicks

_STNB_SCALES = {(8, 8, 10): 47.299, (16, 16, 40): 153.73, (30, 16, 99): 435.001}


def statistics_of(replay: Replay) -> dict[str, int | float | None]:
    """Rates are of the 3BV that was solved. A figure is None where the replay does not give it."""
    board = replay.board
    effort = None if isinstance(board, Level) else FewestClicks(board)  # nothing floods in a level, so it has no 3BV
    solved = effort.solved(replay.position().codes) if effort else None
    kinds = Counter(action.kind for action in replay.actions)
    left, right, chord, path = replay.clicks or Clicks(kinds["open"], kinds["flag"] + kinds["unflag"], kinds["chord"])
    clicks = left + right + chord
    flagged = {action.cell for action in replay.actions if action.kind == "flag"}
    effective = sum(bool(move.opened) for move in replay.moves) + len(flagged & board.layout)
    zini = effort.zini() if effort else None
    return {
        "bbbv": effort.bbbv if effort else None,
        "bbbv_solved": solved,
        "openings": len(effort.openings) if effort else None,
        "islands": effort.islands if effort else None,
        "zini": zini,
        "clicks": clicks,
        "left_clicks": left,
        "right_clicks": right,
        "chords": chord,
        "flags": len(flagged),
        "effective_clicks": effective,
        "path": path,
        # What was open from the start took no click and no time.
        **_rates(replay, 0 if replay.opened else solved or 0, effort.bbbv if effort else 0, clicks, effective),
        "zini_efficiency": zini / clicks
        if zini is not None and clicks and replay.result == "won" and not replay.opened
        else None,
    }


def _rates(replay: Replay, solved: int, bbbv: int, clicks: int, effective: int) -> dict[str, float | None]:
    grid = replay.board.grid
    time = replay.seconds if solved and replay.seconds and replay.seconds >= 0.001 else None
    scale = _STNB_SCALES.get((grid.width, grid.height, replay.board.mines)) if grid.is_classic else None
    return {
        "efficiency": solved / clicks if solved and clicks else None,
        "correctness": effective / clicks if clicks else None,
        "throughput": solved / effective if solved and effective else None,
        "bbbv_per_second": time and solved / time,
        "estimated_seconds": time and time * bbbv / solved,
        "rqp": time and (time + 1) * time / solved,
        "ios": math.log(solved, time) if time and time > 1 else None,
        "qg": time and time**1.7 / solved,
        "stnb": time and scale and scale * solved / time**1.7 * math.sqrt(solved / bbbv),
    }
