"""Most of a short run is imports. These savings change the whole process, so the library leaves them to the command."""

import gc
import os
import sys
from importlib import import_module
from importlib.util import find_spec, module_from_spec
from pathlib import Path
from types import ModuleType
from typing import Any

LEAN_NETWORKX = ("3.6.",)
"""Add a version here once the tests pass on it."""

_SHORT_COMMANDS = ("check", "explain", "verify", "convert", "sample")  # they run no code of the user's


def prepare(command: str | None) -> None:
    # Importing the solvers makes many objects and no garbage; collecting meanwhile costs a tenth of a short run.
    gc.set_threshold(100_000)
    if command in _SHORT_COMMANDS:
        if sys.platform != "win32":
            sys.setdlopenflags(os.RTLD_LAZY)  # OR-Tools is a hundred libraries, and we call little of them
        _import_lean_networkx()


def _import_lean_networkx() -> None:
    """Load `Graph` and `connected_components`, and the other 300 modules only if something else is asked for."""
    spec = None if "networkx" in sys.modules else find_spec("networkx")
    source = Path(spec.origin).read_text(encoding="utf-8") if spec and spec.origin else ""
    if not any(f'__version__ = "{version}' in source for version in LEAN_NETWORKX):
        return
    networkx, utils, *_ = (
        _unrun_package(f"networkx{inner}")
        for inner in ("", ".utils", ".classes", ".algorithms", ".algorithms.components")
    )
    misc = import_module("networkx.utils.misc")
    vars(utils).update({name: getattr(misc, name) for name in misc.__all__})
    vars(networkx).update(_dispatchable=_undispatched, _clear_cache=misc._clear_cache)
    vars(networkx).update(
        Graph=import_module("networkx.classes.graph").Graph,
        connected_components=import_module("networkx.algorithms.components.connected").connected_components,
        __getattr__=lambda name: getattr(_whole_networkx(networkx), name),
    )


def _unrun_package(name: str) -> ModuleType:
    """A package whose modules can be imported, though its `__init__` has not run."""
    spec = find_spec(name)
    assert spec is not None
    sys.modules[name] = module_from_spec(spec)
    return sys.modules[name]


def _undispatched(function: Any = None, **_: Any) -> Any:
    """Stands for the decorator that offers each call to other packages' backends."""
    return function or _undispatched


def _whole_networkx(lean: ModuleType) -> ModuleType:
    if sys.modules.get("networkx") is lean:
        for name in [name for name in sys.modules if name.partition(".")[0] == "networkx"]:
            del sys.modules[name]
    return import_module("networkx")
