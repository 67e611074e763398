"""The options of every command that reads a position, and the loading of its INPUT."""

import functools
import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, BinaryIO, TypeVar, get_args

import click

from cspmine.base.errors import InputError
from cspmine.board.position import Flags, Position
from cspmine.cli.options import CELL, GAME_OPTIONS, MOVE, Command
from cspmine.cli.output import Status, note, print_json, report_error
from cspmine.cli.screenshots import FRAMING_OPTIONS, show_grid, take_framing
from cspmine.formats.detect import FORMATS, link_format, read_any
from cspmine.formats.game_numbers import NumberedEntry, numbered_entries, picked_entry
from cspmine.formats.packs import entries
from cspmine.formats.programs.links import URL
from cspmine.formats.reading import Options, Reading
from cspmine.formats.screenshots.screenshot import Screenshot
from cspmine.formats.screenshots.signatures import read_head
from cspmine.formats.sources import entry_place, opened, read_one
from cspmine.formats.text import errors_at
from cspmine.formats.typed.symbols import named_symbols

Item = TypeVar("Item")

_LONGEST_NAME = 60  # of a link, in messages


@dataclass(frozen=True)
class Inputs:
    """Loads a path, `-`, a link or a game ID as the options ask. Flags are kept, whatever `flags` says."""

    options: Options
    flags: Flags = "check"
    screenshots: dict[str, Screenshot] = field(default_factory=dict)  # of the pictures read so far, by name
    game: int | None = None  # the one to pick from a file of many
    game_numbers: dict[str, int] = field(default_factory=dict)  # of the replays read so far, by place

    def position(self, source: str) -> Position:
        return self.one(source, lambda content, options: read_one(content, options).as_position(options))

    def one(self, source: str, take: Callable[[bytes, Options], Item]) -> Item:
        """What `take` makes of the whole content."""
        name = self.name(source)
        options = self._noting(name, set(), source)
        with self.open(source) as stream, errors_at(name):
            content = read_head(stream) if self.game is None else picked_entry(stream, self.game).content
            return take(content.encode(errors="replace") if isinstance(content, str) else content, options)

    def positions(self, source: str) -> Iterator[tuple[str, Position | InputError]]:
        return self.each(source, Reading.as_position)

    def each(self, source: str, take: Callable[[Reading, Options], Item]) -> Iterator[tuple[str, Item | InputError]]:
        """What `take` makes of each entry, with its place. Errors are yielded, so one bad line does not end a pack."""
        name = self.name(source)
        said: set[str] = set()
        try:
            with self.open(source) as stream, errors_at(name):
                for line, content, game in self._entries(stream):
                    place = entry_place(name, line)
                    if game is not None:
                        self.game_numbers[place] = game
                    options = self._noting(place, said, source)
                    try:
                        yield place, take(read_any(content, options), options)
                    except InputError as error:
                        yield place, InputError(f"{place}: {error}")
        except InputError as error:
            yield name, error

    def _entries(self, stream: BinaryIO) -> Iterable[NumberedEntry]:
        if self.game is not None:
            return [picked_entry(stream, self.game)]
        if self.options.needs_replay:
            return numbered_entries(stream)
        return (NumberedEntry(line, content, None) for line, content in entries(stream))

    def screenshot_keys(self, name: str) -> dict[str, object]:
        """What a JSON record adds when its input is a picture."""
        return {"screenshot": self.screenshots[name].to_dict()} if name in self.screenshots else {}

    def _noting(self, place: str, said: set[str], source: str) -> Options:
        def note_once(text: str) -> None:
            if text not in said:
                said.add(text)
                note(f"{place}: {text}")

        def show(screenshot: Screenshot) -> None:
            self.screenshots[place] = screenshot
            show_grid(place, screenshot)

        return replace(self.options, note=note_once, on_screenshot=show, suffix=Path(source).suffix)

    def _is_link(self, source: str) -> bool:
        if source == "-" or os.path.lexists(source):
            return False
        bare_code = self.options.format in ("jsminesweeper", "mbf-hex", "tatham", "mosaic") and not Path(source).suffix
        return bare_code or URL.match(source) is not None or link_format(source) is not None

    def name(self, source: str) -> str:
        if source == "-":
            return "standard input"
        return source[: _LONGEST_NAME - 3] + "..." if len(source) > _LONGEST_NAME and self._is_link(source) else source

    def open(self, source: str) -> AbstractContextManager[BinaryIO]:
        if source != "-":
            return io.BytesIO(source.encode(errors="replace")) if self._is_link(source) else opened(source)
        if sys.__stdin__ is None:
            raise InputError("standard input is closed")
        if sys.stdin.isatty():
            note(f"type or paste the board, then press {'Ctrl-Z and Enter' if os.name == 'nt' else 'Ctrl-D'}")
        return nullcontext(sys.stdin.buffer)


def report_unreadable(place: str, error: InputError, as_record: bool) -> Status:
    """Report a bad entry. A record stands in for its result, so that records and entries stay in step."""
    if as_record:
        print_json({"input": place, "status": "invalid", "error": str(error).removeprefix(f"{place}: ")})
    return report_error(error)


def refuse_overwrite(output: str | os.PathLike[str], sources: Iterable[str]) -> None:
    """Refuse an output path that is one of the inputs under any name, or the file behind standard input."""
    for source in sources:
        try:
            read_from = os.fstat(sys.stdin.fileno()) if source == "-" else Path(source).stat()
            same = Path(output).is_file() and os.path.samestat(read_from, Path(output).stat())
        except (OSError, ValueError):
            continue
        if same:
            raise InputError(f"{output} is the input; write to another file")


_FLAGS_OPTION = click.option(
    "--flags",
    type=click.Choice(get_args(Flags)),
    default="check",
    show_default=True,
    help="Take a flag as a mine only if it is proved, always, or never.",
)
_MOVE_OPTION = click.option(
    "--move",
    type=MOVE,
    help="When INPUT is a replay: what the player saw at move N of its review, at the last move, or at the end.",
)
GAME_OPTION = click.option(
    "--game", type=click.IntRange(min=0), metavar="N", help="Of a file of many games: the one that `review` calls N."
)
_READING_OPTIONS = (
    click.option("--mines", type=int, metavar="N", help="The mine total, flags included. Wins over a header."),
    click.option("--mines-left", type=int, metavar="N", help="The game's counter: the total less the flags."),
    click.option("--torus", is_flag=True, help="The edges wrap around."),
    *GAME_OPTIONS,
    click.option("--start", type=CELL, help="The first click, when INPUT is a layout."),
    click.option(
        "--format",
        type=click.Choice(FORMATS, case_sensitive=False),
        metavar="FORMAT",
        help=f"Read INPUT as one of {', '.join(FORMATS)}. Detected by default.",
    ),
    click.option(
        "--symbols",
        metavar="LIST",
        multiple=True,
        help="What symbols or array values mean (0 to 8, covered, flag, safe), as in '.=0,x=flag' or '9=covered'.",
    ),
    *FRAMING_OPTIONS,
)


def board_options(command: Command) -> Command:
    """Add the options that say how to read INPUT, which reach the command as one `inputs` argument."""

    @functools.wraps(command)
    def with_inputs(symbols: tuple[str, ...], flags: Flags = "check", game: int | None = None, **arguments: Any) -> Any:
        settings = {name: arguments.pop(name) for name in ("mines", "mines_left", "torus", "format", "start")}
        settings["framing"] = take_framing(arguments)
        options = Options(symbols=named_symbols(",".join(symbols)), move=arguments.pop("move", None), **settings)
        options = options.stating(arguments.pop("tiling"), arguments.pop("rules"))
        return command(inputs=Inputs(options, flags, game=game), **arguments)

    decorated: Command = with_inputs
    for option in reversed(_READING_OPTIONS):
        decorated = option(decorated)
    return decorated


def position_options(command: Command) -> Command:
    """The same as `board_options`, with `--flags` and `--move`."""
    return _FLAGS_OPTION(_MOVE_OPTION(board_options(command)))
