"""The policy `best`: exact play where it is affordable, then 50/50s, then the look-ahead."""

import math

from cspmine.board.position import COVERED
from cspmine.kernel.compiling import compiled, entry
from cspmine.kernel.counter import COUNTED, count, mark_forced
from cspmine.kernel.endgame import UNFINISHED, Endgame, start_search, wins_after
from cspmine.kernel.fifties import NO_FIFTY, UNAVOIDABLE, Fifties, find_unavoidable, weigh_fifties
from cspmine.kernel.listing import MAX_CELLS, MINE, list_layouts
from cspmine.kernel.lookahead import UNSCORED, Lookahead, add_guess, list_guesses, score_guesses
from cspmine.kernel.structs import Ints, Struct
from cspmine.kernel.supposing import Scene, fix_baseline
from cspmine.kernel.sweep import Component
from cspmine.kernel.view import load

SAFE, ENDGAME, SEALED, FIFTY_FIFTY, SAFE_OR_FIFTY, LOOKAHEAD, ONLY_DEAD, SAFEST, NO_MOVE = range(9)


class Mind(Struct):
    scene: Scene
    endgame: Endgame
    fifties: Fifties
    lookahead: Lookahead
    most_layouts: int  # that are solved exactly
    look_work: int
    wanted: int  # living guesses to score even if they cannot win
    best: int  # a place among the look-ahead's guesses
    cell: int


@entry
def survey(mind: Mind, codes: Ints, mines: int) -> int:
    """Count a position, and list the layouts of an endgame or a sealed region. LOOKAHEAD means that there is none."""
    scene = mind.scene
    view, counter = scene.seen, scene.counter
    load(view, codes, mines)
    covered = -1
    while covered != view.covered:  # once more after marking mines, so that no box is forced
        covered = view.covered
        if count(counter, view, True) != COUNTED or covered == 0:
            return NO_MOVE
        if mark_forced(counter, view):
            mind.cell = view.to_open[0]
            return SAFE
    fix_baseline(scene)
    reason, components, held = _find_region(mind)
    if reason != LOOKAHEAD:
        mind.endgame.listing.interior = counter.join.interior if reason == ENDGAME else 0
        list_layouts(mind.endgame.listing, counter.sweep, view, components, held)
        start_search(mind.endgame)
        _list_exact_guesses(mind)
    return reason


@compiled
def _find_region(mind: Mind) -> tuple[int, tuple[int, int], int]:
    """What can be solved exactly: the reason, the range of components, and the mines that they hold."""
    scene = mind.scene
    sweep = scene.counter.sweep
    if scene.log_layouts < math.log(mind.most_layouts + 0.5) and scene.seen.covered <= MAX_CELLS:
        return ENDGAME, (0, scene.component_count), scene.seen.mines_left
    for place in range(scene.component_count):
        component = sweep.components[place]
        end = sweep.nodes[component.first_end]
        small = end.ways <= mind.most_layouts and component.cell_count <= MAX_CELLS
        if component.last_end - component.first_end == 1 and small and _is_sealed(mind, component):
            return SEALED, (place, place + 1), end.mines
    return LOOKAHEAD, (0, 0), 0


@compiled
def _is_sealed(mind: Mind, component: Component) -> bool:
    """Whether the component's cells touch no covered cell but each other."""
    view, sweep = mind.scene.seen, mind.scene.counter.sweep
    for index in range(component.first_box, component.last_box):
        for member in range(sweep.boxes[index].size):
            for near in view.neighbours[sweep.boxes[index].cells[member]]:
                if view.shown[near] == COVERED and not _holds(mind, component, near):
                    return False
    return True


@compiled
def _holds(mind: Mind, component: Component, cell: int) -> bool:
    for index in range(component.first_box, component.last_box):
        box = mind.scene.counter.sweep.boxes[index]
        for member in range(box.size):
            if box.cells[member] == cell:
                return True
    return False


@compiled
def _list_exact_guesses(mind: Mind) -> None:
    """One guess for each place of the listing, whose hope is the layouts that it survives."""
    listing, lookahead = mind.endgame.listing, mind.lookahead
    lookahead.guess_count = 0
    mind.best = -1
    for place in range(listing.cell_count):
        survivors = numbers = 0
        for layout in range(listing.layout_count):
            survivors += listing.numbers[place, layout] != MINE
            numbers |= 1 << listing.numbers[place, layout]
        numbers &= ~(1 << MINE)
        add_guess(lookahead, listing.cells[place], float(survivors))
        lookahead.guesses[place].dead = numbers & (numbers - 1) == 0


@entry
def solve(mind: Mind, work: int, every_move: bool) -> bool:
    """Search the listed region for `work` more. True once the best move is known, or on request every move's wins."""
    endgame, guesses = mind.endgame, mind.lookahead.guesses
    endgame.pause = endgame.work + work
    while True:
        place = _next_exact_guess(mind.lookahead)
        if place < 0:
            return True
        guess = guesses[place]
        lead = guesses[mind.best].wins if mind.best >= 0 else 0
        if not every_move and mind.best >= 0 and (guess.hope <= lead or guess.dead):
            return True
        wins = wins_after(endgame, place, 0 if every_move else lead)
        if wins == UNFINISHED:
            return False
        guess.wins, guess.score = wins, wins / endgame.listing.layout_count
        if wins > lead:
            mind.best, mind.cell = place, guess.cell


@compiled
def _next_exact_guess(lookahead: Lookahead) -> int:
    """Living before dead, then the safest, then in reading order."""
    found, found_rank = -1, (False, 0.0, 0)
    for place in range(lookahead.guess_count):
        guess = lookahead.guesses[place]
        rank = (not guess.dead, guess.hope, -guess.cell)
        if guess.score == UNSCORED and rank > found_rank:
            found, found_rank = place, rank
    return found


@entry
def look_ahead(mind: Mind) -> int:
    """Choose a guess in the surveyed position without solving it, and return the reason."""
    scene, fifties, lookahead = mind.scene, mind.fifties, mind.lookahead
    sweep = scene.counter.sweep
    lookahead.guess_count = 0
    fifty = UNAVOIDABLE if find_unavoidable(fifties, scene) else NO_FIFTY
    if fifty == NO_FIFTY:
        fifty = weigh_fifties(fifties, scene, sweep.work + mind.look_work)
    if fifty == NO_FIFTY:
        list_guesses(lookahead, scene, fifties)
    else:
        for cell in fifties.swap[: fifties.swap_size]:
            add_guess(lookahead, cell, scene.counter.safe[cell])
    mind.best = score_guesses(lookahead, scene, mind.wanted, sweep.work + mind.look_work)
    best = lookahead.guesses[mind.best]
    mind.cell = best.cell
    if fifty != NO_FIFTY:
        return FIFTY_FIFTY if fifty == UNAVOIDABLE else SAFE_OR_FIFTY
    return SAFEST if best.score == UNSCORED else ONLY_DEAD if best.dead else LOOKAHEAD
