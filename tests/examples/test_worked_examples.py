"""Each script runs at a small size, and what it prints is checked by another road."""

import re
import sys

import numpy as np
import pytest
from PIL import Image

import cspmine
from cspmine import Game, Position
from cspmine.board.dealing import Deal
from examples import forced_guesses, learning_agent, phase_transition, repair_position, tilings, worksheet
from tests import naive


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)

    def printed(example, words=""):
        monkeypatch.setattr(sys, "argv", ["example", *words.split()])
        example.main()
        return capsys.readouterr().out

    return printed


def test_forced_guesses_agrees_with_the_solver_path(run):
    printed = run(forced_guesses, "--games 25 --seed a")
    [shares] = (re.findall(r"([\d.]+)%", line) for line in printed.splitlines() if line.startswith("intermediate"))
    grades = [cspmine.verify(Game("intermediate", seed="a", index=index).board) for index in range(25)]
    used = [{name for name, rounds in grade.techniques.items() if rounds} for grade in grades if grade.no_guess]
    cleared = [sum(names <= allowed for names in used) for allowed in ({"count"}, {"count", "subset"})] + [len(used)]
    assert list(map(float, shares)) == [100 - 4 * count for count in cleared]
    assert Image.open("forced_guesses.png").format == "PNG"


def test_tilings_agrees_with_the_solver_path(run):
    [row] = (line.split() for line in run(tilings, "--games 4 --seed a").splitlines() if line.startswith("   20.0%"))
    deals = [Deal.of("30x16x96", tiling=tiling) for tiling in tilings.TILINGS]
    forced = [sum(not cspmine.verify(deal.board("a", index)) for index in range(4)) for deal in deals]
    assert row[1:] == [f"{count / 4:.1%}" for count in forced]
    assert Image.open("tilings.png").format == "PNG"


def test_phase_transition_agrees_with_the_solver_path(run):
    printed = run(phase_transition, "--sides 6 7 8 --densities 0.15:0.35:0.2 --games 4 --core-games 4 --seed a")
    rows = [line.split() for line in printed.splitlines()[1:-1]]
    assert len(rows) == 6
    for board, _, found, _, most in rows:
        boards = [Game(board, seed="a", index=index, torus=True).board for index in range(4)]
        verdicts = list(map(cspmine.verify, boards))
        shares = [1 if verdict else len(verdict.mined) / boards[0].mines for verdict in verdicts]
        assert float(found.rstrip("%")) == pytest.approx(100 * np.mean(shares), abs=0.051)
        if any(verdict.techniques.get(name) for verdict in verdicts for name in ("subset", "overlap", "enumeration")):
            assert int(most) >= 2
    assert Image.open("phase_transition.png").format == "PNG"


def test_the_agent_learns_from_true_labels_and_beats_chance(run):
    printed = run(learning_agent, "--board 8x8x12 --positions 150 --games 200 --seed a")
    arrays, _, chances = learning_agent.load("data_set.npz")
    for array, labelled in zip(arrays[:10], chances, strict=False):
        exact = cspmine.probabilities(Position.from_array(array, 12, flag=learning_agent.FLAG))
        np.testing.assert_allclose(labelled, exact.to_numpy(), atol=1e-9)
    agent, random = learning_agent.Agent(arrays, 12, chances), cspmine.RandomSource("chance")
    [result] = cspmine.study(
        "8x8x12", 200, policy=agent, against=lambda at: random.choice(sorted(at.covered)), seed="a"
    )
    assert result.wins > result.against.wins
    assert re.findall(r"agent wins ([\d.]+)% and (\w+)", printed) == [
        (f"{result.wins / 2:.1f}", rival) for rival in ("safest", "best")
    ]


def test_the_mistake_is_found(run):
    assert "Repair: r5c5 could be" in run(repair_position)


@pytest.mark.parametrize("rows", [["????", "1231", "0000"], ["?2?1", "1???"], ["?3S?1", "11S12"], ["?1", "11"]])
def test_repairs_are_possible_and_their_safe_cells_are_safe(rows):
    position = Position.from_rows(rows)
    candidates = repair_position.repaired(position)
    assert all(map(naive.layouts, candidates))
    one_clue_changed = [position.with_cells({cell: number}) for cell in position.clues for number in range(9)]
    if naive.layouts(position):
        assert candidates == [position]
    else:
        assert set(filter(naive.layouts, one_clue_changed)) <= set(candidates)
        assert candidates
    safe = frozenset.intersection(*(naive.forced(candidate)[0] for candidate in candidates))
    assert repair_position.safe_in_all(candidates) == sorted(safe)


def test_the_worksheet_rises_in_difficulty_and_each_puzzle_has_one_solution(run, tmp_path):
    printed = run(worksheet, "--board 5x5x5 --each 1 --seed a")
    assert re.findall(r"\d\. (\w+):", printed) == ["gentle", "steady", "tricky"]
    assert (tmp_path / "worksheet.pdf").read_bytes().startswith(b"%PDF")
    for puzzle in worksheet.puzzles("5x5x5", 1, "a"):
        assert naive.layouts(puzzle.position) == [puzzle.layout]
