"""The cache of machine code, tried on a copy of the package with a tiny kernel of its own."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import cspmine

INNER = "from cspmine.kernel.compiling import compiled\n@compiled\ndef inner():\n    return {}\n"
OUTER = """from cspmine.kernel.compiling import entry
from cspmine.kernel.inner import inner
@entry
def outer():
    return inner()
"""
SCRIPT = """from cspmine.kernel.compiling import compile_notice
from cspmine.kernel.outer import outer
with compile_notice(lambda: print("compiling")):
    print(outer())
"""


@pytest.fixture
def kernel(tmp_path):
    shutil.copytree(Path(cspmine.__file__).parent, tmp_path / "cspmine", ignore=shutil.ignore_patterns("__pycache__"))
    folder = tmp_path / "cspmine" / "kernel"
    (folder / "inner.py").write_text(INNER.format(1))
    (folder / "outer.py").write_text(OUTER)
    (folder / "__pycache__").touch()  # a file in the folder's place keeps even root from writing there
    return folder


def run(kernel, home):
    names = {"XDG_CACHE_HOME": "", "NUMBA_CACHE_DIR": "", "HOME": str(home), "PYTHONPATH": str(kernel.parents[1])}
    command = [sys.executable, "-c", SCRIPT]
    return subprocess.check_output(command, cwd=kernel.parents[1], env=os.environ | names, text=True).split()


def test_code_is_compiled_again_only_when_a_file_that_it_uses_changes(kernel, tmp_path):
    home = tmp_path / "home"
    assert run(kernel, home) == ["compiling", "1"]
    (kernel / "rules.py").write_text("")
    assert run(kernel, home) == ["1"]
    (kernel / "inner.py").write_text(INNER.format(2))
    assert run(kernel, home) == ["compiling", "2"]
    for file in home.rglob("*.nb?"):
        file.write_bytes(b"damaged")
    assert run(kernel, home) == ["compiling", "2"]


def test_it_runs_where_nothing_can_be_written(kernel):
    assert run(kernel, home=kernel / "inner.py") == ["compiling", "1"]
