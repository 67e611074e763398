import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import cspmine
from tests.formats.recorders import avf, mouse_events

EXAMPLE = Path("examples/lost.json").resolve()


def test_the_record_has_its_keys(cli):
    record = json.loads(cli("review", EXAMPLE, "--json").stdout)
    assert {"result", "width", "height", "mines", "layout", "seconds", "bbbv", "statistics", "moves"} <= record.keys()
    last = {key: record["moves"][-1][key] for key in ("kind", "cell", "seconds", "verdict", "risk", "better")}
    assert last == {
        "kind": "open",
        "cell": [3, 0],
        "seconds": 14.7,
        "verdict": "needless",
        "risk": 1 / 3,
        "better": [6, 1],
    }
    page = Path("docs/reviews.md").read_text(encoding="utf-8")
    assert [
        key for key in (*record, *record["statistics"], *record["moves"][0]) if f"`{key}`" not in page + "`schema`"
    ] == []


def test_only_the_moves_that_matter_are_listed_unless_all_are_asked_for(cli):
    listed = [re.findall(r"^Move (\d+)", cli("review", EXAMPLE, *option).stdout, re.M) for option in ([], ["--all"])]
    assert listed == [["14"], list(map(str, range(1, 15)))]


def test_many_games_name_the_drill_and_a_bad_one_stops_nothing(cli, tmp_path):
    bad, pack = tmp_path / "cut.avf", tmp_path / "pack.jsonl"
    bad.write_bytes(b"\x34\0\0\0\0\x03\1")
    pack.write_text(2 * (json.dumps(cspmine.read_replay(EXAMPLE).to_dict()) + "\n"))
    result = cli("review", bad, pack, EXAMPLE)
    assert (result.exit_code, result.stderr.count("\n"), "cut short" in result.stderr) == (2, 1, True)
    assert result.stdout.startswith("Of 3 games: 3 lost by a mistake.\nMissed the 1-2-1 pattern: 3 times, in 3 games.")
    drill = re.search("cspmine (.*)", result.stdout)[1]
    assert json.loads(cli(*shlex.split(drill), "--json").stdout)["pattern"] == "1-2-1"
    records = list(map(json.loads, cli("review", bad, pack, "--json").stdout.splitlines()))
    assert [(record["status"], record["game"]) for record in records] == [("ok", 0), ("ok", 1)]


def test_a_studys_games_keep_their_numbers_and_can_be_picked(cli, tmp_path):
    [result] = cspmine.study("6x5x9", 12, seed=4, outcomes=True)
    lost, path = [game for game in range(12) if result.outcomes[game] == "lost"], tmp_path / "lost.jsonl"
    cli("study", "--board", "6x5x9", "--games", 12, "--seed", 4, "--jobs", 1, "--replays", path)
    assert [json.loads(line)["game"] for line in cli("review", path, "--json").stdout.splitlines()] == lost
    text = cli("review", path, "-o", tmp_path / "a.html").stdout
    for found in (re.findall(r"game (\d+) ==", text), re.findall(r"Game (\d+): ", (tmp_path / "a.html").read_text())):
        assert found == list(map(str, lost))
    one = tmp_path / "one.json"
    one.write_text(json.dumps(result.replay(lost[-1]).to_dict()))
    for command in ("check", "hint", "explain"):
        picked, alone = (cli(command, *source, "--move", "last") for source in ([path, "--game", lost[-1]], [one]))
        assert (picked.exit_code, picked.stdout) == (0, alone.stdout)
    assert f"there is no game 99, only game {lost[0]}, " in cli("hint", path, "--game", 99).stderr
    assert "not a file with a game on each line" in cli("hint", one, "--game", 1).stderr
    path.write_text(2 * path.read_text())
    assert "several games have the number" in cli("check", path, "--game", lost[0]).stderr


def test_a_limit_is_reported(cli, tmp_path):
    result = cli("review", EXAMPLE, "--time-limit", 0, "-o", tmp_path / "cut.html")
    assert (result.exit_code, "could not be worked out" in result.stdout) == (3, True)
    assert "Not judged" in (tmp_path / "cut.html").read_text(encoding="utf-8")


def test_the_page_stands_alone_names_nobody_and_keeps_text_as_text(cli, tmp_path):
    replay, page = cspmine.read_replay(EXAMPLE), tmp_path / "games.html"
    recorded, noted = tmp_path / "Player.avf", tmp_path / "noted.json"
    recorded.write_bytes(avf(replay.board, mouse_events(replay)))
    noted.write_text(json.dumps(replay.to_dict() | {"notes": ["<script>\x1b[2J\ud800"]}))
    result = cli("review", recorded, noted, "-o", page)
    text = page.read_text(encoding="utf-8")
    assert (result.exit_code, "\x1b" in result.stdout, "&lt;script&gt;" in text) == (0, False, True)
    assert not re.search(r"Player|<script|src=|url\(|@import", text)
    links = set(re.findall(r'href="([^"]*)"', text)) - {"data:,"}
    assert len(links) > 2
    assert links <= {f"#{name}" for name in re.findall(r'id="([^"]*)"', text)}
    assert text.count("<svg") == text.count("<article") > 0


def test_a_page_that_cannot_be_written_is_refused_before_the_work(cli, tmp_path):
    for target in (tmp_path / "missing" / "game.html", tmp_path / "game.pdf"):
        result = cli("review", EXAMPLE, "-o", target)
        assert (result.exit_code, result.stdout) == (2, "")


def test_a_game_with_no_forced_guess_needs_no_kernel():
    script = f"import sys, cspmine; cspmine.review(cspmine.read_replay({str(EXAMPLE)!r})); exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
