"""What the two ways of calling OR-Tools have in common."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, Protocol


class Linear(NamedTuple):
    """A weighted sum of variables, and the ends of the runs of values that it may take."""

    weights: Mapping[int, int]
    domain: Sequence[int]


class Response(NamedTuple):
    status: str
    solution: list[int]
    deterministic_time: float


class SolverCall(NamedTuple):
    """`stop` may be called from another thread while `run` runs."""

    run: Callable[[], Response]
    stop: Callable[[], None]


class Program(Protocol):
    """Integers from 0 to their `sizes`, under `linears`."""

    def __init__(self, sizes: Sequence[int], linears: Sequence[Linear]) -> None: ...

    def search(self, linears: Sequence[Linear], hint: Mapping[int, int], parameters: Mapping[str, float]) -> SolverCall:
        """A search under more `linears`, which leaves the program as it was."""
