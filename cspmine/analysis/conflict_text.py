"""A conflict in words."""

from collections.abc import Sequence

from cspmine.base.wording import listing, number_word, plural, sentence, shortened, spelled
from cspmine.board.position import COVERED, FLAG
from cspmine.model.problem import Problem
from cspmine.rules.classic import BoardProblem


def conflict_text(
    problem: Problem, clues: Sequence[int], flags: Sequence[int], total: bool, mine_range: tuple[int, int] | None
) -> str:
    if isinstance(problem, BoardProblem):
        rules = dict.fromkeys(problem.rule_words(clue, problem.clue_words(clue)) for clue in clues)
        text = _total_text(problem, clues, flags, mine_range) if total else _local_text(problem, clues, flags)
        return " ".join([*map(sentence, filter(None, rules)), text])
    names = shortened(list(map(problem.clue_words, clues)), "other constraint")
    parts = [names] * bool(names) + [f"a total of {problem.model.total}"] * total
    text = f"No solution fits {listing(parts, 'with' if len(clues) > 1 else 'and')}"
    text += " together." if len(clues) + total > 1 else "."
    if mine_range:
        text += f" Without the total, from {mine_range[0]} to {mine_range[1]} of the variables are true."
    return text


def _local_text(problem: BoardProblem, clues: Sequence[int], flags: Sequence[int]) -> str:
    shows = {clue: mines for clue in clues if (mines := problem.counts_plainly(clue)) is not None}
    if problem.stated.facts or not problem.has_sums(clues) or len(shows) < len(clues):
        together = " together" * (len(clues) + len(flags) > 1)
        return sentence(f"no way of placing mines fits {_members(problem, clues, flags)}{together}")
    if len(clues) == 1 and flags:
        touched = spelled(len(flags), "flag")
        return sentence(f"{problem.clue_words(clues[0])} touches {touched}, at {problem.cell_words(flags)}")
    if len(clues) == 1:
        room = len(_unopened(problem, clues[0]))
        return sentence(
            f"{problem.clue_words(clues[0])} needs {spelled(shows[clues[0]], 'mine')}, "
            f"but touches {'only ' * bool(room)}{spelled(room, 'unopened cell')}"
        )
    if len(clues) == 2 and not flags:
        for greedy, sparing in (clues, clues[::-1]):
            shared = _unopened(problem, greedy) & _unopened(problem, sparing)
            fewest = shows[greedy] - len(_unopened(problem, greedy) - shared)
            if fewest > shows[sparing]:
                allowed = f"only {number_word(shows[sparing])}" if shows[sparing] else "none"
                return sentence(
                    f"{problem.clue_words(greedy)} needs at least {spelled(fewest, 'mine')} in "
                    f"{problem.cell_words(shared)}, but {problem.clue_words(sparing)} allows {allowed} there"
                )
    return sentence(f"no way of placing mines fits {_members(problem, clues, flags)} together")


def _total_text(
    problem: BoardProblem, clues: Sequence[int], flags: Sequence[int], mine_range: tuple[int, int] | None
) -> str:
    total = problem.stated.mines or 0
    members = _members(problem, clues, flags)
    if mine_range is None:
        return sentence(f"a total of {plural(total, 'mine')} does not fit {members or 'the unopened cells'}")
    fewest, most = mine_range
    fitting = f"exactly {plural(most, 'mine')}" if fewest == most else f"from {fewest} to {most} mines"
    if fewest <= total <= most:
        return sentence(f"the board can hold {fitting}, but no way of placing exactly {total} fits {members}")
    unopened = problem.codes.count(COVERED) + problem.codes.count(FLAG)
    cause = f"It is ruled out by {members}" if members else f"The board has {plural(unopened, 'unopened cell')}"
    excess = "few" if total < fewest else "many"
    return f"The board holds {fitting}, so a total of {total} is too {excess}. {cause}."


def _members(problem: BoardProblem, clues: Sequence[int], flags: Sequence[int]) -> str:
    parts = [shortened(list(map(problem.clue_words, sorted(clues))), "other clue")] if clues else []
    if flags:
        parts.append(f"the flag{'s' * (len(flags) > 1)} at {problem.cell_words(flags)}")
    return listing(parts, "with")


def _unopened(problem: BoardProblem, clue: int) -> set[int]:
    return {cell for cell in problem.adjacency[clue] if problem.codes[cell] in (COVERED, FLAG)}
