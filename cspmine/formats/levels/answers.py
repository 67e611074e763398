"""Making sure that a level's answer keeps the level's own rules."""

from cspmine.base.errors import InputError
from cspmine.board.position import COVERED, FLAG, Position
from cspmine.rules.problems import board_problem


def checked_answer(answer: Position) -> Position:
    if COVERED in answer.codes:
        raise InputError("the answer must show what every cell holds")
    if answer.mines != (mines := answer.codes.count(FLAG)):
        raise InputError(f"the level states {answer.mines} mines, but its answer has {mines}")
    problem = board_problem(answer)
    for broken in problem.model.constraints:  # with every cell known, no other is left
        name = problem.clue_words(broken.label)
        rule = problem.rule_words(broken.label, name)
        raise InputError(f"the answer does not fit {name}{f': {rule}' * bool(rule)}")
    return answer
