"""Joining exactly counted components through the mine total."""

from collections.abc import Sequence
from math import gcd, prod
from operator import mul
from typing import NamedTuple

from cspmine.counting.binomial import binomial
from cspmine.counting.shares import Ratio
from cspmine.counting.tally import Tally, product_work
from cspmine.counting.work import Cost, Steps

_FEW_PRODUCTS = 50  # not worth the counting


class Shares(NamedTuple):
    """The number of layouts, and the chance of a mine on a cell of each box of each component, and of the interior."""

    layouts: int
    boxes: list[list[Ratio]]
    interior: Ratio


class Product(NamedTuple):
    """A product of counts by number of mines, with the two halves that it was made from, unless it is one factor."""

    ways: list[int]
    halves: tuple["Product", ...]


def weigh(tallies: Sequence[Tally], interior: int, total: int | None) -> Steps[Shares]:
    """Let every whole layout count once: k mines on the frontier weigh the ways to put the rest in the interior."""
    if total is None:
        layouts = prod(sum(tally.ways) for tally in tallies) << interior
        return Shares(layouts, [_chances(tally, [1] * len(tally.ways)) for tally in tallies], (1, 2))
    if not all(tally.ways for tally in tallies):
        return Shares(0, [], (0, 1))
    # A component that always holds the same number of mines is independent of all the others.
    varying = [tally.ways for tally in tallies if len(tally.ways) > 1]
    product = yield from multiply(varying or [[1]])
    spare = total - sum(tally.fewest for tally in tallies)
    fillings = interior_fillings(interior, spare, len(product.ways))
    yield Cost(len(fillings) * 3 * product_work(max(fillings).bit_length(), max(product.ways).bit_length()))
    common = gcd(*fillings) or 1
    weights = [filling // common for filling in fillings]
    weighted = list(map(mul, product.ways, weights))
    whole = sum(weighted)
    if not whole:
        return Shares(0, [], (0, 1))
    shared = iter((yield from _share_out(product, weights)))
    return Shares(
        whole * common * prod(tally.ways[0] for tally in tallies if len(tally.ways) == 1),
        [_chances(tally, next(shared)) if len(tally.ways) > 1 else _fixed_chances(tally) for tally in tallies],
        (sum([ways * (spare - mines) for mines, ways in enumerate(weighted)]), whole * max(interior, 1)),
    )


def _chances(tally: Tally, weights: list[int]) -> list[Ratio]:
    whole = sum(map(mul, tally.ways, weights))
    return [(sum(map(mul, mined, weights)), whole) for mined in tally.mined]


def _fixed_chances(tally: Tally) -> list[Ratio]:
    whole = tally.ways[0]
    return [(sum(mined), whole) for mined in tally.mined]


def interior_fillings(interior: int, spare: int, length: int) -> list[int]:
    """C(interior, spare - k) for each k below `length`."""
    fillings = [0] * length
    ways = 0
    for mines in range(min(spare, interior), max(spare - length, -1), -1):
        ways = ways * (mines + 1) // (interior - mines) if ways else binomial(interior, mines)
        fillings[spare - mines] = ways
    return fillings


def multiply(factors: Sequence[list[int]]) -> Steps[Product]:
    if len(factors) == 1:
        return Product(factors[0], ())
    left = yield from multiply(factors[: len(factors) // 2])
    right = yield from multiply(factors[len(factors) // 2 :])
    padding = [0] * (len(right.ways) - 1)
    return Product((yield from slide(padding + left.ways + padding, right.ways[::-1])), (left, right))


def _share_out(product: Product, weights: list[int]) -> Steps[list[list[int]]]:
    """For each factor, the weight of each of its mine counts once all the other factors are summed over."""
    if not product.halves:
        return [weights]
    shared = []
    for half, other in (product.halves, product.halves[::-1]):
        shared += yield from _share_out(half, (yield from slide(weights, other.ways)))
    return shared


def slide(long: list[int], short: list[int]) -> Steps[list[int]]:
    """The dot product of `short` with each stretch of `long`."""
    places = len(long) - len(short) + 1
    if places * len(short) <= _FEW_PRODUCTS:
        return [sum(map(mul, long[start:], short)) for start in range(places)]
    each = len(short) * product_work(max(long).bit_length(), max(short).bit_length()) / 2
    sums = []
    for start in range(places):
        if start % 16 == 0:
            yield Cost(each * min(places - start, 16), ahead=each * (places - start))
        sums.append(sum(map(mul, long[start : start + len(short)], short)))
    return sums
