"""A model as DIMACS CNF, grouped CNF or OPB, for other people's solvers and counters."""

from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

from cspmine.base.errors import InputError
from cspmine.board.grid import cell_name
from cspmine.board.position import Position, require_classic, require_whole
from cspmine.model.model import Model, require_model
from cspmine.rules.classic import BoardProblem

MODEL_FORMATS = ("cnf", "gcnf", "opb")

_MOST_DIRECT = 8  # so a clue, at 112 clauses or fewer, never needs a variable of its own

Clause = Sequence[int]


class _Sum(NamedTuple):
    """From `low` to `high` of `variables` are true."""

    name: str
    variables: Sequence[int]
    low: int
    high: int


def export_model(position: Position | Model, to: str) -> str:
    """A position or a model as `cnf`, `gcnf` or `opb` text, with one solution for each layout that fits.

    The covered cells are the variables from 1, in reading order, and true means a mine. Flags are trusted.
    A model's variables keep their order.

    >>> export_model(Position.from_rows(["1?", "??"]), "opb").splitlines()[-1]
    '+1 x1 +1 x2 +1 x3 = 1 ;'
    """
    if to not in MODEL_FORMATS:
        raise InputError(f"{to!r} is not a format for the model: {', '.join(MODEL_FORMATS)}")
    model, names, comments = _of_model(position) if isinstance(position, Model) else _of_position(position)
    if not model.has_ranges_only:
        raise InputError("only counts of mines can be exported, and this has weights, allowed sets or tables")
    cells = len(model.variables)
    sums = [
        _Sum(name, [place + 1 for place in places], low, high)
        for name, (_, places, low, high) in zip(names, model.numbered().constraints, strict=True)
    ]
    if model.total is not None:
        sums.append(_Sum("total", range(1, cells + 1), model.total, model.total))
    lines = _opb(sums, cells, comments) if to == "opb" else _dimacs(sums, cells, comments, to == "gcnf")
    return "\n".join(lines) + "\n"


def _of_position(position: Position) -> tuple[Model, list[str], list[str]]:
    """The model, a name for each constraint, and the comments that head the file."""
    grid = require_classic(require_whole(position, "a model"), "an export").grid
    model = BoardProblem(position).model
    comments = [
        f"cspmine model 1: width {grid.width} height {grid.height} torus {'yes' if grid.torus else 'no'} "
        f"mines {'unknown' if position.mines is None else position.mines} flags {len(position.flags)}",
        *(f"cell {number} {cell_name(grid.cell(index))}" for number, index in enumerate(model.variables, 1)),
    ]
    return model, [f"clue {cell_name(grid.cell(constraint.label))}" for constraint in model.constraints], comments


def _of_model(model: Model) -> tuple[Model, list[str], list[str]]:
    require_model(model)
    comments = [
        f"cspmine model 1: total {'unknown' if model.total is None else model.total}",
        *(f"variable {number} {_one_line(name)}" for number, name in enumerate(model.variables, 1)),
    ]
    return model, [f"constraint {_one_line(constraint.label)}" for constraint in model.constraints], comments


def _one_line(name: object) -> str:
    """A name must not end its comment, or the rest of it would be read as clauses."""
    return " ".join(ascii(name).splitlines())


def _opb(sums: list[_Sum], cells: int, comments: list[str]) -> Iterator[str]:
    # OPB has no empty sum, so one that cannot hold asks too much of a spare variable. It has no unused variable either.
    sums = [
        each if each.variables else _Sum(each.name, [cells + 1], 2, 2)
        for each in sums
        if each.variables or not each.low <= 0 <= each.high
    ]
    used = {variable for each in sums for variable in each.variables}
    free = [variable for variable in range(1, cells + 1) if variable not in used]
    stated = [list(_opb_bounds(each)) for each in sums]
    yield f"* #variable= {len(used) + len(free)} #constraint= {sum(map(len, stated)) + len(free)}"
    yield from (f"* {comment}" for comment in comments)
    for each, bounds in zip(sums, stated, strict=True):
        yield f"* {each.name}"
        yield from bounds
    yield from (f"+1 x{variable} >= 0 ;" for variable in free)


def _opb_bounds(each: _Sum) -> Iterator[str]:
    """OPB has only `=` and `>=`."""
    added, taken = (" ".join(f"{sign}1 x{variable}" for variable in each.variables) for sign in "+-")
    if each.low == each.high:
        yield f"{added} = {each.low} ;"
        return
    if each.low > 0 or each.high >= len(each.variables):
        yield f"{added} >= {each.low} ;"
    if each.high < len(each.variables):
        yield f"{taken} >= {-each.high} ;"


def _dimacs(sums: list[_Sum], cells: int, comments: list[str], grouped: bool) -> Iterator[str]:
    encoder = _Encoder(cells)
    clauses = [
        f"{{{group}}} {_ended(clause)}" if grouped else _ended(clause)
        for group, each in enumerate(sums, 1)
        for clause in encoder.between(each.low, each.high, each.variables)
    ]
    yield from (f"c {comment}" for comment in comments)
    if grouped:
        yield from (f"c group {group} {each.name}" for group, each in enumerate(sums, 1))
        yield f"p gcnf {encoder.variables} {len(clauses)} {len(sums)}"
    else:
        yield "c t pmc"
        yield f"c p show {_ended(range(1, cells + 1))}"  # Sat4j takes no comment after the header
        yield f"p cnf {encoder.variables} {len(clauses)}"
    yield from clauses


def _ended(literals: Iterable[int]) -> str:
    return " ".join([*map(str, literals), "0"])


class _Encoder:
    """Clauses for bounded sums. The cells fix every variable that it adds, so a count needs no projection.

    PySAT's encodings lack that property, or grow to many millions of clauses on a large board.
    """

    def __init__(self, variables: int) -> None:
        self.variables = variables

    def between(self, low: int, high: int, variables: Sequence[int]) -> Iterator[Clause]:
        size = len(variables)
        low, high = max(low, 0), min(high, size)
        if low > high:
            spare = self._new_variable()  # not every solver reads an empty clause
            yield from ([spare], [-spare])
        elif size <= _MOST_DIRECT or (low in (0, 1, size) and high in (0, size - 1, size)):
            yield from combinations([-variable for variable in variables], high + 1)
            yield from combinations(variables, size - low + 1)
        else:
            digits = yield from self._binary_sum(variables)
            if low == high:
                yield from ([digit if low >> place & 1 else -digit] for place, digit in enumerate(digits))
            else:
                yield from _at_least(low, digits)
                yield from _at_least((1 << len(digits)) - 1 - high, [-digit for digit in digits])

    def _binary_sum(self, variables: Sequence[int]) -> Generator[Clause, None, list[int]]:
        """Add the bits of each weight down to one digit, carrying to the next weight. The digits come lowest first."""
        bits, digits = deque(variables), []
        while bits:
            carries: deque[int] = deque()
            while len(bits) > 1:
                addends = [bits.popleft() for _ in range(min(len(bits), 3))]
                bits.append(self._new_variable())
                carries.append(self._new_variable())
                yield from _adder(addends, bits[-1], carries[-1])
            digits.append(bits[0])
            bits = carries
        return digits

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


def _at_least(bound: int, digits: list[int]) -> Iterator[Clause]:
    """Each 1 of the bound is matched, unless a higher digit already passes a 0 of it."""
    for place, digit in enumerate(digits):
        if bound >> place & 1:
            yield [digit, *(digits[higher] for higher in range(place + 1, len(digits)) if not bound >> higher & 1)]
