"""A rule's function as a constraint. It is run on every way to fill the cells that it looks at, and on no other."""

from collections import UserList
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from itertools import count
from typing import Any

from cspmine.base.errors import InputError
from cspmine.board.variants.rule import Lists, as_tokens, cells_in
from cspmine.model.diagrams import FALSE, MOST_PLACES, TRUE, Diagram, choice, node, summary
from cspmine.model.model import Constraint
from cspmine.model.shaped import stated

MOST_RUNS = 1 << 14

_Shape = tuple[tuple[int, ...], ...]
_Tree = tuple[int, "_Tree", "_Tree"] | frozenset[str]


def constraint_from(function: Callable[..., Any], lists: Lists, token: str | None, name: str) -> Constraint:
    """That the function gives this `token`, or with none that it holds. Its variables are indices."""
    cells = cells_in(lists)
    if function is sum and len(lists) == 1 and token and token.isdigit() and len(set(cells)) == len(cells):
        return Constraint(None, tuple(sorted(cells)), int(token), int(token))
    gaps, places = count(-1, -1), dict[int, int]()  # a place with no cell is read as any other, and then found safe
    shape = tuple(
        tuple([places.setdefault(next(gaps) if index is None else index, len(places)) for index in each])
        for each in lists
    )
    try:
        diagram = _diagram(function, shape, token)
    except _TooWideError:
        raise InputError(f"{name} depends on too many cells: the limit is {MOST_RUNS:,} ways to fill them") from None
    return stated(None, list(places), summary(diagram, tuple([False if index < 0 else None for index in places])))


class _TooWideError(Exception):
    pass


class _Mines(UserList[int]):
    """A list that notes which of its places are read. To change it, or to use it whole, is to read them all."""

    def __init__(self, places: tuple[int, ...], read: dict[int, int]) -> None:
        self._places, self._read = places, read

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """For `isinstance`. A true subclass would let C code read it unseen."""
        return list

    @cached_property
    def data(self) -> list[int]:  # type: ignore[override]
        return list(self)

    def __len__(self) -> int:
        return len(vars(self).get("data", self._places))

    def __iter__(self) -> Iterator[int]:
        if "data" in vars(self):
            return iter(self.data)
        return (self._read.setdefault(place, 0) for place in self._places)

    def __getitem__(self, at: Any) -> Any:
        if "data" in vars(self):
            return self.data[at]
        if isinstance(at, slice):
            return [self._read.setdefault(place, 0) for place in self._places[at]]
        return self._read.setdefault(self._places[at], 0)

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (self.data,)

    def copy(self) -> Any:
        return list(self)

    __copy__ = copy

    def __add__(self, other: Any) -> Any:
        return [*self, *other]

    def __radd__(self, other: Any) -> Any:
        return [*other, *self]

    def __mul__(self, times: Any) -> Any:
        return self.data * times


@lru_cache(maxsize=256)
def _tree(function: Callable[..., Any], shape: _Shape, is_clue: bool) -> _Tree:
    runs = count()

    def explore(values: dict[int, int]) -> _Tree:
        read = dict(values)
        outcome = function(*[_Mines(places, read) for places in shape])
        tree: _Tree = as_tokens(outcome if is_clue else _verdict(outcome))
        if next(runs) >= MOST_RUNS or len(read) > MOST_PLACES:
            raise _TooWideError
        while len(read) > len(values):  # each place that it read afresh was safe, and could have been a mine
            place, _ = read.popitem()
            tree = place, tree, explore(read | {place: 1})
        return tree

    return explore({})


def _verdict(outcome: Any) -> bool:
    if isinstance(outcome, Iterator):  # which Python takes as true, whatever it holds
        raise InputError("a standing rule must say True or False, and not give a generator: put it in all() or any()")
    return bool(outcome)


@lru_cache(maxsize=4096)
def _diagram(function: Callable[..., Any], shape: _Shape, token: str | None) -> Diagram:
    def built(tree: _Tree) -> Diagram:
        if isinstance(tree, frozenset):
            return TRUE if (token or "1") in tree else FALSE
        place, if_safe, if_mined = tree
        return choice(node(place, FALSE, TRUE), built(if_mined), built(if_safe))

    return built(_tree(function, shape, token is not None))
