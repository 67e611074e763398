"""Only what is exact is pinned: the look-ahead's choices may improve from release to release."""

import json
from fractions import Fraction
from functools import cache

import pytest
from click.testing import CliRunner

import cspmine
from bench.common import load_set
from cspmine import Budget, ContradictionError, Game, InputError, Position, advise
from cspmine.cli.main import cli
from cspmine.hints.summary import advice_headline, advice_remarks
from cspmine.render.terminal.advice import print_advice
from tests import naive
from tests.strategies import blank

ONE_SAFE = Position.from_rows(["001??", "012??", "01???"], mines=3)
PUBLISHED = Position.from_rows(["?????", "?1???", "?3???", "?????"], mines=5)


def hint_command(position, *options):
    return CliRunner().invoke(cli, ["hint", "-", "--mines", str(position.mines), *options], input=str(position))


def chances_of_winning(position):
    """For each cell that may be safe, the share of layouts won by opening it and playing on perfectly."""

    def split(layouts, cell):
        parts = {}
        for layout in layouts:
            if cell not in layout:
                parts.setdefault(len(layout & naive.neighbours(position, cell)), []).append(layout)
        return list(map(frozenset, parts.values()))

    @cache
    def won(layouts):
        splits = [split(layouts, cell) for cell in position.covered]
        return max((sum(map(won, parts)) for parts in splits if parts != [layouts]), default=0) or 1

    layouts = frozenset(naive.layouts(position))
    wins = {cell: sum(map(won, split(layouts, cell))) for cell in position.covered}
    return {cell: Fraction(count, len(layouts)) for cell, count in wins.items() if count}


def guesses(board, games, **options):
    """The positions with no safe cell that following the advice leads to."""
    for index in range(games):
        game = Game(board, seed="advice", index=index, first_click="safe", **options)
        while not (game.won or game.lost):
            advice = advise(game.position)
            if advice.kind != "safe":
                yield advice
            for move in advice.moves if advice.kind == "safe" else advice.moves[:1]:
                assert game.reveal(move.cell) or advice.kind != "safe"


def test_a_safe_cell_comes_with_the_steps_that_prove_it():
    advice = advise(ONE_SAFE)
    assert (advice.kind, advice.cell, advice.mine_probability, advice.limit) == ("safe", (2, 3), 0, None)
    assert [(step.mined, step.safe) for step in advice.steps] == [(((2, 2),), ()), ((), ((2, 3),))]
    assert advice.reason.endswith("r3c4 is safe.")
    clues = sorted({clue for step in advice.steps for clue in step.clues})
    assert advice.to_dict()["proof"] == {
        "clues": [*map(list, clues)],
        "mined": [[2, 2]],
        "safe": [[2, 3]],
        "total": False,
    }


def test_a_flag_is_trusted_only_on_request():
    position = Position.from_rows(["F?", "11"], mines=1)
    assert advise(position, flags="trust").kind == "safe"
    assert advise(position).mine_probability == advise(position, flags="ignore").mine_probability == Fraction(1, 2)


def test_the_published_endgame():
    advice = advise(PUBLISHED)
    assert [(move.cell, move.win_probability * 360) for move in advice.moves[:3]] == [
        ((0, 2), 285), ((0, 0), 283), ((0, 1), 280),
    ]  # fmt: skip
    assert (advice.kind, advice.tied, advice.mine_probability) == ("endgame", ((0, 2),), Fraction(1, 45))


@pytest.mark.parametrize(
    ("size", "wins", "layouts"), [((3, 3, 2), 24, 36), ((5, 2, 3), 21, 120), ((4, 4, 4), 961, 1820)]
)
def test_the_known_optima(size, wins, layouts):
    assert advise(blank(*size)).win_probability == Fraction(wins, layouts)


def test_a_hint_solves_an_endgame_of_over_5000_layouts():
    position = blank(11, 3, 3)
    assert cspmine.probabilities(position).layouts > 5000
    assert advise(position).kind == "endgame"


@pytest.mark.parametrize(
    ("board", "options"), [("4x3x3", {"start": (0, 0)}), ("5x2x3", {}), ("4x3x3", {"torus": True})]
)
def test_fractions_ties_and_dead_cells_agree_with_a_plain_search(board, options):
    found = {advice.position: advice for advice in guesses(board, 6, **options)}
    assert found
    for position, advice in found.items():
        expected = chances_of_winning(position)
        assert {move.cell: move.win_probability for move in advice.moves} == expected
        assert set(advice.tied) == {cell for cell in expected if expected[cell] == max(expected.values())}
        assert advice.cell in advice.tied
        assert advice.mine_probability == naive.chances(position)[advice.cell]
        assert advice.dead == {
            cell for cell, can in naive.contents(position).items() if len(can.keys() - {"mine"}) == 1
        }


def test_a_guess_that_is_not_the_safest_says_why():
    advices = list(guesses("16x16x55", 8, start=(0, 0)))
    assert any("is safer, but" in advice.reason for advice in advices)
    for advice in advices:
        chances = cspmine.probabilities(advice.position)
        assert not chances.safe
        assert ("is safer, but" in advice.reason) == (advice.mine_probability > min(chances.values()))
        assert (advice.win_probability is not None) == (advice.kind == "endgame")
        contents = cspmine.contents(advice.position)
        assert advice.dead == {cell for cell in contents if len(set(contents[cell]) - {"mine"}) == 1}
        assert all(chances[cell] == Fraction(1, 2) for cells in advice.fifty_fifties for cell in cells)
        assert cspmine.cell_name(advice.cell) in advice_headline(advice)


@pytest.mark.parametrize(
    ("rows", "mines"),
    [(["??", "11"], 1), (["?1" + "S" * 8, "?1" + "S" * 8, "S" * 10, *["?" * 10] * 5], 13)],
)
def test_an_unavoidable_50_50_is_named(rows, mines):
    advice = advise(Position.from_rows(rows, mines))
    [pair] = advice.fifty_fifties
    assert len(pair) == 2
    assert {(0, 0), advice.cell} <= pair
    assert any(line.startswith("Unavoidable 50/50: r1c1 and") for line in advice_remarks(advice))


def test_every_50_50_is_named_but_not_a_pair_that_can_be_settled():
    position = Position.from_rows(["?1S1?S1??", "?1S1?S1??"], mines=4)
    assert advise(position).fifty_fifties == tuple({(0, column), (1, column)} for column in (0, 4, 7, 8))
    position = Position.from_rows(["?1S1??", "?1SS??", "SSSS??"], mines=4)
    assert advise(position).fifty_fifties == ({(0, 0), (1, 0)},)


@pytest.mark.parametrize(
    "position",
    [
        blank(1, 1, 0),
        blank(2, 1, 1),
        blank(1, 250, 125),
        blank(30, 16, 479),
        blank(250, 250, 1),
        blank(250, 250, 31_250),
        blank(250, 250, 62_499),
        Game("250x250x20000", seed=1, first_click="safe", torus=True).position,
        Position.from_rows(["?S?", "SSS", "?S?"], 2),
    ],
    ids=lambda position: f"{position.width}x{position.height}x{position.mines}",
)
def test_there_is_always_a_move(position, capsys):
    advice = advise(position)
    assert advice.cell in position.covered
    assert advice.mine_probability < 1
    assert json.loads(json.dumps(advice.to_dict(), allow_nan=False))["status"] == "ok"
    print_advice(advice)
    assert cspmine.cell_name(advice.cell) in capsys.readouterr().out


@pytest.mark.parametrize("budget", [Budget(time_limit=0), Budget(work=1e-9)])
def test_there_is_a_move_at_a_limit_and_it_claims_nothing_unproved(budget):
    position, _ = load_set("scattered-expert")[0]
    position = position.with_cells(dict.fromkeys(cspmine.forced_cells(position).safe, "S"))
    advice = advise(position, budget=budget)
    assert advice.cell in position.covered
    assert advice.limit is not None
    assert advice.kind in ("rough", "safest")
    assert advice.to_dict()["status"] == "undecided"


def test_a_finished_game_has_no_move():
    advice = advise(Position.from_rows(["?2F"], mines=2))
    assert (advice.kind, advice.cell, advice.moves) == ("finished", None, ())


def test_a_guess_needs_a_total_and_any_hint_a_layout():
    with pytest.raises(InputError, match="needs the mine total"):
        advise(PUBLISHED.with_mines(None))
    with pytest.raises(ContradictionError):
        advise(ONE_SAFE.with_mines(1))


def test_the_command_prints_the_advice():
    record = json.loads(hint_command(PUBLISHED, "--json").stdout)
    assert (record["cell"], record["mine_probability"], record["win_probability"]) == ([0, 2], 1 / 45, "19/24")
    assert record["alternatives"][0]["win_probability"] == "283/360"
    assert hint_command(PUBLISHED).stdout.startswith("Guess r1c3: 2.2% chance of a mine.\n")


@pytest.mark.parametrize(
    ("position", "answer"),
    [(ONE_SAFE, "There is a safe move.\n"), (PUBLISHED, "There is no safe move: you must guess.\n")],
)
def test_no_spoiler_names_no_cell(position, answer):
    assert hint_command(position, "--no-spoiler").output == answer
    record = json.loads(hint_command(position, "--no-spoiler", "--json").stdout)
    assert record == {"schema": 1, "status": "ok", "safe_move": position is ONE_SAFE, "reason": answer.strip()}


def test_a_contradiction_gives_status_1_and_the_usual_keys():
    result = hint_command(ONE_SAFE.with_mines(1), "--json")
    record = json.loads(result.stdout)
    assert (result.exit_code, record["status"], record["cell"]) == (1, "contradiction", None)
    assert record.keys() == json.loads(hint_command(ONE_SAFE, "--json").stdout).keys()
