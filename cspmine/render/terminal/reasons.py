"""Steps and conflicts on the terminal, each with a picture of the clues that it rests on."""

import math
from collections import ChainMap
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from cspmine.analysis.flag_text import flag_caveat
from cspmine.analysis.results import Conflict, Repair, Step
from cspmine.board.grid import Cell, cell_list, cell_name
from cspmine.board.position import Position
from cspmine.reasoning.explain import Explanation
from cspmine.reasoning.walkthrough import Round
from cspmine.reasoning.wording.passages import GROUP_LETTERS, Passage, counted_by, excerpt, passages
from cspmine.render.terminal.printing import (
    COVERED,
    MINE,
    SAFE,
    Mark,
    plain_mark,
    print_position,
    print_text,
    time_check,
)

_CULPRIT_STYLE = "bold color(16) on color(208)"
_SHADE_STYLE = "color(16) on color(223)"
_CITED_STYLE = "bold color(16) on color(221)"
_GROUP_STYLES = "bold color(16) on color(153)", "bold color(16) on color(183)"
_KNOWN_SAFE = Mark("s", "color(22) on color(250)")
_KNOWN_MINE = Mark("m", "color(160) on color(250)")


def print_explanation(explanation: Explanation, seconds: float) -> None:
    position, cell = explanation.position, explanation.cell
    if explanation.conflicts:
        _print_conflicts(position, explanation.conflicts)
        if explanation.limit:
            print_text("The work stopped early, so there may be more conflicts, and more ways to mend them.")
    elif cell is not None and explanation.layouts:
        _print_disagreement(position, cell, *explanation.layouts)
    elif explanation.steps:
        print_steps(position, explanation.steps + explanation.sequel, seconds)
    elif explanation.limit:
        print_text(
            "No step was proved before the work stopped." if cell is None else f"{cell_name(cell)} is undecided."
        )
    else:
        print_text("No cell is forced, so there is no step to take." if position.covered else "No cell is covered.")
    if not explanation.conflicts and (caveat := flag_caveat(explanation.flags, explanation.safe_if_flags)):
        print_text(caveat)


def print_steps(position: Position, steps: Sequence[Step], seconds: float = math.inf) -> None:
    known: dict[Cell, Mark] = {}
    check_time, shown = time_check(seconds), list(passages(steps))
    for number, passage in enumerate(shown, 1):
        check_time()
        _print_passage(position, number, passage, known)
        print_text()
        known |= _known(passage)
    _print_key(shown, earlier=len(shown) > 1)


def print_reasons(position: Position, steps: Sequence[Step]) -> None:
    """Steps in brief. Mines that one clue shows take one line between them, and only a harder step has a picture."""
    plain = [step for step in steps if _is_plain(position, step)]
    told = list(passages(step for step in steps if step not in plain))
    known = {cell: _KNOWN_MINE for step in plain for cell in step.mined}
    if known:
        cells = cell_list(known)
        print_text(f"Single clues show {'mines' if len(known) > 1 else 'a mine'} at {cells}.")
    _print_briefly(position, enumerate(told, 1), known, in_turn=True)


def _is_plain(position: Position, step: Step) -> bool:
    return step.technique == "count" and bool(step.mined) and not step.continues and position.has_plain_clues


def print_round(played: Round, numbers: Iterator[int], check_time: Callable[[], None]) -> None:
    def numbered() -> Iterator[tuple[int, Passage]]:
        for passage in passages(played.steps):
            check_time()
            yield next(numbers), passage

    # The steps of an easier round all start from its position, and know nothing of each other.
    _print_briefly(played.position, numbered(), {}, in_turn=played.technique in ("enumeration", "total"))


def _print_briefly(
    position: Position, numbered: Iterable[tuple[int, Passage]], known: dict[Cell, Mark], in_turn: bool
) -> None:
    pictured, earlier = [], False
    for number, passage in numbered:
        if passage.technique == "count" and not passage.rules:
            _print_step_text(number, passage)
        else:
            _print_passage(position, number, passage, known)
            pictured.append(passage)
            earlier = bool(known)
        if in_turn:
            known |= _known(passage)
    if pictured:
        _print_key(pictured, earlier)


def _print_passage(position: Position, number: int, passage: Passage, known: dict[Cell, Mark]) -> None:
    _print_step_text(number, passage._replace(text=passage.caption))
    marks = {cell: _framed(position, cell, "()", _SHADE_STYLE, known) for cell in passage.ruled}
    marks |= {clue: _framed(position, clue, "[]", _CITED_STYLE, known) for clue in passage.clues}
    marks |= dict.fromkeys(passage.safe, SAFE) | dict.fromkeys(passage.mined, MINE)
    for cell, letters in passage.letters.items():
        text, style = marks.get(cell) or Mark("", _GROUP_STYLES[GROUP_LETTERS.index(letters[0]) % 2])
        marks[cell] = Mark(f"{letters}:{text}" if text else letters, style)
    print_position(position, ChainMap(marks, known), *passage.excerpt(position))


def _known(passage: Passage) -> dict[Cell, Mark]:
    return dict.fromkeys(passage.safe, _KNOWN_SAFE) | dict.fromkeys(passage.mined, _KNOWN_MINE)


def _print_key(shown: Sequence[Passage], earlier: bool) -> None:
    entries = ["[2] a clue used", "ok safe", "* mine"]
    if any(passage.ruled for passage in shown):
        entries.append("( ) in a line or a rule used")
    if any(passage.groups for passage in shown):
        entries.append("A a group of covered cells")
    if earlier:
        entries.append("s, m: safe or a mine by an earlier step")
    print_text("   ".join(entries), "dim")


def _print_step_text(number: int, passage: Passage) -> None:
    print_text(f"{number}. ({passage.technique}) {passage.text}", indent=" " * len(f"{number}. "))


def print_conflict(position: Position, conflict: Conflict, whole_board: bool = True) -> None:
    culprits = (*conflict.clues, *conflict.flags)
    shaded = {near for clue in conflict.clues for near in counted_by(position, clue)}
    shaded.update(*[rule.cells for rule in conflict.rules])
    marks = {cell: _framed(position, cell, "()", _SHADE_STYLE) for cell in shaded}
    marks |= {cell: _framed(position, cell, "[]", _CULPRIT_STYLE) for cell in culprits}
    print_position(
        position, marks, *(() if whole_board or not culprits else excerpt(position, culprits, conflict.rules))
    )
    if culprits:
        print_text("[2] a culprit   (?) its neighbours", "dim")
    print_text()
    print_text(conflict.text)
    if conflict.total and position.flags:
        print_text("The total includes the flags. If it was read off the game's counter, give it as --mines-left.")
    if not conflict.minimal:
        print_text("The work stopped before this conflict was cut down, so some of its members may be blameless.")


def _print_conflicts(position: Position, conflicts: Sequence[Conflict]) -> None:
    several = len(conflicts) > 1
    print_text("This position is impossible" + (f", in {len(conflicts)} separate ways." if several else "."), "bold")
    whole = (conflicts[0].repairs or ())[: conflicts[0].whole_repairs] if several else ()
    if whole:
        _print_repairs("Any one of these would mend the whole board:", whole)
    for conflict in conflicts:
        print_text()
        print_conflict(position, conflict, whole_board=False)
        if own := (conflict.repairs or ())[len(whole) :]:
            _print_repairs(f"Any one of these would mend {'this conflict alone' if several else 'it'}:", own)
        elif conflict.repairs == ():
            print_text("No change to a single cell mends it" + (", so check the total." if conflict.total else "."))


def _print_repairs(heading: str, repairs: Sequence[Repair]) -> None:
    print_text(heading)
    for repair in repairs:
        print_text(f"  {repair.text}", indent="    ")


def _print_disagreement(position: Position, cell: Cell, mined: frozenset[Cell], safe: frozenset[Cell]) -> None:
    print_text(f"{cell_name(cell)} is not forced: both of these layouts fit.", "bold")
    for layout, holds in ((mined, "a mine"), (safe, "safe")):
        marks = {other: MINE if other in layout else Mark("-", COVERED.style) for other in position.covered}
        marks |= {other: Mark(f"({marks[other].text})", _SHADE_STYLE) for other in (mined ^ safe) - {cell}}
        marks[cell] = Mark(f"[{marks[cell].text}]", _CITED_STYLE)
        print_text()
        print_text(f"Here it is {holds}:")
        print_position(position, marks, *excerpt(position, mined ^ safe))
    print_text("* a mine in this layout   - no mine   [ ] the cell in question   ( ) differs too", "dim")
    print_text("Everywhere else the two layouts are the same.")


def _framed(position: Position, cell: Cell, frame: str, style: str, known: Mapping[Cell, Mark] | None = None) -> Mark:
    text = plain_mark(position, cell).text
    if known and cell in known:
        text = known[cell].text + text[1:]
    return Mark(frame[0] + ("0" if text == "." else text) + frame[1], style)
