import json
import subprocess
import sys

import pytest

GAME = "5x3:0,0,m6cbe"
FLAGGED = "001??\n012??\n01F??\n"


def test_results_and_notes_go_to_different_streams(cli):
    result = cli("convert", GAME, "--to", "grid")
    assert (result.exit_code, result.stdout) == (0, "001??\n012??\n01???\n")
    assert "drops the layout, the start cell and the mine total of 3" in result.stderr


@pytest.mark.parametrize(("name", "start"), [("a.mbf", b"\x05\x03"), ("a.mine", b"5x3x3"), ("a.OPB", b"* #variable")])
def test_the_suffix_names_the_format(cli, tmp_path, name, start):
    assert cli("convert", GAME, "-o", tmp_path / name).exit_code == 0
    assert (tmp_path / name).read_bytes().startswith(start)


def test_the_counter_becomes_a_total_before_flags_are_ignored(cli):
    result = cli("convert", "-", "--to", "mine", "--mines-left", 2, "--flags", "ignore", input=FLAGGED)
    assert result.stdout == "5x3x3\n001HH\n012HH\n01HHH\n"


def test_a_pack_goes_on_past_a_bad_line(cli):
    result = cli("convert", "-", "--to", "json", input=f"{GAME}\n5x3:0,0,u1\n{GAME}\n")
    assert result.exit_code == 2
    assert [json.loads(line)["start"] for line in result.stdout.splitlines()] == [[0, 0], [0, 0]]
    assert "line 2" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "text", "message"),
    [
        ((), FLAGGED, "give --to"),
        (("--to", "mine"), FLAGGED, "needs the mine total"),
        (("--to", "tatham"), FLAGGED, "needs a layout"),
        (("--to", "cnf"), f"{GAME}\n{GAME}\n", "is a pack"),
        (("--to", "json"), f"{GAME}\n5x3:0,0,u1\n", "line 2"),
    ],
)
def test_a_failure_leaves_the_output_as_it_was(cli, tmp_path, arguments, text, message):
    output = tmp_path / "kept"
    output.write_text("before")
    result = cli("convert", "-", *arguments, "-o", output, input=text)
    assert result.exit_code == 2
    assert message in result.stderr
    assert [path.read_text(encoding="utf-8") for path in tmp_path.iterdir()] == ["before"]


def test_the_input_is_never_overwritten(cli, tmp_path):
    path = tmp_path / "board.txt"
    path.write_text(FLAGGED)
    assert "is the input" in cli("convert", path, "--to", "json", "-o", path).stderr
    assert path.read_text(encoding="utf-8") == FLAGGED


def test_reading_text_loads_no_heavy_library():
    script = (
        "import sys, cspmine.cli.convert; cspmine.parse('1?')._repr_svg_(); "
        "print(*{'numpy', 'PIL', 'numba', 'ortools', 'networkx'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout.strip() == b""
