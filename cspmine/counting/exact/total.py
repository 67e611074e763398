"""Joining exactly counted components through the mine total."""

from collections.abc import Sequence
from itertools import count, repeat
from math import gcd, perm, prod
from operator import mul
from typing import NamedTuple

from cspmine.counting.binomial import Factored, binomial
from cspmine.counting.exact.tally import Tally, product_work
from cspmine.counting.exact.work import Cost, Steps
from cspmine.counting.shares import Ratio

_FEW_WEIGHTS, _FEW_PRODUCTS = 20, 50  # not worth the counting


class Shares(NamedTuple):
    """The number of layouts, and the chance of a mine on a cell of each box of each component, and of the interior."""

    factored: Factored
    boxes: list[list[Ratio]]
    interior: Ratio

    @property
    def layouts(self) -> int:
        return self.factored.value


NO_LAYOUT = Shares(Factored(0), [], (0, 1))


class Product(NamedTuple):
    """A product of counts by number of mines, with the two halves that it was made from, unless it is one factor."""

    ways: list[int]
    halves: tuple["Product", ...]


class Joined(NamedTuple):
    """`weights[k]` is in proportion to the fillings of the interior that go with `frontier.ways[k]`."""

    frontier: Product
    weights: list[int]
    layouts: Factored


def join(counts: Sequence[list[int]], interior: int, spare: int | None) -> Steps[Joined]:
    """Components, each counted from its fewest mines up, and the interior, which share `spare` mines more than that."""
    product = yield from multiply(counts or [[1]])
    if spare is None:
        return Joined(product, [1] * len(product.ways), Factored(sum(product.ways) << interior))
    fewest, most = max(spare - len(product.ways) + 1, 0), min(spare, interior)
    if fewest > most:
        return Joined(product, [], Factored(0))
    # Only the ratios of the fillings matter here, and these smaller whole numbers have the same.
    unit = perm(interior - fewest, most - fewest)
    weights = _fillings(interior, spare, len(product.ways), unit)
    if len(weights) > _FEW_WEIGHTS:
        yield Cost(len(weights) * 3 * product_work(max(weights).bit_length(), max(product.ways).bit_length()))
        common = gcd(*weights)
        unit, weights = unit // common, [weight // common for weight in weights]
    return Joined(product, weights, Factored(sum(map(mul, product.ways, weights)), interior, most, unit))


def weigh(tallies: Sequence[Tally], interior: int, total: int | None) -> Steps[Shares]:
    """Let every whole layout count once: k mines on the frontier weigh the ways to put the rest in the interior."""
    if total is None:
        layouts = prod(sum(tally.ways) for tally in tallies) << interior
        return Shares(Factored(layouts), [_chances(tally, [1] * len(tally.ways)) for tally in tallies], (1, 2))
    varying, spare, fixed = [], total, 1
    for least, ways, _ in tallies:
        spare -= least
        if len(ways) > 1:
            varying.append(ways)
        else:  # a component that always holds the same number of mines is independent of all the others
            fixed *= sum(ways)
    product, weights, whole = yield from join(varying, interior, spare)
    if not whole.times or not fixed:
        return NO_LAYOUT
    shared = iter((yield from _share_out(product, weights)) if product.halves else [weights])
    return Shares(
        Factored(whole.times * fixed, interior, whole.mines, whole.over),
        [_chances(tally, next(shared)) if len(tally.ways) > 1 else _fixed_chances(tally) for tally in tallies],
        (sum(map(mul, map(mul, product.ways, weights), count(spare, -1))), whole.times * max(interior, 1)),
    )


def _chances(tally: Tally, weights: list[int]) -> list[Ratio]:
    whole = sum(map(mul, tally.ways, weights))
    return [(sum(map(mul, mined, weights)), whole) for mined in tally.mined]


def _fixed_chances(tally: Tally) -> list[Ratio]:
    return list(zip(map(sum, tally.mined), repeat(tally.ways[0])))


def with_interior(counts: Sequence[list[int]], cells: int, most: int) -> Steps[list[int]]:
    """The ways to fill some components, and some cells of the interior with up to `most` mines, from the fewest up."""
    most = min(most, cells)
    frontier = yield from multiply(counts or [[1]])
    return (yield from multiply([_fillings(cells, most, most + 1, binomial(cells, most))[::-1], frontier.ways])).ways


def _fillings(interior: int, spare: int, length: int, ways: int) -> list[int]:
    """In proportion to C(interior, spare - k) for each k below `length`, where the first that is not 0 is `ways`."""
    fillings = [0] * length
    for mines in range(min(spare, interior), max(spare - length, -1), -1):
        fillings[spare - mines] = ways
        ways = ways * mines // (interior - mines + 1)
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
