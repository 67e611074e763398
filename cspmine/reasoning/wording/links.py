"""A sum told clue by clue, as a player follows it: each clue puts a count on a group of cells, for the next to use."""

from cspmine.base.wording import addition, listing, mines_left, number_word, spelled
from cspmine.model.propagation import Values
from cspmine.reasoning.sum_links import Link
from cspmine.reasoning.wording.phrases import Phrases
from cspmine.solvers.refutations import TOTAL

_MOST_TOLD_APART = 2  # clues whose cells follow at the end, each in a sentence of its own


def links_text(say: Phrases, top: Link, values: Values) -> list[str]:
    """Sentences that end in `values`, which are some or all of the cells that the sum proves."""
    sentences = _below(say, top)
    first = {cell: values[cell] for cell in top.own if cell in values}
    sentences.append(_conclusion(say, top) + (f", so {say.verdict(first)}" if first else ""))
    rest = {cell: mined for cell, mined in values.items() if cell not in first}
    holders = [link for link in top.walk() if link is not top and not rest.keys().isdisjoint(link.own)]
    if len(holders) > _MOST_TOLD_APART:
        return [*sentences, f"each group then holds exactly that many, so {say.verdict(rest)}"]
    for link in holders:
        if own := {cell: rest.pop(cell) for cell in link.own if cell in rest}:
            sentences.append(f"{_consequence(say, link)}, so {say.verdict(own)}")
    return sentences


def _below(say: Phrases, link: Link) -> list[str]:
    """What the links below one put into its groups. Those that need no argument share a sentence."""
    plain = [each for each in link.below if not each.below and not (each.greedy and each.own) and each.clue != TOTAL]
    sentences = []
    for each in link.below:
        if each not in plain:
            sentences += [*_below(say, each), _handing_on(say, each)]
    clauses = [_putting(say, each, first=not place) for place, each in enumerate(plain)]
    if len(clauses) > 1:
        clauses[-1] = f"and {clauses[-1]}"
    return [*sentences, ", ".join(clauses)] if clauses else sentences


def _putting(say: Phrases, link: Link, first: bool) -> str:
    besides = say.besides(link.clue)
    more = " more" * (say.is_reduced(link.clue) and not besides)
    mines = spelled(link.mines, f"{more} mine".strip()) if first or not link.mines else number_word(link.mines) + more
    verb = "puts" if link.is_exact else "puts at least" if link.greedy else "allows at most"
    return f"{say.clue(link.clue)} {verb} {mines} in {say.group(link.shared)}{besides}"


def _handing_on(say: Phrases, link: Link) -> str:
    bound = "" if link.is_exact else "at least " if link.greedy else "at most "
    count = f"{bound}{number_word(link.mines)}" if link.mines > 0 else f"{bound * link.greedy}none"
    start, elsewhere = _needs(say, link), [_held(say, link)] if link.below else []
    if link.greedy and link.own:
        outside = listing([say.group(each.shared) for each in (*link.below, link)])
        elsewhere.append(f"just {spelled(len(link.own), 'cell')} outside {outside}")
    if elsewhere:
        start += f", with {listing(elsewhere)}"
    return f"{start}, {'which leaves' if link.clue == TOTAL else 'so it puts'} {count} in {say.group(link.shared)}"


def _needs(say: Phrases, link: Link) -> str:
    if link.clue == TOTAL:
        return mines_left(link.mines + sum(each.mines for each in link.below) + link.greedy * len(link.own))
    besides = say.besides(link.clue)
    mines = say.knowledge.needs[link.clue] if link.greedy else say.knowledge.allows(link.clue)
    need = f"{number_word(mines)} more{besides}" if besides else say.need(link.clue, mines)
    verb = "needs" if not link.is_bound else "needs at least" if link.greedy else "allows at most"
    return f"{say.clue(link.clue)} {verb} {need}"


def _held(say: Phrases, link: Link) -> str:
    bound = "" if all(each.is_exact for each in link.below) else "at most " if link.greedy else "at least "
    groups, held = listing([say.group(each.shared) for each in link.below]), [each.mines for each in link.below]
    return f"{bound}{addition(held) if len(held) > 1 else _amount(held[0])} in {groups}"


def _amount(mines: int) -> str:
    return number_word(mines) if mines else "none"


def _conclusion_of_count(top: Link) -> str:
    held = [each.mines for each in top.below]
    if not top.greedy:
        making = f"that makes {addition(held)}, and " * (len(held) > 1)
        return making + mines_left(sum(held), only=bool(held))
    left, room = sum(held) + len(top.own), spelled(len(top.own), "other cell" if held else "covered cell")
    if not held:
        return f"{mines_left(left)}, and just {room}"
    return f"{mines_left(left)}, which leaves {' - '.join(map(str, [left, *held]))} = {len(top.own)} for just {room}"


def _conclusion(say: Phrases, top: Link) -> str:
    if top.clue == TOTAL:
        return _conclusion_of_count(top)
    room = spelled(len(top.own), "other cell")
    several = len(top.below) > 1
    if top.greedy:
        held = f", with {_held(say, top)}," * several
        return f"{_needs(say, top)}{held} and has just {room}"
    groups = listing([say.group(each.shared) for each in top.below])
    besides = say.besides(top.clue)
    needs = "allows" if top.is_bound else "still needs" if say.is_reduced(top.clue) and not besides else "needs"
    return f"{groups + ' hold' if several else 'that is'} all that {say.clue(top.clue)} {needs}{besides}"


def _consequence(say: Phrases, link: Link) -> str:
    group, count = say.group(link.shared), _amount(link.mines)
    if link.greedy:
        return f"{group} then holds only {count}, and {say.clue(link.clue)} needs every other cell that it has"
    effect = "uses up" if link.clue == TOTAL else "fills" if link.is_bound else "completes"
    return f"{group} then holds exactly {count}, which {effect} {say.clue(link.clue)}"
