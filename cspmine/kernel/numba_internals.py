"""All use of Numba's private parts. They halve the time to compile, and spare the code its reference counts."""

import copy
from collections.abc import Callable
from pathlib import Path
from typing import Any

from numba.core import caching, codegen, compiler, types
from numba.core.registry import CPUDispatcher


def entry_dispatcher(function: Callable[..., Any], folder: Path | None) -> Any:
    dispatcher = _dispatcher(function, compiler.Compiler, nogil=True)
    if folder is not None:
        dispatcher._cache = _cache_in(folder, function)
    return dispatcher


def inner_dispatcher(function: Callable[..., Any]) -> Any:
    return _dispatcher(function, _LinkedCompiler, no_cpython_wrapper=True)


def _dispatcher(function: Callable[..., Any], pipeline: type, **options: bool) -> Any:
    options |= {"nopython": True, "_nrt": False, "no_cfunc_wrapper": True}
    return _Dispatcher(function, targetoptions={**options, "error_model": "numpy"}, pipeline_class=pipeline)


class _LinkedCode(codegen.JITCodeLibrary):
    """Code that is only linked into other code.

    Numba would optimise it and turn it into machine code, and then do so again within each caller, and each of theirs.
    """

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        return 0

    @property
    def codegen(self) -> Any:
        without_engine = copy.copy(self._codegen)
        without_engine.set_env = lambda name, environment: None  # only code that handles Python objects reads it
        return without_engine


class _LinkedCompiler(compiler.Compiler):
    def compile_extra(self, function: Any) -> Any:
        self.state.library = _LinkedCode(self.state.targetctx.codegen(), function.__qualname__)
        return super().compile_extra(function)


class _Dispatcher(CPUDispatcher):
    def get_call_template(self, args: Any, kws: Any) -> Any:
        # Otherwise Numba compiles the function afresh for each constant and each width of integer passed to it.
        plain = map(types.unliteral, args)
        widened = [types.int64 if isinstance(kind, types.Integer) and kind.bitwidth < 64 else kind for kind in plain]
        return super().get_call_template(tuple(widened), kws)

    def _compile_for_args(self, *args: Any, **kws: Any) -> Any:
        if self.targetoptions.get("no_cpython_wrapper"):
            raise TypeError(f"only compiled code can call {self.py_func.__name__}")
        return super()._compile_for_args(*args, **kws)


def _cache_in(folder: Path, function: Callable[..., Any]) -> Any:
    """Numba's own cache is tied to the source file's place and date. With this one, equal installs share their code."""

    class Locator(caching._CacheLocator):
        @classmethod
        def from_function(cls, function: Any, path: str) -> "Locator":
            return cls()

        def get_cache_path(self) -> str:
            return str(folder)

        def get_source_stamp(self) -> int:
            return 0

        def get_disambiguator(self) -> str:
            return "entry"

    class Implementation(caching.CompileResultCacheImpl):
        _locator_classes = (Locator,)

    class Cache(caching.FunctionCache):
        _impl_class = Implementation

    return Cache(function)
