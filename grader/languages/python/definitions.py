"""The parts of a Python program that may be dead code."""

from collections.abc import Iterator

from tree_sitter import Node

from grader.languages.conditions import after_a_jump, truth
from grader.languages.python.bindings import bound_names, class_of, declared_global, name_of
from grader.languages.rewrites import fields
from grader.languages.syntax import Definition, DefinitionKind, ParsedFile

_JUMPS = ("return_statement", "break_statement", "continue_statement", "raise_statement")


def definitions(file: ParsedFile) -> Iterator[Definition]:
    global_names = declared_global(file)
    for target, node in bound_names(file):
        name = file.text(target)
        if node.type == "class_definition":
            yield Definition(DefinitionKind.METHOD, name, node)
        elif node.type == "function_definition":
            if owner := class_of(node):
                # Nothing calls `__init__` and its like by name.
                used_as = name_of(owner, file) if name.startswith("__") else name
                yield Definition(DefinitionKind.METHOD, used_as, node)
            elif node.parent and node.parent.type != "decorated_definition":
                yield Definition(DefinitionKind.FUNCTION, name, node)
        elif node.type.endswith("assignment") and target == node.children[0]:
            is_global = (name, file.functions.around(node)) in global_names
            kind = DefinitionKind.WRITE if is_global else DefinitionKind.DECLARATION
            value = node.child_by_field_name("right")
            yield Definition(kind, name, node, value)


def unreachable(file: ParsedFile) -> Iterator[Node]:
    for block in file.find("block"):
        if not block.has_error:
            yield from after_a_jump(block, _JUMPS, labels=())
    for node in file.find("if_statement", "elif_clause", "while_statement"):
        holds = truth(node.child_by_field_name("condition"), file)
        others = fields(node, "alternative")
        if holds is False:
            yield from (part for part in node.children if part not in others)
            yield from (other.children[0] for other in others if other.type == "else_clause")
        elif holds and node.type == "if_statement":
            taken = node.child_by_field_name("consequence")
            yield from (part for part in node.children if part != taken)
