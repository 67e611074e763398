"""Each quick road to a count, against the plain one."""

import math

from cspmine.counting.binomial import binomial
from cspmine.counting.exact.sweep import swept
from cspmine.counting.exact.tally import _tally_by_tables, tally_component
from cspmine.model.components import split
from cspmine.rules.classic import BoardProblem
from tests.strategies import lattice, scattered


def finished(steps):
    try:
        while True:
            next(steps)
    except StopIteration as end:
        return end.value


def by_count(tally):
    return [{mines: ways for mines, ways in enumerate(row, tally.fewest) if ways} for row in (tally.ways, *tally.mined)]


def test_the_sweep_counts_as_the_tables_do_and_leaves_them_what_is_wide():
    positions = [scattered(14, 10, 28, opened, opened) for opened in range(20, 90, 6)] + [lattice(11, 1)]
    components = [component for position in positions for component in split(BoardProblem(position).model).components]
    thin = [component for component in components if swept(component, True)[1]]
    assert len(components) > len(thin) > 20
    assert max(len(component.boxes) for component in thin) > 20
    for component in thin:
        assert by_count(finished(tally_component(component))) == by_count(finished(_tally_by_tables(component, True)))


def test_binomials_from_prime_factors():
    for cells in (0, 7, 600, 601, 961, 1024, 2209, 9973):
        for mines in {0, 1, 299, 300, 301, cells // 3, cells // 2, max(cells - 300, 0), cells, cells + 1}:
            assert binomial(cells, mines) == math.comb(cells, mines)
