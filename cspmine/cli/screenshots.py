"""The options for an INPUT that is a picture, and the showing of what was read in it."""

import re
from typing import Any

import click

from cspmine.base.errors import InputError
from cspmine.board.edges import named_edges
from cspmine.cli.output import note
from cspmine.formats.screenshots.screenshot import Framing, Screenshot

FRAMING_OPTIONS = (
    click.option("--whole", is_flag=True, help="A picture shows the whole board."),
    click.option("--cut", metavar="EDGES", help="A picture cuts the board short: 'all', or as in 'top,right'."),
    click.option("--board-box", metavar="L,T,R,B", help="The left, top, right and bottom of a picture's board."),
    click.option("--board-size", metavar="WxH", help="The columns and rows of the board that a picture shows."),
)


def take_framing(arguments: dict[str, Any]) -> Framing:
    """Remove the values of `FRAMING_OPTIONS` from a command's arguments."""
    whole, cut, box, size = (arguments.pop(name) for name in ("whole", "cut", "board_box", "board_size"))
    if whole and cut is not None:
        raise InputError("give --whole or --cut, not both")
    return Framing(
        () if whole else None if cut is None else named_edges(cut),
        _numbers(box, ",".join([" *(-?[0-9]{1,6})"] * 4), "--board-box takes four pixel counts, as in 12,55,492,311"),
        _numbers(size, "([0-9]{1,6})[xX]([0-9]{1,6})", "--board-size takes columns and rows, as in 30x16"),
    )


def _numbers(text: str | None, pattern: str, complaint: str) -> Any:
    if text is None:
        return None
    if not (found := re.fullmatch(pattern, text)):
        raise InputError(complaint)
    return tuple(map(int, found.groups()))


def show_grid(place: str, screenshot: Screenshot) -> None:
    """On standard error, since the results of some commands are for other programs."""
    note(f"{place}: read the grid below; if a cell is wrong, correct it in a text file and give that instead")
    click.echo(screenshot.text, err=True)
