import pickle
import pkgutil
import re
import subprocess
import sys
from pathlib import Path

import pytest

import cspmine

RELEASED_FUNCTIONS = """
advise analyze cell_name contents convert estimate explain export_model find_conflict forced_cells forced_values
generate generate_pack label label_file parse parse_board plot_study probabilities read read_pack save_image
second_solution solve study sweep verify write_sheets
"""


def run_script(script):
    return subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()


def test_each_public_name_is_a_class_or_function_and_not_a_module_that_hides_it():
    for module in pkgutil.iter_modules(cspmine.__path__):
        assert module.name not in cspmine.__all__
    assert [name for name in cspmine.__all__ if getattr(cspmine, name).__name__ != name] == []


def test_the_manual_names_everything_public():
    named = set(re.findall(r"`(\w+)[`(]", Path("docs/library.md").read_text(encoding="utf-8")))
    assert set(cspmine.__all__) - named == set()


def test_no_released_name_is_gone():
    released = {path.stem.partition("-")[0] for path in Path("tests/data/pickles-1").iterdir()}
    assert released | set(RELEASED_FUNCTIONS.split()) <= set(cspmine.__all__)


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
