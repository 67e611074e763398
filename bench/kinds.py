"""Kinds of position that are dealt from a seed, and so need no file."""

import random

import cspmine


def first_clicks(count, width=100, height=100, mines=2000):
    """Large boards just after the first click."""
    return [_dealt(width, height, mines, random.Random(number)).opening() for number in range(count)]


def whole_games(count, width=30, height=16, mines=99):
    """For each game, the position before every click: on a safe cell if there is one, or else on the safest."""
    games = []
    for number in range(count):
        source = random.Random(number)
        game, positions = cspmine.Game(_dealt(width, height, mines, source)), []
        while not (game.won or game.lost):
            positions.append(game.position)
            chances = cspmine.probabilities(game.position)
            game.reveal(source.choice(sorted(chances.safe)) if chances.safe else min(chances, key=chances.get))
        games.append(positions)
    return games


def _dealt(width, height, mines, source):
    grid = cspmine.Grid(width, height)
    cells = {grid.cell(index) for index in range(grid.size)} - {grid.centre, *grid.neighbours(grid.centre)}
    return cspmine.Board(grid, frozenset(source.sample(sorted(cells), mines)), grid.centre)
