"""A proof told as a supposition: the opposite is tried, and followed until it fails."""

from collections.abc import Sequence

from cspmine.base.wording import addition, listing, mines_left, number_word, spelled
from cspmine.model.connected import Connected
from cspmine.model.model import Constraint
from cspmine.model.propagation import Values
from cspmine.reasoning.deduction.suppositions import splits
from cspmine.reasoning.wording.phrases import Phrases
from cspmine.reasoning.wording.sums import Side, board_name, side_names, side_of
from cspmine.solvers.refutations import TOTAL, Fork, Proof, Weights, add_up, reduced

_MOST_SPLITS = 3  # a reader loses the thread after that
_MORE = "more mine"
_OF_ONE = {"have": "has", "need": "needs", "leave": "leaves", "allow": "allows"}


def supposition_text(say: Phrases, equations: Sequence[Constraint], proof: Proof, values: Values) -> list[str]:
    (cell, mined), *others = values.items()
    first, *later = _failure(say, equations, proof, {cell: not mined})
    total = [mines_left(equation.low) for equation in equations if equation.label == TOTAL]
    sentences = [*total, f"suppose {say.cells([cell])} were {_state(not mined)}", f"then {first}", *later]
    same = [f"the same goes for {say.cells(dict(others))}"] * bool(others)
    return [*sentences, f"so {say.verdict({cell: mined})}", *same]


def _failure(say: Phrases, equations: Sequence[Constraint], proof: Proof, given: Values) -> list[str]:
    """Sentences that follow `given` to a contradiction in every case."""
    sentences = []
    while isinstance(proof, Fork) and (move := proof.forced_move):
        (clue, mined), cells = move, []
        while isinstance(proof, Fork) and proof.forced_move == move:
            cells.append(proof.variable)
            proof = proof.branch(mined)
        sentences.append(_move(say, _left_of(equations, clue, given), cells, mined))
        given = given | dict.fromkeys(cells, mined)
    if not isinstance(proof, Fork):
        first, *later = _dead_end(say, equations, proof, given)
        return [*sentences, "but then " * bool(sentences and not later) + first, *later]
    name = say.cells([proof.variable])
    if (forks := splits(proof)) > _MOST_SPLITS:
        joins = [say.clue(each.label) for each in equations if isinstance(each, Connected)]  # else left unsaid
        fails = f"both adds up and keeps {listing(joins)}" if joins else "adds up"
        return [*sentences, f"trying {name} both ways leads to {forks + 1} cases, and none of them {fails}"]
    sentences.append(f"there are two cases for {name}")
    for mined in (True, False):
        first, *later = _failure(say, equations, proof.branch(mined), given | {proof.variable: mined})
        sentences += [f"if {name} were {_state(mined)}, {first}", *later]
    return sentences


def _left_of(equations: Sequence[Constraint], clue: int, given: Values) -> Constraint:
    return next(reduced([each for each in equations if each.label == clue], given))


def _move(say: Phrases, clue: Constraint, cells: list[int], mined: bool) -> str:
    name, named = _name(say, clue), say.cells(cells)
    if type(clue) is not Constraint:
        return f"{name} would make {named} {'safe' if not mined else 'a mine' if len(cells) == 1 else 'mines'}"
    if not mined:
        is_full = (
            "would have all its mines"
            if clue.label == TOTAL or say.number(clue.label) is not None
            else "could take no more mines"
        )
        return f"{name} {is_full}, which clears {named}"
    if len(cells) == len(clue.variables):
        return f"{name} would have only {named} left, and need {'a mine' if len(cells) == 1 else 'mines'} there"
    every = "both" if clue.low == 2 else f"all {number_word(clue.low)}"
    return f"{name} would need {every} cells that it has left, including {named}"


def _name(say: Phrases, clue: Constraint) -> str:
    return "the board" if clue.label == TOTAL else say.clue(clue.label)


def _dead_end(say: Phrases, equations: Sequence[Constraint], weights: Weights, given: Values) -> list[str]:
    """Where one clue stands against all the others, each of those bounds a group of its cells."""
    left = [_left_of(equations, clue, given) for clue in sorted(weights)]
    for clue, cells, low, high in left:
        if clue in say.knowledge.shaped and not cells and low > high:
            return [f"{say.clue(clue)} could not be met"]
    for hub in sorted(left, key=lambda clue: (clue.label != TOTAL, -weights[clue.label])):
        sign, others = weights[hub.label], [each for each in left if each is not hub]
        if abs(sign) != 1 or any(weights[each.label] != -sign or each.label == TOTAL for each in others):
            continue
        rest, clauses, bounds, groups = set(hub.variables), [], [], []
        for clue, cells, low, high in others:
            shared = sorted(rest.intersection(cells))
            rest.difference_update(cells)
            groups.append(say.group(shared))
            bounds.append(high if sign > 0 else low - (len(cells) - len(shared)))
            clauses.append(
                _bound(say.clue(clue), bounds[-1], groups[-1], None if sign > 0 else (low, len(cells) - len(shared)))
            )
        return [*clauses, "but " * bool(clauses) + _shortfall(say, hub, sign > 0, bounds, sorted(rest))]
    return [contradiction_text(say, equations, weights, given)]


def _bound(clue: str, mines: int, group: str, need_and_room: tuple[int, int] | None) -> str:
    if need_and_room is None:
        return f"{clue} would allow {f'at most {spelled(mines, _MORE)}' if mines > 0 else 'no more mines'} in {group}"
    need, room = need_and_room
    if not room:
        return f"{clue} would need {spelled(need, _MORE)} in {group}"
    outside = f"just {spelled(room, 'cell')} outside {group}"
    return f"{clue} would need {spelled(need, _MORE)}, with {outside}, and so put at least {number_word(mines)} there"


def _shortfall(say: Phrases, hub: Constraint, is_short: bool, bounds: list[int], rest: list[int]) -> str:
    name = _name(say, hub)
    if is_short and bounds:
        room = f"just {spelled(len(rest), 'other cell')}" if rest else "no other cell"
        most = addition([*bounds, *[len(rest)] * bool(rest)])
        return f"{name} would need {spelled(hub.low, _MORE)} and has {room}, so it could get only {most}"
    if is_short:
        return (
            f"{name} would need {spelled(hub.low, _MORE)}, with {f'only {say.cells(rest)}' if rest else 'no cell'} left"
        )
    if not bounds:
        return f"{name} would have too many mines"
    making = f"that makes {addition(bounds)}, and " * (len(bounds) > 1)
    return f"{making}{name} could take {f'only {number_word(hub.high)}' if hub.high > 0 else 'no'} more"


def _state(mined: bool) -> str:
    return "a mine" if mined else "safe"


def contradiction_text(say: Phrases, equations: Sequence[Constraint], weights: Weights, given: Values) -> str:
    """Why a sum cannot hold: as a fact, or as what would follow if anything is `given`."""

    def clause(side: Side, verb: str) -> str:
        board = [board_name(times) for clue, _, times in side if clue == TOTAL]
        subject = listing(board + [side_names(say, side)] * (len(side) > len(board)))
        return f"{subject} {f'would {verb}' if given else verb if len(side) > 1 else _OF_ONE[verb]}"

    needing, allowing = (side_of(equations, weights, sign, given) for sign in (1, -1))
    if not needing:
        return f"{clause(allowing, 'have')} too many mines"
    terms, allowed = [count * times for _, count, times in needing], sum(count * times for _, count, times in allowing)
    spare = {cell: times for cell, times in add_up(equations, weights, given).times.items() if times > 0}
    room = sum(spare.values())
    mine = "more mine" if given or any(say.is_reduced(clue) for clue, _, _ in needing if clue != TOTAL) else "mine"
    wanted = f"{clause(needing, 'need')} {f'{addition(terms)} {mine}s' if len(terms) > 1 else spelled(terms[0], mine)}"
    space = f"room for only {number_word(allowed + room)}" if allowed + room > 0 else "no room"
    its = "their" if len(allowing) > 1 else "its"
    if not allowing:
        return f"{wanted}, with {space}"
    theirs = {cell for label, cells, _, _ in equations if weights.get(label, 0) < 0 for cell in cells}
    makeweight = "the cells that are counted more than once"
    if not theirs.issuperset(spare):
        makeweight = f"other cells, with {makeweight},"
    rest = f", and {makeweight} can make up only {number_word(room)} more" * bool(room)
    limit = f"only {number_word(allowed)}" if allowed > 0 else "none"
    if [clue for clue, _, _ in allowing] == [TOTAL]:
        return f"{wanted}, but {clause(allowing, 'have')} {limit} left{rest}"
    if room > len(spare.keys() - theirs):  # so the room is not simply that many cells elsewhere
        return f"{wanted}, but {clause(allowing, 'allow')} {limit}{rest}"
    if given and not any(count for _, count, _ in allowing):
        return f"{clause(allowing, 'have')} all {its} mines, and {wanted}, with {space} left"
    parts = f": {number_word(allowed)} in {its} cells and {number_word(room)} elsewhere" if allowed > 0 and room else ""
    return f"{wanted}, but {clause(allowing, 'leave')} {space}{parts}"
