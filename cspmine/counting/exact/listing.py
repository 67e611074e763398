"""The tables of a component whose cells must connect, made from a list of its solutions."""

from array import array
from itertools import chain
from operator import neg

from cspmine.base.budget import MOST_WORK, UNTIMED, Allowance, Meter
from cspmine.counting.exact.order import Join
from cspmine.counting.exact.tables import Tables
from cspmine.counting.exact.work import Cost, Steps
from cspmine.model.components import Component
from cspmine.solvers.whole_search import WholeSearch

PAIRS_A_CONFLICT = 30  # converts the solver's work into the counter's
_PAIRS_A_CELL = 8


def listed_tables(component: Component) -> Steps[Tables]:
    """Each cell is a box, and a row stands for a way in which some solutions begin."""
    spent, solutions = Allowance(Meter(UNTIMED), MOST_WORK**2 / 1000), []
    with WholeSearch(component.constraints, spent) as search:
        places = [search.names.index(box.variables[0]) for box in component.boxes]
        answer = None
        while answer is not False:
            before = spent.left
            if answer := search.try_briefly():
                found = search.solution()[: len(places)]
                search.add_clause(list(map(neg, found)))
                solutions.append([int(found[place] > 0) for place in places])
            yield Cost((before - spent.left) * PAIRS_A_CONFLICT + bool(answer) * len(places) * _PAIRS_A_CELL)
    if len(places) == 1:
        mines = [mines for (mines,) in solutions]
        return Tables([], [range(min(mines, default=1), max(mines, default=0) + 1)], [], [len(mines)], {})
    tables = Tables([], [range(2)] * len(places), [], [2] * len(places), {})
    rows, left = [solution[0] for solution in solutions], 0
    for box in range(1, len(places)):
        made: dict[tuple[int, int], int] = {}
        rows = [made.setdefault((row, each[box]), len(made)) for row, each in zip(rows, solutions, strict=True)]
        tables.joined_by[left] = tables.joined_by[box] = len(tables.joins)
        tables.joins.append(Join(left, box, []))
        tables.links.append(array("I", chain.from_iterable([(*pair, row) for pair, row in made.items()])))
        left = len(tables.rows)
        tables.rows.append(len(made))
    return tables
