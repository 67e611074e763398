import functools
import json
import shutil
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import numpy as np
import pytest

import cspmine
from cspmine import InputError, Watch
from cspmine.studies import folder as folders
from cspmine.studies.fingerprint import fingerprint

PINNED = Path(__file__).parents[1] / "data" / "study-format-1"
PINNED_SETTINGS = {"boards": ["beginner", "expert"], "games": 200, "against": "none", "start": "r4c4"}


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def saved_games(folder):
    try:
        return sum(
            side[0]["games"]
            for side in json.loads((folder / "progress.json").read_text(encoding="utf-8"))["totals"].values()
        )
    except FileNotFoundError:
        return 0


def heed_ctrl_c():
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # a shell makes its background jobs ignore it


def begin(folder, *settings, **options):
    watch = Watch(lambda stage, share: share > 0 and watch.cancel())
    assert cspmine.study(*settings, folder=folder, watch=watch, **options).limit == "cancelled"


def test_ctrl_c_and_kill_9_lose_nothing(tmp_path):
    games = 10_000
    command = [sys.executable, "-m", "cspmine", "study", "--board", "expert", "--games", str(games), "-o", tmp_path]
    for stop, status in ((signal.SIGINT, 130), (signal.SIGKILL, -9)):
        before = saved_games(tmp_path)
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, preexec_fn=heed_ctrl_c) as process:
            while saved_games(tmp_path) == before and process.poll() is None:
                time.sleep(0.005)
            process.send_signal(stop)
            notes = process.stderr.read()
        assert process.returncode == status
        assert ("the same command resumes" in notes) == (stop == signal.SIGINT)
        assert "Traceback" not in notes
        assert before < saved_games(tmp_path) < games
    shares, saved = [], saved_games(tmp_path)
    resumed = cspmine.study("expert", games, folder=tmp_path, watch=Watch(lambda stage, share: shares.append(share)))
    assert shares[0] == pytest.approx(saved / games)
    assert resumed == cspmine.study("expert", games, seed=resumed.seed)
    assert sorted(files(tmp_path)) == ["progress.json", "results.csv", "results.json"]


def test_a_folder_of_format_1_resumes(tmp_path):
    """Never regenerate the folder or these totals: users hold folders like it."""
    shutil.copytree(PINNED, tmp_path, dirs_exist_ok=True)
    assert 200 < saved_games(tmp_path) < 400
    study = cspmine.study(**PINNED_SETTINGS, folder=tmp_path)
    totals = [(each.games, each.wins, each.no_guess, each.guesses, each.mines_found) for each in study]
    assert totals == [(200, 187, 179, 21, 1940), (200, 105, 32, 533, 13418)]
    assert study == cspmine.study(**PINNED_SETTINGS, seed="pinned")


@pytest.mark.parametrize(
    "change",
    [
        {"boards": "9x9x11"},
        {"games": 21},
        {"seed": "b"},
        {"policy": "none"},
        {"against": "none"},
        {"logic": "subset"},
        {"total": False},
        {"first_click": "safe"},
        {"start": (0, 0)},
        {"torus": True},
        {"budget": cspmine.Budget(work=2)},
    ],
    ids=lambda change: next(iter(change)),
)
def test_a_folder_with_other_settings_is_refused_and_left_alone(tmp_path, change):
    settings = {"boards": "beginner", "games": 20, "seed": "a", "folder": tmp_path}
    cspmine.study(**settings)
    before = files(tmp_path)
    with pytest.raises(InputError, match=rf"other settings \({next(iter(change)).replace('_', ' ')}"):
        cspmine.study(**settings | change)
    assert files(tmp_path) == before


def test_a_function_with_other_parameters_is_another_policy(tmp_path):
    def extreme(position, pick):
        return pick(position.covered)

    begin(tmp_path, "beginner", 100, policy=functools.partial(extreme, pick=min))
    with pytest.raises(InputError, match=r"other settings \(policy"):
        cspmine.study("beginner", 100, policy=functools.partial(extreme, pick=max), folder=tmp_path)
    assert cspmine.study("beginner", 100, policy=functools.partial(extreme, pick=min), folder=tmp_path)[0].games == 100


def test_two_versions_of_best_are_not_mixed_but_a_finished_study_opens(tmp_path, monkeypatch):
    begin(tmp_path / "begun", "beginner", 50, policy="best")
    finished = cspmine.study("beginner", 50, policy="best", folder=tmp_path / "finished")
    monkeypatch.setattr(folders, "BEST_VERSION", folders.BEST_VERSION + 1)
    with pytest.raises(InputError, match="another version of the policy best"):
        cspmine.study("beginner", 50, policy="best", folder=tmp_path / "begun")
    assert cspmine.study("beginner", 50, policy="best", folder=tmp_path / "finished") == finished


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("progress.json", lambda text: text[:100], "damaged"),
        ("progress.json", lambda text: text.replace('"wins": ', '"wins": 1', 1), "damaged"),
        ("progress.json", lambda text: "[1, 2]", "damaged"),
        ("progress.json", lambda text: text.replace('"format": 1', '"format": 99'), "newer cspmine"),
        ("results.csv", lambda text: "someone's,data\n", "no progress.json"),
    ],
)
def test_a_damaged_or_foreign_folder_is_refused_and_left_alone(tmp_path, name, change, message):
    (tmp_path / name).write_text(change((PINNED / "progress.json").read_text(encoding="utf-8")))
    before = files(tmp_path)
    with pytest.raises(InputError, match=message):
        cspmine.study(**PINNED_SETTINGS, folder=tmp_path)
    assert files(tmp_path) == before


class Agent:
    __slots__ = ("lock", "settings")

    def __init__(self, weight):
        self.settings, self.lock = {"net": {"layers": [{"weights": [np.array([weight])]}]}}, threading.Lock()
        self.settings["agent"] = self

    def __call__(self, position):
        return self.pick()(position.covered)

    def pick(self):
        return min if self.settings["net"]["layers"][0]["weights"][0] else max


def test_a_fingerprint_sees_nested_weights_and_helper_methods(monkeypatch):
    first = fingerprint(Agent(1))
    assert first == fingerprint(Agent(1)) != fingerprint(Agent(0))
    monkeypatch.setattr(Agent, "pick", lambda self: max)
    assert fingerprint(Agent(1)) != first


def test_a_fingerprint_stays_as_folders_have_it():
    def policy(position, weights=(1, 2.5)):
        return cspmine.advise(position).cell

    assert fingerprint(functools.partial(policy, weights={"a": {1, 2}})) == "4159bfdc01ca"


def test_a_policy_that_cannot_go_to_other_processes_is_refused_at_once():
    with pytest.raises(InputError, match="jobs=1"):
        cspmine.study("beginner", 1, policy=Agent(1), jobs=2)


def test_a_second_study_cannot_enter_a_folder_that_is_in_use(tmp_path):
    refusals = []

    def intrude(stage, share):
        refusal = pytest.raises(cspmine.InputError, cspmine.study, "beginner", 10, seed="same", folder=tmp_path)
        refusals.append(str(refusal.value))

    cspmine.study("beginner", 10, seed="same", folder=tmp_path, watch=cspmine.Watch(intrude))
    assert "another study is running" in refusals[0]


def test_a_study_that_came_and_went_since_the_folder_was_seen_is_not_overwritten(tmp_path, monkeypatch):
    held = folders.Folder.held

    def overtaken(folder):
        monkeypatch.undo()
        cspmine.study("beginner", 10, seed="first", folder=tmp_path)
        return held(folder)

    monkeypatch.setattr(folders.Folder, "held", overtaken)
    pytest.raises(cspmine.InputError, cspmine.study, "beginner", 10, seed="late", folder=tmp_path).match(
        "other settings"
    )


def test_a_seed_in_the_csv_cannot_drive_a_terminal():
    assert r"\x1b[2J\x9bé" in cspmine.study("beginner", 1, seed="\x1b[2J\x9bé").to_csv()
