"""The policy `best`: exact where it says so, blind to the layout, and never without a move."""

import re
from functools import cache

import pytest

from cspmine import Game, Grid, Position, advise, probabilities
from cspmine.base.budget import UNTIMED, Budget, Meter, Watch
from cspmine.base.errors import LimitError
from cspmine.board.dealing import Deal
from cspmine.board.grid import cell_name
from cspmine.hints.ranking import rank_moves
from cspmine.kernel.guessing import policy
from cspmine.kernel.guessing.policy import Limits
from cspmine.kernel.statuses import Reason
from cspmine.studies.selfplay import LOST, WON, Player, play_games
from tests import naive
from tests.kernel.guessing import NO_SEARCH, guesser_after, guessing_positions
from tests.strategies import blank, lattice, scattered


def rank(position, effort=10):
    return rank_moves(position, effort=effort, meter=Meter(UNTIMED))


def game_tree(position):
    """The layouts that each first move wins, by trying every cell at every turn."""
    near = {cell: naive.neighbours(position, cell) for cell in position.covered}

    def after(layouts, cell):
        parts = {}
        for layout in layouts:
            if cell not in layout:
                parts.setdefault(len(near[cell] & layout), set()).add(layout)
        return [frozenset(part) for part in parts.values()]

    @cache
    def wins(layouts):
        splits = [parts for cell in near for parts in [after(layouts, cell)] if parts != [layouts]]
        return 1 if len(layouts) == 1 else max(sum(map(wins, parts)) for parts in splits)

    layouts = frozenset(naive.layouts(position))
    return {cell: sum(map(wins, after(layouts, cell))) for cell in near}


@pytest.mark.parametrize(
    ("size", "wins", "layouts"),
    [((3, 3, 2), 24, 36), ((3, 3, 3), 33, 84), ((5, 2, 3), 21, 120), ((4, 4, 3), 400, 560), ((4, 4, 4), 961, 1820)],
)
def test_the_known_optima(size, wins, layouts):
    ranking = rank(blank(*size))
    assert (ranking.reason, ranking.moves[0].wins, ranking.layouts) == (Reason.ENDGAME, wins, layouts)


def test_equally_safe_moves_are_told_apart():
    ranking = rank(Position.from_rows(["?????", "?1???", "?3???", "?????"], 5))
    wins = {move.cell: move.wins for move in ranking.moves}
    assert (ranking.layouts, ranking.moves[0].cell) == (360, (0, 2))
    assert (wins[0, 2], wins[0, 0], wins[0, 1]) == (285, 283, 280)


def test_every_move_wins_what_the_naive_game_tree_says():
    for position in guessing_positions(120):
        expected = {cell: wins for cell, wins in game_tree(position).items() if wins}
        ranking = rank(position)
        assert {move.cell: move.wins for move in ranking.moves} == expected, position
        assert ranking.moves[0].wins == max(expected.values())
        assert expected[guesser_after(position, Limits.of(1))[1]] == max(expected.values())
        contents = naive.contents(position)
        assert ranking.dead == {cell for cell in expected if len(contents[cell].keys() - {"mine"}) == 1}


def test_what_is_played_at_once_loses_nothing():
    """Sealed regions and 50/50s are taken without weighing other moves, so they must be among the best."""
    taken = {Reason.SEALED: 0, Reason.FIFTY_FIFTY: 0}
    for position in guessing_positions(900):
        reason, cell, _ = guesser_after(position, NO_SEARCH)
        if reason == Reason.FIFTY_FIFTY:
            wins = game_tree(position)
            assert wins[cell] == max(wins.values()), position
            taken[reason] += 1
        sealed_only = NO_SEARCH._replace(exact_layouts=len(naive.layouts(position)) - 1)
        reason, cell, _ = guesser_after(position, sealed_only)
        if reason == Reason.SEALED:
            wins = game_tree(position)
            assert wins[cell] == max(wins.values()), position
            taken[reason] += 1
    assert min(taken.values()) >= 5


def test_the_look_ahead_knows_progress_and_dead_cells():
    for position in guessing_positions(60):
        _, _, state = guesser_after(position, NO_SEARCH)
        layouts = naive.layouts(position)
        for guess in state.guesses.listed[: state.guesses.length]:
            if guess.tried:
                cell = position.grid.cell(int(guess.cell))
                numbers = naive.contents(position)[cell]
                numbers.pop("mine")
                onward = sum(count for n, count in numbers.items() if naive.forced(position.with_cells({cell: n}))[0])
                assert guess.progress == pytest.approx(onward / len(layouts)), (position, cell)
                assert guess.dead == (len(numbers) == 1)


def test_a_narrow_search_claims_no_more_than_perfect_play():
    position = blank(4, 4, 4)
    _, cell, state = guesser_after(position, NO_SEARCH._replace(narrow_layouts=2_000))
    exact = {move.cell: move.wins for move in rank(position).moves}
    assert 0.95 * 961 < state.guesses.listed[state.guesses.best].wins <= exact[cell]
    assert rank(position, effort=1).moves[0].wins is None


def test_a_hint_solves_thousands_of_layouts_over_several_words_of_cells():
    ranking = rank(blank(10, 10, 2))
    wins = {move.cell: move.wins for move in ranking.moves}
    assert (ranking.reason, ranking.layouts, len(wins)) == (Reason.ENDGAME, 4_950, 100)
    assert all(wins[row, column] == wins[9 - row, column] == wins[column, row] for row, column in wins)


def test_a_sealed_region_is_solved_on_a_board_of_many_layouts():
    position = Position.from_rows(["??F" + "?" * 20, "25F" + "?" * 20, "SFF" + "?" * 20], 17)
    ranking = rank(position)
    assert (ranking.reason, ranking.region, ranking.layouts) == (Reason.SEALED, {(0, 0), (0, 1)}, 2)


def test_an_unavoidable_pair_is_taken_before_safer_cells():
    ranking = rank(Position.from_rows(["1" + "?" * 30] * 2, 10))
    assert (ranking.reason, ranking.fifty_fifties) == (Reason.FIFTY_FIFTY, ({(0, 1), (1, 1)},))


def test_the_policy_cannot_see_the_layout():
    """Games in the kernel go exactly as those in which the policy gets nothing but a copy of the visible position."""
    deal = Deal.of("12x10x28", start=(0, 0), first_click="safe")
    blind = Player(lambda position: guesser_after(position, Limits.of(1))[1])
    results = play_games(deal, "blind", range(60), Player("best"))
    assert results.tolist() == play_games(deal, "blind", range(60), blind).tolist()
    assert set(results["outcome"]) == {WON, LOST}


def test_a_hint_at_the_same_effort_is_the_move_of_a_game():
    for index in range(30):
        position = Game("12x10x28", seed="hint", index=index, start=(0, 0), first_click="safe").position
        assert rank(position, effort=1).moves[0].cell == guesser_after(position, Limits.of(1))[1]


@pytest.mark.parametrize(
    "position",
    [
        blank(1, 1, 0),
        blank(2, 1, 1),
        blank(250, 1, 249),
        blank(1, 250, 100),
        blank(30, 16, 479),
        blank(250, 250, 1),
        blank(250, 250, 30_000),
        Position(Grid(3, 3, torus=True), bytes([9]) * 9, 4),
        Position(Grid(20, 20, torus=True), bytes([9]) * 400, 80),
        Position.from_rows(["?S" * 125, "S" * 250] * 3, 150),
        scattered(100, 100, 5_000, 60, seed=1),
        scattered(250, 250, 30_000, 300, seed=2),
    ],
    ids=lambda position: f"{position.width}x{position.height}x{position.mines}",
)
def test_there_is_always_a_move(position):
    moves = rank(position).moves
    assert probabilities(position)[moves[0].cell] < 1
    assert all(move.score is None or 0 <= move.score <= 1 for move in moves)


def test_a_position_too_wide_to_count_is_left_to_the_solver_path():
    assert rank(lattice(41, seed=1)) is None


def test_a_hint_makes_room_for_a_wide_frontier():
    assert rank(lattice(13, seed=1)) is not None


def test_a_search_can_be_cancelled():
    watch = Watch()
    watch.cancel()
    with pytest.raises(LimitError):
        rank_moves(blank(4, 4, 4), effort=10, meter=Meter(watch=watch))


@pytest.mark.parametrize("deal", [Deal.of("expert", start=(3, 3)), Deal.of("12x12x36", torus=True)], ids=str)
def test_it_wins_more_than_the_safest_cell(deal):
    best, safest = (
        play_games(deal, "margin", range(600), Player(name))["outcome"] == WON for name in ("best", "safest")
    )
    assert best.sum() > safest.sum()


def test_a_search_that_runs_out_of_time_looks_ahead_and_says_so(monkeypatch):
    monkeypatch.setattr(policy, "_WORK_A_SECOND", 1)
    ranking = rank_moves(blank(4, 4, 4), effort=10, meter=Meter())
    assert (ranking.reason, ranking.limit) == (Reason.LOOKAHEAD, "time")


def test_a_search_that_runs_out_of_work_says_so():
    ranking = rank_moves(blank(4, 4, 5), effort=10, meter=Meter(Budget(work=1e-6)))
    assert (ranking.reason, ranking.limit) == (Reason.LOOKAHEAD, "budget")
    assert rank(blank(3, 3, 3)).limit is None


def test_with_no_work_for_looking_ahead_the_safest_cell_is_played():
    position = scattered(30, 16, 200, 6, seed=4)
    reason, cell, _ = guesser_after(position, NO_SEARCH._replace(look_work=-1))
    chances = probabilities(position)
    assert (reason, chances[cell]) == (Reason.SAFEST, min(chances.values()))


def test_any_effort_can_be_played():
    assert len(play_games(Deal.of("4x4x3"), 1, range(5), Player("best", effort=10**30))) == 5


def test_a_hint_gives_a_true_reason_and_lists_the_safer_cell():
    hints = []

    def follow_hint(position):
        hints.append(advise(position))
        return hints[-1].cell

    play_games(Deal.of("12x12x36", start=(3, 3)), "reasons", range(12), Player(follow_hint))
    named = [(hint, re.search(r"(\w+) is safer, but", hint.reason)) for hint in hints]
    assert any(match for _, match in named)
    for hint, match in named:
        if match:
            [safer] = [move for move in hint.alternatives if cell_name(move.cell) == match[1]]
            assert safer.mine_probability < hint.mine_probability
            assert "safe move next" not in hint.reason or safer.progress < hint.progress
