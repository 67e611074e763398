"""How hard a hint tries, and what it gives when it has to stop or has no kernel."""

import json
from fractions import Fraction

import pytest

import cspmine
from cspmine import Budget, InputError, Position, Watch, advise
from cspmine.analysis import solving
from cspmine.analysis.memo import Memo
from cspmine.base.budget import Meter
from cspmine.hints import guesses, ranking
from cspmine.hints.advice import advice_on
from cspmine.kernel import parts
from cspmine.rules.classic import BoardProblem
from tests.strategies import blank

PUBLISHED = Position.from_rows(["?????", "?1???", "?3???", "?????"], mines=5)
OPENING = blank(9, 9, 16).with_cells({(0, 0): 1})


@pytest.fixture
def no_kernel(monkeypatch):
    monkeypatch.setattr(parts, "is_compiled", lambda part: False)
    monkeypatch.setattr(parts, "load_part", pytest.fail)


def test_effort_0_is_the_safest_cell_and_needs_no_kernel(no_kernel):
    advice = advise(PUBLISHED, effort=0)
    assert (advice.kind, advice.mine_probability, advice.limit) == ("safest", Fraction(1, 45), None)


def test_more_effort_solves_more(cli):
    records = [
        json.loads(cli("hint", "-", "--mines", 4, "--effort", effort, "--json", input="????\n" * 4).stdout)
        for effort in (0, 1, 4)
    ]
    assert [record["kind"] for record in records] == ["safest", "look-ahead", "endgame"]


@pytest.mark.parametrize("effort", [-1, 1.5, "much"])
def test_a_bad_effort_is_refused(effort):
    with pytest.raises(InputError, match="effort"):
        advise(PUBLISHED, effort=effort)


def test_any_budget_can_be_given():
    assert advise(PUBLISHED, budget=Budget(work=1e308)).kind == "endgame"


def test_a_short_time_limit_starts_no_compilation(no_kernel):
    advice = advise(PUBLISHED, budget=Budget(time_limit=20))
    assert (advice.kind, advice.mine_probability, advice.limit) == ("safest", Fraction(1, 45), "time")
    assert "cspmine compile" in advice.reason


def test_a_hint_does_not_wait_for_the_background(no_kernel, monkeypatch, cli):
    monkeypatch.setattr(parts, "is_compiling_in_background", lambda: True)
    advice = advise(PUBLISHED)
    assert (advice.kind, advice.mine_probability) == ("safest", Fraction(1, 45))
    assert "still being compiled" in advice.reason
    result = cli("hint", "-", "--mines", 5, input=str(PUBLISHED))
    assert (result.exit_code, result.stderr) == (3, "")


def test_chances_that_were_counted_outlive_a_stop(monkeypatch):
    watch = Watch()
    monkeypatch.setattr(guesses, "_why_no_kernel", lambda meter: watch.cancel())
    advice = advise(PUBLISHED, watch=watch)
    assert (advice.kind, advice.mine_probability, advice.limit) == ("safest", Fraction(1, 45), "cancelled")


def test_a_look_ahead_that_is_hurried_keeps_its_scores_and_says_so(monkeypatch):
    whole = advise(OPENING)
    monkeypatch.setattr(ranking, "_LOOK_WORK_A_SECOND", 100)
    hurried = advise(OPENING)
    assert (whole.limit, hurried.limit, hurried.kind) == (None, "time", "look-ahead")
    assert hurried.score > 0
    monkeypatch.setattr(ranking, "_LOOK_WORK_A_SECOND", 30_000)  # less than the usual work, but enough
    assert advise(OPENING) == whole


def test_a_guess_solves_the_backbone_once(monkeypatch):
    solved, find_backbone = [], solving.find_backbone
    monkeypatch.setattr(solving, "find_backbone", lambda *given: solved.append(given) or find_backbone(*given))
    monkeypatch.setattr(solving, "thin_count", lambda *_: None)
    assert advise(OPENING).kind == "look-ahead"
    assert len(solved) == 1


@pytest.mark.parametrize("size", [(250, 250, 12_000), (100, 100, 2_000), (30, 16, 99), (9, 9, 10)])
def test_the_first_click_is_a_corner(size):
    advice = advise(blank(*size))
    assert advice.cell == (0, 0)
    assert advice.progress == max(move.progress for move in advice.moves)


def weigh_guess(position, cell):
    advice = advice_on(BoardProblem(position), Meter(), Memo(), effort=1, asked=cell)
    return advice, next(move for move in advice.moves if move.cell == cell)


def test_a_chosen_cell_gets_its_exact_chance_of_winning():
    advice, chosen = weigh_guess(PUBLISHED, (0, 1))
    assert (advice.win_probability * 360, chosen.win_probability * 360) == (285, 280)


@pytest.mark.parametrize(("position", "cell"), [(OPENING, (5, 5)), (OPENING, (1, 1)), (blank(4, 4, 4), (1, 1))])
def test_a_chosen_cell_is_scored_however_poor_and_changes_no_advice(position, cell):
    advice, chosen = weigh_guess(position, cell)
    plain = advise(position, effort=1)
    assert (advice.cell, advice.score) == (plain.cell, plain.score)
    assert 0 < chosen.score < advice.score
    assert chosen.mine_probability == cspmine.probabilities(position)[cell]


def test_a_search_that_was_cut_short_does_not_say_that_you_must_guess(cli):
    result = cli("hint", "-", "--no-spoiler", "--budget", 1e-9, "--json", input="Mines: 2\n????\n1221")
    record = json.loads(result.stdout)
    assert (result.exit_code, record["status"], record["safe_move"]) == (3, "undecided", None)
