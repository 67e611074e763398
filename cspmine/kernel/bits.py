"""Single-instruction operations on 64-bit words, which Numba does not offer."""

from typing import Any

from numba.core import types
from numba.cpython.unsafe.numbers import leading_zeros, trailing_zeros
from numba.extending import intrinsic

from cspmine.kernel.compiling import compiled

SCRAMBLE = 0x2545F4914F6CDD1D
"""An odd multiplier that spreads a word's bits upward, for hashing."""

_leading_zeros: Any = leading_zeros
_trailing_zeros: Any = trailing_zeros


def _type_population(context: Any, word: Any) -> Any:
    return types.int64(types.int64), lambda context, builder, signature, args: builder.ctpop(args[0])


_population: Any = intrinsic(_type_population)


@compiled
def bit_count(word: int) -> int:
    return int(_population(word))


@compiled
def bit_length(word: int) -> int:
    return int(64 - _leading_zeros(word))


@compiled
def lowest_bit(word: int) -> int:
    """The place of the lowest bit that is set."""
    return int(_trailing_zeros(word))
