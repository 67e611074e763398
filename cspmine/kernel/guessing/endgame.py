"""Perfect play on a listed region, counted in layouts won.

Opening a cell loses the layouts that have a mine there, and splits the rest by the number shown. Opening the cells
that are then safe splits them further, until each part is one layout, which is won, or needs another guess. So a set's
wins are the best, over cells, of the sum of the parts' wins. A dead cell splits nothing and is never needed.

A part cannot win more layouts than survive its safest guess. The search starts from these bounds, makes them exact one
by one, and drops a move as soon as their sum cannot beat the best so far.
"""

import numpy as np

from cspmine.kernel.bits import SCRAMBLE, bit_length, lowest_bit
from cspmine.kernel.compiling import compiled
from cspmine.kernel.counting.listing import MAX_CELLS, MAX_LAYOUTS, MINE, Listing
from cspmine.kernel.structs import Ints, Room, Span, Struct, array, items, span

UNFINISHED = -1
MAX_MEMO = 1 << 22

_WORDS = MAX_CELLS // 64
_NO_PLACE = -1
_BYTE_ONES = 0x0101010101010101


class Planes(Struct):
    """One layout on 64 places, a bit for each."""

    mined: int
    digits: Ints = array(np.int64, 4)  # of the number shown, in binary; 0 on a mine


class SolvedSet(Struct):
    """A set is known by two sums of random words; 128 bits put a false match beyond all practical chance."""

    low: int
    high: int
    search: int
    wins: int = array(np.int32)
    exact: bool  # or else an upper bound


class Part(Struct):
    """The set of layouts `members[first:first + size]`."""

    first: int = array(np.int32)
    size: int = array(np.int32)
    bound: int = array(np.int32)  # on its wins
    exact: bool
    low: int
    high: int


def memo_size(layouts: int, breadth: int) -> int:
    """The sets that a search would remember, given the room."""
    return min(1 << (layouts * 2 * breadth).bit_length(), MAX_MEMO)


def _room_for_planes(room: Room) -> int:
    return (min(room.cells, MAX_CELLS) + 63) // 64 * MAX_LAYOUTS


def _room_for_members(room: Room) -> int:
    """Each level of the search opens a cell, and copies the set that it splits."""
    return room.layouts * (min(room.cells, MAX_CELLS) + 2)


class Endgame(Struct):
    listing: Listing
    words: int
    planes: Span[list[Planes]] = span(Planes, _room_for_planes)
    tags: Ints = array(np.int64, MAX_LAYOUTS, 2)
    members: Span[Ints] = span(np.uint16, _room_for_members)
    parts: list[Part] = array(Part, MAX_LAYOUTS // 2 + MAX_CELLS + 2)  # disjoint, but for one at each level
    part_count: int
    moves: Ints = array(np.int64, MAX_CELLS + 2, MAX_CELLS)  # for each depth: the layouts lost * MAX_CELLS + the place
    memo: Span[list[SolvedSet]] = span(SolvedSet, lambda room: room.memo)
    memo_mask: int
    search: int
    work: int
    pause: int  # the work at which the search gives up; what it has finished stays in the memo
    breadth: int  # the moves tried at each step; below MAX_CELLS, the wins are those of a good line, not of the best

    living: Ints = array(np.int64, _WORDS)  # of the set last surveyed
    lanes: Ints = array(np.int64, 8)
    lost: Ints = array(np.int64, 64)
    ends: Ints = array(np.int64, MINE + 1)
    unsorted: Ints = array(np.uint16, MAX_LAYOUTS)
    waiting: Ints = array(np.int64, MAX_LAYOUTS, 2)  # the first member and the size of sets that are still to be split
    waiting_count: int


@compiled
def start_search(endgame: Endgame) -> None:
    """Get ready to solve `endgame.listing`."""
    listing = endgame.listing
    endgame.search += 1
    endgame.work = 0
    endgame.words = (listing.cell_count + 63) >> 6
    endgame.memo_mask = min(1 << bit_length(listing.region.layouts * 2 * endgame.breadth), endgame.memo.length) - 1
    tag = np.int64(1)
    for layout in range(listing.region.layouts):
        items(endgame.members)[layout] = layout
        for half in range(2):
            tag = tag * SCRAMBLE + 1
            endgame.tags[layout, half] = (tag ^ tag >> 32 & 0xFFFFFFFF) * SCRAMBLE ^ tag >> 40
        for word in range(endgame.words):
            _fill_planes(items(endgame.planes)[word * MAX_LAYOUTS + layout], listing, layout, word)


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
    whole = endgame.parts[0]
    whole.first, whole.size, endgame.part_count = 0, endgame.listing.region.layouts, 1
    endgame.moves[0, 0] = place
    return _wins(endgame, whole, whole.size, 0, floor)


@compiled
def _wins(endgame: Endgame, whole: Part, top: int, depth: int, floor: int) -> int:
    """A part's wins, as `wins_after` gives them. `members` is free from `top` on. At depth 0 the move is set."""
    if endgame.work > endgame.pause:
        return UNFINISHED
    moves = 1 if depth == 0 else _list_moves(endgame, whole, depth)
    best, base = 1, endgame.part_count
    for turn in range(min(moves, endgame.breadth)):
        bar, move = max(best, floor), _take_safest(endgame, depth, moves - turn)
        hope = whole.size - move // MAX_CELLS
        if hope <= bar:
            return max(best, hope)
        hope = _open(endgame, whole, move % MAX_CELLS, top, bar)
        for index in range(base, endgame.part_count):
            part = endgame.parts[index]
            if hope > bar and not part.exact:
                needed = bar - (hope - part.bound)
                wins = _wins(endgame, part, top + whole.size, depth + 1, needed)
                if wins == UNFINISHED:
                    return UNFINISHED
                wins = min(wins, part.bound)
                _remember(endgame, part, wins, wins > needed)
                hope -= part.bound - wins
        endgame.part_count = base
        best = max(best, hope)
    return best


@compiled
def _open(endgame: Endgame, whole: Part, place: int, top: int, bar: int) -> int:
    """Open a place and all that follows, and add the parts that need a guess. Returns a bound on the wins.

    It stops early once that is no more than `bar`.
    """
    endgame.waiting_count = 0
    hope = _split(endgame, whole.first, whole.size, place, top)
    while endgame.waiting_count > 0 and hope > bar:
        endgame.waiting_count -= 1
        first, size = endgame.waiting[endgame.waiting_count, 0], endgame.waiting[endgame.waiting_count, 1]
        place = _survey(endgame, first, size)
        if place != _NO_PLACE:
            _split(endgame, first, size, place, first)
        else:
            hope -= size - (1 if size == 2 else _add_part(endgame, first, size))
    return int(hope)


@compiled
def _split(endgame: Endgame, first: int, size: int, place: int, start: int) -> int:
    """Sort a set by the number at `place` into `members[start:]`, and queue its parts. Returns how many survive."""
    members = items(endgame.members)
    numbers, ends = endgame.listing.numbers, endgame.ends
    for number in range(MINE + 1):
        ends[number] = 0
    for index in range(size):
        layout = endgame.unsorted[index] = members[first + index]
        ends[numbers[place, layout]] += 1
    survivors, end = size - ends[MINE], start
    for number in range(MINE + 1):
        count = ends[number]
        endgame.waiting[endgame.waiting_count, 0], endgame.waiting[endgame.waiting_count, 1] = end, count
        endgame.waiting_count += (count > 1) & (number != MINE)
        ends[number], end = end, end + count
    for index in range(size):
        layout = endgame.unsorted[index]
        members[ends[numbers[place, layout]]] = layout
        ends[numbers[place, layout]] += 1
    endgame.work += 8 + size
    return int(survivors)


@compiled
def _survey(endgame: Endgame, first: int, size: int) -> int:
    """A safe living place of a set, or else _NO_PLACE. A place lives if some digit can be both 1 and 0 there."""
    planes, members = items(endgame.planes), items(endgame.members)
    for word in range(endgame.words):
        risky = set_0 = set_1 = set_2 = set_3 = 0
        always_0 = always_1 = always_2 = always_3 = -1
        for index in range(first, first + size):
            layout = planes[word * MAX_LAYOUTS + members[index]]
            mined, digits = layout.mined, layout.digits
            risky |= mined
            set_0, always_0 = set_0 | digits[0], always_0 & (digits[0] | mined)
            set_1, always_1 = set_1 | digits[1], always_1 & (digits[1] | mined)
            set_2, always_2 = set_2 | digits[2], always_2 & (digits[2] | mined)
            set_3, always_3 = set_3 | digits[3], always_3 & (digits[3] | mined)
        living = endgame.living[word] = set_0 & ~always_0 | set_1 & ~always_1 | set_2 & ~always_2 | set_3 & ~always_3
        endgame.work += 4 + size
        if living & ~risky:
            return 64 * word + lowest_bit(living & ~risky)
    return _NO_PLACE


@compiled
def _add_part(endgame: Endgame, first: int, size: int) -> int:
    """Add the set last surveyed, and return the best bound known on its wins."""
    members = items(endgame.members)
    part = endgame.parts[endgame.part_count]
    endgame.part_count += 1
    low = high = 0
    for index in range(first, first + size):
        low += endgame.tags[members[index], 0]
        high += endgame.tags[members[index], 1]
    part.first, part.size, part.low, part.high = first, size, low, high
    memo = items(endgame.memo)[low >> 20 & endgame.memo_mask]
    endgame.work += 16 + size
    if memo.search == endgame.search and memo.low == low and memo.high == high:
        part.bound, part.exact = memo.wins, memo.exact
        return int(part.bound)
    fewest = size - 1  # one layout is won even if every cell is dead
    for word in range(endgame.words):
        living = endgame.living[word]
        _count_lost(endgame, part, word)
        while living:
            fewest = min(fewest, endgame.lost[lowest_bit(living)])
            living &= living - 1
    part.bound, part.exact = size - fewest, size - fewest <= 2  # a living cell tells two survivors apart
    _remember(endgame, part, part.bound, part.exact)
    return int(part.bound)


@compiled
def _remember(endgame: Endgame, part: Part, wins: int, exact: bool) -> None:
    memo = items(endgame.memo)[part.low >> 20 & endgame.memo_mask]
    memo.low, memo.high, memo.search, memo.wins, memo.exact = part.low, part.high, endgame.search, wins, exact


@compiled
def _count_lost(endgame: Endgame, part: Part, word: int) -> None:
    """For each place of a word, the part's layouts with a mine there. A lane counts 8 places, one in each byte."""
    planes, members = items(endgame.planes), items(endgame.members)
    for bit in range(64):
        endgame.lost[bit] = 0
    end = part.first + part.size
    for start in range(part.first, end, 255):
        for lane in range(8):
            endgame.lanes[lane] = 0
        for index in range(start, min(start + 255, end)):
            mined = planes[word * MAX_LAYOUTS + members[index]].mined
            for lane in range(8):
                endgame.lanes[lane] += mined >> lane & _BYTE_ONES
        for byte in range(8):
            for lane in range(8):
                endgame.lost[8 * byte + lane] += endgame.lanes[lane] >> 8 * byte & 255
    endgame.work += 16 + part.size


@compiled
def _list_moves(endgame: Endgame, part: Part, depth: int) -> int:
    """List a part's living places, and return how many there are."""
    _survey(endgame, part.first, part.size)
    count = 0
    for word in range(endgame.words):
        living = endgame.living[word]
        _count_lost(endgame, part, word)
        while living:
            endgame.moves[depth, count] = endgame.lost[lowest_bit(living)] * MAX_CELLS + 64 * word + lowest_bit(living)
            count += 1
            living &= living - 1
    return count


@compiled
def _take_safest(endgame: Endgame, depth: int, count: int) -> int:
    """Remove the safest of the `count` moves left at a depth."""
    safest = endgame.moves[depth, count - 1]
    for place in range(count - 1):
        move = endgame.moves[depth, place]
        safest, endgame.moves[depth, place] = min(safest, move), max(safest, move)
    return int(safest)
