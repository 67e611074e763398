"""The solves that make a pen-and-paper puzzle."""

from cspmine.kernel.compiling import entry
from cspmine.kernel.counting.counter import Counter
from cspmine.kernel.dealing.layout import Layout
from cspmine.kernel.dealing.rounds import Rounds, clear_counts, plan_pause, solve_on
from cspmine.kernel.statuses import Status
from cspmine.kernel.structs import Codes
from cspmine.kernel.view import View, load


@entry
def start_puzzle(rounds: Rounds, view: View, codes: Codes, mines: int) -> None:
    clear_counts(rounds)
    load(view, codes, mines)


@entry
def solve_puzzle(rounds: Rounds, layout: Layout, view: View, counter: Counter) -> Status:
    plan_pause(rounds, counter)
    return solve_on(rounds, layout, view, counter)
