"""Minesweeper on any networkx graph: a clue on a node counts the mines on its neighbours."""

from typing import Any

import networkx as nx

import cspmine
from cspmine import Constraint, Model


def graph_model(graph: "nx.Graph[Any]", clues: dict[Any, int], mines: int) -> Model:
    rules = [Constraint.exactly(clue, set(graph[node]) - set(clues), node) for node, clue in clues.items()]
    return Model([node for node in graph if node not in clues], rules, mines)


if __name__ == "__main__":
    fitting = cspmine.layouts(graph_model(nx.petersen_graph(), {0: 1, 2: 2}, mines=4))
    print(fitting.count, "layouts, such as", *map(sorted, fitting.sample(3, seed=1)))
