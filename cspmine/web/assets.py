"""The page's files. A request only ever picks a key of their table, so no path leads to another file."""

import re
from collections.abc import Iterator
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import PurePath

_MEDIA_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_INCLUDE = re.compile(r"<!-- include (\S+) -->")


def page_assets() -> dict[str, tuple[str, str]]:
    """The text and media type at each path. Each mode keeps its own markup, which `index.html` includes."""
    texts = dict(_texts(files("cspmine.web") / "page", ""))
    texts["index.html"] = _INCLUDE.sub(lambda match: texts[match[1]], texts["index.html"])
    return {path: (text, _MEDIA_TYPES[PurePath(path).suffix]) for path, text in texts.items()}


def _texts(folder: Traversable, prefix: str) -> Iterator[tuple[str, str]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _texts(entry, f"{prefix}{entry.name}/")
        elif PurePath(entry.name).suffix in _MEDIA_TYPES:
            yield prefix + entry.name, entry.read_text("utf-8")
