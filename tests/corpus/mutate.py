"""Blind mechanical mutations of a C++ program, made with no knowledge of what it does."""

from collections.abc import Iterator
from dataclasses import dataclass

import tree_sitter_cpp
from tree_sitter import Language, Node, Parser

_FLIPPED = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}
_OFF_BY_ONE = {"<": "<=", "<=": "<", ">": ">=", ">=": ">"}
_DROPPABLE = {"expression_statement", "break_statement", "continue_statement"}


@dataclass(frozen=True)
class Mutant:
    line: int
    description: str
    source: str


def mutants(source: str) -> list[Mutant]:
    """Every program that is one small change away from `source`, with its lines kept in place."""
    data = source.encode()
    tree = Parser(Language(tree_sitter_cpp.language())).parse(data)
    return [
        Mutant(
            line=data.count(b"\n", 0, target.start_byte) + 1,
            description=description,
            source=(data[: target.start_byte] + new.encode() + data[target.end_byte :]).decode(),
        )
        for node in _walk(tree.root_node)
        for target, new, description in _mutations(node)
    ]


def _mutations(node: Node) -> Iterator[tuple[Node, str, str]]:
    """Each mutation of `node`: the part to replace, its new text, and a description."""
    if node.type in _DROPPABLE or (node.type == "return_statement" and not node.named_children):
        yield node, ";" + "\n" * _text(node).count("\n"), f"dropped {_quote(node)}"
    elif node.type == "binary_expression":
        operator = node.child_by_field_name("operator")
        for kind, table in (("flipped", _FLIPPED), ("off by one", _OFF_BY_ONE)):
            if operator and (new := table.get(operator.type)):
                yield operator, new, f"{kind}: {operator.type} to {new} in {_quote(node)}"
    elif node.type == "number_literal" and _text(node) in ("0", "1") and _is_bound(node):
        new = "1" if _text(node) == "0" else "0"
        yield node, new, f"off by one: {_text(node)} to {new} in {_quote(node.parent or node)}"


def _is_bound(number: Node) -> bool:
    """Whether `number` is a starting value, as in `i = 0`, or an offset, as in `rows - 1`."""
    parent = number.parent
    if parent is None:
        return False
    operator = parent.child_by_field_name("operator")
    return parent.type == "init_declarator" or (operator is not None and operator.type in "+-")


def _walk(node: Node) -> Iterator[Node]:
    yield node
    for child in node.named_children:
        yield from _walk(child)


def _text(node: Node) -> str:
    return (node.text or b"").decode()


def _quote(node: Node) -> str:
    return "`" + " ".join(_text(node).split()) + "`"
