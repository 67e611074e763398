"""Reviews, beside a review by brute force."""

import pickle
import re
from dataclasses import replace
from fractions import Fraction
from itertools import takewhile

import pytest

import cspmine
from cspmine import Action, Board, Budget, Game, Grid, RandomSource, Replay, Watch, review
from cspmine.base.errors import LimitError
from cspmine.reviews import reasons, verdicts
from cspmine.reviews.fewest_clicks import FewestClicks
from cspmine.reviews.move_text import move_text
from tests import naive
from tests.reviews.players import played

SMALL = cspmine.parse_board("5x3:0,0,m6cbe")  # 001*1, 01232, 01*2*


def wild_game(index):
    """Random clicks, flags and chords, most of them right."""
    game = Game("5x4x4", seed="wild", index=index, start=(0, 0), torus=index % 8 == 7)
    source = RandomSource("wild", index=index)
    while not (game.won or game.lost) and (covered := game.position.covered):
        cell = source.choice(sorted(covered))
        game.play(Action("flag" if (cell in game.board.layout) == (source.below(8) > 0) else "open", cell))
        for clue in source.sample(sorted(game.position.clues), 3):
            if not (game.won or game.lost):
                game.chord(clue)
    return game.replay


def naive_verdict(position, cells):
    fitting, (safe, mined) = naive.layouts(position), naive.forced(position)
    risk = Fraction(sum(not layout.isdisjoint(cells) for layout in fitting), len(fitting))
    return "safe" if safe >= set(cells) else "mine" if mined & set(cells) else "needless" if safe else "forced", risk


def naive_settles(board, position, cells):
    game = Game.from_replay(Replay(board, (), opened=frozenset(position.clues)))
    while (forced := naive.forced(game.position))[0]:
        for cell in forced[0]:
            game.reveal(cell)
    return bool(forced[1].intersection(cells)) or game.position.covered.isdisjoint(cells)


def test_verdicts_risks_and_proofs_are_those_of_brute_force():
    seen = set()
    for replay in map(wild_game, range(40)):
        judged = review(replay)
        assert judged.moves[0].verdict == "first"
        for move in judged.moves[1:]:
            position = judged.position(move.number).without_flags()
            assert (move.verdict, move.risk) == naive_verdict(position, move.cells)
            seen.add((move.kind, move.verdict, move.avoidable))
            proved = {cell for step in judged.proof(move.number) for cell in step.safe + step.mined}
            if move.verdict == "needless":
                assert move.better in naive.forced(position)[0] & proved
                assert move.avoidable == naive_settles(replay.board, position, move.cells)
            elif move.verdict != "forced":
                assert proved.intersection(move.cells)
    assert {verdict for kind, verdict, _ in seen if kind == "chord"} == {"safe", "needless", "forced", "mine"}
    assert {("open", "needless", True), ("open", "needless", False)} <= seen


def naive_wins(layouts, grid, first=None):
    """How many of the layouts the best play wins, after opening `first` if that is given."""

    def after(cell):
        shown = {}
        for layout in layouts:
            if cell not in layout:
                shown.setdefault(len(layout.intersection(grid.neighbours(cell))), []).append(layout)
        return list(shown.values())

    if first is not None:
        return sum(naive_wins(part, grid) for part in after(first))
    telling = [cell for cell in map(grid.cell, range(grid.size)) if after(cell) not in ([], [layouts])]
    return max((naive_wins(layouts, grid, cell) for cell in telling), default=1)


def test_the_cost_of_a_forced_guess_in_an_endgame_is_exact():
    board = Board(Grid(3, 3), {(0, 1), (2, 2)}, (0, 0))
    fitting = naive.layouts(board.opening())
    wins = {cell: naive_wins(fitting, board.grid, cell) for cell in board.opening().covered}
    most = max(wins.values())
    assert min(wins.values()) < most
    for cell, won in wins.items():
        move = ending(("open", cell), board=board).moves[-1]
        assert (move.verdict, move.cost) == ("forced", 1 - Fraction(won, most))
        assert move.better is None if won == most else wins[move.better] == most


def test_a_reckless_guess_in_the_middle_game_is_told_from_a_good_one():
    game = Game("expert", seed="reckless", start=(8, 8), first_click="safe", index=1)
    chances, advice = cspmine.probabilities(game.position), cspmine.advise(game.position)
    good, reckless = (
        ending(("open", cell), board=game.board).moves[-1] for cell in (advice.cell, max(chances, key=chances.get))
    )
    assert (good.cost, good.better, good.text.count("No better guess was found")) == (0, None, 1)
    assert (reckless.better, 0 < reckless.cost < 1, "gave away about" in reckless.text) == (advice.cell, True, True)


def test_a_chords_risk_is_that_any_of_its_cells_is_a_mine():
    game = Game(Board(Grid(3, 3), {(0, 0), (2, 2)}, (1, 1)))
    game.flag((0, 0))
    game.flag((2, 2))
    game.chord((1, 1))
    judged = review(game.replay)
    assert (judged.moves[-1].risk, judged.survival) == (Fraction(27, 28), Fraction(1, 28))


def ending(*actions, board=SMALL, **options):
    return review(Replay(board, [Action("open", board.start), *(Action(*each) for each in actions)], **options))


def test_the_headline_says_luck_or_mistake_and_where():
    fifty = Board(Grid(3, 2), {(0, 2)}, (0, 0))
    for judged, cause, words in [
        (ending(("open", (2, 2))), "mistake", "Lost by a mistake at move 2: r3c3 was a proved mine, by counting."),
        (ending(("open", (0, 3))), "mistake", "while r3c4 was safe, by the 1-1 pattern. It is a small mistake"),
        (ending(("flag", (2, 3)), ("flag", (1, 3)), ("chord", (1, 2))), "mistake", "wrong flags on r2c4 and r3c4"),
        (ending(("open", (0, 2)), board=fifty), "luck", "Lost by bad luck at move 2: no cell was safe"),
        (ending(("open", (1, 2)), board=fifty), None, "Won, with no mistake and 1 forced guess."),
        (ending(("open", (0, 4))), None, "Unfinished, with 1 needless guess, at move 2"),
        (review(Replay(SMALL, [Action("open", (0, 3))])), "luck", "the first click was on a mine"),
        (review(Replay(SMALL, [])), None, "No move was made."),
    ]:
        assert (judged.cause, words in judged.headline) == (cause, True), judged.headline


def test_a_wrong_flag_is_noted_once_and_changes_no_verdict():
    judged = ending(("flag", (0, 4)), ("flag", (2, 2)), ("open", (2, 3)), ("open", (1, 3)))
    assert [move.wrong_flags for move in judged.moves] == [(), ((0, 4),), ()]
    assert [move.risk for move in judged.moves] == [m.risk for m in ending(("open", (2, 3)), ("open", (1, 3))).moves]
    assert (judged.moves[1].matters, judged.summary[-1]) == (True, "Wrong flag: r1c5 (move 2).")


@pytest.mark.parametrize(("number", "excused"), [(2, True), (20, False)])
def test_only_the_first_few_clicks_are_excused_as_a_search_for_an_opening(number, excused):
    move = replace(ending(("open", (0, 4))).moves[-1], number=number, before_opening=True)
    assert ("at random" in move_text(move)) == excused


def test_the_longest_pauses_at_patterns_are_named():
    judged = review(cspmine.read_replay("examples/lost.json"))
    assert judged.pauses == ((13, 2.85, "1-1"),)


def test_a_pause_is_not_laid_to_a_pattern_where_counting_would_do():
    named = 0
    for index in range(6):
        replay = played("16x16x40", index, careless=0)
        slow = [replace(action, seconds=n + 9 * (n // 4)) for n, action in enumerate(replay.actions)]
        judged = review(Replay(replay.board, slow))
        for pause in judged.pauses:
            steps = cspmine.explain(judged.position(pause.move), all=True, flags="ignore").steps
            counted = {cell for step in takewhile(lambda step: step.technique == "count", steps) for cell in step.safe}
            assert not counted.issuperset(judged.moves[pause.move - 1].cells)
            named += 1
    assert named


def test_a_limit_of_time_is_not_hidden_by_an_earlier_one_of_budget(monkeypatch):
    def cut_short(move, *_):
        return replace(move, limit="time" if move.hit else "budget")

    monkeypatch.setattr(reasons, "with_best_guess", cut_short)
    board = Board(Grid(5, 3), {(0, 1), (2, 3), (0, 4)}, (0, 0))
    judged = ending(("open", (2, 4)), ("open", (0, 1)), board=board)
    assert ([move.limit for move in judged.moves], judged.limit) == ([None, "budget", "time"], "time")


@pytest.mark.parametrize("stop", ["time", "cancelled"])
def test_a_verdict_that_a_limit_left_unproved_is_not_given(stop):
    replay, watch = played("16x16x50", 0, careless=0.1), Watch()
    whole = review(replay)
    watch.cancelled = stop == "cancelled"
    cut = review(replay, budget=Budget(time_limit=0 if stop == "time" else None), watch=watch)
    assert (cut.limit, cut.to_dict()["status"]) == (stop, "undecided")
    assert any(move.verdict == "undecided" for move in cut.moves)
    for move, true in zip(cut.moves, whole.moves, strict=True):
        assert move.verdict in (true.verdict, "undecided")
        assert move.risk in (true.risk, None)
        assert move.text.startswith("Not judged") == (move.verdict == "undecided")
    assert "no mistake" not in cut.headline


def test_mistakes_found_before_a_limit_are_not_passed_off_as_all():
    replay = played("16x16x50", 0, careless=0.5)
    watch = Watch(lambda stage, share: share > 0.5 and watch.cancel())
    assert re.match(r"Won, with at least \d+ needless", review(replay, watch=watch).headline)


def test_a_chord_that_cannot_be_counted_has_no_risk(monkeypatch):
    def too_hard(*arguments, **options):
        raise LimitError("memory")

    monkeypatch.setattr(verdicts, "layouts", too_hard)
    judged = ending(
        ("flag", (0, 0)), ("flag", (2, 2)), ("chord", (1, 1)), board=Board(Grid(3, 3), {(0, 0), (2, 2)}, (1, 1))
    )
    assert (judged.moves[-1].verdict, judged.moves[-1].risk, judged.survival, judged.limit) == (
        "forced",
        None,
        None,
        "memory",
    )


def test_a_review_can_be_pickled_and_takes_only_a_replay():
    judged = ending(("open", (0, 3)))
    assert pickle.loads(pickle.dumps(judged)) == judged
    with pytest.raises(cspmine.InputError, match=r"Game\.replay"):
        review(Game(SMALL))


def naive_effort(board):
    """3BV and greedy ZiNi, straight from their definitions."""
    game, grid, clicks = Game(Board(board.grid, board.layout)), board.grid, 0
    cells = sorted({grid.cell(index) for index in range(grid.size)} - board.layout, key=lambda cell: cell[::-1])
    zeros = {cell for cell in cells if board.layout.isdisjoint(grid.neighbours(cell))}
    units = {cell: cell for cell in cells if cell in zeros or zeros.isdisjoint(grid.neighbours(cell))}
    for _ in zeros:
        units |= {cell: min(units[near] for near in zeros & {cell, *grid.neighbours(cell)}) for cell in zeros}

    def cost(cell):
        return 1 + (cell in covered) + len(covered & board.layout & set(grid.neighbours(cell)))

    def premium(cell):
        return len({units[near] for near in covered & units.keys() & {cell, *grid.neighbours(cell)}}) - cost(cell)

    while not game.won:
        covered = game.position.covered
        best = max(cells, key=premium)
        if premium(best) < 0:
            clicks += game.reveal(next(cell for cell in cells if cell in covered and cell in units))
            continue
        clicks += cost(best)
        for cell in covered & {best, *grid.neighbours(best)}:
            game.play(Action("flag" if cell in board.layout else "open", cell))
    return len(set(units.values())), clicks


@pytest.mark.parametrize("size", ["9x9x10", "10x7x20", "6x6x20"])
def test_3bv_and_zini_follow_their_definitions(size):
    for index in range(5):
        board = Game(size, seed="effort", index=index, first_click="safe", torus=index == 0).board
        effort = FewestClicks(board)
        assert (effort.bbbv, effort.zini()) == naive_effort(board)


def test_the_statistics_of_a_lost_game_are_of_what_was_solved():
    figures = ending(("flag", (2, 2)), ("open", (2, 3)), ("open", (0, 3)), seconds=4).statistics
    expected = {"bbbv": 5, "bbbv_solved": 2, "clicks": 4, "effective_clicks": 3, "efficiency": 0.5, "islands": 1}
    expected |= {"bbbv_per_second": 0.5, "estimated_seconds": 10, "rqp": 10, "ios": 0.5, "stnb": None}
    assert {key: figures[key] for key in expected} == expected


@pytest.mark.parametrize(
    ("cell", "safe", "undecided", "verdict"),
    [
        ((0, 3), {(2, 3)}, {(0, 3)}, "undecided"),  # it may yet be safe
        ((0, 3), set(), {(2, 3)}, "undecided"),  # a safe move may exist
        ((0, 3), {(2, 3)}, {(1, 4)}, "needless"),
    ],
)
def test_cells_that_a_budget_left_undecided_leave_only_the_verdicts_that_rest_on_them(
    monkeypatch, cell, safe, undecided, verdict
):
    def cut_short(problem, meter, memo):
        return cspmine.Analysis(
            problem.stated, "undecided", frozenset(safe), undecided=frozenset(undecided), limit="budget"
        )

    monkeypatch.setattr(verdicts, "analysis_of", cut_short)
    judged = ending(("open", cell))
    assert (judged.moves[-1].verdict, judged.moves[-1].risk, judged.limit) == (verdict, None, "budget")
