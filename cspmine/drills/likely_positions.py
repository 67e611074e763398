"""Games played to find drills. The player flags every mine that it proves, and guesses when it sees no move."""

from collections.abc import Iterator
from itertools import combinations

from cspmine.analysis.results import Pattern, Technique
from cspmine.base.budget import Meter
from cspmine.base.randomness import RandomSource
from cspmine.board.board import MINE
from cspmine.board.dealing import Deal
from cspmine.board.position import COVERED, FLAG, Position
from cspmine.reasoning.deduction.knowledge import Deduction, Knowledge
from cspmine.reasoning.deduction.rounds import Deducer
from cspmine.reasoning.patterns import Sighting, sight
from cspmine.rules.classic import BoardProblem

_DEAL = Deal.of("9x9x17")  # as dense as Expert, and small enough to take in at a glance
_DENSER_DEAL = Deal.of("9x9x23")  # where the corners are several times as common
_TECHNIQUE_OF_LONG_PATTERN: dict[Pattern, Technique] = {"chain": "enumeration", "mine counting": "total"}


def likely_positions(pattern: Pattern, reduced: bool, source: RandomSource, meter: Meter) -> Iterator[Position]:
    """Play one game, and give each position in which the pattern may be the easiest step."""
    is_corner = pattern.endswith("corner")
    deal = _DENSER_DEAL if is_corner else _DEAL
    grid = deal.grid
    board = deal.draw(source)
    numbers, opening = board.numbers(), board.opening()
    codes, player = bytearray(opening.codes), Deducer(opening, meter)
    knowledge, problem = player.knowledge, BoardProblem(opening)

    def wanted_clues(deduction: Deduction) -> set[int] | None:
        sighting = sight(grid, knowledge, deduction)
        if sighting and sighting.name == pattern and _is_reduced(sighting, knowledge, codes) == reduced:
            return set(sighting.clues)
        return None

    while not player.is_finished:
        moves = player.next_round("count")
        if not moves:
            pairs = [pair for clue, cells in knowledge.cells.items() if cells for pair in knowledge.by_pairs(clue)]
            clues = next(filter(None, map(wanted_clues, pairs)), set())
            wanted = {cell for pair in pairs if clues.issuperset(pair.clues) for cell in pair.values}
            moves = [pair for pair in pairs if wanted.isdisjoint(pair.values)]  # the pattern is left for last
            if not pairs and pattern in _TECHNIQUE_OF_LONG_PATTERN:  # a search costs more than the rest of a game
                moves = player.next_round(_TECHNIQUE_OF_LONG_PATTERN[pattern])
                is_likely = bool(moves) and moves[0].technique == _TECHNIQUE_OF_LONG_PATTERN[pattern]
            elif not pairs and is_corner:
                is_likely = any(map(wanted_clues, corner_triples(knowledge)))
            else:
                is_likely = bool(wanted) and not moves
            if is_likely:
                yield Position(grid, bytes(codes), deal.mines)
            moves = moves or pairs
        values = {cell: mined for move in moves for cell, mined in move.values.items()}
        if not values:
            guess = source.choice([cell for cell, code in enumerate(codes) if code == COVERED])
            if numbers[guess] == MINE:
                return
            values = {guess: False}
        player.learn(values)
        player.see(problem.constraints([(cell, numbers[cell]) for cell, mined in values.items() if not mined]))
        for cell, mined in values.items():
            codes[cell] = FLAG if mined else numbers[cell]


def _is_reduced(sighting: Sighting, knowledge: Knowledge, codes: bytearray) -> bool:
    return any(knowledge.needs[clue] != codes[clue] for clue in sighting.clues)


def corner_triples(knowledge: Knowledge) -> list[Deduction]:
    """Each clue that could stand at a corner, with any two that share its cells. Nothing is proved of them."""
    return [
        Deduction("enumeration", (middle, *arms), {})
        for middle, cells in knowledge.cells.items()
        if len(cells) == 5
        for arms in combinations({clue for cell in cells for clue in knowledge.clues_of[cell]} - {middle}, 2)
    ]
