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


def read_recorded(data: str | bytes, format: str, options: Options) -> Reading:
    if format not in _DECODERS:
        content = data.lstrip().encode(errors="replace") if isinstance(data, str) else data
        return replay_reading(tatham_save.read_save(content), options)
    if isinstance(data, str):
        raise InputError(f"an .{format} file is bytes, not text")
    return replay_reading(play_recording(_DECODERS[format](data)), options)
