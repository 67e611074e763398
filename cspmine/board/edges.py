"""The edges at which a position can be cut out of a larger board."""

from collections.abc import Iterable

from cspmine.base.errors import InputError

EDGES = ("left", "top", "right", "bottom")


def named_edges(names: str | Iterable[str]) -> tuple[str, ...]:
    """The edges in a list such as `"top,right"`, `"all"` or `"none"`.

    >>> named_edges("Right, top")
    ('top', 'right')
    """
    if not isinstance(names, Iterable):
        raise InputError(f"the cut edges must be a list of names, not {type(names).__name__}")
    words = {str(word).strip().lower() for word in (names.split(",") if isinstance(names, str) else names)} - {"none"}
    for word in sorted(words - {*EDGES, "all"}):
        raise InputError(f"{word!r:.40} is not an edge: give all, none, or some of {', '.join(EDGES)}")
    return tuple(edge for edge in EDGES if edge in words or "all" in words)
