"""What `check` prints."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache

from cspmine.analysis.analyze import Analysis
from cspmine.analysis.contents import Content, Contents
from cspmine.analysis.flag_text import flags_judged
from cspmine.analysis.long_numbers import fraction_text, readable_count
from cspmine.analysis.probabilities import Probabilities
from cspmine.analysis.results import Step
from cspmine.base.percent import Chance, cell_percent, percent
from cspmine.base.wording import listing, plural
from cspmine.board.grid import Cell, cell_name
from cspmine.board.position import Position
from cspmine.render.terminal.printing import COVERED, MINE, SAFE, Mark, print_position, print_rules, print_text
from cspmine.render.terminal.reasons import print_conflict, print_reasons
from cspmine.render.titles import size_words

_MOST_LISTED = 60  # the board shows the rest
_GUESSES_SHOWN = 3
_MOST_TIES_LISTED = 6
_FEW_CONTENTS = 3
_HEAT = (195, 153, 153, 189, 230, 230, 223, 216, 216, 209)  # blue to orange, in 256-colour numbers


def print_analysis(
    analysis: Analysis, moves: Sequence[Step] = (), fractions: bool = False, trusted: bool = False
) -> None:
    position, chances = analysis.position, analysis.probabilities
    print_text(_heading(analysis, trusted), "bold")
    print_rules(position)
    if analysis.conflict:
        print_conflict(position, analysis.conflict)
        _print_lists({"Wrong flags": flags_judged(analysis.flags, "wrong")})
        print_text("`cspmine explain` lists every conflict, and the changes that would mend it.")
        return
    cells_by_chance = _cells_by_chance(analysis)
    _print_board(analysis, cells_by_chance)
    if analysis.contents is not None:
        _print_contents(analysis.contents)
    print_text()
    _print_verdict(analysis)
    if chances is not None and cells_by_chance and not analysis.safe:
        _print_guesses(chances, cells_by_chance)
    if fractions and cells_by_chance:
        _print_fractions(cells_by_chance)
    if moves:
        _print_moves(position, moves, len(analysis.safe) + len(analysis.mined))


def _heading(analysis: Analysis, trusted: bool) -> str:
    position = analysis.position
    parts = [size_words(position.grid), "no mine total" if position.mines is None else plural(position.mines, "mine")]
    if position.facts:
        parts.append(f"{len(position.facts)} of them shown")
    if flags := len(position.flags) - len(position.facts):
        parts.append(plural(flags, "flag") + ("" if analysis.conflict else " taken as right" if trusted else " proved"))
    if analysis.conflict:
        return f"{', '.join(parts)}: this position is impossible"
    if analysis.layouts is not None:
        parts.append(f"{readable_count(analysis.layouts)} {'layout fits' if analysis.layouts == 1 else 'layouts fit'}")
    return ", ".join(parts)


def _cells_by_chance(analysis: Analysis) -> list[tuple[Chance, list[Cell]]]:
    """The cells that are not forced, safest first. An estimate is never grouped with an exact chance."""
    if analysis.probabilities is None:
        return []
    groups: dict[tuple[Chance, bool], list[Cell]] = {}
    for cell in sorted(analysis.position.covered - analysis.safe - analysis.mined):
        chance = analysis.probabilities[cell]
        groups.setdefault((chance, isinstance(chance, float)), []).append(cell)
    return [(chance, cells) for (chance, _), cells in sorted(groups.items(), key=lambda g: (float(g[0][0]), g[0]))]


def _print_board(analysis: Analysis, cells_by_chance: list[tuple[Chance, list[Cell]]]) -> None:
    marks = dict.fromkeys(analysis.safe, SAFE) | dict.fromkeys(analysis.mined, MINE)
    for chance, cells in cells_by_chance:
        marks |= dict.fromkeys(cells, _chance_mark(chance))
    marks |= dict.fromkeys(analysis.undecided, Mark("??", COVERED.style))
    lifted = analysis.position.covered.intersection(analysis.flags or ())
    shown = marks | {cell: Mark(f"F:{mark.text}", mark.style) for cell in lifted for mark in [marks.get(cell, COVERED)]}
    print_position(analysis.position, shown)
    legend = {
        "ok safe": bool(analysis.safe),
        "* mine": bool(analysis.mined),
        "F flag": bool(analysis.position.flags),
        "F: a flag that is not relied on": bool(lifted),
        "25 chance of a mine, in percent": bool(cells_by_chance),
        "~ an estimate": analysis.method == "approx",
        "? not forced": len(marks) < len(analysis.position.covered),
        "?? undecided": bool(analysis.undecided),
    }
    print_text("   ".join(entry for entry, is_used in legend.items() if is_used), "dim")


def _chance_mark(chance: Chance) -> Mark:
    estimated = isinstance(chance, float)
    figure = cell_percent(chance).zfill(2)  # two digits, so that a chance cannot be taken for a clue
    heat = _HEAT[min(int(chance * len(_HEAT)), len(_HEAT) - 1)]
    return Mark("~" * estimated + figure, f"color(16) on color({heat})")


def _print_contents(contents: Contents) -> None:
    print_text()
    print_text("What each covered cell could hold", "bold")
    print_position(contents.position, {cell: _contents_mark(contents[cell]) for cell in contents.position.covered})
    print_text(f"{{*12}} a mine, a 1 or a 2   ? more than {_FEW_CONTENTS} possibilities", "dim")


@cache
def _contents_mark(held: tuple[Content, ...]) -> Mark:
    if len(held) > _FEW_CONTENTS:
        return COVERED if "mine" in held else Mark("?", SAFE.style)
    style = (MINE if held == ("mine",) else COVERED if "mine" in held else SAFE).style
    return Mark("{" + "".join("*" if content == "mine" else str(content) for content in held) + "}", style)


def _print_verdict(analysis: Analysis) -> None:
    position = analysis.position
    if analysis.mined == position.covered:
        print_text("Nothing is left to open.", "bold")
    elif not analysis.safe:
        print_text("No cell is proved safe so far." if analysis.undecided else "No cell is safe.", "bold")
    _print_lists({"Safe": analysis.safe, "Mines": analysis.mined, "Undecided": analysis.undecided})
    lifted = {flag: verdict for flag, verdict in (analysis.flags or {}).items() if flag not in position.flags}
    kinds = "wrong", "unproved", "proved"
    _print_lists({f"Flags {kind}": [flag for flag in lifted if lifted[flag] == kind] for kind in kinds})
    _print_lists({"Not proved, but safe if those flags are right": analysis.safe_if_flags})
    if position.cut:
        print_text("The board goes on past what is shown. Chances need the whole board.")
    elif position.mines is None and position.covered - analysis.safe - analysis.mined:
        print_text("Chances need the mine total: give --mines or --mines-left.")
    elif analysis.probabilities is None and analysis.limit:
        why = (
            ""
            if position.has_plain_clues
            else " Under these rules none is estimated; --method exact counts for longer."
        )
        print_text(f"The count did not finish, so no chance is shown.{why}")


def _print_lists(lists: Mapping[str, Collection[Cell]]) -> None:
    for title, cells in lists.items():
        if cells:
            print_text(f"{title} ({len(cells)}): {_names(cells, _MOST_LISTED)}", indent="  ")


def _print_guesses(chances: Probabilities, cells_by_chance: list[tuple[Chance, list[Cell]]]) -> None:
    further = " (`cspmine hint` finds the one most likely to win)" * chances.position.is_classic
    print_text(f"Safest guesses, by chance of a mine{further}:")
    for chance, cells in cells_by_chance[:_GUESSES_SHOWN]:
        estimated = isinstance(chance, float)
        low, high = (percent(end, estimated) for end in chances.interval(cells[0]))
        interval = f" (95% interval {low} to {high})" if estimated else ""
        print_text(f"  {percent(chance, estimated):>6}  {_names(cells, _MOST_TIES_LISTED)}{interval}", indent=" " * 10)


def _print_fractions(cells_by_chance: list[tuple[Chance, list[Cell]]]) -> None:
    exact = [(text, chance, cells) for chance, cells in cells_by_chance if (text := fraction_text(chance))]
    print_text()
    print_text("Exact chances of a mine:" if exact else "No exact fraction is known: these chances are estimates.")
    for text, chance, cells in exact:
        print_text(f"  {text} ({percent(chance)}): {_names(cells, _MOST_LISTED)}", indent="    ")


def _print_moves(position: Position, moves: Sequence[Step], forced: int) -> None:
    print_text()
    print_text("Why:", "bold")
    print_reasons(position, moves)
    if sum(len(step.safe) + len(step.mined) for step in moves) < forced:
        print_text("For the rest, use `cspmine explain --all`, or `--cell` for one cell.")


def _names(cells: Collection[Cell], most: int) -> str:
    names = [cell_name(cell) for cell in sorted(cells)[:most]]
    return listing([*names, f"{len(cells) - most} more"]) if len(cells) > most else ", ".join(names)
