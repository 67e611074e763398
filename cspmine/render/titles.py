"""What a heading says of a board's shape and rules."""

from cspmine.base.wording import plural, sentence
from cspmine.board.grid import Grid
from cspmine.board.position import Position
from cspmine.board.tilings import TILINGS
from cspmine.board.variants.names import rule_words


def size_words(grid: Grid) -> str:
    if grid.graph or grid.tiling == "hexcells":
        return plural(len(grid.indices), "cell")
    shape = f" {TILINGS[grid.tiling].cells}" * (grid.tiling != "square")
    return f"{grid.width}x{grid.height}{shape}{(' on a torus' if shape else ' torus') * grid.torus}"


def game_words(position: Position) -> str:
    """The rules in force, for a reader who does not know them."""
    own = dict.fromkeys(rule for _, rule in position.special.values() if rule)
    words = [rule_words(rule, "each number") for rule in position.rules]
    words += [
        rule_words(rule, "a number on a mine" if rule.tag == "blue" else f"a number marked {rule.tag}") for rule in own
    ]
    if any(rule.has_colours for rule in (position.clue_rule, *own)):
        words.append("the cells are coloured as on a chessboard, and r1c1 is plain")
    return " ".join(map(sentence, words))
