"""`cspmine edit`."""

import threading
import webbrowser
from contextlib import suppress

import click

from cspmine.base.errors import InputError
from cspmine.board.dealing import parse_size
from cspmine.board.position import Position
from cspmine.cli.inputs import Inputs, position_options
from cspmine.cli.output import note
from cspmine.formats.reading import Options


@click.command()
@click.argument("source", metavar="[INPUT]", required=False)
@position_options
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="Listen on this port; 0 is any free one. By default, the first free one from 8642.",
)
@click.option("--no-browser", is_flag=True, help="Print the address without opening it.")
def edit(source: str | None, inputs: Inputs, port: int | None, no_browser: bool) -> None:
    """Edit, play, review and practise in the browser. Without INPUT, the page opens on the board that it last had.

    A replay opens in the review. With --move, the position at that move opens for editing. A level opens
    in play. Without INPUT, --tiling and --rules open a blank board of that game.

    \b
    Examples:
      cspmine edit examples/expert.mine
      cspmine edit --tiling hex --rules L
    """
    game = Options(tiling=inputs.options.tiling, rules=inputs.options.rules)
    if source is None and inputs != Inputs(game):
        raise InputError("options such as --mines say how to read INPUT, and there is none: set them on the page")
    from cspmine.kernel.parts import compiling_in_background
    from cspmine.web.app import create_app
    from cspmine.web.server import USUAL_PORT, Server, address, listen
    from cspmine.web.transfer import opening_event

    opening = _blank(game) if source is None else inputs.one(source, opening_event)
    server = Server(create_app(opening, inputs.flags))
    # Ctrl-C is the usual way to end this command, so it is not reported as an interruption.
    with listen(port) as listener, compiling_in_background(), suppress(KeyboardInterrupt):
        if port is None and listener.getsockname()[1] != USUAL_PORT:
            note(f"port {USUAL_PORT} is in use; the browser keeps a separate board for each port")
        note("the editor is running; press Ctrl-C to stop it")
        click.echo(address(listener))
        if not no_browser:  # in a thread, since some browsers do not return until they are closed
            threading.Thread(target=webbrowser.open, args=(address(listener),), daemon=True).start()
        server.run([listener])


def _blank(game: Options) -> Position | None:
    from cspmine.generation.settings import usual_size

    if game.is_classic:
        return None
    grid, mines = parse_size(usual_size(game.rules) if game.rules else "beginner", tiling=game.tiling)
    blank = Position.on(grid, {}, rules=game.rules)
    return blank if blank.clue_rule.marks_mines else blank.with_mines(mines)  # Mosaic shows no total
