import pytest

from cspmine import RandomSource


def test_bounds_up_to_one_word_draw_what_the_first_release_drew():
    source = RandomSource("kept")
    assert [source.below(bound) for bound in (1, 2, 6, 1000, 2**32 + 1, 2**63 + 1, 2**64)] == [
        0,
        1,
        4,
        984,
        3192392217,
        8611939611767693414,
        16908983317406066021,
    ]


@pytest.mark.parametrize("bound", [2**64 + 1, 3 * 2**64, 2**128, 3 * 10**100])
def test_a_larger_bound_is_filled_evenly_in_its_high_and_low_digits(bound):
    source = RandomSource("large")
    draws = [source.below(bound) for _ in range(1500)]
    for third in range(3):
        assert 430 < sum(3 * draw // bound == third for draw in draws) < 570
        assert 430 < sum(draw % 3 == third for draw in draws) < 570
