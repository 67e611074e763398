"""Share links, which are decoded as text and never fetched."""

import re
from urllib.parse import unquote

from cspmine.base.errors import InputError
from cspmine.board.grid import MAX_SIDE

URL = re.compile(r"[<\"']?(?:https?://|www\.|[\w.-]{1,60}\.(?:com|io|org|uk|online|link|jp)/)", re.IGNORECASE)

_LONGEST = 2 * MAX_SIDE**2


def bare_link(text: str) -> str:
    """The link without the wrapping and escapes that mail, chat and shells add."""
    link = text.strip()
    if len(link) > _LONGEST:
        raise InputError(f"the link has {len(link)} characters; the limit is {MAX_SIDE} cells a side")
    return unquote(link.strip("<>\"'`").rstrip(".,)")).replace("&amp;", "&").replace("\\", "")


def query_value(text: str, name: str) -> str | None:
    """A parameter's value, from the query or the fragment; LlamaSweeper keeps its query in the fragment."""
    values = set(re.findall(rf"(?:^|[?&#]){name}=([^&#]*)", bare_link(text)))
    if len(values) > 1:
        raise InputError(f"the link gives {name}= twice")
    return values.pop() if values else None
