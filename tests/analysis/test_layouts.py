"""Samples and queries, against brute force."""

import pickle
import random
from collections import Counter
from fractions import Fraction
from math import comb

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cspmine
from cspmine import Constraint, Model, Position
from cspmine.counting import sampling
from tests import models as brute
from tests import naive
from tests.strategies import blank, lattice, positions, scattered

SMALL = Position.from_rows(["001??", "012??", "01???"], mines=3)
SUBJECTS = brute.models(most=9) | positions(most_unopened=9)


def truth(subject):
    """Every layout, and the cells that can be asked about."""
    if isinstance(subject, Model):
        return brute.solutions(subject), list(subject.variables)
    return naive.layouts(subject), [subject.grid.cell(index) for index in range(subject.grid.size)]


def fits(position, layout):
    clues = all(len(naive.neighbours(position, cell) & layout) == clue for cell, clue in position.clues.items())
    return clues and len(layout) == position.mines and layout <= position.covered


@settings(max_examples=250)
@given(SUBJECTS, st.integers(0, 2**32))
def test_counts_chances_conditions_and_regions(subject, seed):
    every, cells = truth(subject)
    if not every:
        pytest.raises(cspmine.ContradictionError, cspmine.layouts, subject)
        return
    source, fitting = random.Random(seed), cspmine.layouts(subject, flags="trust")
    for _ in range(2):
        assert fitting.count == len(every)
        assert set(fitting.sample(3, seed)) <= set(every)
        region = source.sample(cells, source.randint(0, len(cells)))
        assert fitting.mines_among(region + region[:1]) == brute.mines_among(every, region)
        likely = [cell for cell in cells if any(cell in layout for layout in every) or source.random() < 0.1]
        mined, safe = (source.sample(some, min(len(some), source.randint(0, 2))) for some in (likely, cells))
        kept = [layout for layout in every if layout.issuperset(mined) and layout.isdisjoint(safe)]
        assert fitting.chance(mined=mined, safe=safe) == Fraction(len(kept), len(every))
        if not kept:
            assert pytest.raises(cspmine.ContradictionError, fitting.given, mined, safe).value.conflict.minimal
            return
        fitting, every = fitting.given(mined=mined, safe=safe), kept
    assert pickle.loads(pickle.dumps(fitting)).count == len(every)


class Scripted:
    """Stands in for a random source, so that every run of draws can be tried with its chance."""

    def __init__(self, script):
        self.script, self.bounds = script, []

    def below(self, bound):
        self.bounds.append(bound)
        self.script += [0] * (len(self.bounds) - len(self.script))
        return self.script[len(self.bounds) - 1]


def exact_distribution(fitting):
    found, script = Counter(), []
    while True:
        source = Scripted(script)
        layout, chance = fitting._sampler.draw(source), Fraction(1)
        for bound in source.bounds:
            chance /= bound
        found[layout] += chance
        while script and script[-1] + 1 == source.bounds[len(script) - 1]:
            script.pop()
        if not script:
            return found
        script[-1] += 1


@settings(max_examples=150)
@given(brute.models(most=7) | positions(most_unopened=7), st.booleans())
def test_every_layout_has_exactly_the_same_chance(subject, as_if_large):
    if every := truth(subject)[0]:
        with pytest.MonkeyPatch.context() as patch:
            for name in ("_MOST_LISTED", "_FEW_LINKS", "_MOST_REMEMBERED", "_PICKS_A_DRAW") * as_if_large:
                patch.setattr(sampling, name, 1)
            assert exact_distribution(cspmine.layouts(subject, flags="trust")) == dict.fromkeys(
                every, Fraction(1, len(every))
            )


@pytest.mark.parametrize("position", [scattered(30, 16, 99, 100, seed=1), lattice(11, seed=1)], ids=["expert", "wide"])
def test_samples_of_a_large_position_fit_and_match_its_chances(position):
    fitting, exact = cspmine.layouts(position), cspmine.probabilities(position)
    samples = fitting.sample(600, seed=1)
    assert fitting.count == exact.layouts
    assert all(fits(position, layout) for layout in samples[:20])
    seen = Counter(cell for layout in samples for cell in layout)
    assert max(abs(seen[cell] / 600 - exact[cell]) for cell in position.covered) < 0.09
    left = [cell for cell in position.covered if cell[1] < position.width // 2]
    mean = sum(mines * chance for mines, chance in fitting.mines_among(left).items())
    assert mean == sum(exact[cell] for cell in left)


def test_a_region_of_a_blank_board_is_hypergeometric():
    found = cspmine.layouts(blank(30, 16, 99)).mines_among([(0, column) for column in range(30)])
    assert found == {mines: Fraction(comb(30, mines) * comb(450, 99 - mines), comb(480, 99)) for mines in range(31)}


def test_the_seed_decides_the_samples():
    fitting = cspmine.layouts(blank(9, 9, 10))
    assert fitting.sample(5, seed=1)[:3] == cspmine.layouts(blank(9, 9, 10)).sample(3, "1") != fitting.sample(3, 2)
    assert fitting.sample(3) != fitting.sample(3)
    assert fitting.sample(0) == []


@pytest.mark.parametrize(
    ("condition", "text"),
    [
        ({"mined": ["r1c4", "r2c4"]}, "Suppose that r1c4 and r2c4 are mines. The 1 at r1c3 touches two flags"),
        ({"safe": ["r3c3"]}, "Suppose that r3c3 is safe. The 1 at r"),
        ({"mined": ["r1c1"]}, "r1c1 is open, so it cannot be a mine."),
        ({"mined": ["r1c5"], "safe": ["r1c5"]}, "r1c5 cannot be both safe and a mine."),
    ],
)
def test_an_impossible_condition_raises_with_its_conflict(condition, text):
    with pytest.raises(cspmine.ContradictionError) as raised:
        cspmine.layouts(SMALL).given(**condition)
    assert raised.value.conflict.text.startswith(text)


@given(brute.models(most=8))
def test_a_models_conflict_is_minimal_and_named_by_its_labels(model):
    if not brute.solutions(model):
        conflict = pytest.raises(cspmine.ContradictionError, cspmine.layouts, model).value.conflict
        members = [constraint for constraint in model.constraints if constraint.label in conflict.clues]
        total = model.total if conflict.total else None
        assert not brute.solutions(Model(model.variables, members, total))
        assert all(brute.solutions(Model(model.variables, set(members) - {one}, total)) for one in members)
        assert all(label in conflict.text for label in conflict.clues)


def test_a_position_too_wide_to_count_is_a_limit():
    with pytest.raises(cspmine.LimitError):
        cspmine.layouts(lattice(21, seed=1), budget=cspmine.Budget(work=0.003))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: cspmine.layouts("1?"), "expected a Position or a Model, not str"),
        (lambda: cspmine.layouts(SMALL).chance(mined=(0, 3)), "mined takes a list of cells"),
        (lambda: cspmine.layouts(SMALL).chance(safe="r1c4"), "safe takes a list of cells"),
        (lambda: cspmine.layouts(SMALL).mines_among([(9, 9)]), "off the board"),
        (lambda: cspmine.layouts(SMALL).sample(-1), "at least 0"),
        (lambda: cspmine.layouts(Model("a", [])).given(mined=["b"]), "'b' is not among"),
        (lambda: cspmine.layouts(Model("a", [Constraint.exactly(1, "b")])), "uses 'b'"),
    ],
)
def test_slips_are_refused(call, message):
    with pytest.raises(cspmine.InputError, match=message):
        call()
