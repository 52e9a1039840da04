"""What the analysis knows of Python."""

from collections.abc import Iterator

import tree_sitter
import tree_sitter_python
from tree_sitter import Node

from grader.languages.python.definitions import definitions, unreachable
from grader.languages.python.finder import STANDARD_NAMES, PythonFinder
from grader.languages.rewrites import (
    fields,
    rewrite_assignment,
    rewrite_comparison,
    rewrite_function,
)
from grader.languages.syntax import Grammar, ParsedFile, Parts

_DEFINITIONS = ("function_definition", "class_definition")
_LOOPS = ("for_statement", "while_statement")


def _statement(node: Node, _file: ParsedFile) -> Parts:
    """A string by itself is a docstring."""
    return [child for child in node.children if child.type != "string"]


def _comments(file: ParsedFile) -> list[Node]:
    """Comments and docstrings, in order."""
    docstrings = [
        statement
        for statement in file.find("expression_statement")
        if [child.type for child in statement.children] == ["string"]
    ]
    return sorted(file.find("comment") + docstrings, key=lambda node: node.start_byte)


def _declared_names(file: ParsedFile) -> Iterator[Node]:
    for node in file.find("assignment", "function_definition", "parameters"):
        targets = node.named_children if node.type == "parameters" else node.named_children[:1]
        for target in targets:
            if target.type in ("pattern_list", "tuple_pattern"):
                yield from target.named_children
            elif target.type.endswith("parameter"):
                yield from target.named_children[:1]
            else:
                yield target


def _outermost(file: ParsedFile) -> Iterator[tuple[str, Node]]:
    for node in file.root.named_children:
        if node.type in _DEFINITIONS and node.child_by_field_name("body"):
            yield file.text(node.child_by_field_name("name")), node


def _bodies(owner: Node) -> list[Node]:
    if owner.type == "else_clause":
        return owner.named_children
    return fields(owner, "body", "consequence")


GRAMMAR = Grammar(
    parser=tree_sitter.Language(tree_sitter_python.language()),
    suffixes=(".py",),
    names={"identifier"},
    literals={"integer", "float", "true", "false"},
    strings=("string",),
    silent={
        *("type", "line_continuation", "import_statement", "import_from_statement"),
        *("(", ")", "{", "}", "]", ";", ",", ":", "comment"),
    },
    silent_words={"print", "flush", "self"},
    string_prefixes="fruFRU",
    rewrites={
        "function_definition": rewrite_function,
        "assignment": rewrite_assignment,
        "augmented_assignment": rewrite_assignment,
        "comparison_operator": rewrite_comparison,
        "expression_statement": _statement,
    },
    functions=("function_definition",),
    classes=("class_definition",),
    outermost=_outermost,
    preamble=("import_statement",),
    comments=_comments,
    entry_point="main",
    runs_top_level=True,
    definitions=definitions,
    unreachable=unreachable,
    finder=PythonFinder,
    standard_names=STANDARD_NAMES,
    ordinary_words={"bool", "enum", "env", "int", "python", "usr", "utf"},
    declared_names=_declared_names,
    loops=_LOOPS,
    steps=("augmented_assignment",),
    block_owners=(
        *_DEFINITIONS,
        *_LOOPS,
        *("if_statement", "else_clause", "elif_clause", "try_statement", "with_statement"),
    ),
    blocks=("block",),
    bodies=_bodies,
)
