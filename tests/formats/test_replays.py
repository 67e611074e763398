"""The decoders, on replays that are written here."""

import json
from functools import cache, partial

import pytest

import cspmine
from bench.common import run_peer
from bench.review import peer_reading
from cspmine import Board, Grid, InputError, RandomSource, parse_replay
from cspmine.reviews.statistics import statistics_of
from tests.formats import recorders
from tests.formats.recorders import avf, early_mvf, evf, mines_save, mouse_events, mvf, rawvf, rmv
from tests.reviews.players import played

WRITERS = {
    "avf": avf,
    **{f"rmv {version}": partial(rmv, version=version) for version in (1, 2)},
    **{f"evf {version}": partial(evf, version=version) for version in range(5)},
    "evf converted": partial(evf, converted=True),
    **{f"mvf {version}": partial(mvf, version=version) for version in "567"},
    **{f"mvf early {tail}": partial(early_mvf, tail=tail) for tail in (125, 113, 13)},
    "rawvf": rawvf,
}
GAME_ID = "5x3:0,0,m6cbe"
SMALL = cspmine.parse_board(GAME_ID)  # 001*1, 01232, 01*2*
SAVE = mines_save(GAME_ID, ["O0,0", "F2,2", "O3,2", "F3,0", "C2,1"])


@cache
def game(size="8x8x10", index=1, lucky=True):
    return played(size, index, careless=0.2, lucky=lucky)


def written(name, replay=None):
    replay = replay or game()
    return WRITERS[name](replay.board, mouse_events(replay))


def after(script, board=SMALL, write=rawvf, **settings):
    """The replay of events such as `lc11 lr11`, which name a row and a column from 0."""
    words = enumerate(script.split())
    events = [(10 * at, word[:-2], 16 * int(word[-1]) + 3, 16 * int(word[-2]) + 3) for at, word in words]
    return parse_replay(write(board, events, **settings))


@pytest.mark.parametrize("name", WRITERS)
@pytest.mark.parametrize("lucky", [True, False])
def test_every_format_gives_back_the_game(name, lucky):
    replay = game("16x16x40", 3, lucky)
    assert replay.result == ("won" if lucky else "lost")
    found = parse_replay(written(name, replay))
    assert (found.board, found.actions, found.seconds) == (replay.board, replay.actions, replay.seconds)
    assert parse_replay(json.dumps(found.to_dict())) == found


def test_ms_toollib_reads_the_same_games_and_statistics():
    replay, names = game("16x16x40", 3), ["avf", "evf 3", "evf 4", "mvf 5"]
    files = [(name[:3], written(name, replay)) for name in names]
    opinions = run_peer(peer_reading, files)
    assert len(opinions) == len(names)
    for (_, data), opinion in zip(files, opinions, strict=True):
        found = parse_replay(data)
        ours = statistics_of(found) | {"layout": found.board.layout, "won": found.result == "won"}
        assert opinion == {key: ours[key] for key in opinion}


def test_the_suffix_tells_an_early_mvf_of_any_size(tmp_path):
    replay = game("7x5x5")
    (tmp_path / "game.MVF").write_bytes(written("mvf early 125", replay))
    assert cspmine.read_replay(tmp_path / "game.MVF").actions == replay.actions


def test_an_avf_may_begin_far_to_the_right():
    board = Board(Grid(50, 2), {(0, 0)})
    assert parse_replay(avf(board, [(0, "lc", 790, 5), (0, "lr", 790, 5)])).board.start == (0, 49)


def test_an_avf_whose_first_event_is_damaged_does_not_begin_at_the_second():
    data = avf(SMALL, [(0, "lc", 3, 3), (0, "lr", 3, 3)])
    with pytest.raises(InputError, match="7 is not the code"):
        parse_replay(data.replace(b"\x4d\x03", b"\x4d\x07"))


START = "lc00 lr00 "


@pytest.mark.parametrize(
    ("script", "rows"),
    [
        (START + "lc03 lr23", ["001??", "012??", "01?2?"]),  # a click acts where it is released
        (START + "rc22 rr23", ["001??", "012??", "01F??"]),  # and a mark where it is pressed
        (START + "lr23", ["001??", "012??", "01???"]),
        (START + "lc23 lr29", ["001??", "012??", "01???"]),
        (START + "rc03 lc02 lr02 rr02", ["001F?", "0123?", "01???"]),  # the 1.5 click
        (START + "rc03 rr03 lc02 rc02 rr02 lr23", ["001F?", "0123?", "01???"]),  # that left press is spent
        (START + "rc03 rr03 sc02 lr02", ["001F?", "0123?", "01???"]),
        (START + "rc03 rr03 mc00 mr02", ["001F?", "0123?", "01???"]),
        (START + "rc03 rr03 lc02 lr02", ["001F?", "012??", "01???"]),
        (START + "lc23 rc23 rr23 lr23", ["001??", "012??", "01???"]),  # no mark while left is down
        (START + "rc23 rr23 lc23 lr23", ["001??", "012??", "01?F?"]),
        ("rc10 rr10 " + START, ["001??", "F12??", "?????"]),  # a flood goes round a flag
        (START + "rc22 rr22 " * 3, ["001??", "012??", "01F??"]),
        (START + "mt00 " + "rc22 rr22 " * 3, ["001??", "012??", "01???"]),
        (START + "mt00 " + "rc23 rr23 " * 2 + "lc23 lr23", ["001??", "012??", "01?2?"]),
        (START + "lc03 lr03 lc23 lr23", ["001??", "012??", "01???"]),  # nothing counts after a loss
    ],
)
def test_the_mouse_rules(script, rows):
    assert after(script).position().rows == rows


def test_settings_that_change_what_a_click_does():
    thrice = START + "rc22 rr22 " * 3
    for write, setting in ((rawvf, {"Marks": "On"}), (avf, {"marks": True}), (rmv, {"marks": True})):
        assert after(thrice, write=write, **setting).position().flags == set()
    assert after(START + "rc03 rr03 lc02 lr02", SuperClick="on").position()[1, 3] == "3"
    assert after("lc00 lr00", write=rmv, flags=[(2, 4)]).position().flags == {(2, 4)}
    assert after("pf03 l00 l00 m02 m02 r22 r22", write=evf).position().rows == ["001F?", "0123?", "01F??"]
    assert after("lc00 lr00 lc46 lr46", SquareSize=32).position()[2, 3] == "2"


def test_clicks_are_counted_with_the_wasted_ones():
    clicks = after(START + "lc00 lr00 rc00 rr00 rc02 lc02 lr02 rr02 rc03 lc02 lr02 rr02").clicks
    assert clicks == (2, 2, 2, 64.0)


def test_evf_4_skips_the_games_own_records():
    data = written("evf 4")
    extra = b"\x52\0" + b"\x64\0\1\1" + b"\xc8\0\0\1" + bytes(8) + b"\xc9\0\0\1text\0"
    at = data.index(b"\0\2id") + 4 + 8
    assert parse_replay(data[:at] + b"\0\1name\0" + extra + data[at + 2 :]) == parse_replay(data)


def test_modes_are_kept_or_refused():
    assert [after(START, write=evf, mode=mode).mode for mode in (1, 4, 6, 10)] == [
        *("known", "classic", "no-guess", "moving")
    ]
    for write, mode in ((evf, {"mode": 11}), (rmv, {"mode": 2}), (mvf, {"mode": 4}), (rawvf, {"Mode": "Cheat"})):
        with pytest.raises(InputError, match="rules are not"):
            after(START, write=write, **mode)


def test_a_rawvf_file_whose_game_cannot_be_followed_still_gives_its_board():
    events = [(0, "lc", 3, 3), (0, "lr", 3, 3)]
    settings = [{"Mode": "cheat"}, {"SquareSize": "0"}, {"SquareSize": "24px"}]
    bad_lines = [b"0.5 lc 4 1 (5", b"0,5 lc 4 1 (50 3)", b"0.-5 lc 4 1 (50 3)"]
    for data in (
        *(rawvf(SMALL, events, **setting) for setting in settings),
        *(rawvf(SMALL, events) + line for line in bad_lines),
    ):
        assert cspmine.parse_board(data).layout == SMALL.layout
        pytest.raises(InputError, parse_replay, data)


def test_a_mines_save():
    replay = parse_replay(SAVE)
    assert (replay.position().rows, replay.seconds, replay.mode) == (["001F?", "0123?", "01F2?"], 12.5, "no-guess")
    assert parse_replay(SAVE.decode().replace("\n", "\r\n")) == replay
    assert parse_replay(mines_save(GAME_ID, [], private=False)).position() == SMALL.opening()
    for moves, options, note in [
        (["O0,0", "O3,2"], {"standing": 1}, "undone are left out"),
        (["O0,0", "RESTART", "O3,2"], {}, "restarted"),
        (["O0,0", "SOLVE"], {}, "solved"),
        (["O0,0"], {"ui": "D1"}, "death was undone"),
    ]:
        replay = parse_replay(mines_save(GAME_ID, moves, **options))
        assert (replay.position(), [note in text for text in replay.notes]) == (SMALL.opening(), [True])
        assert replay.undone_fatal == ("ui" in options)
    with pytest.raises(InputError, match="'Net', not of Mines"):
        parse_replay(mines_save(GAME_ID, [], game="Net"))


def test_a_fatal_chord_in_mines_is_found_from_its_mines_and_opens_nothing():
    replay = parse_replay(mines_save(GAME_ID, ["O0,0", "O3,2", "F4,1", "F3,1", "O2,2;O4,2"], ui="D1"))
    assert (replay.result, replay.actions[-1], replay.notes) == ("lost", cspmine.Action("chord", (2, 3)), ())
    replay = parse_replay(mines_save(GAME_ID, ["O0,0", "O3,1", "F4,0", "F4,1", "F3,2", "O3,0;O2,2;O4,2"]))
    assert (replay.actions[-1].cell, len(replay.moves[-1].hit)) == ((1, 3), 3)


@pytest.mark.parametrize("name", [*WRITERS, "tatham-save"])
def test_a_cut_file_is_refused_or_has_lost_nothing(name):
    data = SAVE if name == "tatham-save" else written(name)
    whole = parse_replay(data)
    for length in {*range(0, len(data), 1 + len(data) // 150), *range(len(data) - 20, len(data))}:
        try:
            found = parse_replay(data[:length], format=name.split()[0])
        except InputError:
            continue
        if name == "rawvf":  # nothing marks its end, so a cut between lines gives an unfinished game
            assert found.actions == whole.actions[: len(found.actions)]
            assert found == whole or not found.actions or "may be cut short" in found.notes[0]
        else:
            assert found == whole, length


@pytest.mark.parametrize("name", [*WRITERS, "tatham-save", "json"])
def test_damage_gives_a_game_or_one_clear_line(name):
    whole = {"tatham-save": SAVE, "json": json.dumps(game().to_dict()).encode()}.get(name) or written(name)
    source, messages = RandomSource(name), []
    for _ in range(80):
        data = bytearray(whole)
        for _ in range(1 + source.below(3)):
            at = source.below(min(len(data), source.choice([12, 150, len(data)])))
            data[at : at + source.choice([0, 1, 1, 1, 9])] = source.choice(
                [b"", b"\0", b"\xff", bytes([source.below(256)])]
            )
        try:
            statistics_of(parse_replay(bytes(data), format=source.choice([None, name.split()[0]])))
        except InputError as error:
            messages.append(str(error))
    assert messages
    assert [text for text in messages if "\n" in text or len(text) > 250] == []


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"actions": [{"kind": "poke", "cell": [0, 0]}]}, "action 1: an action is open"),
        ({"actions": [{"kind": "open", "cell": [9, 0]}]}, "action 1: r10c1 is off the board"),
        ({"actions": [{"kind": "open", "cell": [0, 0], "seconds": "soon"}]}, "action 1: a time"),
        ({"actions": [{"kind": "open", "cell": [0, 3]}, {"kind": "open", "cell": [0, 0]}]}, "2: the game is over"),
        ({"actions": [[0, 0]]}, "must be an object"),
        ({"actions": 3}, "must be a list"),
        ({"mode": "easy"}, "mode is one of"),
        ({"opened": [[0, 3]]}, "a mine cannot be open"),
        ({"clicks": {"left": 1}}, '"right" of "clicks"'),
    ],
)
def test_a_bad_json_replay_says_why_and_still_gives_its_board(change, message):
    text = json.dumps(cspmine.Game(SMALL).replay.to_dict() | change)
    with pytest.raises(InputError, match=message):
        parse_replay(text)
    assert cspmine.parse_board(text) == SMALL


@pytest.mark.parametrize("content", [b"", b"\x89PNG\r\n\x1a\n", b"SAVEFI", "1 ?\n? ?", GAME_ID, bytes(range(9, 200))])
def test_what_is_no_replay_is_not_explained_as_a_grid(content):
    with pytest.raises(InputError, match="give an AVF"):
        parse_replay(content)


def test_a_name_in_any_encoding_does_no_harm():
    data = written("rawvf")
    for name in ("扫雷王".encode("gbk"), "Jörg".encode("latin-1"), "マイン".encode("shift-jis"), b"\x81\x8d\xff"):
        assert parse_replay(data.replace(recorders.PLAYER, name)) == parse_replay(data)


def test_commands_take_a_replay_at_any_move(cli, tmp_path):
    replay, path = game(), tmp_path / "game.evf"
    path.write_bytes(written("evf 4"))
    last = len(replay.moves)
    for option, move in (([], 2), (["--move", "3"], 3), (["--move", "last"], last), (["--move", "end"], None)):
        seen = replay.position(move).without_flags()
        assert cspmine.parse(cli("convert", path, "--to", "mine", *option).stdout) == seen
        checked = json.loads(cli("check", "-", "--json", *option, input=path.read_bytes()).stdout)
        assert set(map(tuple, checked["safe"])) == cspmine.forced_cells(seen).safe
    assert parse_replay(cli("convert", path, "--to", "json").stdout) == cspmine.read_replay(path)
    assert cli("explain", path, "--move", "last").exit_code == 0
    assert "finished" in cli("hint", path, "--move", "end").stdout
    for arguments, message in [
        ((path, "--move", last + 2), f"last is move {last}"),
        ((path, "--move", "0"), "not a move"),
        ((path, "--move", "2", "--start", "r1c1"), "not both"),
        ((GAME_ID, "--move", "2"), "needs a replay"),
    ]:
        result = cli("check", *arguments)
        assert (result.exit_code, message in result.stderr) == (2, True)


def test_a_replay_keeps_no_name():
    assert [name for name in WRITERS if "Player" in str(parse_replay(written(name)).to_dict())] == []
    assert all(recorders.PLAYER in written(name) for name in ("avf", "rmv 1", "evf 4", "mvf 5", "rawvf"))
