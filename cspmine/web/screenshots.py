"""What the page is told of a picture that a position was read from."""

import base64
import re

from cspmine.formats.screenshots.screenshot import Screenshot

# The reader's messages name options of the command line.
_ON_THE_PAGE = (
    (r"give --whole", "press “Whole board”"),
    (r"give (its place and size with )?--board-box and --board-size", "crop it to the board"),
    (r"try --mines ([0-9]+)", r"try \1 in “Total mines”"),
)


def for_the_page(text: str) -> str:
    for option, control in _ON_THE_PAGE:
        text = re.sub(option, control, text)
    return text


def picture_keys(screenshot: Screenshot) -> dict[str, object]:
    """`picture` is the file, which the page lacks when it came from the command line."""
    record = screenshot.to_dict() | {"notes": [for_the_page(note) for note in screenshot.notes]}
    return {"screenshot": record, "picture": base64.b64encode(screenshot.content).decode()}
