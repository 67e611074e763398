"""One value of every public type, and of each shape that it takes. `data/pickles-*` hold those of the releases."""

import pytest

import cspmine

SMALL = cspmine.Position.from_rows(["001??", "012??", "01???"], mines=3)
IMPOSSIBLE = cspmine.Position.from_rows(["1??", "3F?", "00?"], mines=2)
ENDGAME = cspmine.Position.from_rows(["?????", "?1???", "?3???", "?????"], mines=5)


def raised(call, *arguments, **options):
    return pytest.raises(cspmine.Error, call, *arguments, **options).value


def finished_count():
    count = cspmine.Count(SMALL)
    count.run()
    return count


def started_game():
    game = cspmine.Game(cspmine.generate("beginner", seed="stored"))
    game.flag(min(game.board.layout))
    return game


def lost_game():
    game = cspmine.Game(cspmine.parse_board("5x3:0,0,m6cbe"))
    game.reveal((0, 3))
    return game


def used_source():
    source = cspmine.RandomSource("stored")
    source.below(1000)
    return source


def small_study(**options):
    return cspmine.study(["beginner"], games=20, seed="stored", **options)


def dealt(**options):
    return cspmine.generate("beginner", seed="stored", **options)


MAKERS = {
    "Action": lambda: cspmine.Action("open", (0, 0), 1.5),
    "Advice": lambda: cspmine.advise(ENDGAME),
    "Advice-safe": lambda: cspmine.advise(SMALL),
    "Analysis": lambda: cspmine.analyze(SMALL.with_cells({(2, 2): "F"}), flags="ignore", contents=True),
    "Analysis-impossible": lambda: cspmine.analyze(IMPOSSIBLE),
    "Analyzer": cspmine.Analyzer,
    "Board": lambda: cspmine.Board(cspmine.Grid(3, 3), frozenset({(0, 0)}), (2, 2)),
    "BoardResult": lambda: small_study().results[0],
    "Budget": lambda: cspmine.Budget(work=2, time_limit=None),
    "Cases": lambda: cspmine.Cases((0, 0), cspmine.Sum(((1, 1, 1),), 0), cspmine.Sum(((1, 1, 1),), -1)),
    "ClueRule": lambda: cspmine.ClueRule("above", sum, [(-1, 0)], words="counts the mine above it"),
    "Conflict": lambda: cspmine.explain(IMPOSSIBLE).conflict,
    "Constraint": lambda: cspmine.Constraint.at_most(1, "ab", "one"),
    "Contents": lambda: cspmine.contents(SMALL),
    "ContradictionError": lambda: raised(cspmine.probabilities, IMPOSSIBLE),
    "Count": lambda: cspmine.Count(SMALL),
    "Count-finished": finished_count,
    "Drill": lambda: cspmine.drill("1-1", seed="stored"),
    "Error": lambda: cspmine.Error("stored"),
    "Explanation": lambda: cspmine.explain(SMALL, all=True),
    "Explanation-unforced": lambda: cspmine.explain(SMALL, cell="r1c4"),
    "ForcedCells": lambda: cspmine.forced_cells(SMALL),
    "Game": started_game,
    "Game-seeded": lambda: cspmine.Game("beginner", seed="stored"),
    "GradedBoard": dealt,
    "Grid": lambda: cspmine.Grid(4, 3, torus=True),
    "InputError": lambda: cspmine.InputError("stored"),
    "InputError-cell": lambda: raised(cspmine.probabilities(SMALL).interval, (0, 0)),
    "Labels": lambda: cspmine.label([SMALL]),
    "LayoutRule": lambda: cspmine.LayoutRule("pairs", any, [[(0, 0), (0, 1)]], words="each pair holds a mine"),
    "Layouts": lambda: cspmine.layouts(SMALL).given(mined=["r1c4"]),
    "Level": lambda: cspmine.parse_board("[Q]2x2-1-1 Ofqq"),
    "LimitError": lambda: cspmine.LimitError("time"),
    "MissingExtraError": lambda: cspmine.MissingExtraError("stored"),
    "Model": lambda: cspmine.Model("abc", [cspmine.Constraint.exactly(1, "ab", "one")], total=2),
    "Move": lambda: cspmine.advise(ENDGAME).alternatives[0],
    "NoBoardError": lambda: cspmine.NoBoardError("stored"),
    "Position": lambda: SMALL,
    "Probabilities": lambda: cspmine.probabilities(SMALL),
    "Probabilities-estimated": lambda: cspmine.estimate(SMALL),
    "Puzzle": lambda: dealt(puzzle=True),
    "RandomSource": used_source,
    "Rate": lambda: small_study().results[0].win_rate,
    "Repair": lambda: cspmine.explain(cspmine.Position.from_rows(["2?"])).conflict.repairs[0],
    "Replay": lambda: started_game().replay,
    "Review": lambda: cspmine.review(lost_game().replay),
    "ReviewedMove": lambda: cspmine.review(lost_game().replay).moves[-1],
    "Round": lambda: cspmine.verify(dealt(), walkthrough=True).rounds[0],
    "Screenshot": lambda: cspmine.Screenshot(SMALL, (0, 0, 80, 48), frozenset({(0, 3)}), content=b"GIF89a"),
    "Step": lambda: cspmine.explain(SMALL).steps[0],
    "Sum": lambda: cspmine.explain(SMALL).steps[0].sum,
    "Study": small_study,
    "Study-compared": lambda: small_study(policy="best", against="safest"),
    "Verdict": lambda: cspmine.verify(dealt(), walkthrough=True),
    "Watch": cspmine.Watch,
}
