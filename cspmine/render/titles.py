"""What a heading says of a board's shape and rules."""

from cspmine.base.wording import plural, sentence
from cspmine.board.grid import Grid, cell_name
from cspmine.board.position import Position
from cspmine.board.tilings import TILINGS
from cspmine.board.variants.names import rule_words


def size_words(grid: Grid, mines: str = "") -> str:
    if grid.graph or grid.tiling == "hexcells":
        return plural(len(grid.indices), "cell")
    shape = f" {TILINGS[grid.tiling].cells}" * (grid.tiling != "square")
    return f"{grid.width}x{grid.height}{mines}{shape}{(' on a torus' if shape else ' torus') * grid.torus}"


def board_name(position: Position) -> str:
    rules = "".join(f", {rule.name}" for rule in position.rules)
    return f"{size_words(position.grid)}, {plural(position.mines or 0, 'mine')}{rules}"


def game_words(position: Position, with_groups: bool = False) -> str:
    """The rules in force, for a reader who does not know them."""
    own = dict.fromkeys(rule for _, rule in position.special.values() if rule)
    words = [rule_words(rule, "each number") for rule in position.rules]
    words += [
        rule_words(rule, "a number on a mine" if rule.tag == "blue" else f"a number marked {rule.tag}") for rule in own
    ]
    if position.has_colours:
        words.append("the cells are coloured as on a chessboard, and r1c1 is plain")
    for group in position.groups if with_groups else ():
        if group.at is None:
            words.append(f"{group.value} in {group.name}: {', '.join(map(cell_name, group.cells))}")
    if with_groups and any(group.at for group in position.groups):
        words.append("a number beside the board counts the mines of its line")
    return " ".join(map(sentence, words))
