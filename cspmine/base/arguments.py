"""Checks on the arguments that scripts pass."""

import operator
from typing import Any

from cspmine.base.errors import InputError


def whole_number(value: Any, name: str, least: int = 0) -> int:
    """`value` as a plain int, refusing booleans, floats and anything below `least`."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise InputError(f"{name} must be a whole number, not {value!r}")
    number = operator.index(value)
    if number < least:
        raise InputError(f"{name} must be at least {least}, not {number}")
    return number


def true_or_false(value: Any, name: str) -> bool:
    """`value` as a plain bool, refusing the likes of "no", which Python takes for true."""
    if isinstance(value, str) or value not in (False, True):
        raise InputError(f"{name} must be True or False, not {value!r}")
    return bool(value)
