"""Drills on the terminal: all the positions first, so that no answer is seen too soon."""

from collections.abc import Sequence

from cspmine.base.percent import percent
from cspmine.base.wording import plural
from cspmine.board.grid import Cell, cell_list
from cspmine.drills.drill import Drill
from cspmine.render.terminal.printing import print_position, print_rules, print_text
from cspmine.render.terminal.reasons import print_steps


def print_drills(drills: Sequence[Drill], answers: bool = True) -> None:
    print_text(f"Drills: {drills[0].title}, from seed {drills[0].seed!r}. {drills[0].task}", "bold")
    print_rules(drills[0].position)
    for number, drill in enumerate(drills, 1):
        print_text()
        print_text(f"Drill {number}: {plural(drill.mines_left, 'mine')} left")
        print_position(drill.position)
    for number, drill in enumerate(drills if answers else (), 1):
        print_text()
        print_text(f"Answer to drill {number}", "bold")
        if drill.guess:
            chance = percent(drill.probabilities[min(drill.safest)], False)
            print_text(f"The least chance of a mine is {chance}, at {cell_list(drill.safest)}.")
            continue
        print_steps(drill.position, drill.steps)
        if elsewhere := _elsewhere(drill):
            print_text(f"The pattern also gives {elsewhere}. To have found that is just as right.")
        if others := drill.all_safe.difference(drill.safe, *(answer.safe for answer in drill.answers)):
            print_text(f"Also safe: {cell_list(others)}.")


def _elsewhere(drill: Drill) -> str:
    answers = drill.answers
    safe = frozenset[Cell]().union(*(answer.safe for answer in answers)) - drill.safe
    mined = frozenset[Cell]().union(*(answer.mined for answer in answers)) - drill.mined
    return "; and ".join(f"{cell_list(cells)} as {what}" for cells, what in ((safe, "safe"), (mined, "mined")) if cells)
