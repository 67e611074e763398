"""The random source. Its output is stored by users in the form of seeds, so it must never change."""

import hashlib
import os
import struct
import unicodedata
from collections.abc import Iterable, Sequence
from typing import TypeVar

from cspmine.base.arguments import whole_number
from cspmine.base.errors import InputError

Seed = str | int
Item = TypeVar("Item")

_MASK = 2**64 - 1
_GOLDEN = 0x9E3779B97F4A7C15


def seed_text(seed: Seed | None) -> str:
    """A seed as NFC text. With no seed, a fresh one from the operating system's cryptographic source."""
    if seed is None:
        return os.urandom(8).hex()
    if not (isinstance(seed, str) or hasattr(seed, "__index__")):
        raise InputError(f"a seed is a word or a whole number, not {seed!r}")
    return unicodedata.normalize("NFC", str(seed))


def seed_key(seed: Seed, purpose: str = "") -> tuple[int, ...]:
    """Four 64-bit words: SHA-256 of the purpose, a zero byte and the seed, read little-endian."""
    message = f"{purpose}\0{seed_text(seed)}".encode(errors="surrogatepass")
    return struct.unpack("<4Q", hashlib.sha256(message).digest())


class RandomSource:
    """Unbiased draws that are the same on every platform and in every release.

    The generator is xoshiro256** (Blackman and Vigna). Each `purpose` and `index` gives a separate stream of one seed.

    >>> RandomSource("friday").below(6) == RandomSource("friday").below(6)
    True
    """

    def __init__(self, seed: Seed | None = None, *, purpose: str = "", index: int = 0) -> None:
        self.seed = seed_text(seed)
        offset = (whole_number(index, "the index") + 1) * _GOLDEN
        self._state = [_mix(word + offset & _MASK) for word in seed_key(self.seed, purpose)]

    def below(self, bound: int) -> int:
        """A number from 0 to `bound` - 1, by rejection on the top bits of as few words as it takes.

        A bound of 1 draws nothing.
        """
        bits = (whole_number(bound, "the bound", 1) - 1).bit_length()
        while True:
            value = 0
            for _ in range(0, bits, 64):
                value = value << 64 | self._word()
            value >>= -bits % 64
            if value < bound:
                return value

    def choice(self, items: Sequence[Item]) -> Item:
        return items[self.below(len(items))]

    def sample(self, items: Iterable[Item], count: int) -> list[Item]:
        """`count` of the items in random order: the first `count` steps of a Fisher-Yates shuffle."""
        pool = list(items)
        if whole_number(count, "the count") > len(pool):
            raise InputError(f"cannot draw {count} of {len(pool)} items")
        for place in range(count):
            other = place + self.below(len(pool) - place)
            pool[place], pool[other] = pool[other], pool[place]
        return pool[:count]

    def shuffled(self, items: Iterable[Item]) -> list[Item]:
        pool = list(items)
        return self.sample(pool, len(pool))

    def _word(self) -> int:
        a, b, c, d = self._state
        c ^= a
        d ^= b
        self._state = [a ^ d, b ^ c, c ^ (b << 17 & _MASK), _rotate(d, 45)]
        return _rotate(b * 5 & _MASK, 7) * 9 & _MASK


def _rotate(word: int, bits: int) -> int:
    return (word << bits | word >> (64 - bits)) & _MASK


def _mix(word: int) -> int:
    """The SplitMix64 finaliser, which keeps the streams of neighbouring indices unrelated."""
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 & _MASK
    word = (word ^ word >> 27) * 0x94D049BB133111EB & _MASK
    return word ^ word >> 31
