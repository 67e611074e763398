"""Sets of mine counts, each held in one integer whose bit k stands for k mines."""

from collections.abc import Iterable, Iterator, Sequence

CountSet = int


def span(low: int, high: int) -> CountSet:
    low = max(low, 0)
    return (1 << high + 1) - (1 << low) if low <= high else 0


def has(counts: CountSet, count: int) -> bool:
    return count >= 0 and bool(counts >> count & 1)


def members(counts: CountSet) -> Iterator[int]:
    while counts:
        yield fewest(counts)
        counts &= counts - 1


def fewest(counts: CountSet) -> int:
    return (counts & -counts).bit_length() - 1


def most(counts: CountSet) -> int:
    return counts.bit_length() - 1


def add(first: CountSet, second: CountSet) -> CountSet:
    """Every sum of a member of each."""
    if first.bit_count() < second.bit_count():
        first, second = second, first
    sums = 0
    for count in members(second):
        sums |= first << count
    return sums


def add_all(sets: Iterable[CountSet]) -> CountSet:
    sums = 1
    for counts in sets:
        sums = add(sums, counts)
    return sums


def remainders(counts: CountSet, total: int) -> CountSet:
    """What each member leaves of `total`."""
    return int(f"{counts & span(0, total):0{total + 1}b}"[::-1], 2)


def allowed_by_others(sets: Sequence[CountSet], total: int, start: CountSet = 1) -> list[CountSet]:
    """For each set, the counts with which a member of every other set, and of `start`, can make up `total`."""
    if len(sets) <= 1:
        return [remainders(start, total)] * len(sets)
    left, right = sets[: len(sets) // 2], sets[len(sets) // 2 :]
    return [
        *allowed_by_others(left, total, add(start, add_all(right))),
        *allowed_by_others(right, total, add(start, add_all(left))),
    ]
