"""The jobs that deal a no-guess board and draw it for printing."""

from collections.abc import Iterator

from cspmine.base.budget import Watch
from cspmine.base.errors import InputError, NoBoardError
from cspmine.board.dealing import parse_size
from cspmine.board.grid import cell_name
from cspmine.generation.dealt import GradedBoard
from cspmine.generation.generate import generate
from cspmine.generation.settings import usual_size
from cspmine.reasoning.grades import TECHNIQUES_OF_DIFFICULTY
from cspmine.render.sheets.writing import svg_pages
from cspmine.web.compiling import compiling_reported
from cspmine.web.questions import Event, Question, check_fits, page_board, page_deal

_LONGEST_SEED = 200


def deal_board(question: Question, watch: Watch) -> Iterator[Event]:
    """The position after the first click, with the mines and the `order` that deals the same board again."""
    dealt = deal_order(question, watch)
    order = {"size": dealt.settings.size, "difficulty": dealt.settings.difficulty, "seed": dealt.seed}
    deal = {"order": order | dealt.opening().game, "caption": _caption(dealt), **page_deal(dealt)}
    yield {"type": "board", "board": {**page_board(dealt.opening()), "deal": deal}}


def draw_sheet(question: Question, watch: Watch) -> Iterator[Event]:
    """The printable pages of an `order`: the sheet, and the answer `key` if asked."""
    key = bool(question.optional("key", bool))
    yield {"type": "pages", "pages": svg_pages([deal_order(question, watch)], key=key, watch=watch)}


def deal_order(question: Question, watch: Watch) -> GradedBoard:
    """Under rules the `size` may be left out."""
    game, seed = question.game, question.optional("seed", str)
    size = usual_size(game.rules) if game.rules and "size" not in question.given else question.required("size", str)
    difficulty = question.choice("difficulty", tuple(TECHNIQUES_OF_DIFFICULTY))
    check_fits(parse_size(size)[0])
    if len(seed or "") > _LONGEST_SEED:
        raise InputError(f"the seed is too long; the editor's limit is {_LONGEST_SEED} characters")
    try:
        with compiling_reported(watch):
            return generate(size, seed=seed, difficulty=difficulty, tiling=game.tiling, rules=game.rules, watch=watch)
    except NoBoardError:  # its own advice names options that the page does not have
        raise NoBoardError("no such board was found; try another grade, size or number of mines") from None


def _caption(dealt: GradedBoard) -> str:
    if dealt.start is None:
        return f"{dealt.settings.size}, {dealt.difficulty}. It needs no guess."
    return (
        f"{dealt.settings.size}, {dealt.difficulty}, 3BV {dealt.bbbv}. From {cell_name(dealt.start)} it needs no guess."
    )
