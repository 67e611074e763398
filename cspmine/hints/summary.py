"""A hint's first line and closing remarks, for the terminal and the page."""

from cspmine.base.percent import percent
from cspmine.board.grid import cell_list, cell_name
from cspmine.hints.results import Advice, Move

_MOST_FIFTIES = 12


def advice_headline(advice: Advice) -> str:
    if advice.cell is None:
        return advice.reason
    move = advice.moves[0]
    name = cell_name(move.cell)
    if advice.kind == "safe":
        return f"Open {name}: it is safe."
    if advice.kind == "mine":
        return f"Mark {name}: it is a mine."
    return f"Guess {name}." if move.mine_probability is None else f"Guess {name}: {risk_text(move)} chance of a mine."


def risk_text(move: Move) -> str:
    chance = move.mine_probability
    return "" if chance is None else percent(chance, isinstance(chance, float))


def advice_remarks(advice: Advice) -> list[str]:
    remarks = []
    if advice.kind == "safe" and advice.alternatives:
        remarks.append(f"Also safe: {cell_list(move.cell for move in advice.alternatives)}.")
    if len(advice.tied) > 1:
        remarks.append(f"Equally good: {', '.join(map(cell_name, advice.tied))}.")
    remarks += [f"Unavoidable 50/50: {cell_list(cells)}." for cells in advice.fifty_fifties[:_MOST_FIFTIES]]
    if len(advice.fifty_fifties) > _MOST_FIFTIES:
        remarks.append(f"There are {len(advice.fifty_fifties)} such 50/50s in all, which --json lists.")
    if advice.dead:
        remarks.append(f"These would tell you nothing, as each can show only one number: {cell_list(advice.dead)}.")
    return remarks
