"""A position's model as DIMACS CNF, grouped CNF or OPB, for other people's solvers and counters."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

from cspmine.base.errors import InputError
from cspmine.board.grid import cell_name
from cspmine.board.position import Position, require_position
from cspmine.model.build import build_model

MODEL_FORMATS = ("cnf", "gcnf", "opb")

_MOST_DIRECT = 8  # so a clue, at 112 clauses or fewer, never needs a variable of its own

Clause = Sequence[int]


class _Sum(NamedTuple):
    """Exactly `mines` of `variables` are true."""

    name: str
    variables: Sequence[int]
    mines: int


def export_model(position: Position, to: str) -> str:
    """The model as `cnf`, `gcnf` or `opb` text, with one solution for each layout that fits.

    The covered cells are the variables from 1, in reading order, and true means a mine. Flags are trusted.

    >>> export_model(Position.from_rows(["1?", "??"]), "opb").splitlines()[-1]
    '+1 x1 +1 x2 +1 x3 = 1 ;'
    """
    if to not in MODEL_FORMATS:
        raise InputError(f"{to!r} is not a format for the model: {', '.join(MODEL_FORMATS)}")
    grid = require_position(position).grid
    model = build_model(position)
    variable = {index: number for number, index in enumerate(model.variables, 1)}
    sums = [
        _Sum(f"clue {cell_name(grid.cell(clue))}", [variable[index] for index in indices], count)
        for clue, indices, count, _ in model.constraints
    ]
    if model.total is not None:
        sums.append(_Sum("total", range(1, len(variable) + 1), model.total))
    comments = [
        f"cspmine model 1: width {grid.width} height {grid.height} torus {'yes' if grid.torus else 'no'} "
        f"mines {'unknown' if position.mines is None else position.mines} flags {len(position.flags)}",
        *(f"cell {number} {cell_name(grid.cell(index))}" for index, number in variable.items()),
    ]
    lines = _opb(sums, len(variable), comments) if to == "opb" else _dimacs(sums, len(variable), comments, to == "gcnf")
    return "\n".join(lines) + "\n"


def _opb(sums: list[_Sum], cells: int, comments: list[str]) -> Iterator[str]:
    # OPB has no empty sum, so one that cannot hold asks too much of a spare variable. It has no unused variable either.
    sums = [
        each if each.variables else _Sum(each.name, [cells + 1], 2) for each in sums if each.variables or each.mines
    ]
    used = {variable for each in sums for variable in each.variables}
    free = [variable for variable in range(1, cells + 1) if variable not in used]
    yield f"* #variable= {len(used) + len(free)} #constraint= {len(sums) + len(free)}"
    yield from (f"* {comment}" for comment in comments)
    for name, variables, count in sums:
        yield f"* {name}"
        yield f"{' '.join(f'+1 x{variable}' for variable in variables)} = {count} ;"
    yield from (f"+1 x{variable} >= 0 ;" for variable in free)


def _dimacs(sums: list[_Sum], cells: int, comments: list[str], grouped: bool) -> Iterator[str]:
    encoder = _Encoder(cells)
    clauses = [
        f"{{{group}}} {_ended(clause)}" if grouped else _ended(clause)
        for group, each in enumerate(sums, 1)
        for clause in encoder.exactly(each.mines, each.variables)
    ]
    yield from (f"c {comment}" for comment in comments)
    if grouped:
        yield from (f"c group {group} {each.name}" for group, each in enumerate(sums, 1))
        yield f"p gcnf {encoder.variables} {len(clauses)} {len(sums)}"
    else:
        yield "c t pmc"
        yield f"p cnf {encoder.variables} {len(clauses)}"
        yield f"c p show {_ended(range(1, cells + 1))}"
    yield from clauses


def _ended(literals: Iterable[int]) -> str:
    return " ".join([*map(str, literals), "0"])


class _Encoder:
    """Clauses for exact sums. The cells fix every variable that it adds, so a count needs no projection.

    PySAT's encodings lack that property, or grow to many millions of clauses on a large board.
    """

    def __init__(self, variables: int) -> None:
        self.variables = variables

    def exactly(self, count: int, variables: Sequence[int]) -> Iterator[Clause]:
        if not 0 <= count <= len(variables):
            spare = self._new_variable()  # not every solver reads an empty clause
            yield from ([spare], [-spare])
        elif len(variables) <= _MOST_DIRECT or count in (0, len(variables)):
            yield from combinations([-variable for variable in variables], count + 1)
            yield from combinations(variables, len(variables) - count + 1)
        else:
            yield from self._binary_sum(count, variables)

    def _binary_sum(self, count: int, variables: Sequence[int]) -> Iterator[Clause]:
        """Add the bits of each weight down to one, carrying to the next weight, and fix that digit of the sum."""
        bits = deque(variables)
        while bits:
            carries: deque[int] = deque()
            while len(bits) > 1:
                addends = [bits.popleft() for _ in range(min(len(bits), 3))]
                bits.append(self._new_variable())
                carries.append(self._new_variable())
                yield from _adder(addends, bits[-1], carries[-1])
            count, digit = divmod(count, 2)
            yield [bits[0] if digit else -bits[0]]
            bits = carries

    def _new_variable(self) -> int:
        self.variables += 1
        return self.variables


def _adder(addends: list[int], digit: int, carry: int) -> Iterator[Clause]:
    """`digit` is the parity of two or three addends, and `carry` says that two or more are true."""
    for signs in product((1, -1), repeat=len(addends)):
        others = [-sign * addend for sign, addend in zip(signs, addends, strict=True)]
        yield [*others, digit if signs.count(1) % 2 else -digit]
    yield from ([-first, -second, carry] for first, second in combinations(addends, 2))
    yield from ([*some, -carry] for some in combinations(addends, len(addends) - 1))
