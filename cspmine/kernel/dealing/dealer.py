"""The search for a no-guess board. Like the play loop, it stops when it needs Python, and can then be resumed."""

from cspmine.kernel.codes import COVERED
from cspmine.kernel.compiling import compiled, entry
from cspmine.kernel.counting.counter import Counter
from cspmine.kernel.dealing.layout import Layout, flood_safe_cells, lay_mines
from cspmine.kernel.dealing.randomness import start_stream
from cspmine.kernel.dealing.repair import GO_ON, REPLAY, Repair, repair_stall
from cspmine.kernel.dealing.rounds import Rounds, clear_counts, plan_pause, solve_on
from cspmine.kernel.rules import touches
from cspmine.kernel.statuses import CLEARED, STALLED, Status
from cspmine.kernel.structs import Indices, Struct
from cspmine.kernel.view import View, cover_all, mark_mined, mark_safe

FOUND, EXHAUSTED = CLEARED, STALLED
"""How a search ends. It may also return `NEEDS_SOLVER` or `PAUSED`."""

_REPLAYS_AN_ATTEMPT = 100  # seeds depend on this


class Dealing(Struct):
    rounds: Rounds
    repair: Repair
    repairs: bool
    least: int  # the solve must need this technique or a dearer one; -1 for no such demand
    required: int  # a bit for each technique that it must need
    attempts_left: int
    replays: int
    changed: bool  # mines have moved since this solve began, so it proves nothing


@entry
def start_search(dealer: Dealing, layout: Layout, view: View, index: int) -> None:
    """Begin the first attempt, with `layout.start` and its neighbours kept clear."""
    layout.candidate_count = 0
    for cell in range(view.size):
        layout.candidates[layout.candidate_count] = cell
        layout.candidate_count += cell != layout.start and not touches(view, layout.start, cell)
    start_stream(layout.stream, index)
    _start_attempt(dealer, layout, view)


@entry
def search_on(dealer: Dealing, layout: Layout, view: View, counter: Counter) -> Status:
    """A board is `FOUND` only once a solve from its start has cleared it with no mine moved."""
    plan_pause(dealer.rounds, counter)
    while True:
        status = solve_on(dealer.rounds, layout, view, counter)
        if status != CLEARED and status != STALLED:
            return status
        counter.sweep.work += view.size
        if status == STALLED and dealer.repairs:
            dealer.changed = True
            outcome = repair_stall(dealer.repair, layout, view)
            if outcome == GO_ON:
                continue
            replay = outcome == REPLAY
        else:
            replay = dealer.changed
        if status == CLEARED and not dealer.changed and meets_demands(dealer):
            return FOUND
        if replay and dealer.replays < _REPLAYS_AN_ATTEMPT:
            dealer.replays += 1
            _start_solve(dealer, layout, view)
        elif dealer.attempts_left > 0:
            _start_attempt(dealer, layout, view)
        else:
            return EXHAUSTED


@entry
def learn_round(rounds: Rounds, view: View, technique: int, safe: Indices, mined: Indices) -> None:
    """Answer `NEEDS_SOLVER` with the round that the solver path found."""
    for place in range(len(safe)):
        mark_safe(view, safe[place])
    for place in range(len(mined)):
        mark_mined(view, mined[place])
    rounds.counts[technique] += 1


@entry
def meets_demands(dealer: Dealing) -> bool:
    """Whether the last solve needed all that was asked for."""
    used, dearest = 0, -1
    for technique in range(len(dealer.rounds.counts)):
        if dealer.rounds.counts[technique] > 0:
            used, dearest = used | 1 << technique, technique
    return dearest >= dealer.least and used & dealer.required == dealer.required


@entry
def bbbv(layout: Layout, view: View) -> int:
    """The fewest clicks that clear the layout: one for each opening, and one for each number that borders none.

    What the view knew is lost.
    """
    cover_all(view, layout.mines)
    openings = 0
    for cell in range(view.size):
        if layout.numbers[cell] == 0 and view.shown[cell] == COVERED:
            openings += 1
            mark_safe(view, cell)
            flood_safe_cells(layout, view)
    return openings + view.covered - layout.mines


@compiled
def _start_attempt(dealer: Dealing, layout: Layout, view: View) -> None:
    dealer.attempts_left -= 1
    dealer.replays = 0
    lay_mines(layout, view)
    _start_solve(dealer, layout, view)


@compiled
def _start_solve(dealer: Dealing, layout: Layout, view: View) -> None:
    dealer.changed = False
    clear_counts(dealer.rounds)
    cover_all(view, layout.mines)
    mark_safe(view, layout.start)
