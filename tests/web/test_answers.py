"""What the server answers, held against the library."""

import json
from fractions import Fraction

import httpx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cspmine
from cspmine.base.budget import Budget
from cspmine.base.percent import cell_percent, percent
from cspmine.web import analysing, helping
from cspmine.web.questions import Question
from tests.strategies import positions

SMALL = {"rows": ["001??", "012??", "01???"], "mines": 3}
LATTICE = {"rows": ["?????????", "?3?2?3?2?", "?????????", "?2?3?3?2?", "?????????", "?2?1?4?5?", "?????????"]}


@pytest.fixture(scope="module")
def ask(url):
    """The last event of each type."""
    with httpx.Client(base_url=url, timeout=120, trust_env=False) as client:

        def last_events(route, **fields):
            response = client.post(f"api/{route}", json=fields)
            assert response.status_code == 200
            return {event["type"]: event for event in map(json.loads, response.text.splitlines())}

        yield last_events


@settings(max_examples=60)
@given(position=positions())
def test_the_overlays_are_the_librarys(ask, position):
    events = ask("analyze", rows=position.rows, mines=position.mines, torus=position.grid.torus, contents=True)
    answer, analysis = events["answer"], cspmine.analyze(position, contents=True)
    assert answer["final"]
    if analysis.conflict:
        assert [conflict["text"] for conflict in answer["conflicts"]] == [
            conflict.text for conflict in cspmine.explain(position).conflicts
        ]
        assert not {"marks", "chances", "contents"} & {*answer, *events}
        return
    assert (answer["verdict"]["kind"] == "safe") == bool(analysis.safe)
    for cell in position.covered:
        index = position.grid.index(cell)
        assert answer["marks"][index] == ("s" if cell in analysis.safe else "m" if cell in analysis.mined else ".")
        assert tuple(events["contents"]["contents"][index]) == analysis.contents[cell]
        if position.mines is not None and answer["marks"][index] == ".":
            shown, chance = answer["chances"]["table"][answer["chances"]["cells"][index]], analysis.probabilities[cell]
            assert (shown["short"], shown["long"]) == (cell_percent(chance), percent(chance))
            assert Fraction(shown["precise"].removeprefix("Exactly ").rstrip(".")) == chance


@pytest.mark.parametrize(
    ("rows", "mines", "headline"),
    [
        (["1??"], 1, "There is a safe move."),
        (["1???"], 2, "Only mines are forced: you must guess."),
        (["?1?"], 1, "Nothing is forced: you must guess."),
        (["1??"], None, "The clues alone force only mines."),
        (["?1?"], None, "The clues alone force nothing."),
        (["1?"], 1, "Nothing is left to open."),
        (["2?"], None, "This position is impossible."),
    ],
)
def test_the_status_line(ask, rows, mines, headline):
    assert ask("analyze", rows=rows, mines=mines)["answer"]["verdict"]["headline"] == headline


def test_the_counter_becomes_a_total_before_flags_are_ignored(ask):
    answer = ask("analyze", rows=["1?F"], left=0, flags="ignore")["answer"]
    assert answer["marks"] == ".ms"


def test_insisting_goes_on_from_where_the_count_stopped(ask, monkeypatch):
    """No one request is allowed enough work, so the count can only finish if the work is kept."""
    monkeypatch.setattr(analysing, "_INSISTENT_BUDGET", Budget(work=1e-4))
    rounds = []
    while len(rounds) < 200 and (not rounds or "stopped" in rounds[-1]):
        rounds.append(ask("analyze", **LATTICE, mines=20, insist=True))
    assert rounds[0]["stopped"]["more"]
    assert rounds[0]["answer"]["chances"] is None
    layouts = cspmine.probabilities(cspmine.Position.from_rows(LATTICE["rows"], 20)).layouts
    assert f"in {layouts:,} ways." in rounds[-1]["answer"]["verdict"]["detail"]


def test_moves_come_a_few_at_a_time(ask):
    first, whole = (ask("moves", **SMALL, count=count)["moves"] for count in (1, 20))
    assert (len(first["steps"]), first["unlisted"], first["more"]) == (1, 1, True)
    assert [(step["mined"], step["safe"]) for step in whole["steps"]] == [([12], []), ([], [13])]
    assert (whole["unlisted"], whole["more"]) == (0, False)


@settings(max_examples=40)
@given(position=positions())
def test_what_is_copied_drops_nothing(ask, position):
    written = ask("write", rows=position.rows, mines=position.mines, torus=position.grid.torus)["text"]
    assert cspmine.parse(written["text"]) == position


def test_a_deals_order_deals_it_again(ask):
    board = ask("deal", size="beginner")["board"]["board"]
    assert ask("deal", **board["deal"]["order"])["board"]["board"] == board


@settings(max_examples=60)
@given(position=positions(), wrong=st.randoms())
def test_help_calls_a_cell_safe_only_if_the_clues_do_whatever_the_flags_say(position, wrong):
    unflagged = position.without_flags()
    analysis = cspmine.analyze(unflagged)
    if not analysis.safe:
        return
    flagged = unflagged.with_cells({cell: "F" for cell in sorted(unflagged.covered) if wrong.random() < 0.4})
    body = {"rows": flagged.rows, "mines": position.mines, "torus": position.grid.torus}
    whether, _, why = helping.give_help(Question(json.dumps(body).encode()), cspmine.Watch())
    marked = {
        letter: {position.grid.cell(i) for i, mark in enumerate(why["marks"]) if mark == letter} for letter in "sm"
    }
    assert whether["headline"] == "There is a safe move."
    assert set() < marked["s"] <= analysis.safe
    assert marked["m"] <= analysis.mined
    assert why["steps"][-1]["safe"]
