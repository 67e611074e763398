"""Repairs that mend a whole position."""

from itertools import product

import pytest
from hypothesis import given, settings

import cspmine
from cspmine import Position
from cspmine.reasoning import repairs
from tests import naive
from tests.strategies import positions

FOUR_OVER_A_FLAG = ["00000", "01110", "01410", "01110", "00000", "?????"]


def test_the_change_that_mends_the_whole_board_comes_first(cli):
    conflicts = cspmine.explain(Position.from_rows(FOUR_OVER_A_FLAG, 1)).conflicts
    assert len(conflicts) == 9
    for conflict in conflicts:
        whole = conflict.repairs[: conflict.whole_repairs]
        assert [repair.text for repair in whole] == ["r3c3 could be a flag", "r3c3 could be covered"]
    printed = cli("explain", "-", input="\n".join(FOUR_OVER_A_FLAG)).stdout
    assert printed.index("r3c3 could be a flag") < printed.index("The 1 at")
    assert printed.count("r3c3 could be a flag") == 1


@settings(max_examples=150)
@given(positions(corrupt=True, most_unopened=8))
def test_the_whole_repairs_are_those_that_brute_force_finds(position):
    if naive.layouts(position):
        return
    first = cspmine.explain(position).conflict
    whole, partial = first.repairs[: first.whole_repairs], first.repairs[first.whole_repairs :]

    def mends(cell, symbol):
        return bool(naive.layouts(position.with_cells({cell: symbol})))

    assert all(mends(repair.cell, symbol) for repair in whole for symbol in repair.symbols)
    assert not any(mends(repair.cell, symbol) for repair in partial for symbol in repair.symbols)
    opened = [cell for cell in product(range(position.height), range(position.width)) if position[cell] not in "?F"]
    assert {repair.cell for repair in whole if repair.symbols == ("F",)} == {c for c in opened if mends(c, "F")}
    assert {cell for cell in opened if mends(cell, "?")} <= {repair.cell for repair in whole}


@pytest.mark.parametrize("error", [1, -1])
def test_a_large_solved_board_whose_total_is_one_out_is_not_solved_anew_for_each_cell(monkeypatch, error):
    solved, solve = [], repairs.find_solution
    monkeypatch.setattr(repairs, "find_solution", lambda *arguments: solved.append(1) or solve(*arguments))
    board = cspmine.Game("79x79x1000", seed="solved").board
    cells = ["?" if number > 8 else str(number) for number in board.numbers()]
    rows = ["".join(cells[start : start + 79]) for start in range(0, len(cells), 79)]
    explanation = cspmine.explain(Position.from_rows(rows, 1000 + error))
    assert (explanation.limit, explanation.conflict.total) == (None, True)
    assert len(solved) <= len(explanation.conflict.repairs) + 20
