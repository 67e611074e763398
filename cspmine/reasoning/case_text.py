"""A proof told as a supposition: the opposite is tried, and followed until it fails."""

from collections.abc import Sequence
from itertools import groupby

from cspmine.analysis.wording import listing, number_word, spelled
from cspmine.model.model import Constraint
from cspmine.model.propagation import Values
from cspmine.reasoning.phrases import Phrases
from cspmine.reasoning.sum_text import Side, side_names, side_of
from cspmine.solvers.refutations import TOTAL, Fork, Proof, Weights, add_up

_MOST_SPLITS = 3  # a reader loses the thread after that


def supposition_text(say: Phrases, equations: Sequence[Constraint], proof: Proof, values: Values) -> list[str]:
    (cell, mined), *others = values.items()
    sentences = [f"suppose {say.cells([cell])} were {_state(not mined)}"]
    first, *later = failure_text(say, equations, proof, {cell: not mined})
    sentences += [f"then {first}", *later, f"so {say.verdict({cell: mined})}"]
    return [*sentences, f"in the same way, {say.verdict(dict(others))}"] if others else sentences


def failure_text(say: Phrases, equations: Sequence[Constraint], proof: Proof, given: Values) -> list[str]:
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
        return [*sentences, "but then " * bool(clauses) + _contradiction(say, equations, proof, given)]
    name = say.cells([proof.variable])
    if (splits := _splits(proof)) > _MOST_SPLITS:
        return [
            *sentences,
            f"trying {name} both ways leads to {splits + 1} cases, and none of them adds up",
        ]
    sentences.append(f"there are two cases for {name}")
    for mined in (True, False):
        first, *later = failure_text(say, equations, proof.branch(mined), given | {proof.variable: mined})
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


def _contradiction(say: Phrases, equations: Sequence[Constraint], weights: Weights, given: Values) -> str:
    needing, allowing = (side_of(equations, weights, sign, given) for sign in (1, -1))
    need, allowed = (sum(count * times for _, count, times in side) for side in (needing, allowing))
    room = sum(times for times in add_up(equations, weights, given).times.values() if times > 0)
    if not needing:
        return f"{'the board' if TOTAL in weights else _subject(say, allowing)} would have too many mines"
    wanted = f"{_subject(say, needing)} would need {spelled(need, 'more mine')}{' between them' * (len(needing) > 1)}"
    space = f"room for only {number_word(room)}" if room else "no room"
    if not allowing:
        return f"{wanted}, with {space}"
    if not any(count for _, count, _ in allowing):
        full = f"would have all {'their' if len(allowing) > 1 else 'its'} mines"
        return f"{_subject(say, allowing)} {full}, and {wanted}, with {space}"
    if [clue for clue, _, _ in allowing] == [TOTAL]:
        limit = f"the board would have only {number_word(allowed)} left"
    else:
        limit = f"{_subject(say, allowing)} would allow only {number_word(allowed)} of them"
    return f"{wanted}, while {limit}" + (f", with {space} elsewhere" if room else "")


def _subject(say: Phrases, side: Side) -> str:
    return listing(["the board"] * (side[0][0] == TOTAL) + [side_names(say, side)] * (side[-1][0] != TOTAL))
