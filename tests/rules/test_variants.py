"""Every rule, on every tiling that takes it, against brute force."""

import copy
import json
import pickle
from collections import Counter
from fractions import Fraction
from itertools import combinations

import networkx as nx
import numpy as np
import pytest

import cspmine
from cspmine import ClueRule, Grid, LayoutRule, Position
from cspmine.base.budget import Meter
from cspmine.model.components import split
from cspmine.rules.problems import board_problem
from cspmine.solvers.backbone import find_backbone
from examples.check_proof import FalseProofError, check
from tests import naive_variants as naive

GAMES = [
    *({"rules": [tag]} for tag in (*naive.LAYOUT_TAGS, *naive.CLUE_TAGS[1:])),
    *({"rules": rules} for rules in (["Q", "L"], ["C", "T", "W"], ["O", "Q", "E"], ["D", "N"], ["S", "X"])),
    {"rules": ["Q"], "mixed": naive.CLUE_TAGS},
    {"rules": [], "mixed": naive.CLUE_TAGS},
    *({"rules": rules, "holes": 2} for rules in (["Q", "W"], ["O"], ["E"], [])),
    *({"rules": rules, "torus": True} for rules in (["Q", "P"], ["C", "M"], ["T"], ["D"])),
    *({"rules": rules, "tiling": "hex"} for rules in ([], ["C", "L"], ["O", "W"], ["S"], ["D", "P"], ["U"])),
    *({"rules": rules, "tiling": "triangle", "size": (5, 3)} for rules in ([], ["O", "L"], ["D"], ["W'"])),
    {"rules": ["L"], "tiling": "hex", "torus": True},
]


def name_of(game):
    return "-".join([*game["rules"], *(key if key != "tiling" else game[key] for key in game if key != "rules")])


def as_json(record):
    return json.loads(json.dumps(record))


@pytest.mark.parametrize("game", GAMES, ids=name_of)
def test_analyses_and_reasons_match_brute_force(game):
    for record in naive.random_records(name_of(game), 6, **game):
        position, layouts = naive.position_of(record), list(naive.layouts(record))
        analysis = cspmine.analyze(position, flags="trust")
        explanation = cspmine.explain(position, all=True, flags="trust")
        assert (analysis.layouts, analysis.limit, explanation.limit) == (len(layouts), None, None), record
        proved = check(record, as_json(explanation.to_dict()))
        if not layouts:
            assert analysis.conflict.minimal
            assert explanation.conflicts
            continue
        mined = Counter(cell for layout in layouts for cell in layout)
        forced = {cell: bool(mined[cell]) for cell in position.covered if mined[cell] in (0, len(layouts))}
        assert dict.fromkeys(analysis.safe, False) | dict.fromkeys(analysis.mined, True) == forced == proved, record
        by_parts = find_backbone(split(board_problem(position).model), Meter()).values
        assert {position.grid.cell(index): value for index, value in by_parts.items()} == forced
        assert set(cspmine.layouts(position, flags="trust").sample(8, seed=1)) <= set(layouts)
        if position.mines is not None:
            assert all(analysis.probabilities[cell] == Fraction(mined[cell], len(layouts)) for cell in position.covered)
            advice = cspmine.advise(position, flags="trust")
            assert advice.kind == "finished" or mined[advice.cell] == min(mined[cell] for cell in position.covered)
        for cell in sorted(position.covered)[:3]:
            asked = cspmine.explain(position, cell, flags="trust")
            if cell in forced:
                assert check(record, as_json(asked.to_dict()))[cell] == forced[cell]
            else:
                assert set(asked.layouts) <= set(layouts)
        assert cspmine.verify(position).no_guess == (len(layouts) == 1)


VALID_4X4 = {"Q": 42176, "T": 10732, "D": 314, "S": 1004, "T'": 11195, "D'": 2704, "A": 1365, "H": 4096, "U": 1234}


@pytest.mark.parametrize(("tag", "layouts"), [*VALID_4X4.items(), ("O", 9350)])
def test_the_number_of_valid_4x4_layouts(tag, layouts):
    assert cspmine.layouts(Position.from_rows(["????"] * 4, rules=tag)).count == layouts


def test_the_checker_rejects_a_step_that_lacks_one_of_its_rules():
    record = {"rows": ["S?", "SS"], "rules": ["Q"]}
    proof = as_json(cspmine.explain(cspmine.parse(json.dumps(record))).to_dict())
    assert proof["steps"][0]["text"] == (
        "Every 2x2 holds a mine, and the 2x2 at r1c1 has three safe cells, so r1c2 is a mine."
    )
    assert check(record, proof) == {(0, 1): 1}
    with pytest.raises(FalseProofError):
        check(record | {"rules": ["T"]}, proof)


def test_samples_are_uniform_where_cells_connect():
    fitting = cspmine.layouts(Position.from_rows(["???", "?S?", "???"], 3, rules="C"))
    drawn = Counter(fitting.sample(100 * fitting.count, seed=1))
    assert len(drawn) == fitting.count
    assert 60 < min(drawn.values()) <= max(drawn.values()) < 140


def test_forced_cells_come_without_chances_where_there_is_no_count():
    position = Position.from_rows(["0???????"] + ["????????"] * 7, 26, rules="C")
    analysis = cspmine.analyze(position, budget=cspmine.Budget(work=0.1))
    assert (analysis.safe, analysis.undecided) == ({(0, 1), (1, 0), (1, 1)}, set())
    assert (analysis.probabilities, analysis.limit) == (None, "budget")
    with pytest.raises(cspmine.InputError, match="cannot be estimated"):
        cspmine.estimate(position)


def test_a_flag_is_checked_under_any_rules():
    analysis = cspmine.analyze(Position.from_rows(["F?", "?2"], rules="L,H"))
    assert analysis.flags == {(0, 0): "unproved"}
    assert not analysis.safe


def is_odd(mines):
    return sum(mines) % 2


def test_a_rule_of_ones_own_works_on_a_graph():
    graph = nx.relabel_nodes(nx.petersen_graph(), dict(enumerate("abcdefghij")))
    parity = ClueRule("parity", is_odd, words="is 1 if it touches an odd number of mines")
    apart = LayoutRule("apart", lambda pair: pair != [1, 1], lambda grid: graph.edges, words="no two mines touch")
    position = Position.on(Grid.from_graph(graph), {"a": 1, "c": 0, "g": 1}, 2, rules=[apart, parity])
    expected = {
        frozenset(mines)
        for mines in map(set, combinations("bdefhij", 2))
        if [len(mines & set(graph[node])) % 2 for node in "acg"] == [1, 0, 1] and not graph.subgraph(mines).edges
    }
    fitting = cspmine.layouts(position.with_mines(None))
    assert {layout for layout in fitting.sample(300, seed=1) if len(layout) == 2} == expected != set()
    fewer = position.with_cells({"b": "S"})
    analysis, steps = cspmine.analyze(fewer), cspmine.explain(fewer, all=True).steps
    assert {cell for step in steps for cell in step.safe} == analysis.safe != set()
    assert "odd number of mines" in " ".join(step.text for step in steps)
    assert json.dumps([cspmine.advise(fewer).to_dict(), analysis.to_dict(), cspmine.verify(fewer).to_dict()])
    assert "<svg" in analysis._repr_svg_()


def changes_round_the_ring(mines):
    mines.append(mines[0])
    return sum(mines[at] != mines[at + 1] for at in range(len(mines) - 1))


def all_but_the_last(mines):
    mines.reverse()
    mines[0] = 0
    mines += [1]
    return sum(mines)


@pytest.mark.parametrize(
    "shows",
    [
        changes_round_the_ring,
        all_but_the_last,
        lambda mines: sum(mines.copy()[:3]) + sum(copy.copy(mines)[3:5]),
        lambda mines: sum(copy.deepcopy(mines)[:5]),
        lambda mines: np.any(mines[:3]),
        lambda mines: np.dot(mines, np.arange(8.0)),
        lambda mines: np.reshape(mines, (2, 4)).sum(axis=1),
        lambda mines: (any(mines[:2]), any(mines[2:])),
    ],
)
def test_a_rule_may_treat_its_mines_as_any_list_and_answer_in_numpy(shows):
    grid, rule = Grid(3, 3), ClueRule("own", shows)
    ring = grid.ring((1, 1))
    shown = {frozenset(pair): shows([int(cell in pair) for cell in ring]) for pair in combinations(ring, 2)}
    clue = shown[frozenset([ring[0], ring[3]])]
    fitting = cspmine.layouts(Position.on(grid, {(1, 1): tuple(map(int, np.ravel(clue)))}, 2, rules=rule))
    assert set(fitting.sample(400, seed=1)) == {pair for pair in shown if np.array_equal(shown[pair], clue)}
    assert cspmine.verify(cspmine.generate("4x4x4", rules=rule, seed=1)).no_guess


def test_a_whole_float_is_the_number_that_a_player_types():
    position = Position.from_rows(["1?", "SS"], rules=ClueRule("own", lambda mines: float(sum(mines))))
    assert cspmine.analyze(position).mined == {(0, 1)}


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        (ClueRule("own", lambda mines: None), "cannot show None"),
        (ClueRule("own", lambda mines: "odd"), "cannot show 'odd'"),
        (ClueRule("own", lambda mines: set()), "empty set"),
        (LayoutRule("own", lambda mines: (not mine for mine in mines), [[(0, 0), (0, 1)]]), "True or False"),
    ],
)
def test_a_rule_that_gives_no_usable_answer_is_refused(rule, message):
    with pytest.raises(cspmine.InputError, match=message):
        cspmine.generate("4x4x4", rules=rule, seed=1)


def test_a_rule_of_ones_own_never_passes_for_a_built_in_one():
    written = cspmine.convert(Position.from_rows(["1??", "???"], 2, rules=ClueRule("Knight", is_odd)), "json")
    with pytest.raises(cspmine.InputError, match="'own-Knight' is not a rule"):
        cspmine.parse(written)
    with pytest.raises(cspmine.InputError, match="drop `tag`"):
        Position.from_rows(["1??", "???"], 2, rules=LayoutRule("rows", any, [[(0, 0), (0, 1)]], tag="R"))


def test_a_step_of_many_cases_names_the_rule_that_mines_connect():
    rows, answer = ["1????", "?????", "?????", "???2?"], ["1FFF2", "S2SF2", "00SFF", "0012S"]
    level = cspmine.parse_board(json.dumps({"tiling": "hex", "rules": ["C", "W"], "rows": rows, "answer": answer}))
    steps = [step for each in cspmine.verify(level, walkthrough=True).rounds for step in each.steps]
    texts = [step.text for step in steps if step.rules]
    assert any("both ways" in text for text in texts)
    assert all("all mines connect" in text.lower() for text in texts)


def test_positions_and_results_are_picklable():
    position = Position.from_rows([["1.1", "?", None], ["?", "?", "L:2"]], 2, rules="H,W")
    own = Position.from_rows(["1?", "??"], 1, rules=ClueRule("parity", is_odd))
    for result in (position, cspmine.analyze(position), cspmine.explain(position), cspmine.analyze(own)):
        assert pickle.loads(pickle.dumps(result)) == result


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"rules": "2C"}, "2C is from 14 Minesweeper Variants 2"),
        ({"rules": "L,M"}, "each say what a number means"),
        ({"rules": "qaud"}, "did you mean quad"),
        ({"rules": "Q", "tiling": "hex"}, "square cells only"),
        ({"rules": "O", "torus": True}, "needs a board with edges"),
        ({"rules": "K", "torus": True}, "too small"),
        ({"rules": "B"}, "needs the mine total"),
        ({"tiling": "triangle", "torus": True}, "at least 6 columns"),
        ({"rules": "L", "cut": "left"}, "classic game can be cut"),
    ],
)
def test_a_game_that_cannot_be_played_is_refused(settings, message):
    with pytest.raises(cspmine.InputError, match=message):
        cspmine.analyze(Position.from_rows(["1???"] + ["????"] * 3, **settings))


@pytest.mark.parametrize(
    "call",
    [
        Position.to_numpy,
        cspmine.contents,
        lambda position: cspmine.export_model(position, "cnf"),
        lambda position: cspmine.convert(position, "mine"),
        lambda position: cspmine.convert(position, "jsminesweeper"),
    ],
)
def test_a_variant_is_never_taken_for_the_classic_game(call):
    with pytest.raises(cspmine.InputError):
        call(Position.from_rows(["1?", "??"], 2, rules="L"))


def test_a_rule_may_ask_whether_it_has_a_list():
    rule = ClueRule("asking", lambda mines: sum(mines) if isinstance(mines, list) else 0)
    assert cspmine.analyze(Position.from_rows(["1?"], rules=rule)).mined == {(0, 1)}


def test_a_reason_states_each_rule_once_and_says_which_cells_are_coloured():
    text = cspmine.explain(Position.from_rows([["M:3", "?"], ["S", "?"]])).steps[0].text
    assert text.startswith("Each multiple number counts a mine on a coloured cell twice, and the colours alternate")
