"""Every step and conflict carries a proof that the checker in examples/ accepts, and it accepts no false one."""

import copy
import json
import random
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

import cspmine
from cspmine import Position
from cspmine.base.budget import Budget
from tests import naive
from tests.strategies import lattice, scattered, small_position

CHECKER = Path(__file__).parents[2] / "examples" / "check_proof.py"
_checker = runpy.run_path(str(CHECKER))
check, FalseProofError = _checker["check"], _checker["FalseProofError"]


def record_of(position):
    return {"rows": position.rows, "mines": position.mines, "torus": position.grid.torus}


def as_json(explanation):
    return json.loads(json.dumps(explanation.to_dict()))


def values(safe, mined):
    return dict.fromkeys(safe, 0) | dict.fromkeys(mined, 1)


def test_thousands_of_positions_are_certified():
    source, kinds = random.Random(1), set()
    for number in range(2000):
        position = small_position(source, corrupt=number % 4 == 0)
        record = as_json(cspmine.explain(position, all=True))
        proved = check(record_of(position), record)
        if not record["conflicts"]:
            forced = cspmine.forced_cells(position)
            assert proved == values(forced.safe, forced.mined)
        kinds |= {(step["technique"], step["sum"] is None) for step in record["steps"]}
        kinds |= {(conflict["total"], conflict["sum"] is None) for conflict in record["conflicts"]}
    assert kinds >= {("enumeration", False), ("total", False), (True, False), (False, False)}


@pytest.mark.parametrize("position", [scattered(16, 16, 55, 75, 5), scattered(12, 12, 40, 50, 3), lattice(13, 2)])
def test_wide_frontiers_are_certified(position):
    forced = cspmine.forced_cells(position)
    explanation = cspmine.explain(position, all=True)
    assert check(record_of(position), as_json(explanation)) == values(forced.safe, forced.mined)
    for step in [step for step in explanation.steps if len(step.clues) > 2][:2]:
        cell = (step.safe + step.mined)[0]
        assert cell in check(record_of(position), as_json(cspmine.explain(position, cell)))


def test_what_no_sum_proves_is_proved_by_cases():
    # Each star of 1s holds one mine or three, so a total of four leaves none for r3c6.
    stars = Position.from_rows(["?1?1?S?1?1?", "SS1SSSSS1SS", "SS?SS?SS?SS"], 4)
    record = as_json(cspmine.explain(stars, all=True))
    (step,) = record["steps"]
    assert (step["sum"], check(record_of(stars), record)) == (None, {(2, 5): 0})
    assert "Suppose r3c6 were a mine." in step["text"]
    step["cases"]["safe"] = step["cases"]["mined"]
    with pytest.raises(FalseProofError):
        check(record_of(stars), record)
    # Three cells in a ring would each take half a mine.
    ring = Position.from_rows(["SS1SS", "S?S?S", "S1S1S", "SS?SS"])
    record = as_json(cspmine.explain(ring))
    assert (record["conflict"]["sum"], check(record_of(ring), record)) == (None, {})


def changed(record, unforced):
    """The record with one weight, cell or clue of one step changed, in every such way."""
    for number, step in enumerate(record["steps"]):
        yield number, step | {"safe": step["mined"], "mined": step["safe"]}
        yield number, step | {"safe": [*step["safe"], list(unforced)]}
        for place, (row, column, weight) in enumerate(step["sum"]["clues"] if step["sum"] else ()):
            for clue in ([row, column, 0], [row, column + 1, weight]):
                forged = copy.deepcopy(step)
                forged["sum"]["clues"][place] = clue
                yield number, forged


def test_a_changed_weight_cell_or_clue_is_rejected():
    position = scattered(12, 12, 40, 50, 3)
    record = as_json(cspmine.explain(position, all=True))
    forgeries = list(changed(record, min(position.covered - check(record_of(position), record).keys())))
    assert len(forgeries) > 50
    for number, forged in forgeries:
        with pytest.raises(FalseProofError):
            check(record_of(position), {"steps": [*record["steps"][:number], forged]})


def test_no_proof_holds_on_a_board_where_its_conclusion_is_false():
    source, rejected = random.Random(2), 0
    for _ in range(300):
        position = small_position(source, most_unopened=7)
        record = as_json(cspmine.explain(position, all=True))
        for clue, number in list(position.clues.items())[:3]:
            other = position.with_cells({clue: abs(number + source.choice((-1, 1))) % 9})
            try:
                proved = check(record_of(other), record)
            except FalseProofError:
                rejected += 1
            else:
                assert all((cell in layout) == proved[cell] for layout in naive.layouts(other) for cell in proved)
    assert rejected > 100


def test_a_conflict_is_rejected_on_a_possible_board():
    record = as_json(cspmine.explain(Position.from_rows(["???", "131"])))
    check({"rows": ["???", "131"]}, record)
    with pytest.raises(FalseProofError, match="conflict 1 is unproved"):
        check({"rows": ["???", "121"]}, record)


def test_the_steps_of_a_hint_and_of_a_walk_through_are_certified():
    position = cspmine.generate("expert", seed="proofs").opening()
    steps = cspmine.advise(position).steps
    assert 0 in check(record_of(position), as_json(cspmine.Explanation(position, "ok", steps))).values()
    rounds = cspmine.verify(cspmine.generate("16x16x50", seed="proofs"), walkthrough=True).rounds
    assert {each.technique for each in rounds} >= {"count", "subset"}
    for each in rounds:
        assert check(record_of(each.position), as_json(cspmine.Explanation(each.position, "ok", each.steps)))


def test_the_checker_as_a_script(cli, tmp_path):
    position, proof = tmp_path / "position.json", tmp_path / "proof.json"
    position.write_text(cli("convert", "examples/expert.mine", "--to", "json").stdout)
    proof.write_text(cli("explain", "examples/expert.mine", "--all", "--json").stdout)
    command = [sys.executable, "-I", "-S", CHECKER, position, proof]  # with nothing installed to import
    forced = cspmine.forced_cells(cspmine.read("examples/expert.mine"))
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert done.stdout == f"Proved: {len(forced.safe)} safe, {len(forced.mined)} mined.\n"
    proof.write_text(proof.read_text(encoding="utf-8").replace('"safe": []', '"safe": [[15, 29]]', 1))
    refused = subprocess.run(command, capture_output=True, text=True)
    assert (refused.returncode, refused.stderr.startswith("Rejected: step")) == (1, True)


@pytest.mark.parametrize("call", [cspmine.explain, cspmine.analyze])
def test_a_conflict_that_is_cut_short_says_what_cut_it(call):
    position = scattered(30, 16, 99, 130, seed=1).with_mines(0)
    result = call(position, budget=Budget(work=1e-7))
    assert (result.status, result.limit, result.conflict.limit) == ("contradiction", "budget", "budget")
    assert call(position).limit is None


def test_weights_that_the_linear_solver_gets_wrong_never_reach_a_proof(monkeypatch):
    monkeypatch.setattr("cspmine.solvers.glop.propose_weights", lambda constraints, _: [1] * len(constraints))
    monkeypatch.setattr("cspmine.reasoning.deduction.core_steps.signed_sum", lambda *_: None)
    position = Position.from_rows(["????", "?31S", "?1SS", "?SSS"])
    record = as_json(cspmine.explain(position, all=True))
    assert record["steps"][0]["cases"]
    assert check(record_of(position), record) == values([(0, 3), (3, 0)], [(0, 0)])
