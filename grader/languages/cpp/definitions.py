"""The parts of a C++ program that may be dead code."""

from collections.abc import Iterator

from tree_sitter import Node

from grader.languages.conditions import after_a_jump, truth
from grader.languages.cpp.declarators import (
    CLASSES,
    PARAMETERS,
    declared_name,
    function_name,
    is_operator,
    layers,
)
from grader.languages.rewrites import fields
from grader.languages.syntax import Definition, DefinitionKind, ParsedFile

_JUMPS = (
    *("return_statement", "break_statement", "continue_statement", "goto_statement"),
    "throw_statement",
)
_LABELS = ("labeled_statement", "case_statement")
_FILLING_METHODS = {"append", "assign", "clear", "emplace_back", "push", "push_back", "resize"}
_TARGET_FIELDS = {"assignment_expression": "left", "update_expression": "argument"}


def definitions(file: ParsedFile) -> Iterator[Definition]:
    yield from _functions_and_classes(file)
    yield from _declarations(file)
    for statement in file.find("expression_statement"):
        for expression in statement.named_children[:1]:
            if target := _written(expression, file):
                yield Definition(DefinitionKind.WRITE, file.text(target), statement, expression)


def _functions_and_classes(file: ParsedFile) -> Iterator[Definition]:
    for node in file.find("function_definition"):
        owner, name = function_name(node, file)
        if name.isidentifier() and not node.has_error:
            kind = DefinitionKind.METHOD if owner else DefinitionKind.FUNCTION
            yield Definition(kind, name, _with_template(node))
        elif owner and (name.startswith("~") or is_operator(name)):
            # Nothing calls these by name.
            yield Definition(DefinitionKind.METHOD, owner, _with_template(node))
    for node in file.find(*CLASSES):
        stands_alone = node.next_sibling is not None and node.next_sibling.type == ";"
        class_name = node.child_by_field_name("name")
        if stands_alone and class_name and not node.has_error:
            yield Definition(DefinitionKind.METHOD, file.text(class_name), _with_template(node))


def _with_template(node: Node) -> Node:
    return node.parent if node.parent and node.parent.type == "template_declaration" else node


def _declarations(file: ParsedFile) -> Iterator[Definition]:
    for node in file.find("declaration", "field_declaration", "for_range_loop", *PARAMETERS):
        for declarator in fields(node, "declarator"):
            name = declared_name(declarator)
            if name is None or name.child_count:
                continue
            is_reference = any(part.type == "reference_declarator" for part in layers(declarator))
            if is_reference or node.type in ("for_range_loop", *PARAMETERS):
                if file.functions.around(node):
                    yield Definition(DefinitionKind.SHARED, file.text(name), declarator)
                continue
            value = declarator.child_by_field_name("value")
            for part in (declarator, *fields(node, "default_value")):
                yield Definition(DefinitionKind.DECLARATION, file.text(name), part, value)
    for macro in file.find("preproc_def", "preproc_function_def"):
        macro_name = file.text(macro.child_by_field_name("name"))
        yield Definition(DefinitionKind.DECLARATION, macro_name, macro)


def _written(expression: Node, file: ParsedFile) -> Node | None:
    """The variable in `x = 1`, `x[i]++` or `x.push_back(1)`."""
    target = None
    if expression.type in _TARGET_FIELDS:
        target = expression.child_by_field_name(_TARGET_FIELDS[expression.type])
    elif (method := expression.child_by_field_name("function")) and (
        file.text(method.child_by_field_name("field")) in _FILLING_METHODS
    ):
        target = method.child_by_field_name("argument")
    while target and target.type == "subscript_expression":
        target = target.child_by_field_name("argument")
    return target if target and target.type == "identifier" else None


def unreachable(file: ParsedFile) -> Iterator[Node]:
    for block in file.find("compound_statement", "case_statement"):
        if not block.has_error:
            yield from after_a_jump(block, _JUMPS, _LABELS)
    for node in file.find("if_statement", "while_statement", "for_statement"):
        holds = truth(node.child_by_field_name("condition"), file)
        otherwise = node.child_by_field_name("alternative")
        if holds is False and otherwise:
            yield from (part for part in node.children if part != otherwise)
            yield otherwise.children[0]
        elif holds is False:
            yield node
        elif holds and (taken := node.child_by_field_name("consequence")):
            yield from (part for part in node.children if part != taken)
