"""Data sets that an earlier release wrote, or that another program has saved again."""

import json
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import cspmine
from cspmine import InputError

STORED = Path(__file__).parents[1] / "data" / "dataset-format-1"


def assert_labelled_as(source, frame, folder, **options):
    cspmine.label_file(source, folder / "labels.parquet", **options)
    labels = pd.read_parquet(folder / "labels.parquet")
    for name in ("probabilities", "safe", "mined"):
        np.testing.assert_allclose(np.concatenate(labels[name].tolist()), np.concatenate(frame[name].tolist()))


def made(folder, torus, board="6x5x7"):
    cspmine.dataset(board, 20, folder / "made.parquet", torus=torus, at="rounds", seed=1)
    return pd.read_parquet(folder / "made.parquet")


@pytest.mark.parametrize("others", [[], [(False, "6x5x7")], [(False, "5x4x4")]], ids=["alone", "mixed", "two sizes"])
def test_a_torus_stays_one_through_pandas(tmp_path, others):
    frame = pd.concat([made(tmp_path, *each) for each in [(True, "6x5x7"), *others]]).sample(frac=1, random_state=1)
    frame.drop(columns="layout").to_parquet(tmp_path / "again.parquet")
    assert_labelled_as(tmp_path / "again.parquet", frame, tmp_path)


def test_a_torus_stays_one_when_its_arrays_are_sliced(tmp_path):
    cspmine.dataset("6x5x7", 20, tmp_path / "made.npz", torus=True, at="rounds", seed=1)
    with np.load(tmp_path / "made.npz") as data:
        np.savez(tmp_path / "again.npz", **{name: data[name][5:] for name in data if name != "settings"})
    assert_labelled_as(tmp_path / "again.npz", made(tmp_path, True)[5:], tmp_path)


@pytest.mark.parametrize("name", ["torus.npz", "torus.parquet"])
def test_a_stored_torus_is_read_as_one(tmp_path, name):
    assert_labelled_as(STORED / name, pd.read_parquet(STORED / "torus.parquet"), tmp_path)


@pytest.mark.parametrize("name", ["again.npz", "again.parquet"])
def test_a_stored_torus_that_lost_its_settings_is_not_taken_for_flat(tmp_path, name):
    frame = pd.read_parquet(STORED / "torus.parquet")
    frame.to_parquet(tmp_path / "again.parquet")
    with np.load(STORED / "torus.npz") as data:
        np.savez(tmp_path / "again.npz", **{name: data[name] for name in data if name != "settings"})
    pytest.raises(InputError, cspmine.label_file, tmp_path / name, tmp_path / "a.npz").match("give --torus")
    assert_labelled_as(tmp_path / name, frame, tmp_path, torus=True)


def test_flat_rows_under_the_settings_of_a_torus_are_refused(tmp_path):
    stored, flat = pq.read_table(STORED / "torus.parquet"), made(tmp_path, False, "5x4x4").drop(columns="torus")
    flat.to_parquet(tmp_path / "flat.parquet")
    assert_labelled_as(tmp_path / "flat.parquet", flat, tmp_path)
    both = pa.Table.from_pandas(pd.concat([stored.to_pandas(), flat]))
    pq.write_table(both.replace_schema_metadata(stored.schema.metadata), tmp_path / "both.parquet")
    error = pytest.raises(InputError, cspmine.label_file, tmp_path / "both.parquet", tmp_path / "a.npz")
    error.match("index 12: .* do not wrap")


def test_a_stored_progress_folder_resumes(tmp_path):
    shutil.copytree(STORED / "stopped.npz.progress", tmp_path / "stopped.npz.progress")
    assert cspmine.dataset("6x5x7", 40, tmp_path / "stopped.npz") == cspmine.dataset(
        "6x5x7", 40, tmp_path / "whole.npz", seed="old"
    )
    with np.load(tmp_path / "stopped.npz") as resumed, np.load(tmp_path / "whole.npz") as whole:
        assert json.loads(str(resumed["settings"]))["seed"] == "old"
        for name in whole:
            np.testing.assert_array_equal(resumed[name], whole[name])
