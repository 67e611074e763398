"""Lines such as `Cut: left, top` beside a grid or a matrix."""

import re
from dataclasses import replace

from cspmine.base.errors import InputError
from cspmine.board.edges import named_edges
from cspmine.formats.other_keys import check_game
from cspmine.formats.reading import Options
from cspmine.formats.text import is_one_object

_CUT = re.compile(
    r"""^[ \t>"]*+(?:#|//)? *+cut(?: edges?)? *+(?:[:=]|(?=(?:left|top|right|bottom)\b))(.*)$""",
    re.IGNORECASE | re.MULTILINE,
)
_SETTING = re.compile(
    r"""^[ \t>"]*+(?:#|//|%)? *+([a-z_]{2,20}(?: [a-z_]{2,20})?) *+[:=,] *+\[?["']?"""
    r"""([\w'+]{1,20}+(?:(?:, ?| )[\w'+]{1,20}+){,15}+)["']?]?[ \t,;"]*+$""",
    re.IGNORECASE | re.MULTILINE,
)


def take_settings(text: str, options: Options) -> tuple[str, Options]:
    """The text without its `Cut:` line, and the options with it. A line that sets another game is refused."""
    if is_one_object(text):
        return text, options
    cuts = [edge for line in _CUT.findall(text) for edge in re.split(r"\W+", line) if edge not in ("", "and")]
    text = _CUT.sub("", text)
    for line in _SETTING.finditer(text):
        if line[2].count(" ") - line[2].count(", ") < 3:  # or else it is a sentence
            try:
                check_game({line[1].lower(): line[2]}, (), options.torus)
            except InputError as error:
                raise InputError(f"line {text.count(chr(10), 0, line.start()) + 1}: {error}") from None
    return text, replace(options, cut=named_edges(cuts)) if cuts else options
