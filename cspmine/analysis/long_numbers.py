"""Numbers of any length as text: `str` refuses more than 4,300 digits, and large boards have such counts."""

from decimal import Decimal
from fractions import Fraction

_LONGEST_READABLE = 10**21


def digits(number: int) -> str:
    return str(Decimal(number))


def readable_count(number: int) -> str:
    """
    >>> readable_count(1234567), readable_count(2**100)
    ('1,234,567', 'about 1.27e+30')
    """
    return f"{number:,}" if number < _LONGEST_READABLE else f"about {Decimal(number):.2e}"


def fraction_text(chance: Fraction | float) -> str | None:
    """An exact chance in lowest terms, and None for an estimate.

    >>> fraction_text(Fraction(2, 6)), fraction_text(Fraction(1)), fraction_text(0.5)
    ('1/3', '1', None)
    """
    if not isinstance(chance, Fraction):
        return None
    return digits(chance.numerator) + ("" if chance.denominator == 1 else f"/{digits(chance.denominator)}")
