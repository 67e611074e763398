"""What the tests of the policy `best` share."""

import random

from cspmine.base.budget import Meter
from cspmine.kernel.codes import codes_of
from cspmine.kernel.guessing.policy import Guesser, Limits
from tests import naive
from tests.strategies import small_position

NO_SEARCH = Limits.of(1)._replace(exact_layouts=0, narrow_layouts=0)


def guesser_after(position, limits):
    guesser = Guesser(position.grid, limits, Meter())
    reason = guesser.choose(codes_of(position), position.mines)
    return reason, position.grid.cell(int(guesser.state.cell)), guesser.state


def guessing_positions(count):
    """Small random positions with no safe cell."""
    source = random.Random(count)
    while count:
        position = small_position(source, total=True, most_unopened=9)
        safe, mined = naive.forced(position)
        if not safe and mined != position.covered:
            count -= 1
            yield position
