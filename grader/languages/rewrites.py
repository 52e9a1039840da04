"""Rewrites that several grammars share: spellings that mean the same come out the same."""

from tree_sitter import Node

from grader.languages.syntax import END_OF_PASSAGE, ParsedFile, Parts

_MIRRORED = {">": "<", ">=": "<="}


def fields(node: Node, *names: str) -> list[Node]:
    return [child for name in names for child in node.children_by_field_name(name)]


def rewrite_function(node: Node, _file: ParsedFile) -> Parts:
    parts = fields(node, "declarator", "name", "parameters", "body")
    return [END_OF_PASSAGE, *parts, END_OF_PASSAGE]


def rewrite_assignment(node: Node, file: ParsedFile) -> Parts:
    if node.child_count == 3:
        target, operator, value = node.children
        if value.end_byte - value.start_byte < 100:
            change = "".join((operator.type + file.text(value)).split())
            name = "".join(file.text(target).split())
            for sign in "+-":
                if change in (f"{sign}=1", f"={name}{sign}1"):
                    return [target, sign * 2]
    return node.children


def rewrite_comparison(node: Node, file: ParsedFile) -> Parts:
    if node.child_count != 3:
        return node.children
    left, operator, right = node.children
    if operator.type in _MIRRORED:
        return [right, _MIRRORED[operator.type], left]
    if operator.type not in ("==", "!="):
        return node.children
    if left.type in file.grammar.literals:
        left, right = right, left
    if right.type in ("true", "false"):
        return [left] if (right.type == "true") == (operator.type == "==") else ["!", left]
    return [left, operator, right]
