"""Choosing the reader by the content."""

import re
from collections.abc import Callable
from dataclasses import replace

from cspmine.base.errors import InputError
from cspmine.board.board import Level
from cspmine.formats import json_objects
from cspmine.formats.levels import fourteen, hexcells, mosaic, tametsi
from cspmine.formats.levels.tokens import has_tagged_clue, read_tokens
from cspmine.formats.programs import discord, jsminesweeper, mbf, metasweeper, pttacg, puzzlink, tatham
from cspmine.formats.programs.links import URL, bare_link
from cspmine.formats.reading import Options, Reading
from cspmine.formats.replays import rawvf
from cspmine.formats.replays.detect import REPLAY_FORMATS, read_recorded, replay_format, required_replay_format
from cspmine.formats.screenshots.screenshot import Framing
from cspmine.formats.screenshots.signatures import is_picture
from cspmine.formats.source_code import read_source
from cspmine.formats.stated_totals import note_mentioned_total
from cspmine.formats.text import check_size, decode, is_one_object, quoted, tidy
from cspmine.formats.typed import grid, matrices
from cspmine.formats.typed.finding import between_sentences, board_alone, unfence
from cspmine.formats.typed.settings import take_settings
from cspmine.formats.typed.tokenizer import BRACKETED_CELLS

_TEXT_READERS: dict[str, Callable[[str, Options], Reading]] = {
    "grid": grid.read_grid,
    "csv": grid.read_grid,
    "mine": grid.read_grid,
    "json": json_objects.read_json,
    "jsminesweeper": jsminesweeper.read_analysis_link,
    "metasweeper": metasweeper.read_metasweeper,
    "discord": discord.read_discord,
    "mbf": mbf.read_hex_mbf,
    "mbf-hex": mbf.read_hex_mbf,
    "pttacg": pttacg.read_pttacg,
    "llamasweeper": pttacg.read_pttacg,
    "tatham": tatham.read_game_id,
    "puzzlink": puzzlink.read_puzzlink,
    "rawvf": rawvf.read_rawvf,
    "hexcells": hexcells.read_hexcells,
    "tametsi": tametsi.read_tametsi,
    "fourteen": fourteen.read_fourteen,
    "mosaic": mosaic.read_mosaic,
}
FORMATS = (*_TEXT_READERS, *REPLAY_FORMATS, "npy", "picture")

_TYPED = ("grid", "csv", "mine", "json")
_LEVELS = ("hexcells", "tametsi", "fourteen")
_HEAD = 100_000  # characters enough to tell any format by


def read_any(data: str | bytes, options: Options) -> Reading:
    """Read one position or board, in the format that the options name or else the one that it looks like."""
    if options.needs_replay and options.format is None:
        options = replace(options, format=required_replay_format(data, options.suffix))
    reading = _read(data, options)
    if options.torus or not options.is_classic:
        _check_game(reading, options)
    return reading.at_move(options)


def _check_game(reading: Reading, options: Options) -> None:
    """Most formats hold one game, which no option can change."""
    shown = reading.board.first if isinstance(reading.board, Level) else reading.position
    held, rules = shown or reading.board, shown.rules if shown else ()
    assert held is not None
    tiling = "square" if reading.screenshot else held.grid.tiling
    if options.tiling not in ("square", tiling) or options.rules not in ((), rules) or options.torus > held.grid.torus:
        raise InputError("this input holds a game of its own, so --torus, --tiling and --rules cannot change it")


def _read(data: str | bytes, options: Options) -> Reading:
    if options.format is not None and options.format not in FORMATS:
        raise InputError(f"{quoted(options.format)} is not a format that can be read: {', '.join(FORMATS)}")
    if options.format == "picture" or is_picture(data):
        return _read_picture(data, options)
    if options.framing != Framing():
        raise InputError("--whole, --cut, --board-box and --board-size are for pictures, and this is not one")
    check_size(data)
    if (format := options.format or replay_format(data, options.suffix)) in REPLAY_FORMATS:
        return read_recorded(data, format, options)
    if isinstance(data, bytes):
        if options.format == "npy" or (options.format is None and data.startswith(matrices.NPY_MAGIC)):
            return matrices.read_npy(data, options)
        if options.format in (None, "mbf") and mbf.is_mbf(data):
            return mbf.read_mbf(data, options)
        if options.format == "mbf" and not re.fullmatch(rb"[\s -~]*", data):
            return mbf.read_mbf(data, options)
        data = decode(data)
    if options.format == "npy":
        raise InputError("a .npy file is bytes, not text")
    whole = tidy(data)
    if level := options.format if options.format in _LEVELS else not options.format and _level_of(whole[:_HEAD]):
        return _TEXT_READERS[level](whole, options)
    if options.format in _TYPED or (options.format is None and not _program_of(whole[:_HEAD])):
        text, options = take_settings(whole, options)
        is_variant = not options.is_classic or has_tagged_clue(text[:_HEAD])
        if is_variant and not json_objects.LITERAL_START.search(text) and not _only_link(text[:_HEAD]):
            return read_tokens(unfence(text), options)
        text = board_alone(text, options)
    else:
        text = unfence(whole)
    if options.format not in _TYPED and (link := _only_link(text[: 2 * _HEAD])):
        text = link if len(text) <= 2 * _HEAD else text
    reading = _read_text(text, options)
    if options.cut and not (reading.position and reading.position.cut):
        raise InputError("only a grid or a matrix can have a Cut: line")
    if reading.position is not None and text != whole:
        kept = set(text.split("\n"))
        outside = (
            (number, line) for number, line in enumerate(whole.split("\n"), 1) if line not in kept and "://" not in line
        )
        note_mentioned_total(reading.position, outside, options)
    return reading


def _read_text(text: str, options: Options) -> Reading:
    format = options.format or _format_of(text, options)
    try:
        return _TEXT_READERS[format](text, options)
    except InputError:
        if options.format is None and format in _TYPED and (reading := read_source(text, options)):
            return reading
        if format != "grid" or (shorter := between_sentences(text, options)).strip() == text.strip():
            raise
    return grid.read_grid(shorter, options)


def _read_picture(data: str | bytes, options: Options) -> Reading:
    from cspmine.formats.screenshots.reader import read_picture  # text need not wait for NumPy and Pillow

    if isinstance(data, str):
        raise InputError("a picture is bytes, not text")
    if options.format not in (None, "picture"):
        raise InputError(f"this file is a picture, and cannot be read as {options.format}")
    screenshot = read_picture(data, options)
    if options.on_screenshot:
        options.on_screenshot(screenshot)
    for note in screenshot.notes:
        options.note(note)
    return Reading(screenshot.position, screenshot=screenshot)


def link_format(line: str) -> str | None:
    """The format of a share link or game ID, if the line is one."""
    if fourteen.LINE.match(line):
        return "fourteen"
    words = line[:_HEAD].split(maxsplit=1)
    if len(words) != 1:
        return None
    link = bare_link(words[0])
    if puzzlink.LINK.search(link):
        return "puzzlink"
    if re.search(r"(^|[?&#])analysis=", link) or jsminesweeper.BARE_CODE.fullmatch(link):
        return "jsminesweeper"
    if re.search(r"(^|[?&#])b=[0-9]", link):
        return "pttacg"
    game = link.partition("#")[2] if URL.match(link) else link
    if mosaic.is_mosaic(game):
        return "mosaic"
    return "tatham" if tatham.GAME_ID.fullmatch(game) and not re.fullmatch(r"[0-9]+:[0-9]+", game) else None


def _only_link(text: str) -> str | None:
    """The link in a text that is one link, perhaps with comments or words around it."""
    if not re.search("[:=]", text) or text.count("\n") > 100:
        return None
    lines = [line for line in text.split("\n") if line.strip() and not line.lstrip().startswith(("#", "//", "{", "["))]
    if len(lines) > 3 or any(" " not in line.strip() and not re.search("[:=]|[a-z]{3}", line) for line in lines):
        return None
    words = [word.rpartition("](")[2] for line in lines for word in line.split()[:50] if re.search("[:=]", word)]
    links = [word for word in words if link_format(word)]
    return links[0] if len(links) == 1 else None


def _level_of(head: str) -> str | None:
    if is_one_object(head):
        return None
    signs = hexcells.SIGNATURE, tametsi.SIGNATURE, fourteen.LINE
    return next((name for name, sign in zip(_LEVELS, signs, strict=True) if sign.search(head)), None)


def _program_of(head: str) -> str | None:
    if metasweeper.SIGNATURE.search(head):
        return "metasweeper"
    if rawvf.WIDTH_LINE.search(head) and rawvf.BOARD_LINE.search(head):
        return "rawvf"
    return "discord" if discord.is_discord(head) and not json_objects.LITERAL_START.search(head) else None


def _format_of(text: str, options: Options) -> str:
    head = text[:_HEAD].strip() or text.strip()[:_HEAD]
    if name := link_format(head):
        return name
    if URL.match(head) and len(head.split(maxsplit=1)) == 1:
        raise InputError(
            "this link holds no board, and links are never fetched: "
            "give a JSMinesweeper analysis link, a PTTACG or LlamaSweeper link, a puzz.link, or a Mines game link"
        )
    if head.startswith("pzprv3"):
        raise InputError("this is a pzprv3 file, which is not read; give the puzzle's puzz.link URL")
    if name := _program_of(head):
        return name
    last_row = head.rpartition("\n")[2].lstrip(" 0123456789")
    if json_objects.LITERAL_START.search(head) and not BRACKETED_CELLS.fullmatch(last_row):
        return "json"
    return "mbf-hex" if not options.symbols and mbf.is_hex_mbf(text) else "grid"
