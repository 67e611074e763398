from fractions import Fraction

import pytest

from cspmine.base.percent import cell_percent, percent


@pytest.mark.parametrize("zeros", [4, 6, 400])
def test_rounding_never_looks_like_certainty(zeros):
    slight = Fraction(1, 10**zeros)
    assert (percent(slight), percent(1 - slight)) == ("<0.1%", ">99.9%")
    assert (cell_percent(slight), cell_percent(1 - slight)) == ("<1", ">99")
