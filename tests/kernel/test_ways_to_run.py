"""The kernel as plain Python, its memory, and compiling it ahead of need."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from cspmine import advise, read
from cspmine.board.dealing import Deal
from cspmine.kernel import cache, parts, structs
from cspmine.studies.selfplay import Player, play_games
from tests.kernel.workload import WORK, results
from tests.strategies import blank

ROOT = Path(__file__).parents[2]


def test_plain_python_gives_the_compiled_results():
    command = [sys.executable, "-W", "error", "-m", "tests.kernel.workload", *WORK]
    stepped = subprocess.check_output(command, cwd=ROOT, env=os.environ | {"NUMBA_DISABLE_JIT": "1"}, text=True)
    assert stepped.strip() == results(WORK)


@pytest.mark.skipif(not os.environ.get("CSPMINE_SLOW_TESTS"), reason="it compiles for two minutes")
def test_numbas_public_api_gives_the_same_results(tmp_path):
    script = "import numba; numba.__version__ = '0.999.0'; from tests.kernel.workload import *; print(results(WORK))"
    names = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, env=names, text=True).strip() == results(
        WORK
    )


@pytest.mark.parametrize(
    ("run", "most"),
    [
        (lambda: advise(blank(9, 9, 10)), 100e6),
        (lambda: play_games(Deal.of("beginner"), 1, range(1), Player("best")), 100e6),
        (lambda: advise(read(ROOT / "examples" / "guess.mine")), 200e6),
    ],
    ids=["Beginner hint", "Beginner game", "Expert hint"],
)
def test_the_memory_reserved_fits_the_board(run, most, monkeypatch):
    sizes, reserve = [], structs.mmap.mmap
    monkeypatch.setattr(
        structs.mmap, "mmap", lambda file, size, **more: sizes.append(size) or reserve(file, size, **more)
    )
    run()
    assert 10e6 < sum(sizes) < most


def test_the_command_compiles_every_part(cli):
    result = cli("compile")
    assert (result.exit_code, str(cache.version_folder()) in result.stdout) == (0, True)
    assert all(map(cache.is_stored, parts.PARTS))


def test_the_background_compiler_runs_only_if_needed_and_ends_with_the_block(monkeypatch, tmp_path):
    monkeypatch.setattr(parts, "is_compiled", lambda part: True)
    with parts.compiling_in_background():
        assert not parts.is_compiling_in_background()
    monkeypatch.setattr(parts, "is_compiled", lambda part: False)
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    with parts.compiling_in_background():
        assert parts.is_compiling_in_background()
        [compiler] = parts._compilers
    assert compiler.returncode is not None
    assert not parts.is_compiling_in_background()
