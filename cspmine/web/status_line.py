"""The page's status line."""

from cspmine.analysis.analyze import Analysis
from cspmine.base.wording import listing, plural
from cspmine.board.position import COVERED

_TRILLION = 10**12


def verdict(analysis: Analysis) -> dict[str, str]:
    """Whether there is a safe move, only forced mines or a guess to make, and the figures behind that."""
    kind, headline = _headline(analysis)
    counts = {"safe cell": analysis.safe, "forced mine": analysis.mined, "undecided cell": analysis.undecided}
    found = listing([plural(len(cells), noun) for noun, cells in counts.items() if cells])
    details = [f"{found}." if found else ""]
    if analysis.position.cut:
        details.append("Chances and the best guess need the whole board.")
    elif analysis.position.mines is None and kind != "finished":
        details.append("Give the mine total for chances and the best guess.")
    elif analysis.layouts is not None:
        details.append(_ways(analysis.layouts))
    return {"kind": kind, "headline": headline, "detail": " ".join(filter(None, details))}


def _ways(layouts: int) -> str:
    """
    >>> _ways(1234), _ways(2**100)
    ('The mines can lie in 1,234 ways.', 'The mines can lie in over a trillion ways.')
    """
    if layouts > _TRILLION:
        return "The mines can lie in over a trillion ways."
    return f"The mines can lie in {'only one way' if layouts == 1 else f'{layouts:,} ways'}."


def _headline(analysis: Analysis) -> tuple[str, str]:
    if analysis.safe:
        return "safe", "There is a safe move."
    if analysis.mined and analysis.position.clue_rule.marks_mines:
        return "safe", "There is a mine that can be marked."
    if analysis.undecided:
        return "undecided", "No safe move was found, but the search is not finished."
    if len(analysis.mined) == analysis.position.codes.count(COVERED):
        return "finished", "Nothing is left to open."
    # The total can force cells that the clues do not, so without it a guess is not yet certain.
    if analysis.position.mines is None:
        outcome = "only mines" if analysis.mined else "nothing"
        return "mines" if analysis.mined else "guess", f"The clues alone force {outcome}."
    if analysis.mined:
        return "mines", "Only mines are forced: you must guess."
    return "guess", "Nothing is forced: you must guess."
