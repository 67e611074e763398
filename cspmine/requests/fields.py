"""A request in JSON, checked key by key."""

import json
from collections.abc import Iterable
from functools import cached_property
from typing import Any, Self, TypeVar

from cspmine.base.budget import DEFAULT_BUDGET, Budget
from cspmine.base.errors import InputError
from cspmine.base.wording import listing
from cspmine.formats.text import quoted

Value = TypeVar("Value", int, str, bool, list[Any], dict[str, Any])
Choice = TypeVar("Choice", bound=str)

_WORDS = {
    int: "a whole number",
    float: "a number",
    str: "text",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}

KINDS: dict[str, tuple[type, ...]] = {
    **dict.fromkeys(("all", "contents", "fractions", "guess", "no_spoiler", "puzzle", "rating", "reduced"), (bool,)),
    **dict.fromkeys(("need_rules", "torus", "total", "verify", "walkthrough"), (bool,)),
    **dict.fromkeys(("attempts", "count", "effort", "generator", "index", "max_clues"), (int,)),
    **dict.fromkeys(("board", "difficulty", "flags", "method", "pattern", "tiling"), (str,)),
    **dict.fromkeys(("cell", "given", "require", "rules", "start", "symbols"), (list, str)),
    **dict.fromkeys(("budget", "time_limit"), (float, int)),
    "clues": (bool, int),  # of `verify`, and of `drill`
    "seed": (str, int),
}
"""What each option may be. The function that takes it checks the rest."""


class Fields:
    """A null is the same as leaving the key out."""

    def __init__(self, body: bytes) -> None:
        self.body = body

    @cached_property
    def given(self) -> dict[str, Any]:
        try:
            fields = json.loads(self.body)
        except (ValueError, RecursionError) as error:
            raise InputError(f"the request is not JSON: {error}") from None
        if not isinstance(fields, dict):
            raise InputError('a request must be a JSON object, such as {"op": "check", "rows": ["1?"]}')
        return {key: value for key, value in fields.items() if value is not None}

    def value(self, name: str, *kinds: type) -> Any:
        value = self.given.get(name)
        if value is not None and type(value) not in kinds:
            wanted = listing([_WORDS[kind] for kind in kinds if kind is not int or float not in kinds], "or")
            raise InputError(f'"{name}" must be {wanted}, not {quoted(value)}')
        return value

    def optional(self, name: str, kind: type[Value]) -> Value | None:
        value: Value | None = self.value(name, kind)
        return value

    def required(self, name: str, kind: type[Value]) -> Value:
        value = self.optional(name, kind)
        if value is None:
            raise InputError(f'the request lacks "{name}"')
        return value

    def choice(self, name: str, choices: tuple[Choice, ...]) -> Choice | None:
        value: Choice | None = self.value(name, str)
        if value is not None and value not in choices:
            raise InputError(f'"{name}" must be one of {", ".join(choices)}')
        return value

    def part(self, name: str) -> Self | None:
        """The object under `name`, to be checked in the same way."""
        fields = self.optional(name, dict)
        return None if fields is None else type(self)(json.dumps(fields).encode())

    def parts(self, name: str) -> list[Self]:
        return [type(self)(json.dumps(fields).encode()) for fields in self.optional(name, list) or []]

    def options(self, names: Iterable[str]) -> dict[str, Any]:
        """Those of these options that are given."""
        return {name: self.value(name, *KINDS[name]) for name in names if name in self.given}

    @property
    def budget(self) -> Budget:
        given = self.options(("budget", "time_limit"))
        return Budget(given.get("budget", 1.0), time_limit=given.get("time_limit", DEFAULT_BUDGET.time_limit))
