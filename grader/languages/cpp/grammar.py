"""What the analysis knows of C++."""

from collections.abc import Iterator, Sequence

import tree_sitter
import tree_sitter_cpp
from tree_sitter import Node

from grader.languages.cpp.declarators import CLASSES, declared_name
from grader.languages.cpp.definitions import definitions, unreachable
from grader.languages.cpp.finder import CppFinder
from grader.languages.cpp.project import C_SUFFIX, HEADER_SUFFIXES, SOURCE_SUFFIXES
from grader.languages.cpp.skipped import skipped
from grader.languages.cpp.standard import STANDARD_NAMES
from grader.languages.cpp.vectors import nested_vector_note
from grader.languages.rewrites import (
    fields,
    rewrite_assignment,
    rewrite_comparison,
    rewrite_function,
)
from grader.languages.syntax import Grammar, ParsedFile, Parts
from grader.model.results import StyleNote
from grader.model.settings import Settings

_DEFINITIONS = ("function_definition", *CLASSES)
_LOOPS = ("for_statement", "for_range_loop", "while_statement", "do_statement")
_BLOCKS = ("compound_statement", "field_declaration_list")
_WRAPPERS = ("preproc_if", "preproc_ifdef", "preproc_else", "template_declaration")
_DECLARATIONS = (
    *("declaration", "field_declaration", "function_definition"),
    *("parameter_declaration", "optional_parameter_declaration"),
)


def _declaration(node: Node, _file: ParsedFile) -> Parts:
    """`int a, b = 0;` is `b = 0`, wherever `a` is declared."""
    classes = [kind for kind in fields(node, "type") if kind.child_by_field_name("body")]
    return [*classes, *(d for d in fields(node, "declarator") if d.type == "init_declarator")]


def _member(node: Node, _file: ParsedFile) -> Parts:
    return fields(node, "declarator", "default_value")


def _for(node: Node, _file: ParsedFile) -> Parts:
    return [*fields(node, "initializer"), "while", *fields(node, "condition", "body", "update")]


def _step(node: Node, _file: ParsedFile) -> Parts:
    return fields(node, "argument", "operator")


def _outermost(file: ParsedFile) -> Iterator[tuple[str, Node]]:
    """Outermost functions, prototypes and classes. The methods of `Dice` are all `Dice::`."""
    stack = file.root.named_children[::-1]
    while stack:
        node = stack.pop()
        declarator = node.child_by_field_name("declarator")
        is_prototype = declarator is not None and declarator.type == "function_declarator"
        if node.type in _WRAPPERS:
            stack += node.named_children[::-1]
        elif is_prototype or (node.type in _DEFINITIONS and node.child_by_field_name("body")):
            name = node.child_by_field_name("name") or declared_name(declarator)
            yield "".join(file.text(name).partition("::")[:2]), node


def _declared_names(file: ParsedFile) -> Iterator[Node]:
    for declaration in file.find(*_DECLARATIONS):
        yield from filter(
            None, map(declared_name, declaration.children_by_field_name("declarator"))
        )


def _bodies(owner: Node) -> list[Node]:
    if owner.type == "case_statement":
        bodies = [n for n in owner.named_children if n.type.endswith(("statement", "declaration"))]
        # After `case 1: {...}`, people put the `break` at either depth.
        return [body for body in bodies if body.type in _BLOCKS] or bodies
    if owner.type == "else_clause":
        return [body for body in owner.named_children if body.type != "if_statement"]
    return owner.children_by_field_name("body") + owner.children_by_field_name("consequence")


def _own_notes(files: Sequence[ParsedFile], settings: Settings) -> list[StyleNote]:
    return [nested_vector_note(files)] if settings.style.nested_vector else []


GRAMMAR = Grammar(
    parser=tree_sitter.Language(tree_sitter_cpp.language()),
    suffixes=(*SOURCE_SUFFIXES, *HEADER_SUFFIXES, C_SUFFIX),
    skipped=skipped,
    names={"identifier", "field_identifier", "type_identifier", "namespace_identifier"},
    literals={"number_literal", "char_literal", "true", "false"},
    strings=("string_literal", "raw_string_literal"),
    characters=("char_literal",),
    silent={
        *("this", "auto", "primitive_type", "sized_type_specifier", "template_argument_list"),
        *("type_qualifier", "storage_class_specifier", "access_specifier"),
        *("preproc_include", "preproc_call", "using_declaration", "alias_declaration"),
        *("(", ")", "{", "}", "]", ";", ",", ":", "::", "<<", "&", "comment"),
    },
    silent_words={
        *("std", "cout", "endl", "flush", "printf", "puts"),
        *("' '", r"'\n'", r"'\t'"),
    },
    synonyms={"and": "&&", "or": "||", "not": "!", "->": ".", "class": "struct"},
    string_prefixes="uRUL",
    rewrites={
        "function_definition": rewrite_function,
        "declaration": _declaration,
        "type_definition": _declaration,
        "field_declaration": _member,
        "parameter_declaration": _member,
        "optional_parameter_declaration": _member,
        "for_statement": _for,
        "update_expression": _step,
        "assignment_expression": rewrite_assignment,
        "binary_expression": rewrite_comparison,
    },
    functions=("function_definition",),
    classes=CLASSES,
    outermost=_outermost,
    preamble=("preproc_include", "using_declaration"),
    comments=lambda file: file.find("comment"),
    entry_point="main",
    definitions=definitions,
    unreachable=unreachable,
    unparsed=("preproc_arg",),
    finder=CppFinder,
    standard_names=STANDARD_NAMES,
    comment_closer="*/",
    code_endings=(";", "{", "}"),
    block_marks=b"{}",
    ordinary_words={
        *("bool", "const", "cout", "cpp", "enum", "int", "iostream", "namespace", "pragma"),
        *("precompiled", "std", "struct", "typedef", "void"),
    },
    declared_names=_declared_names,
    loops=_LOOPS,
    steps=("update_expression", "assignment_expression"),
    loop_headers=("initializer", "condition"),
    block_owners=(
        *_DEFINITIONS,
        *_LOOPS,
        *("if_statement", "else_clause", "try_statement", "catch_clause", "case_statement"),
    ),
    blocks=_BLOCKS,
    bodies=_bodies,
    openers=("{", "access_specifier"),
    placed_freely=("comment", "case_statement", "labeled_statement", "preproc"),
    own_notes=_own_notes,
)
