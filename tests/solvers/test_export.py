import re
from itertools import product

import pytest
from hypothesis import given
from pysat.formula import CNF
from pysat.solvers import Cadical153, Minisat22

from cspmine import Constraint, InputError, Model, Position, cell_name, export_model
from tests import models, naive
from tests.strategies import positions, scattered

ANY_POSITION = positions() | positions(corrupt=True)


def cell_map(text):
    return {int(number): name for number, name in re.findall(r"^[c*] cell (\d+) (\w+)$", text, re.MULTILINE)}


def layouts(position):
    return sorted(sorted(map(cell_name, layout - position.flags)) for layout in naive.layouts(position))


def solutions(clauses, variables, names):
    """Every solution over all the variables, each given as its mined cells."""
    with Minisat22(bootstrap_with=[*clauses, *([v, -v] for v in range(1, variables + 1))]) as solver:
        if not variables:
            return [[]]
        return sorted([names[v] for v in model if v in names] for model in solver.enum_models())


@given(ANY_POSITION)
def test_the_cnf_has_one_solution_for_each_layout(position):
    text = export_model(position, "cnf")
    names, clauses = cell_map(text), CNF(from_string=text).clauses
    variables, count = map(int, re.search(r"^p cnf (\d+) (\d+)$", text, re.MULTILINE).groups())
    assert count == len(clauses)
    assert all(abs(literal) <= variables for clause in clauses for literal in clause)
    assert re.search(r"^c p show (.*)$", text, re.MULTILINE)[1].split() == [*map(str, names), "0"]
    assert solutions(clauses, variables, names) == layouts(position)


@given(ANY_POSITION)
def test_each_group_states_its_own_clue_or_the_total(position):
    text = export_model(position, "gcnf")
    groups = dict(re.findall(r"^c group (\d+) (?:clue )?(\w+)$", text, re.MULTILINE))
    clauses = re.findall(r"^\{(\d+)\} (.*) 0$", text, re.MULTILINE)
    assert re.search(rf"^p gcnf \d+ {len(clauses)} {len(groups)}$", text, re.MULTILINE)
    kept = dict(list(groups.items())[::-2])
    clues = [cell for cell in position.clues if cell_name(cell) in kept.values()]
    rest = naive.keeping(position, clues, position.flags, "total" in kept.values())
    chosen = [list(map(int, literals.split())) for group, literals in clauses if group in kept]
    variables = max([len(position.covered), *(abs(literal) for clause in chosen for literal in clause)])
    assert set(map(tuple, solutions(chosen, variables, cell_map(text)))) == set(map(tuple, layouts(rest)))


@given(ANY_POSITION)
def test_the_opb_has_one_solution_for_each_layout(position):
    text = export_model(position, "opb")
    variables, count = map(int, re.match(r"\* #variable= (\d+) #constraint= (\d+)\n", text).groups())
    lines = [re.fullmatch(r"((?:\+1 x\d+ )+)(>?=) (-?\d+) ;", line) for line in text.splitlines() if line[0] != "*"]
    sums = [([int(v) for v in re.findall(r"x(\d+)", line[1])], line[2], int(line[3])) for line in lines]
    assert len(sums) == count
    assert {v for members, _, _ in sums for v in members} == set(range(1, variables + 1))
    names = cell_map(text)
    found = [
        [name for v, name in names.items() if values[v - 1]]
        for values in product((0, 1), repeat=variables)
        if all(
            total == bound if relation == "=" else total >= bound
            for members, relation, bound in sums
            for total in [sum(values[v - 1] for v in members)]
        )
    ]
    assert sorted(found) == layouts(position)


def test_no_comment_follows_the_header():
    """Sat4j refuses one."""
    body = export_model(scattered(9, 9, 10, 20, seed=1), "cnf").partition("\np cnf ")[2]
    assert re.fullmatch(r"[-\d \n]+", body)


def assert_the_cnf_is_the_model(model):
    text = export_model(model, "cnf")
    variables = int(re.search(r"^p cnf (\d+)", text, re.MULTILINE)[1])
    found = solutions(CNF(from_string=text).clauses, variables, {v: v - 1 for v in range(1, len(model.variables) + 1)})
    assert found == sorted(map(sorted, models.solutions(model.numbered())))


@given(models.models(most=8))
def test_a_models_cnf_has_its_solutions(model):
    assert_the_cnf_is_the_model(model)


@pytest.mark.parametrize(("low", "high"), [(0, 1), (1, 9), (1, 8), (2, 5), (3, 4), (4, 7), (6, 30), (8, 9), (10, 12)])
def test_a_long_range_in_cnf(low, high):
    assert_the_cnf_is_the_model(Model(range(9), [Constraint(None, tuple(range(9)), low, high)]))


@given(models.models(most=7))
def test_a_models_opb_has_its_solutions(model):
    head, *lines = export_model(model, "opb").splitlines()
    sums = [line.split() for line in lines if line[0] != "*"]
    variables, count = map(int, re.findall(r"\d+", head))
    assert count == len(sums)

    def holds(words, values):
        *terms, relation, bound, _ = words
        total = sum(int(sign) * values[int(name[1:]) - 1] for sign, name in zip(terms[::2], terms[1::2], strict=True))
        return {"=": total == int(bound), ">=": total >= int(bound)}[relation]

    found = [values for values in product((0, 1), repeat=variables) if all(holds(words, values) for words in sums)]
    names = [frozenset(name for name, true in zip(model.variables, values, strict=True) if true) for values in found]
    assert sorted(map(len, names)) == sorted(map(len, models.solutions(model)))
    assert set(names) == set(models.solutions(model))


@pytest.mark.parametrize("to", ["gcnf", "opb"])
def test_a_name_stays_inside_its_comment(to):
    text = export_model(Model(["a\n1 0"], [Constraint.exactly(0, ["a\n1 0"], "é\n1 0")]), to)
    assert r"variable 1 'a\n1 0'" in text
    assert r"constraint '\xe9\n1 0'" in text


def test_a_solver_finds_a_layout_of_an_expert_position():
    position = scattered(30, 16, 99, 120, seed=1)
    text = export_model(position, "cnf")
    names = cell_map(text)
    with Cadical153(bootstrap_with=CNF(from_string=text).clauses) as solver:
        assert solver.solve()
        mines = {names[literal] for literal in solver.get_model() if literal in names}
    assert len(mines) == 99
    for cell, clue in position.clues.items():
        assert len(mines.intersection(map(cell_name, naive.neighbours(position, cell)))) == clue


def test_an_unknown_format_is_refused():
    with pytest.raises(InputError, match="cnf, gcnf, opb"):
        export_model(Position.from_rows(["?"]), "lp")
