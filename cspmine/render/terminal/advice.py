"""A hint on the terminal."""

import textwrap

from cspmine.base.percent import percent
from cspmine.board.grid import cell_name
from cspmine.hints.results import Advice
from cspmine.hints.summary import advice_headline, advice_remarks, risk_text
from cspmine.render.terminal.columns import aligned
from cspmine.render.terminal.reasons import print_reasons

_WIDTH = 79
_MOST_ROWS = 12
_SCORES = {
    "sealed": "Score: the chance of clearing the region with best play.",
    "look-ahead": "Score: the higher, the likelier a win. It only ranks.",
}


def print_advice(advice: Advice) -> None:
    """The move and its reason, then the runners-up, the dead cells and the 50/50s."""
    print(advice_headline(advice))
    if advice.cell is None:
        return
    print_reasons(advice.position, advice.steps)
    lines = _wrapped([advice.caveat if advice.steps else advice.reason])
    if advice.alternatives and advice.kind not in ("safe", "mine"):
        lines += ["", *_table(advice)]
    if remarks := advice_remarks(advice):
        lines += ["", *_wrapped(remarks)]
    for line in lines:
        print(line)


def _table(advice: Advice) -> list[str]:
    moves = advice.moves[:_MOST_ROWS]
    columns = {
        "cell": [cell_name(move.cell) for move in moves],
        "mine": list(map(risk_text, moves)),
    }
    if advice.kind == "endgame":
        columns["win"] = ["-" if move.win_probability is None else percent(move.win_probability) for move in moves]
        columns["exactly"] = [str(move.win_probability or "-") for move in moves]
    elif advice.kind in _SCORES:
        columns["score"] = ["-" if move.score is None else f"{move.score:.4f}" for move in moves]
    if advice.kind == "look-ahead":
        columns["safe move next"] = ["-" if move.progress is None else percent(move.progress) for move in moves]
    lines = aligned([list(columns), *map(list, zip(*columns.values(), strict=True))])
    if hidden := len(advice.moves) - len(moves):
        lines.append(f"and {hidden} more, which --json lists")
    return lines + _wrapped([_SCORES.get(advice.kind, "")])


def _wrapped(paragraphs: list[str]) -> list[str]:
    return [line for paragraph in paragraphs for line in textwrap.wrap(paragraph, _WIDTH)]
