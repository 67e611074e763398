"""The job behind the Play mode. The page holds the game's record, so a game outlives the server."""

from collections.abc import Iterator
from typing import Any, get_args

from cspmine.base.budget import Watch
from cspmine.base.errors import InputError, NoBoardError
from cspmine.board.board import Board, Level
from cspmine.board.minefield import Action, Kind
from cspmine.board.position import COVERED, FLAG
from cspmine.board.replay import Replay
from cspmine.games.dealer import GameMode
from cspmine.games.game import Game
from cspmine.web.compiling import compiling_reported
from cspmine.web.dealing import deal_order
from cspmine.web.questions import Event, Question, check_fits, page_board
from cspmine.web.transfer import dealt_board

_GESTURES = ("click", "flag", "chord", "undo")

_latest: list[tuple[dict[str, Any], Game]] = []  # spares playing a long game through again at each click


def play_game(question: Question, watch: Watch) -> Iterator[Event]:
    """The game after some `gestures`. It is a saved `game`, a `replay` at a `move`, a dealt `board` or a `size`.

    Asked for the `neighbours` of a position instead, it lists those of each cell.
    """
    if shown := question.part("neighbours"):
        yield {"type": "neighbours", "neighbours": shown.position.grid.adjacency}
        return
    game = _game(question, watch)
    check_fits(game.position.grid)
    for gesture in (gestures := question.parts("gestures")):
        if gesture.choice("kind", _GESTURES) == "undo":
            game.undo()
        elif action := _action(game, gesture):
            _play(game, action, watch)
    if gestures:
        yield {"type": "rows", "rows": game.position.rows}  # at once, since a long game's record takes a while
    record = game.to_dict()
    _latest[:] = [(record, game)]
    yield {"type": "game", "game": _page_game(game) | {"record": record}}


def _game(question: Question, watch: Watch) -> Game:
    if (record := question.optional("game", dict)) is not None:
        return next((game.copy() for known, game in _latest if known == record), None) or Game.from_dict(record)
    if (record := question.optional("replay", dict)) is not None:
        return Game.from_replay(Replay.from_dict(record), question.optional("move", int))
    if (edited := question.part("board")) and (board := dealt_board(edited)):
        return _game_on(board, edited)
    mode: GameMode | None = question.choice("mode", get_args(GameMode))
    if question.game.rules:
        if mode not in (None, "no-guess"):
            raise InputError("under rules a game is a level that needs no guess, so it has no other mode")
        return Game(deal_order(question, watch))
    size, seed = question.required("size", str), question.optional("seed", str)
    return Game(size, mode=mode or "classic", seed=seed, tiling=question.game.tiling)


def _game_on(board: Board, edited: Question) -> Game:
    """A board that the page dealt has an `order`, and needs no guess. The clock starts as the start cell opens."""
    record = Game(board).to_dict()
    record["actions"] = [action | {"seconds": 0} for action in record["actions"]]
    if (board.start or isinstance(board, Level)) and (deal := edited.part("deal")) and (order := deal.part("order")):
        record |= {"mode": "no-guess", "seed": order.required("seed", str)}
    return Game.from_dict(record)


def _action(game: Game, gesture: Question) -> Action | None:
    """What a gesture means on the board as it is now, which may be later than the board that the player saw."""
    position = game.position
    cell = position.grid.cell(gesture.required("cell", int))
    index = position.grid.index(cell)
    meanings: dict[int, dict[str, Kind]] = {COVERED: {"click": "open", "flag": "flag"}, FLAG: {"flag": "unflag"}}
    known = None if index in position.facts else meanings.get(position.codes[index])
    kind = (known or {"click": "chord", "chord": "chord"}).get(gesture.required("kind", str))
    if kind is None or game.won or game.lost:
        return None
    return Action(kind, cell, (gesture.optional("centiseconds", int, most=10**9) or 0) / 100)


def _play(game: Game, action: Action, watch: Watch) -> None:
    if game.dealt or game.mode != "no-guess":
        game.play(action, watch=watch)
        return
    try:
        with compiling_reported(watch):
            game.play(action, watch=watch)
    except NoBoardError:  # its own advice names options that the page does not have
        raise InputError("no board that needs no guess was found from there; try fewer mines") from None


def _page_game(game: Game) -> dict[str, object]:
    position, history = game.position, game.history
    index, is_over = position.grid.index, game.won or game.lost
    return {
        **page_board(position),
        "is_level": game.dealt and isinstance(game.board, Level),
        "mode": game.mode,
        "result": "won" if game.won else "lost" if game.lost else None,
        "layout": sorted(map(index, game.board.layout)) if is_over else None,
        "hit": sorted(map(index, game.hit)),
        "can_undo": game.copy().undo() is not None,
        "seconds": (game.replay.seconds if is_over else max((each.seconds or 0 for each in history), default=0)) or 0,
    }
