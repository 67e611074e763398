"""The phrases that sentences are made of."""

from collections import Counter
from collections.abc import Sequence

_NUMBER_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight")
_MOST_NAMED = 8  # a longer list is cut short, since nobody would read it


def listing(items: Sequence[str], joiner: str = "and") -> str:
    """
    >>> listing(["a", "b", "c"])
    'a, b and c'
    """
    return f" {joiner} ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


def number_word(count: int) -> str:
    return _NUMBER_WORDS[count] if 0 <= count < len(_NUMBER_WORDS) else str(count)


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def spelled(count: int, noun: str) -> str:
    """
    >>> spelled(2, "more mine")
    'two more mines'
    """
    return f"{number_word(count)} {noun}{'' if count == 1 else 's'}"


def addition(terms: Sequence[int]) -> str:
    """
    >>> addition([1, 2, 1]), addition([3]), addition([1] * 10 + [2] * 3)
    ('1 + 2 + 1 = 4', '3', '10 x 1 + 3 x 2 = 16')
    """
    if len(terms) == 1:
        return str(terms[0])
    parts = list(map(str, terms))
    if len(terms) > _MOST_NAMED:
        parts = [f"{times} x {term}" if times > 1 else str(term) for term, times in sorted(Counter(terms).items())]
    return f"{' + '.join(parts)} = {sum(terms)}"


def mines_left(count: int, only: bool = False) -> str:
    return f"the board has {'only ' * only}{spelled(count, 'mine')} left"


def sentence(text: str) -> str:
    return text[0].upper() + text[1:] + "."


def shortened(names: list[str], rest: str) -> str:
    if len(names) > _MOST_NAMED:
        names = [*names[: _MOST_NAMED // 2], plural(len(names) - _MOST_NAMED // 2, rest)]
    return listing(names)
