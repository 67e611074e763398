"""Finds a region with few enough layouts to list, the whole position or a sealed part, and searches its moves."""

import math

from cspmine.kernel.codes import COVERED
from cspmine.kernel.compiling import compiled
from cspmine.kernel.counting.listing import MAX_CELLS, MINE, Listing, Region, list_layouts
from cspmine.kernel.counting.recount import Scene
from cspmine.kernel.counting.sweep import Component, Sweep
from cspmine.kernel.guessing.endgame import UNFINISHED, Endgame, start_search, wins_after
from cspmine.kernel.guessing.guesses import UNKNOWN, Guesses, add_guess, next_guess
from cspmine.kernel.structs import items

_DEAD_HOPE = 1e-6  # puts the dead guesses after all the living


@compiled
def find_endgame(region: Region, scene: Scene, most_layouts: int) -> bool:
    """Make the whole position the region, if it is small enough."""
    if scene.log_layouts > math.log(most_layouts + 0.5) or scene.seen.covered > MAX_CELLS:
        return False
    region.first, region.last, region.interior = 0, scene.component_count, scene.counter.join.interior
    region.mines, region.layouts = scene.seen.mines_left, round(math.exp(scene.log_layouts))
    return True


@compiled
def find_sealed(region: Region, scene: Scene, most_layouts: int) -> bool:
    """Find a component with a fixed number of mines that touches no other covered cell.

    Nothing passes between it and the rest, so it must be played some time, and its best play is its own affair.
    """
    sweep = scene.counter.sweep
    for place in range(scene.component_count):
        component = items(sweep.components)[place]
        end = items(sweep.nodes)[component.first_end]
        small = end.ways <= most_layouts and component.cell_count <= MAX_CELLS
        if component.last_end - component.first_end == 1 and small and _is_sealed(scene, component):
            region.first, region.last, region.interior = place, place + 1, 0
            region.mines, region.layouts = end.mines, int(end.ways)
            return True
    return False


@compiled
def _is_sealed(scene: Scene, component: Component) -> bool:
    view, sweep = scene.seen, scene.counter.sweep
    boxes = items(sweep.boxes)
    for index in range(component.first_box, component.last_box):
        for member in range(boxes[index].size):
            for side in range(8):
                near = view.neighbours[boxes[index].cells[member], side]
                if view.shown[near] == COVERED and not _holds(sweep, component, near):
                    return False
    return True


@compiled
def _holds(sweep: Sweep, component: Component, cell: int) -> bool:
    boxes = items(sweep.boxes)
    for index in range(component.first_box, component.last_box):
        for member in range(boxes[index].size):
            if boxes[index].cells[member] == cell:
                return True
    return False


@compiled
def list_region(endgame: Endgame, scene: Scene, guesses: Guesses) -> None:
    """List the region's layouts and a guess for each of its places, and start the search."""
    listing = endgame.listing
    list_layouts(listing, scene)
    start_search(endgame)
    guesses.length, guesses.best = 0, UNKNOWN
    for place in range(listing.cell_count):
        survivors, dead = _survivors(listing, place)
        add_guess(guesses, listing.cells[place], survivors * (_DEAD_HOPE if dead else 1.0), dead)


@compiled
def _survivors(listing: Listing, place: int) -> tuple[int, bool]:
    """The layouts in which a place is safe, and whether it shows the same number in them all."""
    survivors = numbers = 0
    for layout in range(listing.region.layouts):
        survivors += listing.numbers[place, layout] != MINE
        numbers |= 1 << listing.numbers[place, layout]
    numbers &= ~(1 << MINE)
    return survivors, numbers & (numbers - 1) == 0


@compiled
def search_guesses(endgame: Endgame, guesses: Guesses, wanted: int, asked: int) -> bool:
    """Find the best guess; and if any are `wanted`, the wins of its ties, of that many more and of the cell `asked`.

    False at a pause.
    """
    place = next_guess(guesses)
    while place != UNKNOWN:
        guess = guesses.listed[place]
        lead = 0 if guesses.best == UNKNOWN else guesses.listed[guesses.best].wins
        if wanted == 0 and lead > 0 and guess.hope <= lead:
            break
        floor = 0 if _known(guesses) < wanted or guess.cell == asked else lead - (wanted > 0)
        wins = guess.wins if guess.wins != UNKNOWN else wins_after(endgame, place, floor)
        if wins == UNFINISHED:
            return False
        guess.tried = True
        if wins > floor:
            guess.wins, guess.score = wins, wins / endgame.listing.region.layouts
        if wins > lead:
            guesses.best = place
        place = next_guess(guesses)
    return True


@compiled
def _known(guesses: Guesses) -> int:
    known = 0
    for place in range(guesses.length):
        known += guesses.listed[place].wins != UNKNOWN
    return known
