"""The numbers of the games in a file of many, and picking one by its number."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import BinaryIO, NamedTuple

from cspmine.base.errors import InputError
from cspmine.base.wording import shortened
from cspmine.formats.packs import entries


class NumberedEntry(NamedTuple):
    """`game` is the record's own number, as a study writes it, or else its place in a pack, from 0."""

    line: int | None
    content: str | bytes
    game: int | None


def numbered_entries(stream: BinaryIO) -> Iterator[NumberedEntry]:
    for place, (line, content) in enumerate(entries(stream)):
        stated = _stated_number(content)
        yield NumberedEntry(line, content, place if stated is None and line is not None else stated)


def picked_entry(stream: BinaryIO, game: int) -> NumberedEntry:
    found, numbers = [], []
    for entry in numbered_entries(stream):
        if entry.game is None and game:
            raise InputError(f"there is no game {game}, since this is not a file with a game on each line")
        numbers.append(entry.game or 0)
        if numbers[-1] == game:
            found.append(entry)
    if not found:
        raise InputError(f"there is no game {game}, only {shortened([f'game {n}' for n in numbers], 'other')}")
    if len(found) > 1:
        lines = shortened([str(entry.line) for entry in found], "other")
        raise InputError(f"several games have the number {game}, on lines {lines}: give one of those lines")
    return found[0]


def _stated_number(content: str | bytes) -> int | None:
    with suppress(ValueError, RecursionError):
        record = json.loads(content)
        if isinstance(record, dict) and type(record.get("game")) is int and record["game"] >= 0:
            return int(record["game"])
    return None
