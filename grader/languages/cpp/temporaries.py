"""Conversions that Visual Studio makes by itself, mended by wrapping the expression in error."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from grader.languages.cpp import trees
from grader.languages.cpp.diagnostics import Diagnostic
from grader.languages.cpp.project import Project

if TYPE_CHECKING:
    from tree_sitter import Node

_SHIM = "-includeshims/temporaries.inc"
_WRAPPER = "microsoft_lvalue"
_BINDING = re.compile(
    r"cannot bind non-const lvalue reference|non-const lvalue reference .* bind to a temporary"
)
_CANDIDATE = re.compile(r"expects an l-?value for \w+ argument")
_BUILT_IN = re.compile(
    r"reference (?:of|to) type '(?:(?:unsigned|long|short|int|char|bool|float|double) ?)+&?'|\*&'"
)
_STREAM_AS_BOOL = re.compile(r"stream.* (?:to|type) 'bool'")
_MAKE_TEMPORARIES = (
    "call_expression",
    "binary_expression",
    "unary_expression",
    "update_expression",
    "pointer_expression",
    "subscript_expression",
    "conditional_expression",
    "cast_expression",
    "compound_literal_expression",
)
_VALUE_FIELDS = {
    "init_declarator": "value",
    "assignment_expression": "right",
    "optional_parameter_declaration": "default_value",
    "for_range_loop": "right",
}

Insertions = Iterator[tuple[int, str]]


def bind_temporaries(project: Project, problems: Sequence[Diagnostic]) -> Project | None:
    """Let a temporary object bind to a non-const reference. A number still does not."""
    shown = [
        problem
        for problem in problems
        if _BINDING.search(problem.text) or _CANDIDATE.search(problem.notes)
        if not _BUILT_IN.search(problem.text)
    ]
    if not (tried := _edited(project, shown, _bindings)):
        return None
    options = tuple(dict.fromkeys((*project.options, _SHIM)))
    detail = "A temporary object was allowed where a non-const reference is asked for."
    return replace(tried, options=options).noting("microsoft_extensions", detail)


def streams_as_bool(project: Project, problems: Sequence[Diagnostic]) -> Project | None:
    """Let a stream be returned or stored as a `bool`."""
    shown = [problem for problem in problems if _STREAM_AS_BOOL.search(problem.text)]
    tried = _edited(project, shown, _conversions)
    return tried and tried.noting("microsoft_extensions", "A stream was allowed as a `bool`.")


def _edited(
    project: Project,
    problems: Sequence[Diagnostic],
    mend: Callable[[Diagnostic, "Node"], Insertions],
) -> Project | None:
    files = {}
    for path in {problem.file for problem in problems if problem.column}:
        file = trees.parsed(path, project.files[path])
        insertions: set[tuple[int, str]] = set()
        for problem in problems:
            if problem.file == path and problem.column:
                point = (problem.line - 1, problem.column - 1)
                leaf = file.root.descendant_for_point_range(point, (point[0], point[1] + 1))
                insertions.update(mend(problem, leaf) if leaf else ())
        if insertions:
            files[path] = trees.inserting(file, insertions)
    return project.changing(files) if files else None


def _bindings(problem: Diagnostic, leaf: "Node") -> Insertions:
    if not _BINDING.search(problem.text):
        # Clang points at the call or the operator, and g++ at the argument.
        for operand in _operands(
            _around(leaf, *_MAKE_TEMPORARIES, "assignment_expression", "init_declarator")
        ):
            yield from _as_lvalue(operand)
        return
    node = _around(leaf, *_MAKE_TEMPORARIES, *_VALUE_FIELDS)
    owner = node if node is None or node.type in _VALUE_FIELDS else node.parent
    declarator = owner and owner.child_by_field_name("declarator")
    is_reference = declarator is not None and declarator.type == "reference_declarator"
    if declarator and is_reference and owner and owner.type != "optional_parameter_declaration":
        # A named reference must keep its temporary alive, which `&&` does.
        if declarator.children[0].type == "&":
            yield declarator.start_byte, "&"
    elif node and node.type in _VALUE_FIELDS:
        yield from _as_lvalue(node.child_by_field_name(_VALUE_FIELDS[node.type]))
    else:
        yield from _as_lvalue(node)


def _conversions(_: Diagnostic, leaf: "Node") -> Insertions:
    node = _around(leaf, "return_statement", "init_declarator", "assignment_expression")
    if node and node.named_children:
        yield from _wrapped(node.named_children[-1], "static_cast<bool>")


def _around(node: "Node | None", *kinds: str) -> "Node | None":
    while node and node.type not in kinds:
        node = node.parent
    return node


def _operands(node: "Node | None") -> list["Node"]:
    if node is None:
        return []
    last = node.named_children[-1]
    return last.named_children if last.type == "argument_list" else node.named_children


def _as_lvalue(node: "Node | None") -> Insertions:
    while node and node.type == "parenthesized_expression":
        node = node.named_children[0]
    if node and node.type in _MAKE_TEMPORARIES:
        yield from _wrapped(node, _WRAPPER)


def _wrapped(node: "Node", function: str) -> Insertions:
    call = node.parent and node.parent.parent
    opening = f"{function}(".encode()
    if not any(
        (each.text or b"").startswith(opening) and _is_call(each) for each in (node, call) if each
    ):
        yield node.start_byte, f" {function}("
        yield node.end_byte, ")"


def _is_call(node: "Node") -> bool:
    callee = node.child_by_field_name("function")
    return callee is not None and callee.type in ("identifier", "template_function")
