"""Telling a user's policy from an edited one, or from one bound to other weights. A name is not enough.

Study folders store the digest, so a change here must keep the digests that the tests pin.
"""

import functools
import hashlib
import inspect
import sysconfig
from collections.abc import Iterable
from typing import Any

_LIBRARY_FOLDERS = tuple(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib"))


def fingerprint(policy: object) -> str:
    """A digest of source text and of all the values bound to it. Addresses and file names, which vary, stay out."""
    digest = hashlib.sha256()
    seen: dict[int, tuple[int, object]] = {}  # holds each object, so that its id is not used again
    pending = [policy]
    while pending:
        value = pending.pop()
        if value is None or isinstance(value, bool | int | float | complex | str | bytes):
            text = ascii(value)
        elif id(value) in seen:
            text = f"again {seen[id(value)][0]}"
        else:
            if not isinstance(value, tuple):  # whether equal tuples are one object is up to the interpreter
                seen[id(value)] = len(seen), value
            parts = list(_parts(value))
            text = f"{type(value).__name__} of {len(parts)}"
            pending += parts
        digest.update(f"{text}\n".encode())
    return digest.hexdigest()[:12]


def _parts(value: Any) -> Iterable[Any]:
    if isinstance(value, list | tuple):
        return value
    if isinstance(value, set | frozenset):
        return sorted(map(fingerprint, value))
    if isinstance(value, dict):
        return [*value, *value.values()]
    if isinstance(value, functools.partial):
        return [value.func, value.args, value.keywords]
    if inspect.ismethod(value):
        return [value.__func__, value.__self__]
    if inspect.isfunction(value):
        bound = inspect.getclosurevars(value)
        used = {} if _is_library_code(value) else dict(sorted(bound.globals.items()))
        return [_source(value), value.__defaults__, value.__kwdefaults__, dict(bound.nonlocals), used]
    if inspect.isclass(value):
        return [value.__name__, *(part for base in value.__mro__ for part in _own_members(base))]
    if inspect.ismodule(value) or inspect.isbuiltin(value):
        return [value.__name__]
    if hasattr(value, "tobytes") and getattr(value, "dtype", None) != "object":
        return [hashlib.sha256(value.tobytes()).hexdigest(), getattr(value, "shape", None)]
    return [type(value), *_state(value)]


def _own_members(owner: type) -> list[Any]:
    """The methods and constants of a class that the user wrote."""
    members = {
        name: getattr(member, "__func__", getattr(member, "fget", member)) for name, member in vars(owner).items()
    }
    if all(_is_library_code(member) for member in members.values() if inspect.isfunction(member)):
        return []
    return [(name, member) for name, member in members.items() if inspect.isfunction(member) or name[0] != "_"]


def _state(value: Any) -> list[Any]:
    """What pickle would save, which takes in slots and compiled types. A lock or an open file has nothing to save."""
    try:
        reduced = value.__reduce_ex__(4)
    except Exception:  # pickling can raise anything
        return [getattr(value, "__dict__", None)]
    if isinstance(reduced, str):
        return [reduced, getattr(value, "__wrapped__", None)]
    return [*reduced[1:3], *(list(items or ()) for items in reduced[3:5])]


def _is_library_code(function: Any) -> bool:
    file: str = function.__code__.co_filename
    return file.startswith((*_LIBRARY_FOLDERS, "<frozen")) or f"{function.__module__}.".startswith("cspmine.")


def _source(function: Any) -> str:
    if f"{function.__module__}.".startswith("cspmine."):  # a new release must not disown its old folders
        return str(function.__name__)
    try:
        return inspect.getsource(function)
    except OSError:  # typed at a prompt
        code = function.__code__
        return repr((code.co_code, code.co_names, [part for part in code.co_consts if not inspect.iscode(part)]))
