"""A hint on the terminal, and the sentences that the editor shares with it."""

import textwrap

from cspmine.base.percent import percent
from cspmine.board.grid import cell_list, cell_name
from cspmine.hints.results import Advice, Move
from cspmine.render.columns import aligned
from cspmine.render.terminal_reasons import print_reasons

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
    if advice.alternatives and advice.kind != "safe":
        lines += ["", *_table(advice)]
    if remarks := advice_remarks(advice):
        lines += ["", *_wrapped(remarks)]
    for line in lines:
        print(line)


def advice_headline(advice: Advice) -> str:
    if advice.cell is None:
        return advice.reason
    move = advice.moves[0]
    name = cell_name(move.cell)
    if advice.kind == "safe":
        return f"Open {name}: it is safe."
    return f"Guess {name}." if move.mine_probability is None else f"Guess {name}: {_risk(move)} chance of a mine."


def _risk(move: Move) -> str:
    chance = move.mine_probability
    return "" if chance is None else percent(chance, isinstance(chance, float))


def _table(advice: Advice) -> list[str]:
    moves = advice.moves[:_MOST_ROWS]
    columns = {
        "cell": [cell_name(move.cell) for move in moves],
        "mine": list(map(_risk, moves)),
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


def advice_remarks(advice: Advice) -> list[str]:
    remarks = []
    if advice.kind == "safe" and advice.alternatives:
        remarks.append(f"Also safe: {cell_list(move.cell for move in advice.alternatives)}.")
    if len(advice.tied) > 1:
        remarks.append(f"Equally good: {', '.join(map(cell_name, advice.tied))}.")
    remarks += [f"Unavoidable 50/50: {cell_list(cells)}." for cells in advice.fifty_fifties[:_MOST_ROWS]]
    if len(advice.fifty_fifties) > _MOST_ROWS:
        remarks.append(f"There are {len(advice.fifty_fifties)} such 50/50s in all, which --json lists.")
    if advice.dead:
        remarks.append(f"These would tell you nothing, as each can show only one number: {cell_list(advice.dead)}.")
    return remarks


def _wrapped(paragraphs: list[str]) -> list[str]:
    return [line for paragraph in paragraphs for line in textwrap.wrap(paragraph, _WIDTH)]
