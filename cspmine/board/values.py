"""What the numbers in a matrix stand for."""

from collections.abc import Collection

from cspmine.board.position import COVERED, FLAG


def usual_codes(values: Collection[int]) -> dict[int, int]:
    """The code of each value that needs no naming, in a matrix that holds `values`.

    0 to 8 are clues. -1 is covered, or else 10 is covered and 11 a flag. Programs disagree on everything else,
    and on 10 and 11 beside -1.
    """
    codes = {clue: clue for clue in range(COVERED)}
    return codes | ({-1: COVERED} if -1 in values else {10: COVERED, 11: FLAG})
