"""The compiled steps of the policy `best`. The search is given a position's codes, and never a layout."""

from cspmine.kernel.compiling import compiled, entry
from cspmine.kernel.counting.counter import TIE, count, mark_forced
from cspmine.kernel.counting.recount import Scene, fix_baseline
from cspmine.kernel.counting.sweep import NO_CELL
from cspmine.kernel.guessing.endgame import Endgame
from cspmine.kernel.guessing.guesses import UNKNOWN, Guesses, add_guess
from cspmine.kernel.guessing.lookahead import Lookahead, score_guess, weigh_guesses
from cspmine.kernel.guessing.playouts import Playouts, follow_close_guesses
from cspmine.kernel.guessing.regions import find_endgame, find_sealed, list_region, search_guesses
from cspmine.kernel.statuses import (
    COUNTED,
    ENDGAME,
    FIFTY_FIFTY,
    LOOKAHEAD,
    NO_MOVE,
    ONLY_DEAD,
    SAFE,
    SAFEST,
    SEALED,
    Reason,
)
from cspmine.kernel.structs import Codes, Struct
from cspmine.kernel.view import load


class SearchState(Struct):
    scene: Scene
    endgame: Endgame
    lookahead: Lookahead
    guesses: Guesses
    playouts: Playouts
    endgame_layouts: int  # the most that are listed
    sealed_layouts: int
    look_work: int
    wanted: int  # guesses to score even if they cannot win
    asked: int  # a cell to score however poor it looks, or NO_CELL
    cell: int  # the choice


@entry
def survey(state: SearchState, codes: Codes, mines: int) -> Reason:
    """Count a position, and look for a safe cell or a region to search. LOOKAHEAD means that there is neither."""
    scene, region = state.scene, state.endgame.listing.region
    view, counter = scene.seen, scene.counter
    load(view, codes, mines)
    covered = -1
    while covered != view.covered:  # once more after marking mines, so that no box is forced
        covered = view.covered
        if count(counter, view, True) != COUNTED or covered == 0:
            return NO_MOVE
        if mark_forced(counter, view):
            state.cell = view.to_open[0]
            return SAFE
    fix_baseline(scene)
    if find_endgame(region, scene, state.endgame_layouts):
        return ENDGAME
    return SEALED if find_sealed(region, scene, state.sealed_layouts) else LOOKAHEAD


@entry
def start_solving(state: SearchState, breadth: int) -> None:
    state.endgame.breadth = breadth
    list_region(state.endgame, state.scene, state.guesses)


@entry
def solve(state: SearchState, work: int) -> bool:
    """Search the surveyed region for `work` more. True once the search is complete."""
    state.endgame.pause = state.endgame.work + work
    if not search_guesses(state.endgame, state.guesses, state.wanted, state.asked):
        return False
    state.cell = state.guesses.listed[state.guesses.best].cell
    return True


@entry
def look_ahead(state: SearchState) -> Reason:
    """Choose a guess in the surveyed position without listing layouts, and return the reason."""
    scene, lookahead, guesses = state.scene, state.lookahead, state.guesses
    pause = scene.counter.sweep.work + state.look_work
    complete = weigh_guesses(lookahead, scene, guesses, state.wanted, state.look_work)
    if complete and not lookahead.at_fifty_fifty:
        follow_close_guesses(state.playouts, lookahead, scene, guesses, pause - scene.counter.sweep.work)
    if complete and state.asked != NO_CELL:
        _score_asked(state)
    best = guesses.listed[guesses.best]
    state.cell = best.cell
    if lookahead.at_fifty_fifty:
        return FIFTY_FIFTY
    if complete or not (best.dead or best.score == UNKNOWN):
        return ONLY_DEAD if best.dead else LOOKAHEAD
    state.cell = _safest_untried(scene, guesses)
    return SAFEST


@compiled
def _score_asked(state: SearchState) -> None:
    guesses, place = state.guesses, 0
    while place < guesses.length and guesses.listed[place].cell != state.asked:
        place += 1
    if place == guesses.length:
        add_guess(guesses, state.asked, 0.0, False)
    if not guesses.listed[place].tried:
        score_guess(state.lookahead, state.scene, guesses.listed[place])


@compiled
def _safest_untried(scene: Scene, guesses: Guesses) -> int:
    cell, safety = 0, -1.0
    for place in range(guesses.length):
        guess = guesses.listed[place]
        if not guess.tried and scene.counter.safe[guess.cell] > safety * (1 + TIE):
            cell, safety = guess.cell, scene.counter.safe[guess.cell]
    return cell
