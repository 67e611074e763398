import json
import sys
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner
from PIL import Image

import cspmine
from cspmine.cli.main import cli


def study_command(words, *more):
    return CliRunner().invoke(cli, ["study", *words.split(), *map(str, more), "--jobs", "1"])


def test_json_has_a_line_a_board_and_the_drawn_seed_is_told():
    result = study_command("--board beginner 8x8x10 --board 5x5x3,beginner --games 30 --json")
    records = [json.loads(line) for line in result.stdout.splitlines()]
    seed = records[0]["seed"]
    assert f"seed {seed}" in result.stderr
    expected = cspmine.study(["9x9x10", "8x8x10", "5x5x3"], 30, seed=seed).to_dicts()
    assert sorted(records, key=str) == sorted(({"schema": 1, **record} for record in expected), key=str)
    assert {"games", "wins", "no_guess", "guesses", "win_rate_interval", "no_guess_rate_interval"} <= records[0].keys()


def test_the_table_gives_rates_intervals_and_the_paired_difference():
    lines = study_command("--board beginner --games 200 --against none --seed a").stdout.splitlines()
    [result] = cspmine.study("beginner", 200, against="none", seed="a")
    rates, comparison = (number for number, line in enumerate(lines) if line.startswith("9x9x10"))
    assert lines[rates].split()[3] == f"{result.win_rate.value:.1%}"
    assert lines[rates + 1].split()[2] == f"{100 * result.win_rate.low:.1f}-{100 * result.win_rate.high:.1f}"
    assert lines[comparison].endswith(f"{100 * result.difference.value:+.1f} points")


def test_a_sweep_writes_its_files_and_a_second_run_changes_none(tmp_path):
    def run():
        result = study_command("--size 8,10x8 --density 0.1:0.2:0.05 --policy none --games 20 -o", tmp_path)
        assert result.exit_code == 0
        return result.stdout, {path.name: path.read_bytes() for path in tmp_path.iterdir()}

    table, files = run()
    assert "density" in table
    assert len(json.loads(files["results.json"])) == len(files["results.csv"].splitlines()) - 1 == 6
    assert Image.open(tmp_path / "results.png").format == "PNG"
    assert ElementTree.fromstring(files["results.svg"]).tag.endswith("svg")
    assert run() == (table, files)


def test_charts_draw_the_rates():
    sweep = cspmine.study(cspmine.sweep(8, "0.1:0.2:0.05"), 30, policy="none", seed=1)
    [curve] = cspmine.plot_study(sweep).axes[0].lines
    assert curve.get_xydata().tolist() == [[100 * each.density, 100 * each.no_guess_rate.value] for each in sweep]
    study = cspmine.study("beginner", 30, against="none", seed=1)
    heights = [bar.get_height() for bar in cspmine.plot_study(study).axes[-1].patches]
    assert heights == [100 * study[0].win_rate.value, 100 * study[0].against.win_rate.value]


def test_without_matplotlib_the_results_are_still_written(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib.figure", None)
    result = study_command("--board beginner --games 5 -o", tmp_path)
    assert result.exit_code == 0
    assert "pip install" in result.stderr
    assert (tmp_path / "results.csv").exists()


def test_a_time_limit_gives_status_3():
    result = study_command("--board expert --games 1000000000 --time-limit 0")
    assert result.exit_code == 3
    assert "30x16x99: stopped after 0 games." in result.stdout


@pytest.mark.parametrize("words", ["", "--size 9", "--board 9x9x99", "--board beginner --games -1"])
def test_wrong_usage_gives_status_2_and_no_folder(words, tmp_path):
    assert study_command(f"{words} -o", tmp_path / "new").exit_code == 2
    assert not (tmp_path / "new").exists()
