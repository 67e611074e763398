"""Minesweeper on any networkx graph, with the standing rule that no edge joins two mines."""

from typing import Any

import networkx as nx

import cspmine
from cspmine import Grid, LayoutRule, Position


def graph_position(graph: "nx.Graph[Any]", clues: dict[Any, int], mines: int) -> Position:
    apart = LayoutRule("apart", lambda ends: not all(ends), lambda grid: graph.edges, words="no two mines touch")
    return Position.on(Grid.from_graph(graph), clues, mines, rules=apart)


if __name__ == "__main__":
    fitting = cspmine.layouts(graph_position(nx.petersen_graph(), {0: 1, 2: 2}, mines=3))
    print(fitting.count, "layouts, such as", *map(sorted, fitting.sample(3, seed=1)))
