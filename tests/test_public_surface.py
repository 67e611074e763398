import ast
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import cspmine


def run_script(script):
    return subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()


def test_type_checkers_see_the_same_names_as_programs():
    tree = ast.parse(Path(cspmine.__file__).read_text())
    declared = {
        alias.asname: node.module for node in ast.walk(tree) if isinstance(node, ast.ImportFrom) for alias in node.names
    }
    del declared[None]
    assert declared == {name: getattr(cspmine, name).__module__ for name in cspmine.__all__}


def test_the_manual_names_everything_public():
    manual = Path("docs/library.md").read_text()
    assert [name for name in cspmine.__all__ if f"`{name}" not in manual] == []


def test_importing_loads_no_solver():
    loaded = run_script("import sys, cspmine; print(*sys.modules)")
    assert not {"numpy", "ortools", "pysat", "networkx", "numba"}.intersection(loaded)


def test_an_analysis_leaves_no_thread_and_keeps_ctrl_c():
    script = """
import signal, threading, cspmine
from tests.strategies import scattered
cspmine.explain(scattered(30, 30, 200, 220, seed=1))
print(threading.active_count())
try:
    signal.raise_signal(signal.SIGINT)
except KeyboardInterrupt:
    print("heard")
"""
    assert run_script(script) == ["1", "heard"]


def test_results_are_immutable_and_picklable():
    board = cspmine.generate("beginner", seed="frozen")
    verdict, analysis = cspmine.verify(board), cspmine.analyze(cspmine.parse("F1?"), flags="ignore")
    for result, mapping in ((board, board.techniques), (verdict, verdict.techniques), (analysis, analysis.flags)):
        pytest.raises(TypeError, mapping.clear)
        assert {pickle.loads(pickle.dumps(result))} == {result}


def test_one_string_is_not_taken_for_rows():
    with pytest.raises(cspmine.InputError, match="parse"):
        cspmine.Position.from_rows("001??")
