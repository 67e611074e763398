"""The one source of a hint's dead cells and 50/50s, against brute force and against what the kernel meets."""

from itertools import combinations

from cspmine import Position, advise, analyze
from cspmine.analysis.memo import Memo
from cspmine.base.budget import Meter
from cspmine.board.dealing import Deal
from cspmine.hints.dead_and_fifties import dead_cells, fifty_fifties
from cspmine.hints.ranking import rank_moves
from cspmine.studies.selfplay import Player, play_games
from tests import naive
from tests.kernel.guessing import NO_SEARCH, guesser_after, guessing_positions


def nothing_settles(position, layouts, cells):
    """Whether `cells` have two layouts, each of which has a twin with the other, in which all else shows the same."""
    others = position.covered - cells
    if len({layout & cells for layout in layouts}) != 2 or {layout ^ cells for layout in layouts} != layouts:
        return False
    return all(
        len(near & layout) == len(near & (layout ^ cells))
        for layout in layouts
        for near in (naive.neighbours(position, cell) for cell in others - layout)
    )


def test_the_50_50s_are_those_of_the_definition():
    met = 0
    for position in guessing_positions(200):
        layouts = set(naive.layouts(position))
        sets = [frozenset(cells) for size in (2, 4, 6, 8) for cells in combinations(position.covered, size)]
        expected = {cells for cells in sets if nothing_settles(position, layouts, cells)}
        assert set(fifty_fifties(analyze(position, flags="trust"), Meter(), Memo())) == expected, position
        met += len(expected)
    assert met > 20


def test_a_50_50_that_only_the_total_shows_is_found():
    assert advise(Position.from_rows(["?S?"], 1)).fifty_fifties == ({(0, 0), (0, 2)},)


def played_guesses():
    met = []

    def choose(position):
        met.append(position)
        return guesser_after(position, NO_SEARCH._replace(rivals=0))[1]

    play_games(Deal.of("12x10x28", start=(3, 3)), "findings", range(50), Player(choose))
    return met


def test_what_the_kernel_meets_is_among_what_is_reported():
    dead = fifties = 0
    for position in [*played_guesses(), *guessing_positions(100)]:
        analysis, ranking = analyze(position, flags="trust"), rank_moves(position, effort=1, meter=Meter())
        met = {*ranking.fifty_fifties, *([ranking.region] if ranking.layouts == 2 else [])}
        reported = fifty_fifties(analysis, Meter(), Memo())
        assert met <= set(reported), position
        assert ranking.dead <= dead_cells(analysis, Meter()), position
        dead, fifties = dead + len(ranking.dead), fifties + len(met)
    assert min(dead, fifties) > 20
