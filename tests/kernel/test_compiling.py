"""The cache of machine code, tried on a copy of the package whose part `labels` is a tiny kernel of its own."""

import ast
import os
import shutil
import subprocess
import sys
import time
from importlib import import_module
from pathlib import Path

import pytest

import cspmine
from cspmine.kernel import cache

INNER = """from cspmine.kernel.bits import bit_length
from cspmine.kernel.compiling import compiled
from cspmine.kernel.structs import Struct, items, span
class Tally(Struct):
    marks: int = span(int, lambda room: room.cells)
@compiled
def inner(tally: Tally, place: int) -> int:
    items(tally.marks)[place] = {}
    return bit_length(items(tally.marks)[place])
"""
OUTER = """from cspmine.board.grid import MAX_SIDE
from cspmine.kernel.compiling import entry
from ..inner import Tally, inner
@entry
def outer(tally: Tally) -> int:
    return inner(tally, 0) + MAX_SIDE
"""
SCRIPT = """import sys, numba
numba.__version__ = sys.argv[1] or numba.__version__
from cspmine.kernel.counting.batch import Tally, outer
from cspmine.kernel.structs import new
from cspmine.kernel.parts import compile_notice
with compile_notice(lambda part: print("compiling")):
    print(outer(new(Tally)) - 250)
assert not sys.argv[1] or "cspmine.kernel.numba_internals" not in sys.modules
"""
UNTESTED = "0.999.0"


@pytest.fixture
def kernel(tmp_path):
    shutil.copytree(Path(cspmine.__file__).parent, tmp_path / "cspmine", ignore=shutil.ignore_patterns("__pycache__"))
    folder = tmp_path / "cspmine" / "kernel"
    (folder / "inner.py").write_text(INNER.format(1))
    (folder / "counting" / "batch.py").write_text(OUTER)
    return folder


def run(kernel, version="", prelude="", **names):
    root = kernel.parents[1]
    names = {"NUMBA_CACHE_DIR": str(root / "cache"), "PYTHONPATH": str(root)} | names
    command = [sys.executable, "-c", prelude + SCRIPT, version]
    return subprocess.check_output(command, cwd=root, env=os.environ | names, text=True).split()


def test_code_is_compiled_again_when_anything_in_it_changes(kernel):
    assert run(kernel) == ["compiling", "1"]
    (kernel / "inner.py").write_text(INNER.format(2))
    assert run(kernel) == ["compiling", "2"]
    with (kernel.parent / "board" / "grid.py").open("a") as file:
        file.write("MAX_SIDE = 260\n")
    assert run(kernel) == ["compiling", "12"]


@pytest.mark.parametrize("version", ["", UNTESTED])
def test_a_damaged_file_costs_one_compilation(kernel, tmp_path, version):
    run(kernel, version)
    [file] = tmp_path.rglob("*.nbc")
    content = bytearray(file.read_bytes())
    content[500:1000] = bytes(500)  # within the machine code, so the file still unpickles
    file.write_bytes(content)
    assert run(kernel, version) == ["compiling", "1"]
    written = file.stat().st_mtime_ns
    assert run(kernel, version) == ["1"]
    assert file.stat().st_mtime_ns == written


@pytest.mark.skipif(sys.platform == "win32", reason="the cache folder does not come from HOME")
def test_it_runs_where_nothing_can_be_written(kernel):
    (kernel / "__pycache__").touch()  # a file in a folder's place keeps even root from writing there
    blocked = str(kernel / "inner.py")
    assert run(kernel, NUMBA_CACHE_DIR=blocked, XDG_CACHE_HOME="", HOME=blocked) == ["compiling", "1"]


@pytest.mark.skipif(sys.platform == "win32", reason="it has no limit on a file's size")
def test_it_runs_on_a_full_disk_and_keeps_nothing(kernel, tmp_path):
    full = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))\n"
    assert run(kernel, prelude=full, PYTHONDONTWRITEBYTECODE="1") == ["compiling", "1"]
    assert not list(tmp_path.glob("cache/cspmine/*/*"))


def test_only_versions_long_out_of_use_are_pruned(tmp_path, monkeypatch):
    current, recent, old, foreign = folders = [tmp_path / name for name in ("a" * 20, "b" * 20, "c" * 20, "notes")]
    for folder in folders:
        folder.mkdir()
    for folder, days in (recent, 3), (old, 30), (foreign, 30):
        os.utime(folder, (time.time() - days * 86_400,) * 2)
    monkeypatch.setattr(cache, "version_folder", lambda: current)
    with cache.draft_folder() as draft:
        cache.store("labels", draft)
    assert set(tmp_path.iterdir()) == {current, recent, foreign}
    assert [folder.name for folder in current.iterdir()] == ["labels"]


def kernel_imports():
    """Each file of the kernel, with every module that it imports and the name that it takes from it."""
    for path in Path(cache.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom):
                yield from ((path.name, node.module, alias.name) for alias in node.names)
            elif isinstance(node, ast.Import):
                yield from ((path.name, alias.name, None) for alias in node.names)


def test_the_key_holds_every_constant_from_outside_the_kernel():
    taken = {
        name: getattr(import_module(module), name)
        for _, module, name in kernel_imports()
        if module.startswith("cspmine") and not module.startswith("cspmine.kernel")
    }
    assert {name: value for name, value in taken.items() if name.isupper()} == cache.BAKED_IN


def test_one_file_uses_numbas_private_parts():
    modules = {(file, module) for file, module, _ in kernel_imports() if module.startswith("numba.")}
    assert {file for file, module in modules if module != "numba.extending"} == {"numba_internals.py"}
