"""Games saved by Simon Tatham's Mines, which hold the moves but not their times."""

import re
from collections.abc import Iterator

from cspmine.base.errors import InputError
from cspmine.board.minefield import Action, Minefield
from cspmine.board.position import FLAG
from cspmine.board.replay import Replay
from cspmine.formats.programs.tatham import read_game_id
from cspmine.formats.reading import Options
from cspmine.formats.text import quoted

MAGIC = b"SAVEFILE:41:"

_RECORD = re.compile(rb"[\r\n]*+([A-Z ]{8}):([0-9]{1,9}):")
_STEP = re.compile(r"([OFC])([0-9]{1,9}),([0-9]{1,9})")
_MOVE_KEYS = ("MOVE", "RESTART", "SOLVE")


def read_save(data: bytes) -> Replay:
    records = list(_records(data))
    settings = dict(records)
    if settings.get("GAME", "Mines") != "Mines":
        raise InputError(f"this is a saved game of {quoted(settings['GAME'])}, not of Mines")
    if missing := [key for key in ("CPARAMS", "DESC", "NSTATES", "STATEPOS") if key not in settings]:
        raise InputError(f"this Mines save is cut short or damaged: it has no {missing[0]}")
    if settings["DESC"].startswith("r"):
        raise InputError("this game of Mines was saved before its first click, so it has no board yet")
    moves = [record for record in records if record[0] in _MOVE_KEYS]
    states, standing = _count(settings, "NSTATES"), _count(settings, "STATEPOS")
    if len(moves) != states - 1 or not 1 <= standing <= states:
        raise InputError(f"this Mines save is cut short or damaged: it has {len(moves)} of its {states - 1} moves")
    board = read_game_id(f"{settings['CPARAMS']}:{settings['DESC']}", Options()).board
    assert board is not None
    field = Minefield(board, "tatham")
    if board.start and "PRIVDESC" not in settings:
        field.apply(Action("open", board.start))
    notes = []
    for key, move in moves[: standing - 1]:
        if key != "MOVE":
            notes.append(
                f"The game was {'restarted' if key == 'RESTART' else 'solved by Mines'}, and is read up to there."
            )
            break
        _play(field, move)
    if standing < states:
        notes.append("Moves that were undone are left out.")
    deaths = re.match(r"D([0-9]{1,9})", settings.get("UI", ""))
    revivals = max(int(deaths[1]) - field.lost, 0) if deaths else 0
    if revivals:
        notes.append("A death was undone, and the save does not hold that move.")
    time = re.fullmatch(r"[0-9]{1,8}(\.[0-9]{1,9})?", settings.get("TIME", ""))
    return Replay(
        board,
        tuple(effect.action for effect in field.effects),
        "classic" if "a" in settings["CPARAMS"] or "PRIVDESC" not in settings else "no-guess",
        float(time[0]) if time else None,
        rules=field.rules,
        notes=tuple(notes),
        undone=revivals,
        undone_fatal=revivals,
    )


def _records(data: bytes) -> Iterator[tuple[str, str]]:
    at, end = 0, len(data.rstrip())
    while at < end:
        record = _RECORD.match(data, at)
        after = record.end() + int(record[2]) if record else 0
        if record is None or after > len(data) or data[after : after + 1] not in b"\r\n":
            line = data.count(b"\n", 0, at) + 1 + (at > 0)
            raise InputError(f"this Mines save is cut short or damaged at line {line}")
        yield record[1].decode().strip(), data[record.end() : after].decode("latin-1")
        at = after


def _count(settings: dict[str, str], key: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", settings[key]):
        raise InputError(f"this Mines save is damaged: its {key} is {quoted(settings[key])}")
    return int(settings[key])


def _play(field: Minefield, move: str) -> None:
    steps = []
    for text in move.split(";"):
        if (step := _STEP.fullmatch(text)) is None:
            raise InputError(f"this Mines save is damaged: {quoted(move)} is not a move")
        steps.append((step[1], field.grid.index((int(step[3]), int(step[2])))))
    opened = {index for letter, index in steps if letter == "O"}
    if len(opened) > 1 and (chord := _fatal_chord(field, opened)):
        field.apply(chord)
        return
    for letter, index in steps:
        cell = field.grid.cell(index)
        if letter == "F":
            field.apply(Action("unflag" if field.codes[index] == FLAG else "flag", cell))
        else:
            field.apply(Action("open" if letter == "O" else "chord", cell))


def _fatal_chord(field: Minefield, hit: set[int]) -> Action | None:
    """A chord that hits mines is saved as clicks on those alone. Of the chords that would, this opens the fewest."""
    grid = field.grid
    mines = set(map(grid.index, field.board.layout))
    chords = [Action("chord", grid.cell(index)) for index in grid.adjacency[min(hit)]]
    fitting = [chord for chord in chords if mines.intersection(field.targets(chord)) == hit]
    return min(fitting, key=lambda chord: len(field.targets(chord)), default=None)
