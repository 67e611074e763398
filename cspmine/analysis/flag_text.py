"""What to tell a player of flags that were checked."""

from collections.abc import Collection, Mapping, Sequence

from cspmine.board.grid import Cell, cell_list
from cspmine.model.problem import FlagVerdict

Verdicts = Mapping[Cell, FlagVerdict] | None


def flags_judged(verdicts: Verdicts, verdict: FlagVerdict) -> list[Cell]:
    return [flag for flag, found in (verdicts or {}).items() if found == verdict]


def flag_caveat(verdicts: Verdicts, safe_if_flags: Collection[Cell]) -> str:
    """
    >>> flag_caveat({(0, 0): "unproved"}, [(0, 1)])
    'Nothing proves the flag at r1c1, so it counts as a covered cell. If it is right, r1c2 is safe.'
    """
    unproved = flags_judged(verdicts, "unproved")
    if not unproved:
        return ""
    if len(unproved) > 1:
        text, right = f"flags at {cell_list(unproved)}, so they count as covered cells.", "If they are right"
    else:
        text, right = f"flag at {cell_list(unproved)}, so it counts as a covered cell.", "If it is right"
    further = f" {right}, {cell_list(safe_if_flags)} {'are' if len(safe_if_flags) > 1 else 'is'} safe."
    return f"Nothing proves the {text}{further if safe_if_flags else ''}"


def flag_advice(verdicts: Verdicts, culprits: Sequence[Cell]) -> str:
    """Which of a conflict's flags to lift, where the position is possible without any."""
    wrong = [flag for flag in flags_judged(verdicts, "wrong") if flag in culprits]
    unproved = [flag for flag in flags_judged(verdicts, "unproved") if flag in culprits]
    if len(wrong) > 1:
        return f"The flags at {cell_list(wrong)} are wrong, since those cells are safe: lift them."
    if wrong:
        return f"The flag at {cell_list(wrong)} is wrong, since that cell is safe: lift it."
    if len(unproved) > 1:
        return f"At least one of the flags at {cell_list(unproved)} is wrong: lift them."
    return f"Lift the flag at {cell_list(unproved)}." if unproved else ""
