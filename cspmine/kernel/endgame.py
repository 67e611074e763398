"""Perfect play on a listed region, counted in layouts won.

A set of layouts is won once it is down to one. Opening a cell loses the layouts that have a mine there and splits the
rest by the number shown, so a set's wins are the best, over cells, of the sum of the parts' wins. A dead cell splits
nothing and is never needed; a safe living cell costs nothing and is opened without trying others.
"""

import numpy as np

from cspmine.kernel.bits import SCRAMBLE, bit_length, lowest_bit
from cspmine.kernel.compiling import compiled
from cspmine.kernel.listing import MAX_CELLS, MAX_LAYOUTS, MINE, Listing
from cspmine.kernel.structs import Ints, Struct, array

UNFINISHED = -1

_WORDS = MAX_CELLS // 64
_MEMO = 1 << 22


class Planes(Struct):
    """One layout on 64 places, a bit for each."""

    mined: int
    digits: Ints = array(np.int64, 4)  # of the number shown, in binary; 0 on a mine


class Memo(Struct):
    """A set is known by two sums of random words; 128 bits put a false match beyond all practical chance."""

    low: int
    high: int
    search: int
    wins: int = array(np.int32)
    exact: bool  # or else an upper bound


class Level(Struct):
    """Scratch space for one depth of the search."""

    moves: Ints = array(np.int64, MAX_CELLS)  # the layouts lost at once, times MAX_CELLS, plus the place
    move_count: int
    ends: Ints = array(np.int64, MINE + 1)  # of each number's part in `members`


class Endgame(Struct):
    listing: Listing
    planes: list[Planes] = array(Planes, _WORDS * MAX_LAYOUTS)
    tags: Ints = array(np.int64, MAX_LAYOUTS, 2)
    members: Ints = array(np.uint32, MAX_LAYOUTS * (MAX_CELLS + 2))  # a stack of sets of layouts
    levels: list[Level] = array(Level, MAX_CELLS + 2)
    lost: Ints = array(np.int64, 64)
    memo: list[Memo] = array(Memo, _MEMO)
    memo_mask: int
    search: int
    work: int
    pause: int  # the work at which the search gives up; what it has finished stays in the memo


@compiled
def start_search(endgame: Endgame) -> None:
    """Get ready to solve `endgame.listing`. Its whole set of layouts is `members[:layout_count]`."""
    listing = endgame.listing
    endgame.search += 1
    endgame.work = 0
    endgame.memo_mask = min(1 << bit_length(listing.layout_count * 64), _MEMO) - 1
    tag = 1
    for layout in range(listing.layout_count):
        endgame.members[layout] = layout
        for half in range(2):
            tag = tag * SCRAMBLE + 1
            endgame.tags[layout, half] = (tag ^ tag >> 32 & 0xFFFFFFFF) * SCRAMBLE ^ tag >> 40
        for word in range((listing.cell_count + 63) >> 6):
            _fill_planes(endgame.planes[word * MAX_LAYOUTS + layout], listing, layout, word)


@compiled
def _fill_planes(planes: Planes, listing: Listing, layout: int, word: int) -> None:
    mined = ones = twos = fours = eights = 0
    for bit in range(min(64, listing.cell_count - 64 * word)):
        number = int(np.int64(listing.numbers[64 * word + bit, layout]))
        mined |= (number == MINE) << bit
        ones |= (number & 1) << bit
        twos |= (number >> 1 & 1) << bit
        fours |= (number >> 2 & 1) << bit
        eights |= (number >> 3) << bit
    planes.mined = mined
    planes.digits[0], planes.digits[1], planes.digits[2], planes.digits[3] = ones & ~mined, twos, fours, eights & ~mined


@compiled
def wins_after(endgame: Endgame, place: int, floor: int) -> int:
    """The layouts won by opening `place` first. At or below `floor` it is only an upper bound. Or UNFINISHED."""
    endgame.levels[0].moves[0], endgame.levels[0].move_count = place, 1
    return _wins(endgame, 0, endgame.listing.layout_count, 0, floor)


@compiled
def _wins(endgame: Endgame, first: int, size: int, depth: int, floor: int) -> int:
    """The wins of the set `members[first:first + size]`, as `wins_after` gives them. At depth 0 the move is set."""
    low, high = _name_set(endgame, first, size)
    memo = endgame.memo[low >> 20 & endgame.memo_mask]
    known = depth > 0 and memo.search == endgame.search and memo.low == low and memo.high == high
    if known and (memo.exact or memo.wins <= floor):
        return int(memo.wins)
    if endgame.work > endgame.pause:
        return UNFINISHED
    level = endgame.levels[depth]
    if depth > 0:
        _list_moves(endgame, level, first, size)
    best = 1  # even with only dead cells left
    for move in range(level.move_count):
        bar = max(best, floor)
        hope = size - level.moves[move] // MAX_CELLS
        if hope <= bar:
            best = max(best, hope)
            break
        start = _top(endgame, depth)
        hope = _split(endgame, level, first, size, level.moves[move] % MAX_CELLS, start)
        for number in range(MINE):
            part = level.ends[number] - start
            if part > 1 and hope > bar:
                wins = _wins(endgame, start, part, depth + 1, bar - (hope - part))
                if wins == UNFINISHED:
                    return UNFINISHED
                hope -= part - wins
            start += part
        best = max(best, hope)
    if depth > 0:
        memo.low, memo.high, memo.search, memo.wins, memo.exact = low, high, endgame.search, best, best > floor
    return best


@compiled
def _top(endgame: Endgame, depth: int) -> int:
    """Where the parts of a set at this depth go: after the parts of the set above it."""
    return endgame.listing.layout_count if depth == 0 else int(endgame.levels[depth - 1].ends[MINE - 1])


@compiled
def _name_set(endgame: Endgame, first: int, size: int) -> tuple[int, int]:
    low = high = 0
    for index in range(first, first + size):
        low += endgame.tags[endgame.members[index], 0]
        high += endgame.tags[endgame.members[index], 1]
    endgame.work += 8 + size
    return low, high


@compiled
def _list_moves(endgame: Endgame, level: Level, first: int, size: int) -> None:
    """List the living places, safest first; or just one, if it is safe."""
    level.move_count = 0
    for word in range((endgame.listing.cell_count + 63) >> 6):
        living, risky = _survey(endgame, word, first, size)
        if living & ~risky:
            level.moves[0], level.move_count = 64 * word + lowest_bit(living & ~risky), 1
            return
        for bit in range(64):
            endgame.lost[bit] = 0
        for index in range(first, first + size):
            mines = endgame.planes[word * MAX_LAYOUTS + endgame.members[index]].mined & living
            while mines:
                endgame.lost[lowest_bit(mines)] += 1
                mines &= mines - 1
        while living:
            _insert_move(level, endgame.lost[lowest_bit(living)] * MAX_CELLS + 64 * word + lowest_bit(living))
            living &= living - 1
        endgame.work += 16 + 3 * size


@compiled
def _survey(endgame: Endgame, word: int, first: int, size: int) -> tuple[int, int]:
    """The places that can show two numbers, since some digit can be both 1 and 0; and those that can be mined."""
    risky = set_0 = set_1 = set_2 = set_3 = 0
    always_0 = always_1 = always_2 = always_3 = -1
    for index in range(first, first + size):
        planes = endgame.planes[word * MAX_LAYOUTS + endgame.members[index]]
        mined, digits = planes.mined, planes.digits
        risky |= mined
        set_0, always_0 = set_0 | digits[0], always_0 & (digits[0] | mined)
        set_1, always_1 = set_1 | digits[1], always_1 & (digits[1] | mined)
        set_2, always_2 = set_2 | digits[2], always_2 & (digits[2] | mined)
        set_3, always_3 = set_3 | digits[3], always_3 & (digits[3] | mined)
    return set_0 & ~always_0 | set_1 & ~always_1 | set_2 & ~always_2 | set_3 & ~always_3, risky


@compiled
def _insert_move(level: Level, move: int) -> None:
    place = level.move_count
    while place > 0 and level.moves[place - 1] > move:
        level.moves[place] = level.moves[place - 1]
        place -= 1
    level.moves[place] = move
    level.move_count += 1


@compiled
def _split(endgame: Endgame, level: Level, first: int, size: int, place: int, start: int) -> int:
    """Sort a set by the number at `place` into `members[start:]`, mines last. Returns how many layouts survive."""
    numbers = endgame.listing.numbers
    for number in range(MINE + 1):
        level.ends[number] = 0
    for index in range(first, first + size):
        level.ends[numbers[place, endgame.members[index]]] += 1
    end = start
    for number in range(MINE + 1):
        level.ends[number], end = end, end + level.ends[number]
    for index in range(first, first + size):
        layout = endgame.members[index]
        endgame.members[level.ends[numbers[place, layout]]] = layout
        level.ends[numbers[place, layout]] += 1
    endgame.work += 8 + 2 * size
    return int(level.ends[MINE - 1] - start)
