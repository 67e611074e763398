"""A hint on a position that is too wide to count."""

from dataclasses import replace

import pytest

import cspmine
from cspmine.hints import estimated
from cspmine.render.terminal.advice import print_advice

ROWS = ["".join("3" if row % 2 and column % 2 else "?" for column in range(9)) for row in range(9)]
THREES = cspmine.Position.from_rows(ROWS, 22)
NO_COUNT = cspmine.Budget(work=0.05, memory=2000)


@pytest.fixture(scope="module")
def first():
    return cspmine.analyze(THREES, budget=NO_COUNT).probabilities


def test_the_risk_comes_from_samples_that_did_not_choose_the_cell(first, capsys):
    advice, exact = cspmine.advise(THREES, budget=NO_COUNT), cspmine.probabilities(THREES)
    low, high = advice.interval
    assert (advice.kind, advice.cell) == ("safest", min(first, key=first.get))
    assert advice.mine_probability != first[advice.cell]
    assert low < advice.mine_probability < high
    assert low < exact[advice.cell] < high
    equals = {cell for cell in exact if exact[cell] <= exact[advice.cell]} - {advice.cell}
    assert equals
    assert equals <= advice.indistinct < THREES.covered - {advice.cell}
    print_advice(advice)
    record, text = advice.to_dict(), " ".join(capsys.readouterr().out.split())
    assert (record["interval"], len(record["indistinct"])) == ([low, high], len(advice.indistinct))
    assert all(other["interval"] for other in record["alternatives"])
    assert f"from {100 * low:.1f}% to {100 * high:.1f}%" in text
    assert "cannot be told apart" in text


def test_with_no_second_estimate_there_is_a_warning_and_no_interval(first, monkeypatch):
    stopped = replace(cspmine.analyze(cspmine.parse("1?")), status="undecided", limit="time")
    monkeypatch.setattr(estimated, "analysis_of", lambda *_, **__: stopped)
    advice = cspmine.advise(THREES, budget=NO_COUNT)
    assert (advice.mine_probability, advice.interval, advice.limit) == (first[advice.cell], None, "time")
    assert "likely to be too low" in advice.reason


def test_an_exact_hint_has_no_interval():
    advice = cspmine.advise(THREES, effort=0)
    assert (advice.interval, advice.indistinct) == (None, frozenset())
