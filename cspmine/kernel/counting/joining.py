"""The mine total, which joins the components and the interior.

Each component is a factor: a polynomial whose coefficients count its layouts by number of mines. Their product can
span thousands of powers of ten, so factors are scaled to sum to 1, and a coefficient that is not zero is never let
fall below `_FLOOR`. A product of two cannot then underflow, and so zero always means that there is no layout. The
floor cannot disturb the chances while the whole weight is far above it. If it is not, every mine is given the same
extra weight, the tilt, which changes no chance but moves the likely totals to the middle of the range.
"""

import math

import numpy as np

from cspmine.kernel.compiling import compiled
from cspmine.kernel.structs import CELLS, Floats, Span, Struct, array, items, span

TRUSTED_WEIGHT = 1e-80

_FLOOR = 1e-140
_MOST_PRODUCTS = 1 << 23


class Factor(Struct):
    """Its terms lie from `first` on in the arrays of `Join`, starting with that for the `fewest` mines."""

    component: int
    fewest: int
    first: int
    terms: int
    product: int  # where the product of the factors before it begins


class Join(Struct):
    factors: list[Factor] = array(Factor, CELLS)
    factor_count: int
    ways: Floats = array(np.float64, 2 * CELLS)
    scaled: Floats = array(np.float64, 2 * CELLS)
    chances: Floats = array(np.float64, 2 * CELLS)  # of each term, given the total
    spare: int  # mines left once every factor has its fewest
    totals: int  # how many different numbers of them the factors together might take
    interior: int

    products: Span[Floats] = span(np.float64, lambda room: min((room.cells + 2) ** 2, _MOST_PRODUCTS))
    rest: Floats = array(np.float64, CELLS)  # the weight of what is still to come, by spare mines used so far
    log_layouts: float
    interior_mined: float
    interior_safe: float


@compiled
def has_room(join: Join) -> bool:
    needed = totals = 1
    for place in range(join.factor_count):
        totals += join.factors[place].terms - 1
        needed += totals
    return needed <= join.products.length


@compiled
def join_factors(join: Join, tilt: float) -> float:
    """Find the chance of each term and of the interior. Returns the whole weight, which is 0 if no layout fits."""
    join.log_layouts = -tilt * join.spare
    for place in range(join.factor_count):
        join.log_layouts += _scale(join, join.factors[place], tilt)
    product = _multiply_factors(join)
    if not _weigh_interior(join, tilt):
        return 0.0
    weight = mined = safe = 0.0
    for used in range(join.totals):
        share = items(join.products)[product + used] * join.rest[used]
        weight += share
        mined += share * (join.spare - used)
        safe += share * (join.interior - join.spare + used)
    if weight > 0:
        cells = max(mined + safe, _FLOOR**2)
        join.interior_mined, join.interior_safe = mined / cells, safe / cells
        join.log_layouts += math.log(weight)
        _share_among_factors(join, weight)
    return weight


@compiled
def balanced_tilt(join: Join) -> float:
    """The logarithm of the weight for a mine at which the expected number of mines is the true one."""
    low, high = -500.0, 500.0
    for _ in range(30):
        tilt = (low + high) / 2
        expected = join.interior / (1 + math.exp(-tilt))
        for place in range(join.factor_count):
            factor = join.factors[place]
            _scale(join, factor, tilt)
            for term in range(factor.terms):
                expected += term * join.scaled[factor.first + term]
        if abs(expected - join.spare) < 0.25:
            break
        low, high = (tilt, high) if expected < join.spare else (low, tilt)
    return tilt


@compiled
def _floored(weight: float) -> float:
    return max(weight, _FLOOR) if weight > 0 else 0.0


@compiled
def _scale(join: Join, factor: Factor, tilt: float) -> float:
    """Tilt a factor and scale it to sum to 1. Returns the logarithm of the divisor."""
    first, last = factor.first, factor.first + factor.terms
    peak = total = 0.0
    if tilt != 0:
        for term in range(first, last):
            peak = max(peak, math.log(join.ways[term]) + tilt * (term - first)) if join.ways[term] > 0 else peak
    for term in range(first, last):
        weight = join.ways[term]
        if tilt != 0 and weight > 0:
            weight = max(math.exp(math.log(weight) + tilt * (term - first) - peak), _FLOOR)
        join.scaled[term] = weight
        total += weight
    for term in range(first, last):
        join.scaled[term] = _floored(join.scaled[term] / total)
    return peak + math.log(total)


@compiled
def _multiply_factors(join: Join) -> int:
    """Store the product of the first factor, the first two, and so on. Returns where the last begins."""
    products = items(join.products)
    product, totals = 0, 1
    products[0] = 1.0
    for place in range(join.factor_count):
        factor = join.factors[place]
        factor.product = product
        following = product + totals
        for used in range(totals + factor.terms - 1):
            weight = 0.0
            for term in range(max(0, used - totals + 1), min(factor.terms, used + 1)):
                weight += join.scaled[factor.first + term] * products[product + used - term]
            products[following + used] = _floored(weight)
        product, totals = following, totals + factor.terms - 1
    join.totals = totals
    return product


@compiled
def _weigh_interior(join: Join, tilt: float) -> bool:
    """Set `rest` to the tilted binomials, relative to the largest. False if the interior can never take the rest."""
    cells, spare = join.interior, join.spare
    fewest, most = max(0, spare - join.totals + 1), min(cells, spare)
    if fewest > most:
        return False
    for used in range(join.totals):
        join.rest[used] = 0.0
    odds = math.exp(tilt)
    peak = min(max(int((cells + 1) * odds / (1 + odds)), fewest), most)
    join.log_layouts += math.lgamma(cells + 1) - math.lgamma(peak + 1) - math.lgamma(cells - peak + 1) + tilt * peak
    join.rest[spare - peak] = 1.0
    for mines in range(peak + 1, most + 1):
        join.rest[spare - mines] = max(join.rest[spare - mines + 1] * odds * (cells - mines + 1) / mines, _FLOOR)
    for mines in range(peak - 1, fewest - 1, -1):
        join.rest[spare - mines] = max(join.rest[spare - mines - 1] / odds * (mines + 1) / (cells - mines), _FLOOR)
    return True


@compiled
def _share_among_factors(join: Join, weight: float) -> None:
    """Work back from the interior, folding each factor into `rest` once its own chances are known."""
    products = items(join.products)
    totals = join.totals
    for place in range(join.factor_count - 1, -1, -1):
        factor = join.factors[place]
        totals -= factor.terms - 1
        for term in range(factor.terms):
            others = 0.0
            for used in range(totals):
                others += products[factor.product + used] * join.rest[used + term]
            join.chances[factor.first + term] = join.scaled[factor.first + term] * _floored(others) / weight
        for used in range(totals):
            folded = 0.0
            for term in range(factor.terms):
                folded += join.scaled[factor.first + term] * join.rest[used + term]
            join.rest[used] = _floored(folded)
