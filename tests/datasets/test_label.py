import json
import subprocess
import sys
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from click.testing import CliRunner

import cspmine
from bench.common import load_set
from cspmine import InputError, Position
from cspmine.cli.main import cli
from cspmine.datasets import inputs, labelling
from cspmine.datasets import labels as block_labels
from cspmine.kernel.codes import codes_of
from cspmine.kernel.counting import batch
from cspmine.kernel.statuses import TOO_WIDE
from tests import naive

GOOD = [[1, -1, -1], [1, -1, -1]]
GOOD_CHANCES = [[None, 0.5, 0.5], [None, 0.5, 0.5]]


def label_command(*arguments, **options):
    return CliRunner().invoke(cli, ["label", *map(str, arguments)], **options)


def records(text):
    return [json.loads(line) for line in text.splitlines()]


def cells(mask):
    return set(map(tuple, np.argwhere(mask).tolist()))


def small_positions(count):
    """Of several sizes, with and without a total, and often impossible."""
    random = cspmine.RandomSource("labels")
    for _ in range(count):
        width, height = 1 + random.below(4), 1 + random.below(3)
        rows = ["".join(random.choice("???????1122FS") for _ in range(width)) for _ in range(height)]
        yield Position.from_rows(rows, random.choice([None, 1, 2, 3]), torus=min(width, height) > 2 > random.below(4))


def as_believed(position, flags):
    """Under `check`, flags that conflict stay, and otherwise only those that hold without any flag."""
    if flags == "trust" or (flags == "check" and not naive.layouts(position)):
        return position
    bare = position.without_flags()
    proved = position.flags & naive.forced(bare)[1] if flags == "check" else ()
    return bare.with_cells(dict.fromkeys(proved, "F"))


@pytest.mark.parametrize("flags", ["check", "trust", "ignore"])
def test_labels_agree_with_brute_force(flags):
    positions = list(small_positions(600))
    labels = cspmine.label(positions, **{} if flags == "check" else {"flags": flags})
    assert set(labels.status) == {"ok", "contradiction"}
    for row, position in enumerate(as_believed(position, flags) for position in positions):
        expected, forced = np.full((3, 4), np.nan), (set(), set())
        if possible := bool(naive.layouts(position)):
            forced = naive.forced(position)
        if possible and position.mines is not None:
            for cell, chance in (naive.chances(position) | dict.fromkeys(position.flags, 1)).items():
                expected[cell] = chance
        assert (labels.status[row] == "ok") == possible
        assert (cells(labels.safe[row]), cells(labels.mined[row])) == forced
        assert tuple(labels.shapes[row]) == (position.height, position.width)
        np.testing.assert_allclose(labels.probabilities[row], expected, atol=1e-12)


@pytest.fixture
def all_too_wide(monkeypatch):
    kernel = block_labels.label_codes

    def giving_up(*arguments):
        found = kernel(*arguments)
        found.status[:], found.chances[:], found.safe[:], found.mined[:] = TOO_WIDE, np.nan, False, False
        return found

    return lambda: monkeypatch.setattr(block_labels, "label_codes", giving_up)


@pytest.mark.parametrize("flags", ["check", "trust", "ignore"])
def test_the_solver_path_gives_the_same_labels(all_too_wide, flags):
    positions = list(small_positions(200))
    by_kernel = cspmine.label(positions, flags=flags)
    all_too_wide()
    by_solver = cspmine.label(positions, flags=flags)
    for name in ("status", "safe", "mined"):
        np.testing.assert_array_equal(getattr(by_solver, name), getattr(by_kernel, name))
    np.testing.assert_allclose(by_solver.probabilities, by_kernel.probabilities, atol=1e-12)


def test_threads_that_ask_one_position_at_a_time_get_the_labels_of_the_bulk_path():
    array = np.array([position.to_numpy() for position, _ in load_set("played-expert")])
    array[::7, 0, :2] = 8, 0  # impossible ones in between
    with ThreadPoolExecutor(4) as pool:
        bulk = cspmine.label(array, 99, executor=pool)
        single = list(pool.map(lambda one: cspmine.label(one[None], 99), array))
    for name in block_labels.ARRAYS:
        joined = np.concatenate([getattr(each, name) for each in single])
        np.testing.assert_array_equal(joined, getattr(bulk, name), strict=True)


def test_a_lone_batch_is_watched_too():
    heard = []
    watch = cspmine.Watch(lambda *progress: heard.append(progress))
    cspmine.label([GOOD], 2, watch=watch)
    assert heard == [("labelling", 1.0)]
    watch.cancel()
    pytest.raises(cspmine.LimitError, cspmine.label, [GOOD], 2, watch=watch)


def test_the_memory_that_a_wide_position_touched_is_given_back(monkeypatch):
    monkeypatch.setattr(batch, "_MOST_NODES_KEPT", 1000)
    wide = load_set("lattice")[0][0]
    idle = batch._idle_desks(wide.grid)
    idle.clear()
    cspmine.label(np.full((1, wide.height, wide.width), -1), 1)
    assert len(idle) == 1
    batch.label_codes(wide.grid, codes_of(wide)[None], [wide.mines])
    assert len(idle) == 0


@pytest.mark.parametrize(
    ("value", "kind"), [(255, np.uint8), (257, np.int64), (-257, np.int16), (1.5, np.float32), (np.inf, np.float64)]
)
def test_a_value_is_not_taken_for_its_lowest_byte(value, kind):
    array = np.array([[[1, value]]], kind)
    assert cspmine.label(array, 1).status.tolist() == ["invalid"]
    assert cspmine.label(array, 1, covered=value).mined.tolist() == [[[False, True]]]


def test_an_unproved_flag_makes_no_cell_safe(tmp_path):
    (tmp_path / "in.txt").write_text("1F\n1?")
    [found] = records(label_command(tmp_path / "in.txt", "--mines", 1, "-o", "-").stdout)
    assert (found["probabilities"], np.any(found["safe"])) == ([[None, 0.5], [None, 0.5]], False)
    cspmine.label_file(tmp_path / "in.txt", tmp_path / "out.jsonl", 1)
    assert records((tmp_path / "out.jsonl").read_text()) == [found]


def test_a_clue_at_a_cut_may_count_mines_past_it():
    whole, cut = Position.from_rows(["01?"]), Position.from_rows(["01?"], cut="bottom")
    labels = cspmine.label([whole, cut, whole, Position.from_rows(["?1?", "?10"], cut="top")])
    assert [cells(mask) for mask in labels.mined] == [{(0, 2)}, set(), {(0, 2)}, set()]
    assert cells(labels.safe[3]) == {(0, 2)}
    assert "cut takes no mine total" in cspmine.label([cut], mines=1).errors[0]
    [found] = records(label_command("-", "-o", "-", input='{"rows": ["01?"], "cut": ["bottom"]}').stdout)
    assert (found["status"], np.any(found["mined"])) == ("ok", False)


def test_a_position_that_neither_can_count_is_undecided(all_too_wide):
    all_too_wide()
    position, _ = load_set("scattered-expert")[0]
    labels = cspmine.label([position], budget=cspmine.Budget(work=1e-9))
    assert labels.status.tolist() == ["undecided"]
    assert np.isnan(labels.probabilities).all()


def test_a_bad_record_in_an_array_stops_nothing():
    array = np.array([GOOD] * 4, float)
    array[1, 0, 0], array[2, 0, 0] = 1.5, 5
    labels = cspmine.label(array, mines=[2, 2, 2, 3])
    assert labels.status.tolist() == ["ok", "invalid", "contradiction", "ok"]
    assert list(labels.errors) == [1]
    assert "1.5" in labels.errors[1]
    assert labels.probabilities[[0, 3], 0, 2].tolist() == [0.5, 1]


def test_no_positions_give_empty_arrays():
    assert cspmine.label(np.zeros((0, 16, 30), int), 99).probabilities.shape == (0, 16, 30)


@pytest.mark.parametrize(
    ("positions", "mines"), [("in.npy", 2), (np.array(GOOD), 2), ([GOOD], [2, 2]), ([GOOD], -1), ([GOOD], 2.5)]
)
def test_wrong_arguments_are_refused(positions, mines):
    pytest.raises(InputError, cspmine.label, positions, mines)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_bad_lines_are_marked_in_place(tmp_path, encoding):
    good = json.dumps({"rows": ["1??", "1??"], "mines": 2})
    lines = ["{cut off", good, "", "42", '{"rows": ["1?", "1"]}', '{"rows": ["3?"]}', "[" * 5000, json.dumps(GOOD)]
    (tmp_path / "in.jsonl").write_bytes("\r\n".join(lines).encode(encoding))
    result = label_command(tmp_path / "in.jsonl", "-o", "-")
    found = records(result.stdout)
    assert [(record["line"], record["status"]) for record in found] == [
        (1, "invalid"), (2, "ok"), (4, "invalid"), (5, "invalid"), (6, "contradiction"), (7, "invalid"), (8, "ok"),
    ]  # fmt: skip
    assert [record["index"] for record in found] == list(range(7))
    assert found[1]["probabilities"] == GOOD_CHANCES
    assert result.exit_code == 2
    assert "line 5: " in result.stderr


@pytest.mark.parametrize("record", [GOOD, {"rows": ["1??", "1??"]}])
@pytest.mark.parametrize(
    "written",
    [
        json.dumps,
        lambda items: json.dumps(items, indent=2),
        lambda items: "[" + ",\n".join(map(json.dumps, items)) + "]",
        lambda items: "\n".join(["```json", *map(json.dumps, items), "```"]),
    ],
)
def test_records_may_come_in_an_array_or_a_code_fence(record, written):
    result = label_command("-", "--mines", 2, "-o", "-", input=written([record] * 3))
    assert [found["probabilities"] for found in records(result.stdout)] == [GOOD_CHANCES] * 3


@pytest.mark.parametrize("text", [json.dumps(GOOD), json.dumps(GOOD, indent=1), '["1??", "1??"]', "1??\n1??"])
def test_one_position_is_one_record(text):
    [found] = records(label_command("-", "--mines", 2, "-o", "-", input=text).stdout)
    assert found["probabilities"] == GOOD_CHANCES


@pytest.mark.parametrize(
    "saved",
    [
        np.int8,
        np.float32,
        np.asfortranarray,
        lambda array: array.astype(">i4"),
        lambda array: array[:, None],
        lambda array: array[..., None],
        lambda array: np.where(array < 0, 10, array).astype(np.uint8),
    ],
)
def test_a_file_gives_what_the_array_does(tmp_path, monkeypatch, saved):
    monkeypatch.setattr(inputs, "batch_length", lambda height, width: 2)
    array = np.array([GOOD, [[-1, 2, -1], [-1, -1, -1]], [[8, -1, -1], [1, -1, -1]]])
    np.save(tmp_path / "in.npy", saved(array))
    counts = cspmine.label_file(tmp_path / "in.npy", tmp_path / "out.npz", mines=2)
    assert counts == {"ok": 2, "contradiction": 1, "undecided": 0, "invalid": 0}
    with np.load(tmp_path / "out.npz") as written:
        assert sorted(written) == ["mined", "probabilities", "safe", "shapes", "status"]
        for name, values in written.items():
            np.testing.assert_array_equal(values, getattr(cspmine.label(array, 2), name))


def test_other_array_values_can_be_named(tmp_path):
    np.save(tmp_path / "in.npy", [[[1, 9, 9], [1, 9, -2]]])
    result = label_command(
        tmp_path / "in.npy", "--symbols", "9=covered,-2=flag", "--mines-left", 1, "--flags", "trust", "-o", "-"
    )
    assert records(result.stdout)[0]["probabilities"] == [[None, 0.5, 0], [None, 0.5, 1]]


def test_two_jobs_write_the_same_file(tmp_path, monkeypatch):
    monkeypatch.setattr(labelling, "HEAD_START", 0)
    lines = [json.dumps({"rows": position.rows, "mines": position.mines}) for position in small_positions(1200)]
    (tmp_path / "in.jsonl").write_text("\n".join(lines))
    for jobs in (1, 2):
        assert sum(cspmine.label_file(tmp_path / "in.jsonl", tmp_path / f"{jobs}.npz", jobs=jobs).values()) == 1200
    assert (tmp_path / "1.npz").read_bytes() == (tmp_path / "2.npz").read_bytes()


@pytest.mark.parametrize(("source", "output"), [("in.npy", "out.npz"), ("in.jsonl", "out.jsonl")])
def test_memory_does_not_grow_with_the_input(tmp_path, monkeypatch, source, output):
    monkeypatch.setattr(inputs, "MAX_BYTES", 20_000)  # the head that is read to tell the format
    monkeypatch.setattr(inputs, "batch_length", lambda height, width: 50)
    monkeypatch.setattr(inputs, "_MOST_LINES_A_BATCH", 20)
    array = np.full((16, 30), -1)

    def peak(count):
        np.save(tmp_path / "in.npy", [array] * count * 5)
        (tmp_path / "in.jsonl").write_text((json.dumps({"rows": ["?" * 12] * 12, "note": "x" * 5000}) + "\n") * count)
        tracemalloc.start()
        try:
            cspmine.label_file(tmp_path / source, tmp_path / output, mines=99)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(2)  # loads the kernel
    assert peak(600) < 1.5 * peak(60)


@pytest.mark.parametrize(
    ("spoil", "output", "message"),
    [
        (lambda data: data[:-1], "out.npz", "header calls for"),
        (lambda data: b"", "out.npz", "empty"),
        (lambda data: b"PK\x03\x04" + data, "out.npz", "archive"),
        (lambda data: b'{"a": 1}\n{"b": 2}\n', "out.npz", "no position in it could be read"),
        (lambda data: data, "in.npy", "is the input"),
        (lambda data: data, "out.csv", "end it in .npz or .jsonl"),
    ],
)
def test_a_refused_run_damages_nothing(tmp_path, spoil, output, message):
    source = tmp_path / "in.npy"
    np.save(source, [GOOD])
    source.write_bytes(spoil(source.read_bytes()))
    (tmp_path / "out.npz").write_text("earlier labels")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    result = label_command(source, "--mines", 2, "-o", tmp_path / output)
    assert result.exit_code == 2
    assert message in result.stderr
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_one_channel_is_passed_over_and_ragged_totals_are_refused():
    assert cspmine.label(np.array([[[[1, -1, -1]]]]), mines=1).mined.tolist() == [[[False, True, False]]]
    with pytest.raises(cspmine.InputError, match="mine total 1"):
        cspmine.label([[[1, -1]], [[1, -1]]], [1, [1]])


def test_being_terminated_leaves_no_unfinished_file(tmp_path):
    command = [sys.executable, "-m", "cspmine", "label", "-", "-o", tmp_path / "labels.jsonl"]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as process:
        while not any(tmp_path.iterdir()) and process.poll() is None:
            time.sleep(0.02)
        process.terminate()
        assert process.wait() == 143
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize("torus", [False, True])
def test_a_variant_is_never_labelled_as_a_classic_position(torus):
    rows = ["1???", "????", "????", "???F"]
    lines = [
        {"rows": rows, "tiling": "hex"},
        {"rows": rows, "rules": ["L"]},
        {"rows": [*map(list, rows[:3]), ["?", "?", None, "?"]]},
        {"rows": [*map(list, rows[:3]), ["?", "?", "L:1", "?"]]},
    ]
    texts = [json.dumps(line) for line in lines]
    given = replace(Position.from_rows(rows), facts=frozenset([15]))
    labels = cspmine.label([*texts, *map(cspmine.parse, texts), given], 3, torus=torus)
    assert len(labels.errors) == 9
    assert all("only for the classic game" in error for error in labels.errors.values())


@pytest.mark.parametrize("option", [("--tiling", "hex"), ("--rules", "Q")])
def test_the_command_takes_no_variant(option, tmp_path):
    np.save(tmp_path / "positions.npy", [GOOD])
    result = label_command(tmp_path / "positions.npy", "--mines", 2, "-o", "-", *option)
    assert (result.exit_code, result.stdout, "only for the classic game" in result.stderr) == (2, "", True)
