"""Grades, which are read off the rounds of a solve."""

from collections.abc import Mapping
from typing import Literal

from cspmine.analysis.results import TECHNIQUES, Technique

Difficulty = Literal["gentle", "steady", "tricky"]

TECHNIQUES_OF_DIFFICULTY: dict[Difficulty, tuple[Technique, ...]] = {
    "gentle": TECHNIQUES[:1],
    "steady": TECHNIQUES[:2],
    "tricky": TECHNIQUES,
}
"""What a solve of each grade may use, easiest grade first."""


def difficulty_of(techniques: Mapping[Technique, int]) -> Difficulty:
    """The easiest grade that allows every technique that had a round.

    >>> difficulty_of({"count": 9, "subset": 2, "overlap": 0})
    'steady'
    """
    used = {technique for technique, rounds in techniques.items() if rounds}
    return next(grade for grade, allowed in TECHNIQUES_OF_DIFFICULTY.items() if used.issubset(allowed))
