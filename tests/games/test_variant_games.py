"""Games, saved games and reviews on other tilings, under rules and on levels."""

import json
import random
from fractions import Fraction

import pytest

import cspmine
from cspmine import Game, InputError, parse_board
from cspmine.formats.json_objects import position_record
from tests import naive_variants
from tests.games.levels import HEXCELLS, MOSAIC, tametsi

GAMES = {
    "hex": lambda seed: Game("4x4x4", tiling="hex", start=(0, 0), seed=seed),
    "triangle": lambda seed: Game("5x3x9", tiling="triangle", first_click="safe", seed=seed),
    "Q,L": lambda seed: Game("4x4x6", rules="Q,L", seed=seed),
    "W": lambda seed: Game("4x4x6", rules="W", seed=seed),
    "E'": lambda seed: Game("4x4x6", rules="E'", seed=seed),
    "C on hexagons": lambda seed: Game("4x4x6", rules="C", tiling="hex", seed=seed),
    "hexcells": lambda seed: Game(parse_board(HEXCELLS.replace("O+..o+", "o+..o+"))),
    "hexcells with a guess": lambda seed: Game(parse_board(HEXCELLS.replace("O+", "o+").replace("|+", ".."))),
    "tametsi": lambda seed: Game(parse_board(tametsi())),
    "mosaic": lambda seed: Game(cspmine.parse(MOSAIC)),
}


def played_at_random(game, seed):
    """It mostly gets each cell right, whether or not that could be known."""
    source = random.Random(seed)
    while not (game.won or game.lost):
        cell = source.choice(sorted(game.position.covered))
        is_last = len(game.position.covered) == 1
        game.flag(cell) if (cell in game.board.layout) == (source.random() < 0.9 or is_last) else game.reveal(cell)
        if not game.position.clue_rule.marks_mines and cell not in game.board.layout and game.position[cell] == "F":
            game.undo()
    return game


@pytest.mark.parametrize("name", GAMES)
def test_each_verdict_and_risk_is_that_of_brute_force(name):
    for seed in range(3):
        review = cspmine.review(played_at_random(GAMES[name](seed), seed).replay)
        for move in [move for move in review.moves if move.verdict != "first"]:
            position = review.position(move.number).without_flags()
            layouts = list(naive_variants.layouts(json.loads(json.dumps(position_record(position)))))
            chances = {cell: Fraction(sum(cell in each for each in layouts), len(layouts)) for cell in position.covered}
            risk = 1 - chances[move.cell] if move.kind == "mark" else chances[move.cell]
            had_move = 0 in chances.values() or (1 in chances.values() and position.clue_rule.marks_mines)
            verdict = {0: "safe", 1: "mine"}.get(risk, "needless" if had_move else "forced")
            assert (move.verdict, move.risk) == (verdict, risk), (seed, move.text)
            if verdict == "needless":
                assert chances[move.better] == (move.better_kind == "mine")


@pytest.mark.parametrize("name", GAMES)
def test_a_saved_game_goes_on_as_it_was_and_the_command_reviews_it(name, tmp_path, cli):
    game = played_at_random(GAMES[name](1), 1)
    (path := tmp_path / "game.json").write_text(json.dumps(game.to_dict()))
    again = Game.from_dict(json.loads(path.read_text()))
    assert cspmine.read_replay(path).position().rows == game.position.rows
    result = cli("review", path, "-o", tmp_path / "game.html")
    assert (result.exit_code, result.stdout.split()[0].rstrip(",")) == (0, "Won" if game.won else "Lost")
    while True:
        assert (position_record(again.position), again.won) == (position_record(game.position), game.won)
        if not (game.undo() and again.undo()):
            break


def test_in_hexcells_a_mark_is_a_move_that_shows_the_mines_number_or_loses():
    game = Game(parse_board(HEXCELLS))
    game.flag("r3c2")
    assert (game.position["r3c2"], len(game.replay.moves)) == ("F:blue:2", 1)
    with pytest.raises(InputError, match="a mine that the game shows"):
        game.flag("r3c2", on=False)
    game.flag("r5c2")
    assert (game.lost, game.hit, game.position["r5c2"]) == (True, {(4, 1)}, "?")
    assert "r5c2 was marked as a mine, but was proved safe" in cspmine.review(game.replay).headline
    game.undo()
    for cell in ("r4c3", "r5c2", "r7c2", "r6c1"):
        assert not game.won
        game.flag(cell) if cell == "r6c1" else game.reveal(cell)
    assert not game.won
    game.flag("r6c3")
    assert game.won


def test_a_mosaic_keeps_its_numbers_on_show_and_needs_one_answer():
    game = Game(cspmine.parse(MOSAIC))
    game.flag("r1c1")
    game.reveal("r3c3")
    assert game.position.rows == [["F:3", "?", "?:1"], ["?", "?:3", "?"], ["?:1", "?", "0"]]
    with pytest.raises(InputError, match="more than one layout"):
        Game(cspmine.parse("3x3:a2b4d"))


def level(answer, rules, shown):
    return cspmine.Level.of(cspmine.Position.from_rows(answer, str(answer).count("F"), rules=rules), shown)


def test_a_chord_opens_the_cells_that_its_clue_counts_and_only_on_a_plain_count():
    cross = Game(level(["1SF", "SFS", "SSS"], "X", [0]))
    cross.flag("r1c3")
    assert cross.chord("r1c1")
    assert cross.position.rows == ["1SF", "S??", "S??"]
    liar = Game(level(["0F", "SS"], "L", [0]))
    assert liar.chord("r1c1")
    assert liar.history == ()


def test_a_clue_past_eight_can_be_chorded_and_holds_its_mines_in_place():
    grid = cspmine.Grid(5, 3, tiling="triangle")
    *mines, last, spare = grid.neighbours((1, 2))[:11]
    game = Game(cspmine.Board(grid, [*mines, last], (1, 2)))
    outside = min(set(grid.cells) - {(1, 2), *grid.neighbours((1, 2))})
    with pytest.raises(InputError, match="does not fit"):
        game.board = cspmine.Board(grid, [*mines, outside])
    for mine in (*mines, last):
        game.flag(mine)
    assert game.chord((1, 2))
    assert (game.position[1, 2], game.position[spare] != "?") == ("10", True)


def test_a_game_under_rules_is_the_level_that_generate_deals_and_has_no_3bv():
    game = Game("5x5x10", rules="Q", seed="a")
    assert (game.mode, game.position) == ("no-guess", cspmine.generate("5x5x10", rules="Q", seed="a").opening())
    record = cspmine.review(played_at_random(game, 0).replay).to_dict()
    assert (record["rules"], record["bbbv"], record["statistics"]["zini"]) == (["Q"], None, None)


def test_a_fair_game_on_hexagons_is_won_by_playing_the_safest_cell():
    game = Game("6x6x10", tiling="hex", mode="fair", seed=3)
    game = Game.from_dict(json.loads(json.dumps(game.to_dict())))
    game.reveal("r1c1")
    while not game.won:
        chances = cspmine.probabilities(game.position)
        assert game.reveal(min(chances, key=chances.get))
    assert game.position.grid.tiling == "hex"


@pytest.mark.parametrize(
    ("start", "message"),
    [
        (lambda: Game(rules="Q", mode="fair"), "cannot be played as a fair game"),
        (lambda: Game(parse_board(HEXCELLS), mode="fair"), "cannot be played as a fair game"),
        (lambda: Game(rules="Q", mode="classic"), "needs no guess"),
        (lambda: Game(parse_board(HEXCELLS), start=(1, 0)), "no start cell"),
        (lambda: Game(parse_board("5x3:0,0,m6cbe"), rules="L"), "no tiling or rules"),
        (
            lambda: Game.from_dict(Game(parse_board(tametsi())).to_dict() | {"layout": [[0, 1]]}),
            "does not have the mines",
        ),
        (lambda: Game.from_dict(Game(parse_board(tametsi())).to_dict() | {"graph": 3}), "as cspmine writes them"),
    ],
)
def test_what_a_variant_cannot_do_is_refused(start, message):
    with pytest.raises(InputError, match=message):
        start()
