"""Rules by their tags and names."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

from cspmine.base.errors import InputError
from cspmine.base.wording import listing
from cspmine.board.variants.clues import CLUE_RULES, VANILLA
from cspmine.board.variants.layouts import LAYOUT_RULES
from cspmine.board.variants.rule import ClueRule, LayoutRule, Rule

Rules = str | Rule | Iterable[str | Rule]

BUILT_IN: tuple[Rule, ...] = (*LAYOUT_RULES, *CLUE_RULES)
_BY_NAME = {name.lower(): rule for rule in BUILT_IN for name in (rule.tag, rule.name)}


def _key(name: str) -> str:
    key = re.sub("[’′]", "'", name.strip().lower()).replace("_", "-").replace(" ", "-")
    return key.removeprefix("1")  # the second game writes the first one's tags with a 1


def written_name(rule: Rule) -> str:
    """A user's own rule must not be read back as a built-in one of that name."""
    return rule.tag or "own-" * (_key(rule.name) in _BY_NAME) + rule.name


def named_rule(name: str) -> Rule:
    if rule := _BY_NAME.get(key := _key(name)):
        return rule
    if re.fullmatch(r"2[a-z#]{1,2}['^]?", key):
        raise InputError(f"the rule {key.upper()} is from 14 Minesweeper Variants 2, whose rules cspmine does not know")
    close = get_close_matches(key, [rule.name for rule in BUILT_IN], 1)
    tags = listing([rule.tag for rule in BUILT_IN if rule.tag != rule.name], "or")
    raise InputError(f"{name!r:.40} is not a rule: {f'did you mean {close[0]}?' if close else f'give {tags}'}")


def as_rules(rules: Rules) -> tuple[Rule, ...]:
    """The standing rules in a fixed order, then the clue rule. The classic game has none.

    >>> [rule.tag for rule in as_rules("liar, q")]
    ['Q', 'L']
    """
    if isinstance(rules, str):
        rules = re.findall(r"[^\s,+\[\]]+", rules)
    given = [rules] if isinstance(rules, Rule) or not isinstance(rules, Iterable) else rules
    found = []
    for rule in given:
        if not isinstance(rule, str | ClueRule | LayoutRule):
            raise InputError(f"a rule is a tag such as 'Q', a ClueRule or a LayoutRule, not {rule!r:.40}")
        if isinstance(rule, Rule) and rule.tag and rule is not _BY_NAME.get(rule.tag.lower()):
            raise InputError(f"the rule {rule.name} has a tag, which would make it pass for a built-in one: drop `tag`")
        if rule != "#":  # it says only that each clue names its own rule
            found.append(named_rule(rule) if isinstance(rule, str) else rule)
    clues = [rule for rule in dict.fromkeys(found) if isinstance(rule, ClueRule)]
    if len(clues) > 1:
        names = listing(list(map(str, clues)))
        raise InputError(f"{names} each say what a number means: give one, and tag any other clue, as in L:3")
    own = [rule for rule in dict.fromkeys(found) if isinstance(rule, LayoutRule) and not rule.tag]
    return (*(rule for rule in LAYOUT_RULES if rule in found), *own, *(rule for rule in clues if rule is not VANILLA))


def rule_words(rule: Rule, number: str) -> str:
    if isinstance(rule, ClueRule):
        return f"{number} {rule.words or f'follows the rule {rule.name}'}"
    return rule.words or f"the rule {rule.name} holds"
