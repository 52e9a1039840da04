"""Conditions whose outcome is plain from the source, and statements that follow a jump."""

import operator
from collections.abc import Callable, Collection, Iterator

from tree_sitter import Node

from grader.languages.syntax import ParsedFile

_LONGEST_CONDITION = 200
"""In bytes, which also bounds the recursion."""
_WORDS = {"true": 1, "false": 0, "none": 0, "null": 0, "nullptr": 0}
_COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_DECIDED_BY = {"&&": False, "and": False, "||": True, "or": True}


def truth(condition: Node | None, file: ParsedFile) -> bool | None:
    """Whether a condition always holds or never does, or None if that depends on the run."""
    if condition is None or condition.end_byte - condition.start_byte > _LONGEST_CONDITION:
        return None
    value = _value(condition, file)
    return None if value is None else bool(value)


def _value(node: Node, file: ParsedFile) -> int | None:
    text = file.text(node)
    if node.type in _WORDS:
        return _WORDS[node.type]
    if text.isdecimal():
        return int(text)
    parts = [child for child in node.children if not child.is_extra]
    match [part.type for part in parts]:
        case ["(", _, ")"]:
            return _value(parts[1], file)
        case ["!" | "not", _]:
            holds = truth(parts[1], file)
            return None if holds is None else not holds
        case [_, sign, _] if sign in _DECIDED_BY:
            sides = (truth(parts[0], file), truth(parts[2], file))
            return _DECIDED_BY[sign] if _DECIDED_BY[sign] in sides else None
        case [_, sign, _] if sign in _COMPARISONS:
            left, right = _value(parts[0], file), _value(parts[2], file)
            return None if left is None or right is None else _COMPARISONS[sign](left, right)
    return None


def after_a_jump(block: Node, jumps: Collection[str], labels: Collection[str]) -> Iterator[Node]:
    """The statements of a block from one of `jumps` up to the next of `labels`."""
    jumped = False
    for statement in block.named_children:
        if statement.type in labels:
            jumped = False
        elif jumped:
            yield statement
        else:
            jumped = statement.type in jumps
