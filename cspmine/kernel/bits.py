"""Single-instruction operations on 64-bit words, which Numba does not offer."""

from collections.abc import Callable
from typing import Any, cast

import numba
import numpy as np
from numba.extending import intrinsic

from cspmine.kernel.stepping import STEPPING

SCRAMBLE = 0x2545F4914F6CDD1D
"""An odd multiplier that spreads a word's bits upward, for hashing."""


def _operation(in_python: Callable[[int], int], in_llvm: Callable[[Any, Any, Any], Any]) -> Callable[[int], int]:
    """`in_llvm` takes a builder, the word, and the false that makes LLVM define the result for a word of 0."""
    if STEPPING:
        return lambda word: cast(int, np.int64(in_python(int(word) % 2**64)))

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return in_llvm(builder, arguments[0], context.get_constant(numba.boolean, False))

    return cast(Callable[[int], int], intrinsic(lambda typing, word: (numba.int64(numba.int64), generate)))


bit_length = _operation(int.bit_length, lambda builder, word, no: builder.sub(word.type(64), builder.ctlz(word, no)))

lowest_bit = _operation(lambda word: (word & -word).bit_length() - 1, lambda builder, word, no: builder.cttz(word, no))
"""The place of the lowest bit that is set."""
