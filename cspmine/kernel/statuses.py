"""What the kernel's functions report. Compiled code names a member alone, as in `return PAUSED`."""

from enum import IntEnum


class Count(IntEnum):
    """How a count went."""

    COUNTED = 0
    IMPOSSIBLE = 1
    TOO_WIDE = 2


class Status(IntEnum):
    """Why a game, a graded solve or a search for a board has returned."""

    # How a game ends.
    WON = 0
    LOST = 1
    STUCK = 2  # logic can go no further, and guessing is not allowed
    UNDECIDED = 3  # the solver path ran out of budget
    # How a graded solve ends.
    CLEARED = 4
    STALLED = 5
    # Any of them can be resumed after these.
    NEEDS_SOLVER = 6
    NEEDS_GUESS = 7
    PAUSED = 8  # so that Python can see Ctrl-C and the clock
    GOING_ON = 9  # between rounds; Python never sees it


class Reason(IntEnum):
    """How the policy `best` chose its move."""

    SAFE = 0
    ENDGAME = 1  # solved exactly
    SEALED = 2  # a region that nothing else bears on, solved exactly
    FIFTY_FIFTY = 3  # half of one that is unavoidable, or else safe
    LOOKAHEAD = 4  # the best score, from the next position's value or from a narrow search
    ONLY_DEAD = 5
    SAFEST = 6  # looking ahead cost too much
    NO_MOVE = 7  # no layout fits, no cell can be safe, or the position is too wide


COUNTED, IMPOSSIBLE, TOO_WIDE = Count
WON, LOST, STUCK, UNDECIDED, CLEARED, STALLED, NEEDS_SOLVER, NEEDS_GUESS, PAUSED, GOING_ON = Status
SAFE, ENDGAME, SEALED, FIFTY_FIFTY, LOOKAHEAD, ONLY_DEAD, SAFEST, NO_MOVE = Reason
