"""A hint says when it rests on a flag that nothing proves."""

import json
import random

from cspmine import Position, advise
from cspmine.analysis import forced
from tests import naive
from tests.strategies import small_position

GUESSED = "Mines: 1\nF?\n11\n"


def test_the_command_names_the_flag(cli):
    lines = " ".join(cli("hint", "-", input=GUESSED).stdout.split())
    assert lines.startswith("Open r1c2: it is safe if your flags are right.")
    assert lines.endswith("This rests on the flag at r1c1, which nothing proves. If it is wrong, r1c2 may be a mine.")
    record = json.loads(cli("hint", "-", "--json", input=GUESSED).stdout)
    assert (record["kind"], record["unproved_flags"]) == ("safe", [[0, 0]])
    assert "nothing proves" in record["reason"]
    assert "if your flags are right" in cli("hint", "-", "--no-spoiler", input=GUESSED).stdout


def test_a_flag_that_is_proved_or_not_needed_goes_unmentioned():
    for rows, mines in (["1F?", "11?"], 1), (["0??F", "0???"], 2):
        advice = advise(Position.from_rows(rows, mines))
        assert (advice.kind, advice.unproved_flags, advice.caveat) == ("safe", frozenset(), "")


def test_one_search_finds_the_safe_cells_and_proves_the_flags(monkeypatch):
    solved, find_backbone = [], forced.find_backbone
    monkeypatch.setattr(forced, "find_backbone", lambda *given: solved.append(given) or find_backbone(*given))
    advice = advise(Position.from_rows(["?FF?", "1221"], 2))  # no single clue proves these flags
    assert ({move.cell for move in advice.moves}, advice.caveat, len(solved)) == ({(0, 0), (0, 3)}, "", 1)


def test_the_caveat_is_given_just_when_it_is_due():
    source, met = random.Random(7), set()
    for _ in range(300):
        position = small_position(source, total=True, most_unopened=9)
        if not position.flags or not naive.layouts(position) or (advice := advise(position, effort=0)).cell is None:
            continue
        safe, mined = naive.forced(position.without_flags())
        assert advice.unproved_flags <= position.flags - mined
        if advice.kind == "safe":
            assert bool(advice.unproved_flags) == (advice.cell not in safe)
            assert bool(advice.caveat) == any(move.cell not in safe for move in advice.moves)
            others = position.flags - mined - advice.unproved_flags
            assert advice.cell in naive.forced(position.with_cells(dict.fromkeys(others, "?")))[0]
        else:
            assert advice.unproved_flags == position.flags - mined
        met.add((advice.kind == "safe", bool(advice.unproved_flags)))
    assert len(met) == 4
