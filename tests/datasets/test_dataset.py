"""Data sets, against plain Python that plays the same games."""

import json
import sys
import tracemalloc
import zipfile
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pyarrow.parquet as pq
import pytest

import cspmine
from cspmine import Game, InputError, LimitError, Watch
from cspmine.board.position import COVERED
from cspmine.datasets import collecting, playing
from cspmine.kernel.statuses import NEEDS_SOLVER

GRIDS = ("positions", "layout", "probabilities", "safe", "mined")


@pytest.fixture
def small_chunks(monkeypatch):
    monkeypatch.setattr(collecting, "_CHUNK_CELLS", 4000)


def loaded(path):
    with np.load(path) as arrays:
        return dict(arrays)


def rows_slowly(board, at, **settings):
    for index in range(1000):
        game, move = Game(board, index=index, **settings), 0
        while not (game.won or game.lost):
            position = game.position
            chances = cspmine.probabilities(position)
            guess = None if chances.safe else min(sorted(position.covered), key=chances.__getitem__)
            if guess or at == "rounds":
                grids = position.to_numpy(), game.board.layout, chances.to_numpy(), chances.safe, chances.mined
                yield *grids, index, move, position.grid.index(guess) if guess else -1
                move += 1
            for cell in chances.safe or [guess]:
                if not game.won:
                    game.reveal(cell)


def assert_as_in_plain_python(path, at, **settings):
    cspmine.dataset("7x5x8", 40, path, at=at, seed="twin", **settings)
    data = loaded(path)
    assert data["mines"].tolist() == [8] * 40
    rows = zip(*(data[name] for name in (*GRIDS, "game", "move", "guess")), strict=True)
    for row, expected in zip(rows, rows_slowly("7x5x8", at, seed="twin", **settings), strict=False):
        for found, wanted in zip(row, expected, strict=True):
            if found.dtype == bool:
                assert set(map(tuple, np.argwhere(found).tolist())) == wanted
            else:
                np.testing.assert_allclose(found, wanted, atol=1e-9)


@pytest.mark.parametrize("at", ["guesses", "rounds"])
@pytest.mark.parametrize("settings", [{}, {"torus": True, "first_click": "safe", "start": (0, 1)}], ids=str)
def test_the_rows_are_those_of_plain_python(tmp_path, small_chunks, at, settings):
    assert_as_in_plain_python(tmp_path / "data.npz", at, **settings)
    cspmine.label_file(tmp_path / "data.npz", tmp_path / "labels.npz")
    np.testing.assert_allclose(*(loaded(tmp_path / name)["probabilities"] for name in ("data.npz", "labels.npz")))


@pytest.fixture
def all_too_wide(monkeypatch):
    """Stop the kernel at each position that it would count, as if it could count none."""

    def refusing(recorder, game, layout, view, counter, rows):
        logic, game.logic = game.logic, playing.loop.NO_LOGIC
        if not recorder.playing:
            playing.loop.start_game(game, layout, view, recorder.index)
            recorder.playing, recorder.move = True, 0
        status, game.logic = playing.loop.play_on(game, layout, view, counter), logic
        if status == playing.loop.NEEDS_GUESS:
            rows.codes[recorder.row] = np.minimum(playing.codes_in(view), playing.COVERED)
            return NEEDS_SOLVER
        recorder.playing, recorder.index = False, recorder.index + 1
        return playing.loop.PAUSED

    monkeypatch.setattr(playing, "record_games", refusing)


@pytest.mark.parametrize("at", ["guesses", "rounds"])
def test_the_way_round_the_kernel_gives_the_same_rows(tmp_path, all_too_wide, at):
    assert_as_in_plain_python(tmp_path / "data.npz", at)


def last_covered(position):
    return position.grid.index(max(position.covered))


def assert_as_in_a_study(path, policy, logic, at="guesses"):
    done = cspmine.dataset("7x5x8", 60, path, policy=policy, logic=logic, at=at, seed="twin")
    data = loaded(path)
    [result] = cspmine.study("7x5x8", done["games"], policy=policy, logic=logic, seed="twin", outcomes=True)
    chosen = [(game, row * 7 + column) for game in range(result.games) for row, column in result.choices(game)]
    guessed = [pair for pair in zip(data["game"].tolist(), data["guess"].tolist(), strict=True) if pair[1] >= 0]
    assert guessed == chosen[: max(len(guessed), 5)]
    labels = cspmine.label(data["positions"], 8)
    for name in GRIDS[2:]:
        np.testing.assert_allclose(data[name], getattr(labels, name), atol=1e-9)


@pytest.mark.parametrize("policy", ["safest", "best", last_covered])
@pytest.mark.parametrize(
    ("logic", "at"), [("none", "guesses"), ("count", "guesses"), ("full", "guesses"), ("full", "rounds")]
)
def test_any_policy_plays_as_in_a_study(tmp_path, policy, logic, at):
    assert_as_in_a_study(tmp_path / "data.npz", policy, logic, at)


@pytest.mark.parametrize("policy", ["safest", last_covered])
@pytest.mark.parametrize("logic", ["none", "full"])
def test_any_policy_plays_on_round_the_kernel(tmp_path, all_too_wide, policy, logic):
    assert_as_in_a_study(tmp_path / "data.npz", policy, logic)


def test_the_rows_are_the_positions_that_the_agent_met(tmp_path):
    met = []
    agent = lambda position: met.append(position.to_numpy()) or last_covered(position)  # noqa: E731
    cspmine.dataset("7x5x8", 30, tmp_path / "a.npz", policy=agent, logic="none")
    np.testing.assert_array_equal(loaded(tmp_path / "a.npz")["positions"], met[:30])


def test_a_data_set_does_not_resume_under_another_policy(tmp_path, small_chunks):
    def make(**options):
        cspmine.dataset("9x9x16", 300, tmp_path / "a.npz", **options)

    watch = Watch(lambda stage, share: share > 0 and watch.cancel())
    pytest.raises(LimitError, make, policy=last_covered, watch=watch)
    pytest.raises(InputError, make).match("policy: last_covered .* there, safest here")
    pytest.raises(InputError, make, policy="none").match("plays on")
    pytest.raises(InputError, make, at="rounds", logic="none").match("full logic")


def test_a_position_that_is_not_counted_ends_its_game(tmp_path, all_too_wide, monkeypatch, cli):
    label_blocks = playing.label_blocks

    def giving_up(blocks, *limits):
        [labels] = label_blocks(blocks, *limits)
        if (blocks[0].codes == COVERED).sum() < 20:
            labels.status[0] = "undecided"
        return [labels]

    monkeypatch.setattr(playing, "label_blocks", giving_up)
    words = "dataset --board 7x5x8 --positions 20 --at rounds --seed 1 --jobs 1 -o"
    result = cli(*words.split(), tmp_path / "a.npz")
    assert (result.exit_code, "ended early" in result.stderr) == (3, True)
    assert (loaded(tmp_path / "a.npz")["positions"] == -1).sum(axis=(1, 2)).min() >= 20


@pytest.mark.parametrize("suffix", ["npz", "parquet"])
def test_the_file_depends_on_neither_the_workers_nor_a_stop(tmp_path, small_chunks, monkeypatch, suffix):
    def make(name, **options):
        done = cspmine.dataset("9x9x16", 300, tmp_path / f"{name}.{suffix}", **options)
        return done, (tmp_path / f"{name}.{suffix}").read_bytes()

    watch = Watch(lambda stage, share: share > 0.3 and watch.cancel())
    pytest.raises(LimitError, make, "stopped", watch=watch)
    pytest.raises(InputError, make, "stopped", at="rounds").match("other settings .at: guesses there")
    with (tmp_path / f"stopped.{suffix}.progress" / "games.log").open("ab") as log:
        log.write(b"what a crash left")
    shares = []
    resumed = make("stopped", watch=Watch(lambda stage, share: shares.append(share)))
    assert shares[0] > 0.3
    seed = resumed[0]["seed"]
    with ThreadPoolExecutor(3) as threads:
        assert resumed == make("alone", seed=seed) == make("threads", seed=seed, executor=threads)
    if suffix == "npz":
        monkeypatch.setattr(collecting, "HEAD_START", 0)
        assert resumed == make("processes", seed=seed, jobs=2)
    assert not list(tmp_path.glob("*.progress"))


def test_a_damaged_log_is_refused(tmp_path, small_chunks):
    watch = Watch(lambda stage, share: share > 0 and watch.cancel())
    pytest.raises(LimitError, cspmine.dataset, "9x9x16", 300, tmp_path / "a.npz", watch=watch)
    log = tmp_path / "a.npz.progress" / "games.log"
    log.write_bytes(log.read_bytes()[:-1])
    pytest.raises(InputError, cspmine.dataset, "9x9x16", 300, tmp_path / "a.npz").match("damaged")


def test_both_formats_hold_the_same_and_are_compressed(tmp_path):
    for name in ("a.npz", "a.parquet"):
        cspmine.dataset("expert", 600, tmp_path / name, seed=1, at="rounds")
    data, table = loaded(tmp_path / "a.npz"), pq.read_table(tmp_path / "a.parquet")
    assert json.loads(table.schema.metadata[b"settings"]) == json.loads(str(data.pop("settings")))
    for name, values in data.items():
        np.testing.assert_array_equal(np.stack(table[name].to_numpy()).reshape(values.shape), values)
    with zipfile.ZipFile(tmp_path / "a.npz") as archive:
        assert archive.testzip() is None
    assert all(5 * path.stat().st_size < sum(each.nbytes for each in data.values()) for path in tmp_path.iterdir())


def test_memory_does_not_grow_with_the_positions(tmp_path):
    def peak(count):
        tracemalloc.start()
        try:
            cspmine.dataset("expert", count, tmp_path / "a.npz", at="rounds", seed=1)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(1)  # loads the kernel
    assert peak(30_000) < 1.3 * peak(6_000)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--board 9x9x0 --positions 5 -o a.npz", "gave no position"),
        ("--board beginner --positions 0 -o a.npz", "at least 1"),
        ("--board beginner --positions 5 -o a.csv", ".npz or .parquet"),
        ("--board beginner --positions 5 -o no/a.npz", "no folder"),
        ("--board beginner --positions 5 -o a.parquet", "parquet extra"),
    ],
)
def test_a_refused_run_leaves_nothing(cli, tmp_path, monkeypatch, words, message):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(collecting, "_BARREN_CELLS", 1_000_000)
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    result = cli("dataset", *words.split(), "--jobs", 1)
    assert (result.exit_code, message in result.stderr, list(tmp_path.iterdir())) == (2, True, [])
