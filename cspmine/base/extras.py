"""Loading of optional dependencies."""

from importlib import import_module
from types import ModuleType

from cspmine.base.errors import MissingExtraError


def import_extra(module: str, extra: str) -> ModuleType:
    """Import `module`, or say how to install the extra that brings it."""
    try:
        return import_module(module)
    except ImportError as error:
        raise MissingExtraError(
            f'this needs the {extra} extra: in a clone of cspmine, run pip install ".[{extra}]"'
        ) from error
