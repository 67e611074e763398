"""The compiled games, against plain Python that plays the same boards."""

import numpy as np
import pytest

from cspmine import Game, InputError, RandomSource, probabilities
from cspmine.base.budget import Budget, Watch
from cspmine.base.errors import LimitError
from cspmine.board.dealing import Deal
from cspmine.kernel import game as loop
from cspmine.kernel.dealing.layout import MINED, new_layout
from cspmine.kernel.statuses import Status
from cspmine.kernel.structs import new
from cspmine.kernel.view import new_view
from cspmine.studies import selfplay
from cspmine.studies.selfplay import LOST, STUCK, UNDECIDED, WON, Player, play_games
from tests import naive

DEALS = [
    Deal.of("7x6x9"),
    Deal.of("6x6x8", start=(0, 0), first_click="safe"),
    Deal.of("6x5x6", torus=True),
    Deal.of("9x1x2", first_click="safe"),
    Deal.of("7x6x9", tiling="hex"),
    Deal.of("10x4x7", tiling="triangle", torus=True),
    Deal.of("7x4x19", tiling="triangle", first_click="safe"),  # most start on a number above 8
]


@pytest.mark.parametrize("deal", [*DEALS, Deal.of("expert"), Deal.of("3x3x0"), Deal.of("250x250x20000")], ids=str)
def test_the_kernel_deals_the_boards_of_the_random_source(deal):
    layout, view = new_layout(deal, "naïve"), new_view(deal.grid)
    for index in (0, 1, 2**40):
        loop.start_game(new(loop.Play), layout, view, index)
        mines = np.flatnonzero(layout.numbers[: deal.grid.size] >= MINED)
        assert set(map(deal.grid.cell, mines.tolist())) == deal.board("naïve", index).layout


def by_rules(position, subset):
    """The cells that one clue settles, or else one clue lying inside another."""
    clues = [
        (near & position.covered, number - len(near & position.flags))
        for cell, number in naive.numbers(position).items()
        for near in [naive.neighbours(position, cell)]
        if near & position.covered
    ]
    if subset:
        clues += [(outer - inner, more - fewer) for inner, fewer in clues for outer, more in clues if inner < outer]
    safe = {cell for cells, mines in clues if mines == 0 for cell in cells}
    return safe, {cell for cells, mines in clues if mines == len(cells) for cell in cells}


def by_count(position):
    chances = probabilities(position)
    return [{cell for cell in position.covered if chances[cell] == chance} for chance in (0, 1)]


def play_slowly(board, logic, policy):
    game, guesses, found = Game(board), 0, board.mines
    while not (game.won or game.lost):
        position = game.position
        safe, mined = by_count(position) if logic == "full" else by_rules(position, logic == "subset")
        for cell in mined:
            game.flag(cell)
        for cell in safe:
            game.reveal(cell)
        if not (safe or mined):
            found = found if guesses else len(position.flags)
            if policy == "none":
                return STUCK, 0, found
            guesses += 1
            game.reveal(min(sorted(position.covered), key=probabilities(position).__getitem__))
    return WON if game.won else LOST, guesses, found


@pytest.mark.parametrize("deal", DEALS, ids=str)
@pytest.mark.parametrize("logic", ["count", "subset", "full"])
@pytest.mark.parametrize("policy", ["none", "safest"])
def test_games_go_as_in_plain_python(deal, logic, policy):
    results = play_games(deal, "twin", range(15), Player(policy, logic))
    assert results.tolist() == [play_slowly(deal.board("twin", index), logic, policy) for index in range(15)]


@pytest.mark.parametrize(
    ("size", "rates"),
    [
        ("beginner", (64.6, 80.6, 90.6, 96.2)),
        ("intermediate", (25.3, 53.5, 71.2, 87.2)),
        ("expert", (0.1, 4.2, 15.6, 49.4)),
    ],
)
def test_the_rates_are_the_known_ones(size, rates):
    players = [Player("none", "count"), Player("none", "subset"), Player("none"), Player("safest")]
    for player, rate in zip(players, rates, strict=True):
        won = play_games(Deal.of(size), "rates", range(4_000), player)["outcome"] == WON
        assert abs(100 * won.mean() - rate) < 3.5 * (rate * (100 - rate) / 4_000) ** 0.5


@pytest.mark.parametrize("policy", ["safest", "best"])
def test_a_game_does_not_depend_on_those_played_before_it(policy):
    deal, player = Deal.of("expert"), Player(policy)
    together = play_games(deal, 7, range(40), player).tolist()
    assert play_games(deal, 7, range(39, -1, -1), player).tolist() == together[::-1]


def test_the_total_only_adds_to_what_logic_can_clear():
    with_total, without = (
        play_games(Deal.of("9x9x15"), 1, range(500), Player("none", total=total))["outcome"] == WON
        for total in (True, False)
    )
    assert (with_total >= without).all()
    assert with_total.sum() > without.sum()


@pytest.fixture
def all_too_wide(monkeypatch):
    """Leave the kernel only its two rules, as if no position could be counted."""
    play_on = loop.play_on

    def refusing(game, *state):
        game.logic, game.when_stalled = loop.SUBSET, loop.ASK
        status = play_on(game, *state)
        return Status.NEEDS_SOLVER if status == Status.NEEDS_GUESS else status

    return lambda: monkeypatch.setattr(selfplay.loop, "play_on", refusing)


@pytest.mark.parametrize("player", [Player("none"), Player("none", total=False), Player("safest")], ids=str)
def test_the_solver_path_takes_over_with_the_same_results(player, all_too_wide):
    expected = play_games(DEALS[0], "wide", range(25), player).tolist()
    all_too_wide()
    assert play_games(DEALS[0], "wide", range(25), player).tolist() == expected


def test_what_neither_engine_decides_is_undecided_and_not_a_guess(all_too_wide):
    all_too_wide()
    results = play_games(Deal.of("expert"), "wide", range(5), Player(), budget=Budget(work=1e-12, time_limit=None))
    undecided = results[results["outcome"] == UNDECIDED]
    assert len(undecided) > 0
    assert (undecided["guesses"] == 0).all()


def test_a_function_is_shown_true_positions_and_is_obeyed():
    deal, source = DEALS[1], RandomSource(1)
    for index in range(10):
        board, chosen = deal.board("own", index), []

        def policy(position, board=board, chosen=chosen):
            assert position.flags <= board.layout
            assert all(len(naive.neighbours(position, cell) & board.layout) == n for cell, n in position.clues.items())
            chosen.append(source.choice(sorted(position.covered)))
            return chosen[-1]

        [(outcome, guesses, _)] = play_games(deal, "own", range(index, index + 1), Player(policy)).tolist()
        assert (outcome, guesses) == (LOST if board.layout & set(chosen) else WON, len(chosen))


def test_a_function_that_picks_an_open_cell_is_refused():
    with pytest.raises(InputError, match="r1c1, which is already open"):
        play_games(DEALS[1], "own", range(10), Player(lambda position: (0, 0)))


def test_a_run_can_be_cancelled():
    watch = Watch()
    watch.cancel()
    with pytest.raises(LimitError):
        play_games(DEALS[0], 1, range(10), Player(), watch=watch)
