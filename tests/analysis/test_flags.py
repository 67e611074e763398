"""No flag makes a mine look safe, in any call or command, unless it is trusted on purpose."""

import json
import random

import pytest

import cspmine
from cspmine import Position
from examples.check_proof import FalseProofError, check
from tests import naive
from tests.strategies import small_position

GUESSED = "Mines: 1\nF?\n11\n"


def with_guessed_flags(count):
    """Possible positions, with flags that may be proved, guessed or wrong."""
    source = random.Random(7)
    for _ in range(count):
        position = small_position(source, total=source.random() < 0.85, most_unopened=9)
        guessed = source.sample(sorted(position.covered), min(source.choice((0, 1, 1, 2)), len(position.covered)))
        position = position.with_cells(dict.fromkeys(guessed, "F"))
        if position.flags:
            yield position


def test_each_call_gives_what_brute_force_does():
    met, analyzer = set(), cspmine.Analyzer()
    for position in with_guessed_flags(500):
        bare = position.without_flags()
        safe, mined = naive.forced(bare)
        unproved = position.flags - mined
        analysis = cspmine.analyze(position, contents=True)
        assert analysis == analyzer.analyze(position, contents=True)
        if not naive.layouts(position):
            met.add("conflict")
            assert analysis.status == "contradiction"
            assert {flag for flag, verdict in analysis.flags.items() if verdict == "wrong"} == position.flags & safe
            assert unproved.intersection(analysis.conflict.flags)
            assert "lift" in analysis.conflict.text.lower()
            assert "lift" in cspmine.explain(position).conflict.text.lower()
            for call in (cspmine.forced_cells, cspmine.layouts, cspmine.contents, cspmine.advise):
                pytest.raises(cspmine.ContradictionError, call, position)
            if position.mines is not None:
                pytest.raises(cspmine.ContradictionError, cspmine.probabilities, position)
            continue
        met.add("unproved" if unproved else "proved")
        seen = position.with_cells(dict.fromkeys(unproved, "?"))
        trusting = cspmine.analyze(seen, flags="trust", contents=True)
        forced, explanation = cspmine.forced_cells(position), cspmine.explain(position, all=True)
        for result in (analysis, forced):
            assert (result.safe, result.mined) == (safe, mined - position.flags)
        for result in (analysis, forced, explanation):
            assert result.safe_if_flags == naive.forced(position)[0] - safe
            assert {flag for flag, verdict in (result.flags or {}).items() if verdict != "proved"} == unproved
        assert analysis.layouts == cspmine.layouts(position).count == len(naive.layouts(bare))
        assert analysis.contents == trusting.contents == cspmine.contents(position)
        proved = check(
            {"rows": position.rows, "mines": position.mines, "torus": position.grid.torus}, explanation.to_dict()
        )
        assert proved == dict.fromkeys(safe, 0) | dict.fromkeys(mined - position.flags, 1)
        if not unproved:
            assert analysis.to_dict() == trusting.to_dict()
        if position.mines is not None:
            for chances in (cspmine.probabilities(position), cspmine.Count(position).run(), analysis.probabilities):
                assert chances == trusting.probabilities
                assert (dict(chances), chances.safe, chances.mined) == (naive.chances(bare), safe, analysis.mined)
            assert cspmine.estimate(position).safe == safe
            advice = cspmine.advise(position, effort=0)
            assert (advice.kind == "safe", advice.unproved_flags) == (bool(safe), unproved)
            assert advice.kind != "safe" or {move.cell for move in advice.moves} == safe
    assert met == {"conflict", "unproved", "proved"}


def test_the_commands_set_apart_what_rests_on_a_flag(cli):
    text = cli("check", "-", input=GUESSED).stdout
    assert "No cell is safe.\nFlags unproved (1): r1c1\nNot proved, but safe if those flags are right (1): r1c2" in text
    assert "F:50" in text
    for command in ("hint", "explain"):
        text = " ".join(cli(command, "-", *["--effort=0"] * (command == "hint"), input=GUESSED).stdout.split())
        assert "Nothing proves the flag at r1c1, so it counts as a covered cell. If it is right, r1c2 is safe." in text
    for words in (["check"], ["explain"], ["hint", "--effort=0"]):
        record = json.loads(cli(*words, "-", "--json", input=GUESSED).stdout)
        assert (record["flags"]["unproved"], record["safe_if_flags"]) == ([[0, 0]], [[0, 1]])
    assert cli("hint", "-", "--no-spoiler", input=GUESSED).stdout.startswith("There is no safe move")
    drawn = cli("sample", "-", "--count", 30, "--seed", "a", "--json", input=GUESSED).stdout.splitlines()
    assert len({str(json.loads(line)["layout"]) for line in drawn}) == 2


def test_a_wrong_flag_is_named(cli):
    result = cli("check", "-", input="F???\n1221\n")
    assert result.exit_code == 1
    assert "The flag at r1c1 is wrong, since that cell is safe: lift it." in result.stdout


@pytest.mark.parametrize("words", [["--flags", "trust"], ["--given", "r1c1=mine"]])
def test_a_mine_can_be_stated_as_a_fact(cli, words):
    assert json.loads(cli("check", "-", "--json", *words, input=GUESSED).stdout)["safe"] == [[0, 1]]


def test_the_given_mine_of_a_puzzle_is_a_fact():
    assert cspmine.verify(cspmine.parse(GUESSED)).no_guess


def test_the_checker_does_not_rely_on_an_unproved_flag():
    position = cspmine.parse(GUESSED)
    forged = cspmine.explain(position, flags="trust").to_dict() | {"flags": {"unproved": [[0, 0]]}}
    pytest.raises(FalseProofError, check, {"rows": position.rows, "mines": 1}, forged)


def test_a_flag_that_there_was_no_time_to_check_is_not_believed():
    position, no_time = Position.from_rows(["?FF?", "1221"], 2), cspmine.Budget(time_limit=0)
    analysis = cspmine.analyze(position, budget=no_time)
    assert (analysis.status, analysis.position.flags) == ("undecided", frozenset())
    pytest.raises(cspmine.LimitError, cspmine.layouts, position, budget=no_time)


def test_a_safe_cell_needs_no_total(cli):
    assert cli("hint", "-", input="????\n1221\n").stdout.startswith("Open r1c4: it is safe.")
    assert cli("hint", "-", "--no-spoiler", input="????\n1221\n").stdout == "There is a safe move.\n"
    assert "needs the mine total" in cli("hint", "-", input="??\n11\n").stderr
