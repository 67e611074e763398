"""A conflict in words."""

from collections.abc import Sequence

from cspmine.analysis.wording import cell_list, clue_list, clue_phrase, listing, number_word, plural, sentence, spelled
from cspmine.board.position import COVERED, FLAG, Position


def local_conflict_text(position: Position, clues: Sequence[int], flags: Sequence[int]) -> str:
    if len(clues) == 1 and flags:
        touched = spelled(len(flags), "flag")
        return sentence(f"{clue_phrase(position, clues[0])} touches {touched}, at {cell_list(position, flags)}")
    if len(clues) == 1:
        room = len(_unopened(position, clues[0]))
        return sentence(
            f"{clue_phrase(position, clues[0])} needs {spelled(position.codes[clues[0]], 'mine')}, "
            f"but touches {'only ' * bool(room)}{spelled(room, 'unopened cell')}"
        )
    if len(clues) == 2 and not flags:
        for greedy, sparing in (clues, clues[::-1]):
            shared = _unopened(position, greedy) & _unopened(position, sparing)
            fewest = position.codes[greedy] - len(_unopened(position, greedy) - shared)
            if fewest > position.codes[sparing]:
                allowed = f"only {number_word(position.codes[sparing])}" if position.codes[sparing] else "none"
                return sentence(
                    f"{clue_phrase(position, greedy)} needs at least {spelled(fewest, 'mine')} in "
                    f"{cell_list(position, shared)}, but {clue_phrase(position, sparing)} allows {allowed} there"
                )
    return sentence(f"no way of placing mines fits {_members(position, clues, flags)} together")


def total_conflict_text(
    position: Position, clues: Sequence[int], flags: Sequence[int], mine_range: tuple[int, int] | None
) -> str:
    total = position.mines or 0
    members = _members(position, clues, flags)
    if mine_range is None:
        return sentence(f"a total of {plural(total, 'mine')} does not fit {members or 'the unopened cells'}")
    fewest, most = mine_range
    fitting = f"exactly {plural(most, 'mine')}" if fewest == most else f"from {fewest} to {most} mines"
    if fewest <= total <= most:
        return sentence(f"the board can hold {fitting}, but no way of placing exactly {total} fits {members}")
    unopened = position.codes.count(COVERED) + position.codes.count(FLAG)
    cause = f"It is ruled out by {members}" if members else f"The board has {plural(unopened, 'unopened cell')}"
    excess = "few" if total < fewest else "many"
    return f"The board holds {fitting}, so a total of {total} is too {excess}. {cause}."


def _members(position: Position, clues: Sequence[int], flags: Sequence[int]) -> str:
    parts = [clue_list(position, clues)] if clues else []
    if flags:
        parts.append(f"the flag{'s' * (len(flags) > 1)} at {cell_list(position, flags)}")
    return listing(parts, "with")


def _unopened(position: Position, clue: int) -> set[int]:
    return {cell for cell in position.grid.adjacency[clue] if position.codes[cell] in (COVERED, FLAG)}
