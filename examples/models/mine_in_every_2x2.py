"""A standing rule of your own: every 2x2 block holds a mine."""

import cspmine
from cspmine import LayoutRule, Position

BLOCKS = LayoutRule("blocks", any, [[(0, 0), (0, 1), (1, 0), (1, 1)]], words="every 2x2 holds a mine", noun="2x2")

if __name__ == "__main__":
    rows = ["??????", "?2????", "????3?", "??????", "??????"]
    ruled, plain = (cspmine.layouts(Position.from_rows(rows, mines=9, rules=rules)) for rules in (BLOCKS, ()))
    print(ruled.count, "of", plain.count, "layouts obey the rule")
