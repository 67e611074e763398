"""Lines such as `Cut: left, top` beside a grid or a matrix."""

import re
from dataclasses import replace

from cspmine.base.errors import InputError
from cspmine.board.edges import named_edges
from cspmine.board.variants.names import BUILT_IN
from cspmine.formats.other_keys import check_game, says_classic
from cspmine.formats.reading import Options
from cspmine.formats.text import errors_at, is_one_object

_CUT = re.compile(
    r"""^[ \t>"]*+(?:#|//)? *+cut(?: edges?)? *+(?:[:=]|(?=(?:left|top|right|bottom)\b))(.*)$""",
    re.IGNORECASE | re.MULTILINE,
)
_GAME = re.compile(
    r"""^[ \t>"]*+(?:#|//)? *+(tiling|rules?) *+[:=] *+((?:[\[\]\w'#-]++[,+ ]*+){1,16}+)[\t,;"]*+$""",
    re.IGNORECASE | re.MULTILINE,
)
_SETTING = re.compile(
    r"""^[ \t>"]*+(?:#|//|%)? *+([a-z_]{2,20}(?: [a-z_]{2,20})?) *+[:=,] *+\[?["']?"""
    r"""([\w'+]{1,20}+(?:(?:, ?| )[\w'+]{1,20}+){,15}+)["']?]?[ \t,;"]*+$""",
    re.IGNORECASE | re.MULTILINE,
)
_TAGS = "|".join(rule.tag for rule in BUILT_IN if rule.tag not in ("V", rule.name))
_NAMES = "|".join(rule.name for rule in BUILT_IN if rule.tag != "V")
_LOOSE_GAME = re.compile(
    rf"""^[ \t>"#/*-]*+(?:(?i:tiling|rules?)[ *:=-]++\[?(?!A [a-z])"""
    rf"(?:{_TAGS}|(?i:{_NAMES}|hex(?:agon\w*)?|triang\w+))\b"
    rf"|(?:\[(?:{_TAGS})\])++ *+[0-9]+x[0-9])",
    re.MULTILINE,
)


def take_settings(text: str, options: Options) -> tuple[str, Options]:
    """The text less its `Cut:`, `Tiling:` and `Rules:` lines, and the options with them. Other settings are refused."""
    if is_one_object(text):
        return text, options
    cuts = [edge for line in _CUT.findall(text) for edge in re.split(r"\W+", line) if edge not in ("", "and")]
    text = _CUT.sub("", text)
    for line in _GAME.finditer(text):
        key = "tiling" if line[1].lower() == "tiling" else "rules"
        if not says_classic(line[2]) and (len(line[2].split()) < 3 or not re.search("[a-z]{2} [a-z]{2}", line[2])):
            with errors_at(f"line {text.count(chr(10), 0, line.start()) + 1}"):
                options = options.stating(**{key: line[2].strip(", ")})
            text = text[: line.start()] + " " * len(line[0]) + text[line.end() :]
    for line in _SETTING.finditer(text):
        if line[2].count(" ") - line[2].count(", ") < 3:  # or else it is a sentence
            with errors_at(f"line {text.count(chr(10), 0, line.start()) + 1}"):
                check_game({line[1].lower(): line[2]}, (), options.torus)
    if loose := _LOOSE_GAME.search(text):
        place = f"line {text.count(chr(10), 0, loose.start()) + 1}"
        raise InputError(f"{place} seems to name another game: write 'Tiling: hex' or 'Rules: Q, L' alone on a line")
    return text, replace(options, cut=named_edges(cuts)) if cuts else options
