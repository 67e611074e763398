"""Compiling with Numba, and keeping the machine code on disk."""

import copy
import hashlib
import os
import re
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import caching, codegen, compiler, event, types
from numba.core.registry import CPUDispatcher

Function = TypeVar("Function", bound=Callable[..., Any])

_ROOT = Path(__file__).parents[2]
_IMPORT = re.compile(r"^from (cspmine[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)


def entry(function: Function) -> Function:
    """Compile `function` on its first call. It cannot allocate, and so pays for no reference counts."""
    dispatcher = _dispatcher(function, compiler.Compiler, nogil=True)
    if dispatcher is not function and _cache_folder() is not None:
        dispatcher._cache = _Cache(function)
    return cast(Function, dispatcher)


def compiled(function: Function) -> Function:
    """Like `entry`, for a function that only compiled code calls. It becomes part of each entry that does."""
    return cast(Function, _dispatcher(function, _PartCompiler, no_cpython_wrapper=True))


@contextmanager
def compile_notice(notify: Callable[[], None]) -> Iterator[None]:
    """Call `notify` once, if anything in the block has to be compiled because it is not on disk."""
    with event.install_listener("numba:compile", _FirstCompile(notify)):
        yield


def _dispatcher(function: Callable[..., Any], pipeline: type, **options: bool) -> Any:
    if numba.config.DISABLE_JIT:
        return function
    options |= {"nopython": True, "_nrt": False, "no_cfunc_wrapper": True}
    return _Dispatcher(function, targetoptions={**options, "error_model": "numpy"}, pipeline_class=pipeline)


class _Part(codegen.JITCodeLibrary):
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


class _PartCompiler(compiler.Compiler):
    def compile_extra(self, function: Any) -> Any:
        self.state.library = _Part(self.state.targetctx.codegen(), function.__qualname__)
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


class _FirstCompile(event.Listener):
    def __init__(self, notify: Callable[[], None]) -> None:
        self.waiting = [notify]

    def on_start(self, event: Any) -> None:
        if self.waiting:
            self.waiting.pop()()

    def on_end(self, event: Any) -> None:
        pass


@cache
def _cache_folder() -> Path | None:
    """The first folder that can be written. A shared temporary folder will not do: its files would be run."""
    home = Path(os.path.expanduser("~"))  # noqa: PTH111 (Path.home raises if there is none)
    usual = home / {"darwin": "Library/Caches", "win32": "AppData/Local"}.get(sys.platform, ".cache")
    chosen = numba.config.CACHE_DIR and Path(numba.config.CACHE_DIR).absolute()
    for parent in (chosen, os.environ.get("XDG_CACHE_HOME"), usual, Path(__file__).parent / "__pycache__"):
        if parent and (folder := Path(parent, "cspmine")).is_absolute():
            with suppress(OSError):
                folder.mkdir(parents=True, exist_ok=True)
                tempfile.TemporaryFile(dir=folder).close()
                return folder
    return None


@cache
def _source(path: Path) -> tuple[str, list[Path]]:
    """A file's text, and the files of this package that it imports."""
    text = path.read_text(encoding="utf-8")
    modules = [
        f"{module}{suffix}"
        for module, names in _IMPORT.findall(text)
        for suffix in ("", *(f".{name}" for name in re.findall(r"\w+", names)))
    ]
    files = [_ROOT / f"{module.replace('.', '/')}.py" for module in modules]
    return text, [file for file in files if file.is_file()]


@cache
def _source_digest(path: Path) -> str:
    """Numba watches only a function's own file, but its machine code holds all that the file imports."""
    files = [path]
    for file in files:
        files.extend(other for other in dict.fromkeys(_source(file)[1]) if other not in files)
    texts = [numba.__version__, *(_source(file)[0] for file in files)]
    return hashlib.sha256("\0".join(texts).encode()).hexdigest()[:20]


class _Locator(caching._CacheLocator):
    """Each version of the source has a folder of its own, so that two installs cannot mix their files."""

    def __init__(self, function: Any, path: str) -> None:
        self._py_file = path
        self._line = function.__code__.co_firstlineno
        self._digest = _source_digest(Path(path))

    @classmethod
    def from_function(cls, function: Any, path: str) -> "_Locator":
        return cls(function, path)

    def get_cache_path(self) -> str:
        return f"{_cache_folder()}{os.sep}{self._digest}"

    def get_source_stamp(self) -> str:
        return self._digest

    def get_disambiguator(self) -> str:
        return str(self._line)


class _CacheImpl(caching.CompileResultCacheImpl):
    _locator_classes = [_Locator]  # noqa: RUF012


class _Cache(caching.FunctionCache):
    """A damaged file or a full disk costs a compilation, not the run."""

    _impl_class = _CacheImpl

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            return super().load_overload(sig, target_context)
        except Exception:  # unpickling can raise anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(OSError):
            super().save_overload(sig, data)
