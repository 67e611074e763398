"""A line of the puzzle list of 14 Minesweeper Variants: a name, then a letter for each cell of the answer."""

import re

from cspmine.base.errors import InputError
from cspmine.board.board import Level
from cspmine.board.grid import Grid
from cspmine.board.position import Position
from cspmine.board.variants.names import as_rules, named_rule
from cspmine.board.variants.rule import ClueRule, LayoutRule, Rule
from cspmine.formats.levels.answers import checked_answer
from cspmine.formats.reading import Options, Reading
from cspmine.formats.text import quoted

LINE = re.compile(
    r"""^[ \t>"]*+!*((?:\[[^\[\]\s]{1,12}\]!*){1,12})([0-9]{1,9})x([0-9]{1,9})!*-([0-9]{1,9})-[\w!]*+"""
    r"""[ \t,;"]*+([^\s,;"]*)""",
    re.MULTILINE,
)

_LETTERS = "o=V m=M g=L l=L t=W n=N z=X s=P i=E y=X' x=K r=W' h=E' d=LM e=LM b=MX c=NX a=MN"
_RULE_OF = {pair[0]: pair[2:] for pair in _LETTERS.split()}
_LIES_LOW = "le"


def read_fourteen(text: str, options: Options) -> Reading:
    lines = list(LINE.finditer(text))
    if len(lines) != 1:
        several = f"this holds {len(lines)} puzzles among other text; give one, or a list of nothing else"
        raise InputError(several if lines else "a puzzle of 14 Minesweeper Variants looks like [Q]5x5-10-1234 fqOo...")
    tags, width, height, mines, letters = lines[0].groups()
    named = [rule for tag in re.findall(r"\[(.*?)\]", tags) for rule in _rules(tag)]
    grid, plain = Grid(int(width), int(height)), letters.lower()
    if len(letters) != grid.size:
        raise InputError(f"a {width}x{height} puzzle needs {grid.size} letters after its name, not {len(letters)}")
    if stray := next((letter for letter in letters if letter.lower() not in {*_RULE_OF, "f", "q"}), None):
        raise InputError(f"{quoted(stray)} is not the letter of a cell")
    used = sorted({_RULE_OF[letter] for letter in plain if letter in _RULE_OF})
    if used == ["V"] and any(isinstance(rule, ClueRule) and rule.tag != "V" for rule in named):
        raise InputError(f"the name says {tags}, but the letter of every clue is o, which stands for a plain number")
    layout = frozenset(index for index, letter in enumerate(plain) if letter == "f")

    def token(index: int) -> str:
        if plain[index] not in _RULE_OF:
            return "F" if index in layout else "S"
        rule = named_rule(_RULE_OF[plain[index]])
        assert isinstance(rule, ClueRule)
        shown = rule.tokens(grid, grid.cell(index), layout)
        value = shown[0] if len(shown) == 1 else (min if plain[index] in _LIES_LOW else max)(shown, key=int)
        return value if len(used) == 1 or rule.tag == "V" else f"{rule.tag}:{value}"

    rules = as_rules([*(rule for rule in named if isinstance(rule, LayoutRule)), *used[: len(used) == 1]])
    answer = Position.on(grid, {grid.cell(index): token(index) for index in grid.indices}, int(mines), rules=rules)
    return Reading(
        board=Level.of(checked_answer(answer), [at for at, letter in enumerate(letters) if letter.isupper()])
    )


def _rules(tag: str) -> list[Rule]:
    """One pair of brackets may hold several tags."""
    return [named_rule(each) for each in re.findall(r"[12]?[^#']'?", re.sub("#'?", "", tag))]
