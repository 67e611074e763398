"""What the numbers in a matrix stand for."""

from collections.abc import Collection

from cspmine.board.grid import Grid
from cspmine.board.position import COVERED, FLAG

ELEVEN_IN_DOUBT = "11 is ambiguous: as a flag it leaves no covered cell and does not fit the clues"


def usual_codes(values: Collection[int]) -> dict[int, int]:
    """The code of each value that needs no naming, in a matrix that holds `values`.

    0 to 8 are clues. -1 is covered, or else 10 is covered and 11 a flag. Programs disagree on everything else,
    and on 10 and 11 beside -1.
    """
    codes = {clue: clue for clue in range(COVERED)}
    return codes | ({-1: COVERED} if -1 in values else {10: COVERED, 11: FLAG})


def flags_can_be_elevens(grid: Grid, codes: bytes) -> bool:
    """Some programs write 11 for a covered cell. With no 10 about, it is a flag only if the game is then finished."""
    if COVERED in codes:
        return True
    clues = [(code, near) for code, near in zip(codes, grid.adjacency, strict=True) if code < COVERED]
    return bool(clues) and all(code == sum(codes[index] == FLAG for index in near) for code, near in clues)
