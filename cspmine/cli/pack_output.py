"""Where `cspmine generate` sends what it deals: the screen, standard output, a file or sheets."""

from __future__ import annotations

import shlex
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import click

from cspmine.base.budget import Budget, Watch
from cspmine.base.errors import InputError
from cspmine.base.files import atomic_writer, require_writable
from cspmine.base.schema import record_json
from cspmine.base.wording import listing, plural
from cspmine.board.grid import cell_name
from cspmine.cli.output import note, print_json, printable
from cspmine.formats.writers import LAYOUT_WRITERS, LEVEL_WRITERS, ONE_LINE_FORMATS, WRITERS, convert, format_of_path
from cspmine.generation.dealt import GradedBoard, Puzzle

Pack = Iterator[GradedBoard | Puzzle]

_SHEET_SUFFIXES = (".pdf", ".svg")
_KEEP_THE_START = ("json", "tatham", "jsminesweeper", "grid", "mine")  # the last three hold the opening


@dataclass(frozen=True)
class PackOutput:
    """The output options. `sheet` holds those arguments of `write_sheets` that were given."""

    path: Path | None
    to: str | None
    as_json: bool
    reveal: bool
    count: int | None
    rated: bool
    sheet: dict[str, Any]

    @cached_property
    def format(self) -> str:
        """A writable format, `sheet` or `screen`."""
        if self.path is None:
            return self.to or ("json" if self.as_json or (self.count and not self.reveal) else "screen")
        if self.path.suffix.lower() in _SHEET_SUFFIXES:
            if self.to:
                raise InputError(f"{self.path} would be a sheet, so it cannot be in the {self.to} format")
            return "sheet"
        found = self.to or format_of_path(self.path) or (self.as_json and "json")
        if not found:
            raise InputError(f"cannot tell the format of {self.path}: end it in .jsonl, .pdf or .svg, or give --to")
        return found

    @property
    def shows_ratings(self) -> bool:
        """Sheets rate for themselves, as they verify."""
        return self.rated and (self.as_json or self.format in ("json", "screen"))

    @property
    def fills_terminal(self) -> bool:
        """Whether boards appear on the terminal as they are dealt, so that a progress bar would be in their way."""
        return (self.path is None or self.as_json) and sys.stdout.isatty()

    def check(self, *, puzzle: bool, total: bool, has_start: bool, torus: bool, tiling: str, has_rules: bool) -> None:
        """Refuse, before any work, what could not be written whole."""
        to, several = self.format, (self.count or 1) > 1
        if self.path is not None:
            require_writable(self.path)
        if self.as_json and self.path is None and to != "json":
            raise InputError(f"give --json or --to {to}, not both")
        if self.sheet and to != "sheet":
            raise InputError("--title, --per-page, --paper and --no-key are for sheets: add -o FILE.pdf or -o FILE.svg")
        if self.reveal and to != "screen":
            raise InputError("--reveal shows the mines on screen, so it cannot go with -o, --to or --json")
        if to == "mbf" and self.path is None and sys.stdout.isatty():
            raise InputError("the mbf format is binary: give -o FILE, or use mbf-hex")
        if torus and to in WRITERS and to not in ("json", "tametsi"):
            raise InputError(f"the {to} format cannot say that the edges wrap, so it would hold another game: use json")
        holds_game = to in ("json", "grid") or (
            not has_rules and (to == "tametsi" or (to, tiling) == ("hexcells", "hex"))
        )
        if (has_rules or tiling != "square" or to == "hexcells") and to in WRITERS and not holds_game:
            raise InputError(f"the {to} format cannot hold this game, so it would be another one: use json")
        if puzzle and to in (*LAYOUT_WRITERS, *LEVEL_WRITERS):
            raise InputError(f"the {to} format cannot hold a puzzle's clues: use json, mine or grid")
        if puzzle and not total and to in ("mine", "jsminesweeper"):
            raise InputError(f"the {to} format needs the mine total, which --no-total withholds: use json or grid")
        if several and to in WRITERS and to not in ONE_LINE_FORMATS:
            raise InputError(f"the {to} format holds one board; a pack can be {listing(ONE_LINE_FORMATS, 'or')}")
        if several and to in WRITERS and to not in _KEEP_THE_START and not has_start:
            raise InputError(f"the {to} format drops the start cell, so give the whole pack one with --start")

    def write(self, pack: Pack, budget: Budget, watch: Watch) -> None:
        pack = self._announced(pack)
        if self.format == "screen":
            self._show(pack)
        elif self.path is None:
            for dealt in pack:
                click.echo(self._written(dealt), nl=False)
        elif self.format == "sheet":
            from cspmine.render.sheets.writing import write_sheets

            files = write_sheets(pack, self.path, budget=budget, watch=watch, **self.sheet)
            note(f"wrote {listing(list(map(str, files))) if len(files) < 5 else f'{files[0]} to {files[-1]}'}")
        else:
            self._save(pack, self.path)

    def _announced(self, pack: Pack) -> Pack:
        """Tell what a file or another program's format would otherwise keep from the user."""
        for number, dealt in enumerate(pack):
            if self.as_json and self.path is not None:
                print_json(dealt.to_dict(rated=self.rated))
            elif number == 0 and self.format not in ("screen", "json"):
                start = dealt.start if isinstance(dealt, GradedBoard) and self.format in LAYOUT_WRITERS else None
                lost = start and self.format not in _KEEP_THE_START
                note(f"seed {dealt.seed}" + (f"; no guess is needed from {cell_name(start)}" if start and lost else ""))
            yield dealt

    def _show(self, pack: Pack) -> None:
        from cspmine.render.terminal.boards import print_dealt

        for number, dealt in enumerate(pack):
            click.echo("\n" * bool(number), nl=False)
            print_dealt(dealt, self.reveal, self.rated)
            click.echo(f"Deal it again: {printable(_command(dealt))}")

    def _save(self, pack: Pack, path: Path) -> None:
        """A pack that is cut short is kept, but never in the place of an older file."""
        is_new, saved, failure = not path.exists(), 0, None
        with atomic_writer(path) as stream:
            try:
                for dealt in pack:
                    written = self._written(dealt)
                    stream.write(written if isinstance(written, bytes) else written.encode())
                    saved += 1
            except BaseException as error:  # a limit, a lost worker, Ctrl-C or SIGTERM. A failed write fails again
                if not (saved and is_new):
                    raise
                failure = error
        note(f"wrote {plural(saved, 'board')}{f' of the {self.count}' if failure else ''} to {path}")
        if failure:
            raise failure

    def _written(self, dealt: GradedBoard | Puzzle) -> str | bytes:
        if self.format == "json":
            return record_json(dealt.to_dict(rated=self.rated)) + "\n"
        return convert(dealt.position if isinstance(dealt, Puzzle) else dealt, self.format, on_note=self._note_once)

    @cached_property
    def _note_once(self) -> Any:
        return cache(note)


def _command(dealt: GradedBoard | Puzzle) -> str:
    settings = dealt.settings
    values = [
        ("--board", settings.size),
        ("--tiling", None if settings.grid.tiling == "square" else settings.grid.tiling),
        ("--rules", ",".join(rule.tag for rule in settings.rules) or None),
        ("--seed", settings.seed),
        ("--index", dealt.index or None),
        ("--start", settings.start and cell_name(settings.start)),
        ("--difficulty", settings.difficulty),
        ("--max-clues", settings.max_clues),
        ("--method", None if settings.method == "auto" else settings.method),
        ("--generator", None if settings.generator == 1 else settings.generator),
        *(("--require", technique) for technique in settings.require),
    ]
    switches = {"--puzzle": settings.puzzle, "--torus": settings.grid.torus, "--no-total": not settings.total}
    switches["--no-need-rules"] = not settings.need_rules
    words = [word for flag, value in values if value is not None for word in (flag, str(value))]
    return shlex.join(["cspmine", "generate", *words, *(flag for flag in switches if switches[flag])])
