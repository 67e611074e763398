"""`explain` on models stated by hand, against brute force."""

import json
import random
from itertools import product

import pytest

import cspmine
from cspmine import Constraint, Model


def random_model(source):
    names = [*"abcde", 1, (2, 3)][: source.randint(3, 7)]
    constraints = []
    for number in range(source.randint(1, 6)):
        variables = tuple(source.sample(names, source.randint(1, min(4, len(names)))))
        low = source.randint(0, len(variables) - 1)
        constraints.append(Constraint(f"rule {number}", variables, low, low + source.choice((0, 0, 1, 3))))
    return Model(names, constraints, source.choice((None, source.randint(1, len(names) - 1))))


def solutions(model):
    for values in product((0, 1), repeat=len(model.variables)):
        true = frozenset(name for name, value in zip(model.variables, values, strict=True) if value)
        fits = all(low <= len(true.intersection(names)) <= high for _, names, low, high in model.constraints)
        if fits and model.total in (None, len(true)):
            yield true


def is_impossible(model, proof, known):
    if isinstance(proof, cspmine.Cases):
        values = [known[proof.cell]] if proof.cell in known else [0, 1]
        return all(is_impossible(model, (proof.safe, proof.mined)[v], known | {proof.cell: v}) for v in values)
    by_label = {constraint.label: constraint for constraint in model.constraints}
    terms = [(by_label[label], weight) for label, weight in proof.clues]
    terms.append((Constraint.exactly(model.total or 0, model.variables), proof.total))
    need = sum(weight * (low if weight > 0 else high) for (_, _, low, high), weight in terms)
    times = {name: sum(weight for each, weight in terms if name in each.variables) for name in model.variables}
    return sum(count * known.get(name, count > 0) for name, count in times.items()) < need


def test_steps_and_conflicts_are_proved_by_their_labels():
    source, techniques = random.Random(1), set()
    for _ in range(400):
        model = random_model(source)
        found, explanation = list(solutions(model)), cspmine.explain(model, all=True)
        json.dumps(explanation.to_dict())
        if not found:
            assert is_impossible(model, explanation.conflict.sum or explanation.conflict.cases, {})
            continue
        known = {}
        for step in explanation.steps:
            values = dict.fromkeys(step.safe, 0) | dict.fromkeys(step.mined, 1)
            assert all(is_impossible(model, step.sum or step.cases, known | {n: 1 - v}) for n, v in values.items())
            assert all(repr(label) in step.text for label in step.clues)
            known |= values
            techniques.add(step.technique)
        assert known == {
            name: name in found[0] for name in model.variables if len({name in each for each in found}) == 1
        }
        name = source.choice(model.variables)
        asked = cspmine.explain(model, name)
        if name in known:
            assert name in asked.steps[-1].safe + asked.steps[-1].mined
        else:
            assert [name in layout for layout in asked.layouts] == [True, False]
            assert set(asked.layouts) <= set(found)
    assert len(techniques) == 5


def test_a_step_that_no_sum_proves_has_cases():
    """Half of each of a, b and c would fit, unless d is true."""
    ring = [Constraint.exactly(1, names, names) for names in ("ab", "bc", "cad")]
    (step,) = cspmine.explain(Model("abcd", ring), "d").steps
    assert (step.sum, step.clues, step.mined) == (None, ("ab", "bc", "cad"), ("d",))
    assert is_impossible(Model("abcd", ring), step.cases, {"d": 0})
    assert not is_impossible(Model("abcd", ring), step.cases, {"d": 1})


def test_an_unknown_variable_and_a_picture_are_refused(tmp_path):
    model = Model("ab", [Constraint.exactly(2, "ab")])
    assert cspmine.explain(model).steps[0].clues == (0,)
    with pytest.raises(cspmine.InputError, match="'z' is not among"):
        cspmine.explain(model, "z")
    with pytest.raises(cspmine.InputError):
        cspmine.save_image(cspmine.explain(model), tmp_path / "model.svg")
