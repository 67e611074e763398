"""Chances as percentages that never claim more than is known."""

from fractions import Fraction

Chance = Fraction | float


def percent(chance: Chance, estimated: bool = False) -> str:
    """A whole percent only when the chance is exactly that, and otherwise one decimal place.

    >>> percent(Fraction(1, 2)), percent(Fraction(1001, 2002 + 1)), percent(Fraction(1, 5000)), percent(0.25, True)
    ('50%', '50.0%', '<0.1%', '~25.0%')
    """
    points = 100 * Fraction(chance)
    if points.denominator == 1 and not estimated:
        return f"{points}%"
    if points < Fraction(1, 10):
        figure = "<0.1"
    elif points > Fraction(999, 10):
        figure = ">99.9"
    else:
        figure = f"{_rounded(10 * points) / 10:.1f}"
    return f"{'~' * estimated}{figure}%"


def cell_percent(chance: Chance, estimated: bool = False) -> str:
    """The short form for a board cell that is not forced: whole percents, and never 0 or 100.

    >>> cell_percent(Fraction(1, 3)), cell_percent(Fraction(1, 101)), cell_percent(0.999, True)
    ('33', '<1', '~>99')
    """
    points = 100 * Fraction(chance)
    return "~" * estimated + ("<1" if points < 1 else ">99" if points > 99 else str(_rounded(points)))


def _rounded(value: Fraction) -> int:
    return (2 * value + 1) // 2  # halves go up, as people expect
