"""Large binomial coefficients, from their prime factors. `math.comb` divides long numbers, which is far slower."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import compress
from math import comb, isqrt, prod

_FEW_CHOSEN = 300
_FACTORS_A_RUN = 32


@dataclass(frozen=True)
class Factored:
    """The whole number `times` * C(`cells`, `mines`) / `over`. On a large board it costs more than all the chances."""

    times: int
    cells: int = 0
    mines: int = 0
    over: int = 1

    @cached_property
    def value(self) -> int:
        return self.times * binomial(self.cells, self.mines) // self.over


def binomial(cells: int, mines: int) -> int:
    """
    >>> binomial(9000, 2000) == comb(9000, 2000)
    True
    """
    mines = min(mines, cells - mines)
    if mines < _FEW_CHOSEN:
        return comb(cells, mines) if mines >= 0 else 0
    primes = _primes_below(1 << cells.bit_length())
    small, half, rest, end = (bisect_right(primes, at) for at in (isqrt(cells), cells // 2, cells - mines, cells))
    # A prime divides it once for each carry in adding the mines and the other cells in that base.
    factors = [prime for prime in primes[small:half] if cells % prime < mines % prime] + primes[rest:end]
    for prime in primes[:small]:
        power = prime
        while power <= cells:
            if cells % power < mines % power:
                factors.append(prime)
            power *= prime
    while len(factors) > 1:  # a product of equal halves is the quickest
        run = _FACTORS_A_RUN if len(factors) > 4 * _FACTORS_A_RUN else 2
        factors = [prod(factors[start : start + run]) for start in range(0, len(factors), run)]
    return factors[0]


@cache
def _primes_below(end: int) -> list[int]:
    is_prime = bytearray([0, 0]) + bytearray([1]) * (end - 2)
    for number in range(2, isqrt(end) + 1):
        if is_prime[number]:
            is_prime[number * number :: number] = bytes(len(range(number * number, end, number)))
    return list(compress(range(end), is_prime))
