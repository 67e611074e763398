"""The keys of an object that the reader does not use. None is passed over if it may change what the board means."""

import re
from collections.abc import Collection, Iterator, Mapping
from difflib import SequenceMatcher
from typing import Any

from cspmine.base.errors import InputError
from cspmine.board.position import COVERED, FLAG, Position
from cspmine.formats.possible import may_be_answer
from cspmine.formats.text import quoted

_TORUS = r"tor(?:us|oid\w*)|\w*wrap(?:s|ped|ping|around)?|periodic|cyclic|do(?:ugh)?nut"
_OTHER_GAME = rf"{_TORUS}|cylind\w+|m[oö]e?bius|klein|hex(?:es|agons?|agonal|grid)?|triang\w+|knights?|liars?"
_SETS_THE_GAME = re.compile(
    rf"{_OTHER_GAME}|til+ing|rule(?:s|set)?|variants?|topology|geometry|lattice|boundar(?:y|ies)|loop(?:s|ed|ing)?"
    r"|neighbou?r(?:s|hood)?|adjacency|connectivity|diagonals?|radius|cuts?|crop(?:ped)?|partial|transposed?|reduced"
)
_CLASSIC = {"", "0", "false", "no", "none", "off", "classic", "standard", "normal", "default", "vanilla", "v"}
_CLASSIC |= {"square", "flat", "plane", "rectangle", "rectangular", "grid", "moore", "fixed", "bounded"}
_SAYS_WHAT_IS_OPEN = re.compile(
    r"(?:is|un)?(?:reveal(?:ed)?|open(?:ed)?|cover(?:ed)?|known|seen|visible|visibility|hidden|shown|exposed|closed"
    r"|clicked|mask(?:ed)?|discovered|explored|visited|dug|swept|fog)"
)
_RESULTS = re.compile(r"safe|mine|bomb|solution|answer|expected|label|target|prob|chance|undecided|action|move|step")
_OUR_OBJECTS = ("editor", "screenshot", "techniques", "proof", "hardest_step", "rating", "conflict")
_KINDS = {"torus": (bool, str), "mines": (int,), "mines_left": (int,), "tiling": (str,), "rules": (list, str)}
_LIKENESS = 0.8


def says_classic(value: Any) -> bool:
    return not value or str(value).lower().partition(" ")[0] in _CLASSIC


def check_game(record: Mapping[str, Any], used: Collection[str], torus: bool = False) -> None:
    """Refuse a key that may be a slip for one of ours, or that speaks of other neighbours, rules or edges."""
    for key, value in _others(record, used):
        says_torus = any(re.fullmatch(_TORUS, word) for word in (*_words(key), str(value).lower()))
        if says_classic(value) or (torus and says_torus):
            continue
        for ours, kinds in _KINDS.items():
            if ours not in record and isinstance(value, kinds) and _is_slip("_".join(_words(key)), ours):
                raise InputError(f'the key {quoted(key)} is not read, but it looks like "{ours}"; mend or remove it')
        if key in ("tiling", "rules"):
            raise InputError(f'"{key}" is {quoted(value)}, but here it is not read: give it beside the rows')
        is_named = any(map(_SETS_THE_GAME.fullmatch, _words(key))) and not _restates_the_classic(key, value)
        says_so = isinstance(value, str) and re.fullmatch(_OTHER_GAME, value.lower())
        if is_named or (says_so and key not in ("id", "name", "title", "seed", "input")):
            raise InputError(
                f"the key {quoted(key)} is not read, but {quoted(value)} may change which cells a clue counts; "
                'remove it, and name the game with "torus", "tiling" and "rules", or their options'
            )


def check_cells(record: Mapping[str, Any], used: Collection[str], position: Position) -> None:
    """Refuse a second list of cells, if it may say which cells are open, or hold flags that the counter left out."""
    size, opened = position.grid.size, [code not in (COVERED, FLAG) for code in position.codes]
    for key, value in _others(record, used):
        if not isinstance(value, list | str) or not value:
            continue
        words, marks = _words(key), _flat(value)
        cells = [cell for cell in value if isinstance(cell, list) and len(cell) == 2]
        if len(marks) != size and len(cells) != len(value) and not isinstance(value[0], dict):
            continue
        if any(word.startswith("flag") for word in words):
            if "mines_left" in record and position.mines is not None and not position.flags and any(marks):
                raise InputError(f'the flags under {quoted(key)} are not read, so give "mines" and not "mines_left"')
            continue
        mask = [mark not in (0, "0") for mark in marks]
        if opened in (mask, [not mark for mark in mask]) or sorted(map(str, cells)) in _cell_lists(position):
            continue
        is_foreign = "schema" not in record and not _RESULTS.search(key) and isinstance(value, list)
        is_foreign = is_foreign and not isinstance(value[0], dict) and bool(position.clues)
        if any(map(_SAYS_WHAT_IS_OPEN.fullmatch, words)) or (is_foreign and may_be_answer(position)):
            raise InputError(
                f"the key {quoted(key)} may be a mask of the open cells, which is not read; "
                'give only what the player sees, with "?" for a covered cell'
            )


def _others(record: Mapping[str, Any], used: Collection[str]) -> Iterator[tuple[str, Any]]:
    """Settings are often kept in an object of their own, so its keys count too."""
    for key, value in record.items():
        if key not in used and key not in _OUR_OBJECTS:
            yield key, value
            if isinstance(value, dict):
                yield from _others(value, ("mines", "mines_left"))


def _words(key: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]?[a-zö]+|[A-Z]+", key[:100])]


def _is_slip(key: str, ours: str) -> bool:
    alike = SequenceMatcher(None, key, ours).ratio() >= _LIKENESS and abs(len(key) - len(ours)) <= 1
    return key[:1] == ours[0] and key not in (ours, "mined") and (alike or sorted(key) == sorted(ours))


def _restates_the_classic(key: str, value: Any) -> bool:
    return value in (8, "8") or (value in (1, "1", "true") and ("radius" in key or "diagonal" in key))


def _flat(value: list[Any] | str) -> list[Any]:
    rows = value.split() if isinstance(value, str) else value
    return [mark for row in rows for mark in (row if isinstance(row, list | str) else [row])]


def _cell_lists(position: Position) -> list[list[str]]:
    return [sorted(str(list(cell)) for cell in cells) for cells in (position.clues, position.covered) if cells]
