"""`label` from and to .npz and Parquet."""

import json
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import cspmine
from cspmine import InputError, Position
from cspmine.datasets import inputs, outputs

DAMAGED = Path(__file__).parents[1] / "data" / "damaged"
ARRAY = np.array([[[1, -1, -1], [1, -1, -1]], [[-1, 2, -1], [-1, -1, -1]], [[8, -1, -1], [1, -1, -1]]], np.int8)
FLAT = {"positions": ARRAY.reshape(3, -1).tolist(), "height": [2] * 3, "width": [3] * 3}


def tensors(stored, permutation=None):
    kind = pa.fixed_shape_tensor(pa.int8(), stored.shape[1:], permutation=permutation)
    return pa.ExtensionArray.from_storage(kind, pa.array(stored.reshape(3, -1).tolist(), kind.storage_type))


def saved(folder, name, **arrays):
    if name.endswith("npz"):
        np.savez_compressed(folder / name, **arrays)
    else:
        pq.write_table(pa.table(arrays), folder / name)
    return folder / name


@pytest.mark.parametrize("head", [150, 10**6], ids=["streamed", "whole"])
@pytest.mark.parametrize(
    ("name", "arrays", "given", "totals"),
    [
        ("a.npz", {"arr_0": ARRAY}, 2, 2),
        ("a.npz", {"positions": ARRAY, "mines": 2, "settings": "another program's"}, None, 2),
        ("a.npz", {"positions": ARRAY, "mines": [1, 2, 3]}, None, [1, 2, 3]),
        ("a.npz", {"positions": ARRAY, "mines": [1, 2, 3]}, 2, 2),
        ("a.parquet", {"positions": ARRAY.tolist(), "mines": [1, 2, 3]}, None, [1, 2, 3]),
        ("a.parquet", FLAT | {"mines": [1, 2, 3]}, None, [1, 2, 3]),
        ("a.parquet", FLAT | {"mines": [1, 2, 3]}, 2, 2),
        (
            "a.parquet",
            FLAT | {"mines": [1.0, 2.0, 3.0], "layout": ["a"] * 3, "wrap": [False] * 3},
            None,
            [1, 2, 3],
        ),
        ("a.parquet", FLAT | {"positions": pa.array(FLAT["positions"], pa.list_(pa.int8(), 6))}, 2, 2),
        ("a.parquet", FLAT | {"positions": pa.array(FLAT["positions"], pa.large_list(pa.float32()))}, 2, 2),
        ("a.parquet", FLAT | {"positions": tensors(ARRAY.reshape(3, 6))}, 2, 2),
        ("a.parquet", {"positions": tensors(ARRAY)}, 2, 2),
        ("a.parquet", {"positions": tensors(ARRAY[:, None])}, 2, 2),
        ("a.parquet", {"positions": tensors(ARRAY.transpose(0, 2, 1), [1, 0])}, 2, 2),
        ("a.parquet", {"positions": tensors(ARRAY.transpose(0, 2, 1)[:, None], [2, 1, 0])}, 2, 2),
    ],
)
def test_a_file_gives_what_the_array_does(tmp_path, monkeypatch, head, name, arrays, given, totals):
    monkeypatch.setattr(inputs, "MAX_BYTES", head)
    monkeypatch.setattr(inputs, "batch_length", lambda height, width: 2)
    cspmine.label_file(saved(tmp_path, name, **arrays), tmp_path / "out.npz", given)
    with np.load(tmp_path / "out.npz") as written:
        for key, values in written.items():
            np.testing.assert_array_equal(values, getattr(cspmine.label(ARRAY, totals), key))


@pytest.mark.parametrize("cells", [1, 10**5], ids=["apart", "joined"])
def test_mixed_sizes_are_padded_in_npz_and_not_in_parquet(tmp_path, monkeypatch, cells):
    monkeypatch.setattr(outputs, "BATCH_CELLS", cells)
    positions = [Position.from_rows(rows, 1) for rows in (["1??"], ["1?", "??"], ["?", "1", "?"])]
    lines = [json.dumps({"rows": position.rows, "mines": 1}) for position in positions]
    (tmp_path / "in.jsonl").write_text("\n".join([*lines, "{}"]))
    for name in ("out.npz", "out.parquet"):
        assert cspmine.label_file(tmp_path / "in.jsonl", tmp_path / name)["invalid"] == 1
    with np.load(tmp_path / "out.npz") as written:
        np.testing.assert_array_equal(written["probabilities"][:3], cspmine.label(positions).probabilities)
    *rows, invalid = pq.read_table(tmp_path / "out.parquet").to_pylist()
    assert (invalid["status"], invalid["safe"]) == ("invalid", [])
    for row, position in zip(rows, positions, strict=True):
        chances = np.reshape(row["probabilities"], (row["height"], row["width"]))
        np.testing.assert_allclose(chances, cspmine.probabilities(position).to_numpy())


def test_a_bad_row_of_parquet_stops_nothing(tmp_path):
    cells = [[1, -1], None, [1, None], [1], [1, 77]]
    source = saved(tmp_path, "a.parquet", positions=cells, height=[1] * 5, width=[2] * 5, mines=[None, 1, 1, 1, 1])
    counts = cspmine.label_file(source, tmp_path / "out.jsonl")
    assert (counts["ok"], counts["invalid"]) == (1, 4)


@pytest.mark.parametrize(
    ("name", "arrays", "message"),
    [
        ("a.npz", {"x": ARRAY, "y": ARRAY}, "it has x, y"),
        ("a.npz", {"positions": ARRAY, "mines": [1, 2]}, "one for each"),
        ("a.npz", {"positions": ARRAY, "mines": [1, -2, 3]}, "index 1"),
        ("a.npz", {"positions": np.array([{}])}, "pickled"),
        ("a.npz", {"positions": ARRAY, "tiling": "hex"}, "tiling.* is not read"),
        ("a.parquet", FLAT | {"cut": [None, None, "left"]}, "cut.* is not read"),
        ("a.parquet", FLAT | {"tours": [True] * 3}, 'looks like "torus"'),
        ("a.parquet", FLAT | {"torus": [False, None, True]}, 'index 1: "torus" must be true or false'),
        ("a.parquet", {"positions": tensors(np.stack([ARRAY, ARRAY], 1))}, "must have the shape"),
        ("a.parquet", {"positions": [{"a": 1}]}, "must hold a tensor"),
        ("a.parquet", {"boards": [1]}, "has boards"),
        ("a.parquet", {"positions": FLAT["positions"]}, '"height" and "width"'),
        ("a.parquet", {"positions": pa.array([], pa.list_(pa.int8()))}, "no positions"),
    ],
)
def test_other_contents_are_refused(tmp_path, name, arrays, message):
    pytest.raises(InputError, cspmine.label_file, saved(tmp_path, name, **arrays), tmp_path / "b.npz").match(message)


def test_symbols_hold_in_lists_of_rows(tmp_path):
    source = saved(tmp_path, "a.parquet", positions=[[[1, 0]]])
    cspmine.label_file(source, tmp_path / "out.jsonl", symbols="0=covered")
    assert json.loads((tmp_path / "out.jsonl").read_text())["mined"] == [[False, True]]


@pytest.mark.parametrize("name", ["bad_shape.npz", "bad_text.npz", "bad_text.parquet", "huge_shape.npz"])
def test_damage_that_the_libraries_trip_over_is_named(cli, tmp_path, name):
    result = cli("label", DAMAGED / name, "-o", tmp_path / "out.npz", "--jobs", 1)
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert "damaged" in result.stderr or "cannot be read" in result.stderr


def test_damage_to_a_column_that_is_not_read_stops_nothing(tmp_path):
    cspmine.label_file(DAMAGED / "aborts.parquet", tmp_path / "out.parquet")
    found, right = (
        pq.read_table(path, columns=["mined"]) for path in (tmp_path / "out.parquet", DAMAGED / "aborts.parquet")
    )
    assert found.to_pylist() == right.to_pylist()


def test_an_archive_whose_later_arrays_are_hidden_is_refused(tmp_path):
    content = bytearray(saved(tmp_path, "a.npz", positions=ARRAY, torus=True).read_bytes())
    content[content.index(b"PK\x01\x02") + 33] = 1  # the length of the first entry's comment
    (tmp_path / "a.npz").write_bytes(content)
    pytest.raises(InputError, cspmine.label_file, tmp_path / "a.npz", tmp_path / "b.npz").match("damaged")


@pytest.mark.parametrize("spoilt", [b"\x00\x18\x05mines", b"\x02\x18\x05mimes"], ids=["never null", "renamed"])
def test_a_column_whose_description_is_damaged_is_refused(tmp_path, spoilt):
    source = saved(tmp_path, "a.parquet", **FLAT, mines=[1, 2, 3])
    source.write_bytes(source.read_bytes().replace(b"\x02\x18\x05mines", spoilt, 1))
    pytest.raises(InputError, cspmine.label_file, source, tmp_path / "b.npz").match("two descriptions")


def test_an_array_that_is_longer_than_its_shape_is_refused(tmp_path):
    np.savez(tmp_path / "a.npz", positions=np.full((9000, 2, 3), -1))
    (tmp_path / "a.npz").write_bytes((tmp_path / "a.npz").read_bytes().replace(b"(9000,", b"(1000,"))
    pytest.raises(InputError, cspmine.label_file, tmp_path / "a.npz", tmp_path / "b.npz").match("damaged")


@pytest.mark.parametrize("name", ["a.npz", "a.parquet"])
def test_a_damaged_file_is_refused_or_read_rightly(tmp_path, name):
    def labels():
        cspmine.label_file(tmp_path / name, tmp_path / "out.jsonl")
        return (tmp_path / "out.jsonl").read_text(encoding="utf-8")

    cspmine.dataset("6x5x7", 3, tmp_path / name, seed=1)
    content, right = (tmp_path / name).read_bytes(), labels()
    (tmp_path / name).write_bytes(content[:-9])
    pytest.raises(InputError, labels)
    refused = 0
    for place in [*range(60, 400, 7), *range(len(content) - 3500, len(content), 7)]:
        (tmp_path / name).write_bytes(content[:place] + bytes([content[place] ^ 4]) + content[place + 1 :])
        try:
            assert labels() == right
        except InputError:
            refused += 1
    assert refused > 5


@pytest.mark.parametrize("names", [{}, {"flag": -2}, {"flag": -1}, {"covered": 9, "flag": 12}], ids=str)
@pytest.mark.parametrize("rows", [["1?", "??"], ["1?", "?F"], ["1F"], ["00"]])
def test_to_numpy_is_the_inverse_of_from_array(rows, names):
    position = Position.from_rows(rows)
    assert Position.from_array(position.to_numpy(**names), **names) == position


@pytest.mark.parametrize(
    ("row", "names"),
    [("S?", {}), ("F?", {"covered": 9}), ("1?", {"covered": 0}), ("1?", {"flag": 200}), ("1?", {"flag": 1.5})],
)
def test_to_numpy_refuses_what_it_could_not_read_back(row, names):
    pytest.raises(InputError, Position.from_rows([row]).to_numpy, **names)
