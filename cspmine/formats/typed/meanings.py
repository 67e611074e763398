"""Choosing what the symbols of a grid stand for: the reader proposes meanings, and the rules decide."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import chain, product

from cspmine.base.errors import InputError
from cspmine.board.position import COVERED, FLAG, NUMBERLESS, Position
from cspmine.formats.possible import floods, is_possible, is_refuted
from cspmine.formats.programs import leetcode
from cspmine.formats.reading import Options, Reading
from cspmine.formats.typed.rivals import Locate, check_frame, check_map, check_zeros
from cspmine.formats.typed.symbols import (
    BLANKS,
    CLUES,
    ONE_MEANING,
    PLAIN,
    Meanings,
    cell_letters,
    setting,
    symbol_name,
    usual_meanings,
)

WithTotal = Callable[[Position], Position]  # adds the total that the input states

_MOST_IN_DOUBT = 6
_ONE_CELL = re.compile(r"-?[0-9]{1,2}|[^0-9.#]*|[.#]")
_PHRASES = {0: "a zero", COVERED: "covered", FLAG: "a flag", NUMBERLESS: "open with no number"}


class Cells:
    """The symbols of a grid, and the readings that they allow."""

    def __init__(self, rows: Sequence[Sequence[str]], options: Options, table: Mapping[str, int] = PLAIN) -> None:
        self.rows, self.options, self.table = rows, options, table
        self.grid = options.grid(len(rows[0]), len(rows))
        self.cells = list(chain.from_iterable(rows))
        self.used = Counter(self.cells)
        self.letters = cell_letters(self.used) - options.symbols.keys()
        self.named, self.usual = usual_meanings(self.used, self.letters, options.symbols, table)
        self.unknown = [symbol for symbol in self.used if symbol not in self.usual]
        covered = {symbol.lower() for symbol, code in self.usual.items() if code == COVERED}
        # Two symbols mean two things, so where there is no zero, a blank that passes for covered may be the zero.
        self.alike = len(covered) > 1 and 0 not in self.usual.values() and bool(covered & BLANKS - self.named.keys())
        loose = (BLANKS if self.alike else BLANKS - {"#"}) | ({"11"} if "10" not in self.used else set())
        self.doubtful = self.unknown + [s for s in self.usual if s in loose and s not in self.named]

    def read(self, locate: Locate, with_total: WithTotal, sized: bool = False) -> Position:
        """The position, with a note of each doubt that was settled. If its size was stated, it has no frame."""
        if game := leetcode.read_game(self.grid, self.cells, self.options):
            return with_total(game)
        given, meanings = {*self.named, *self.letters}, self.usual
        if len(self.used) == 2 and FLAG not in meanings.values() and not (sized and "1" in self.used):
            unread = with_total(Position(self.grid, bytes([COVERED]) * self.grid.size))
            totals = (self.options.mines, self.options.mines_left, unread.mines)
            check_map(self.rows, self.named, next((total for total in totals if total is not None), None))
        others = self._proposals()
        try:
            if self.unknown or (others and (self.alike or is_refuted(self._position(meanings)))):
                meanings = self._choose(others, locate, with_total)
        except InputError:
            if not sized:
                check_frame(self.rows, meanings, given, None)
            raise
        position = self._position(meanings)
        if not sized:
            check_frame(self.rows, meanings, given, position)
        check_zeros(self.rows, meanings, self.named, position, locate)
        quiet = {*self.named, *ONE_MEANING, "0", *("_■□◻◼🟦" if meanings is self.usual and not self.alike else "")}
        quiet -= self.letters
        quiet -= set() if self.table is PLAIN else {"?"} - self.named.keys()  # in a .mine file it hides a mine
        if said := [f"{symbol_name(s)} as {_PHRASES[code]}" for s, code in sorted(meanings.items()) if s not in quiet]:
            self.options.note(f"read {', '.join(said)}; --symbols changes that")
        return with_total(position)

    def _position(self, meanings: Meanings) -> Position:
        return Position(self.grid, bytes(map(meanings.__getitem__, self.cells)), cut=self.options.cut)

    def _proposals(self) -> list[Meanings]:
        """Every other reading in which no symbol takes up a meaning that another has."""
        free = [symbol for symbol in self.used if symbol not in {*ONE_MEANING, *self.named, *self.letters, "S", "s"}]
        if len(free) > _MOST_IN_DOUBT or CLUES.isdisjoint(self.used) or not all(map(_ONE_CELL.fullmatch, free)):
            return []
        proposals = []
        for codes in product(*map(_senses, free)):
            meanings = self.usual | dict(zip(free, codes, strict=True))
            takers = Counter(code for symbol, code in meanings.items() if symbol not in self.letters)
            if all(takers[meanings[s]] == 1 or meanings[s] == self.table.get(s) for s in free):
                proposals.append(meanings)
        return [meanings for meanings in proposals if meanings != self.usual]

    def _choose(self, others: list[Meanings], locate: Locate, with_total: WithTotal) -> Meanings:
        """Only a doubtful symbol is ever given another meaning, so a slip in the usual symbols stays a slip."""
        firm = {symbol: code for symbol, code in self.usual.items() if symbol not in self.doubtful}
        allowed = [each for each in others if firm.items() <= each.items() and (0 in each.values() or not self.alike)]
        fits = [other for other in allowed if is_possible(self._position(other))]
        totals = Options(self.options.mines, self.options.mines_left)
        for test in (floods, lambda position: is_possible(Reading(with_total(position)).as_position(totals))):
            fits = [fit for fit in fits if len(fits) > 1 and test(self._position(fit))] or fits
        if len(fits) == 1 and self._is_evident(fits[0]):
            return fits[0]
        if self.unknown or (self.alike and not fits and any(floods(self._position(other)) for other in allowed)):
            raise self._refusal(fits if len(fits) > 1 else [*fits, *others], locate)
        if self.alike and fits:  # to cover a zero is cautious, as it hides no mine
            self.options.note(f"a blank may be a zero: {' or '.join(map(self._setting, fits[:3]))} would fit too")
        if not self.alike and (fit := next((other for other in others if is_possible(self._position(other))), None)):
            self.options.note(f"the position is impossible as read, but {self._setting(fit)} would fit")
        return self.usual

    def _is_evident(self, meanings: Meanings) -> bool:
        """A wrong flag or zero would make a mine look safe, and a rare symbol may be a slip."""
        lone = [symbol for symbol in self.unknown if self.used[symbol] == 1]
        if any(meanings[symbol] == FLAG for symbol in self.unknown) or any(
            meanings[symbol] or is_possible(self._position(meanings | {symbol: FLAG})) for symbol in lone
        ):
            return False
        supposed = any(meanings[symbol] == 0 != self.usual.get(symbol) for symbol in self.doubtful)
        return not supposed or floods(self._position(meanings))

    def _refusal(self, proposals: list[Meanings], locate: Locate) -> InputError:
        symbol = self.doubtful[0]
        where = locate(*self.grid.cell(self.cells.index(symbol)))
        if symbol == "...":
            return InputError(f"{where}: '...' stands for cells that a printed array left out; save it with numpy.save")
        proposals += [self.usual | dict.fromkeys(self.unknown, code) for code in (COVERED, 0, FLAG) if self.unknown]
        fits = [proposal for proposal in proposals if not is_refuted(self._position(proposal))]
        advice = " or ".join(list(dict.fromkeys(map(self._setting, fits or proposals)))[:3])
        cause = f"{symbol_name(symbol)} is ambiguous" if symbol in BLANKS else f"unknown symbol {symbol_name(symbol)}"
        if symbol.lstrip("-").isdecimal():
            cause = f"{symbol_name(symbol)} is not a clue from 0 to 8, and programs differ on it"
        return InputError(f"{where}: {cause}{'' if fits else ', and nothing fits the clues'}; settle it with {advice}")

    def _setting(self, meanings: Meanings) -> str:
        said = {*self.named, *self.doubtful}
        return setting({s: code for s, code in meanings.items() if s in said or code != self.usual.get(s)})


def _senses(symbol: str) -> tuple[int, ...]:
    if symbol in BLANKS or symbol == "0":
        return 0, COVERED
    return (COVERED, FLAG) if symbol in PLAIN else (0, COVERED, FLAG)
