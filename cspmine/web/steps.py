"""Steps as the page shows them. Cells are indices."""

from collections.abc import Iterable

from cspmine.analysis.results import Step
from cspmine.board.grid import Cell
from cspmine.board.position import Position
from cspmine.model.problem import Citation
from cspmine.reasoning.wording.passages import Passage, passages

_LONGEST_EXCERPT = 14  # cells a side; more would not fit a card


def page_steps(position: Position, steps: Iterable[Step]) -> list[dict[str, object]]:
    """A pattern's steps are one. In the classic game, an excerpt of the board shows the letters of a step's words."""
    index, shown = position.grid.index, list[dict[str, object]]()
    known: dict[Cell, str] = {}
    for passage in passages(steps):
        excerpt = _excerpt(position, passage, known)
        shown.append(
            {
                "technique": passage.technique,
                "pattern": passage.pattern,
                "text": passage.caption if excerpt else passage.text,
                **{name: list(map(index, getattr(passage, name))) for name in ("clues", "safe", "mined")},
                "ruled": sorted(map(index, passage.ruled)),
                "groups": groups_cited(position, passage.rules),
                "letters": [[letters, index(cell)] for cell, letters in passage.letters.items()],
                "excerpt": excerpt,
            }
        )
        known |= dict.fromkeys(passage.safe, "s") | dict.fromkeys(passage.mined, "m")
    return shown


def groups_cited(position: Position, rules: Iterable[Citation]) -> list[int]:
    """The clues beside the board are numbered on from the cells."""
    cited = {rule.cells for rule in rules if rule.rule == "group"}
    return [number for number, group in enumerate(position.groups, position.grid.size) if group.cells in cited]


def _excerpt(position: Position, passage: Passage, known: dict[Cell, str]) -> dict[str, object] | None:
    """`rows` are as in a position, with `s` and `m` for what earlier steps proved."""
    if not passage.groups or not position.is_classic:
        return None
    rows, columns = passage.excerpt(position)
    if max(len(rows), len(columns)) > _LONGEST_EXCERPT:
        return None
    symbols = ["".join(known.get((row, column)) or position[row, column] for column in columns) for row in rows]
    return {"rows": symbols, "top": rows[0], "left": columns[0], "boardWidth": position.width}
