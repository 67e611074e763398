"""Telling the replays that are bytes from one another, and reading them."""

import re
from collections.abc import Callable

from cspmine.base.errors import InputError
from cspmine.formats.programs import mbf
from cspmine.formats.reading import Options, Reading, replay_reading
from cspmine.formats.replays import avf, evf, mvf, rmv, tatham_save
from cspmine.formats.replays.mouse import Recording, play_recording

_DECODERS: dict[str, Callable[[bytes], Recording]] = {
    "avf": avf.decode_avf,
    "rmv": rmv.decode_rmv,
    "evf": evf.decode_evf,
    "mvf": mvf.decode_mvf,
}
REPLAY_FORMATS = (*_DECODERS, "tatham-save")

_HEAD = 10_000
_BINARY = re.compile(rb"[\0-\x08]")


def replay_format(data: str | bytes, suffix: str) -> str | None:
    """The surest signs come first."""
    if isinstance(data, str):
        return "tatham-save" if data.lstrip().startswith(tatham_save.MAGIC.decode()) else None
    if data.startswith(tatham_save.MAGIC):
        return "tatham-save"
    if data.startswith(rmv.MAGIC):
        return "rmv"
    if (named := suffix.lower().removeprefix(".")) in _DECODERS and _BINARY.search(data):
        return named
    if mbf.is_mbf(data):
        return None
    return "mvf" if mvf.is_mvf(data) else "avf" if avf.is_avf(data) else "evf" if evf.is_evf(data) else None


def required_replay_format(data: str | bytes, suffix: str) -> str:
    """Where only a replay will do, a damaged one must not be taken for a typed grid, and explained as one."""
    if found := replay_format(data, suffix):
        return found
    head = data[:_HEAD]
    text = head if isinstance(head, str) else head.replace(b"\0", b"").decode("latin-1")
    if re.search(r'\{\s*"', text[:100]):
        return "json"
    if re.search(r"RawVF_Version:|Width:", text, re.IGNORECASE) or suffix.lower() == ".rawvf":
        return "rawvf"
    raise InputError(
        f"this is {'not a replay' if data else 'empty'}: give an AVF, RMV, EVF, MVF or RAWVF file, "
        "a save of Simon Tatham's Mines, or a game in cspmine's JSON"
    )


def read_recorded(data: str | bytes, format: str, options: Options) -> Reading:
    if format not in _DECODERS:
        content = data.lstrip().encode(errors="replace") if isinstance(data, str) else data
        return replay_reading(tatham_save.read_save(content), options)
    if isinstance(data, str):
        raise InputError(f"an .{format} file is bytes, not text")
    return replay_reading(play_recording(_DECODERS[format](data)), options)
