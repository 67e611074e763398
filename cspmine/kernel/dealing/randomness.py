"""The compiled twin of `base.randomness`: the same seed, purpose and index give the same draws."""

import numpy as np

from cspmine.base.randomness import Seed, seed_key
from cspmine.kernel.bits import bit_length
from cspmine.kernel.compiling import compiled
from cspmine.kernel.structs import Ints, Struct, array

# Numba turns a mix of signed and unsigned words into a float, so every constant here is unsigned.
_Word = np.uint64


class Stream(Struct):
    """The draws of one `RandomSource`."""

    key: Ints = array(np.uint64, 4)
    state: Ints = array(np.uint64, 4)


def set_key(stream: Stream, seed: Seed, purpose: str) -> None:
    stream.key[:] = np.array(seed_key(seed, purpose), np.uint64)


@compiled
def start_stream(stream: Stream, index: int) -> None:
    offset = (_Word(index) + _Word(1)) * _Word(0x9E3779B97F4A7C15)
    for place in range(4):
        word = stream.key[place] + offset
        word = (word ^ word >> _Word(30)) * _Word(0xBF58476D1CE4E5B9)
        word = (word ^ word >> _Word(27)) * _Word(0x94D049BB133111EB)
        stream.state[place] = word ^ word >> _Word(31)


@compiled
def below(stream: Stream, bound: int) -> int:
    """A number from 0 to `bound` - 1, by rejection on a word's top bits. A bound of 1 draws nothing."""
    if bound <= 1:
        return 0
    shift = _Word(64 - bit_length(bound - 1))
    while True:
        value = np.int64(_next_word(stream) >> shift)
        if value < bound:
            return int(value)


@compiled
def shuffle_front(stream: Stream, pool: Ints, size: int, count: int) -> None:
    """The first `count` steps of a Fisher-Yates shuffle of `pool[:size]`."""
    for place in range(count):
        other = place + below(stream, size - place)
        pool[place], pool[other] = pool[other], pool[place]


@compiled
def _next_word(stream: Stream) -> np.uint64:
    state = stream.state
    a, b = state[0], state[1]
    c, d = state[2] ^ a, state[3] ^ b
    state[0], state[1], state[2], state[3] = a ^ d, b ^ c, c ^ b << _Word(17), d << _Word(45) | d >> _Word(19)
    scaled = b * _Word(5)
    return _Word((scaled << _Word(7) | scaled >> _Word(57)) * _Word(9))
