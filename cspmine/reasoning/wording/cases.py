"""A proof told as a supposition: the opposite is tried, and followed until it fails."""

from collections.abc import Sequence
from itertools import groupby

from cspmine.base.wording import addition, listing, number_word, spelled
from cspmine.model.model import Constraint
from cspmine.model.propagation import Values
from cspmine.reasoning.wording.phrases import Phrases
from cspmine.reasoning.wording.sums import Side, board_name, side_names, side_of
from cspmine.solvers.refutations import TOTAL, Fork, Proof, Weights, add_up

_MOST_SPLITS = 3  # a reader loses the thread after that
_OF_ONE = {"have": "has", "need": "needs", "leave": "leaves", "allow": "allows"}


def supposition_text(say: Phrases, equations: Sequence[Constraint], proof: Proof, values: Values) -> list[str]:
    (cell, mined), *others = values.items()
    sentences = [f"suppose {say.cells([cell])} were {_state(not mined)}"]
    first, *later = _failure(say, equations, proof, {cell: not mined})
    sentences += [f"then {first}", *later, f"so {say.verdict({cell: mined})}"]
    return [*sentences, f"in the same way, {say.verdict(dict(others))}"] if others else sentences


def _failure(say: Phrases, equations: Sequence[Constraint], proof: Proof, given: Values) -> list[str]:
    """Sentences that follow `given` to a contradiction in every case."""
    moves = []
    while isinstance(proof, Fork) and (move := _forced_move(proof)):
        clue, mined = move
        moves.append((clue, mined, proof.variable))
        given, proof = given | {proof.variable: mined}, proof.branch(mined)
    clauses = [
        f"{say.clue(clue)} would {_making(say, [cell for _, _, cell in run], mined)}"
        for (clue, mined), run in groupby(moves, key=lambda move: move[:2])
    ]
    sentences = [listing(clauses)] if clauses else []
    if not isinstance(proof, Fork):
        return [*sentences, "but then " * bool(clauses) + contradiction_text(say, equations, proof, given)]
    name = say.cells([proof.variable])
    if (splits := _splits(proof)) > _MOST_SPLITS:
        return [
            *sentences,
            f"trying {name} both ways leads to {splits + 1} cases, and none of them adds up",
        ]
    sentences.append(f"there are two cases for {name}")
    for mined in (True, False):
        first, *later = _failure(say, equations, proof.branch(mined), given | {proof.variable: mined})
        sentences += [f"if {name} were {_state(mined)}, {first}", *later]
    return sentences


def _forced_move(fork: Fork) -> tuple[int, bool] | None:
    """The clue and the value, if one clue alone rules out the other value."""
    for mined in (False, True):
        ruled_out = fork.branch(not mined)
        if not isinstance(ruled_out, Fork) and len(ruled_out) == 1:
            return next(iter(ruled_out)), mined
    return None


def _splits(proof: Proof) -> int:
    if not isinstance(proof, Fork):
        return 0
    return (not _forced_move(proof)) + _splits(proof.if_true) + _splits(proof.if_false)


def _making(say: Phrases, cells: list[int], mined: bool) -> str:
    if mined:
        return f"need {'a mine' if len(cells) == 1 else 'mines'} at {say.cells(cells)}"
    return f"clear {say.cells(cells)}"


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
