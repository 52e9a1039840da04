"""Reducing a syntax tree to the tokens that a disguise leaves alone.

Comments, brackets, types, bare declarations and required messages go. Spellings that mean the
same (`for` and `while`, `a > b` and `b < a`, `i++` and `i += 1`) come out the same.
"""

from collections.abc import Callable, Sequence

from tree_sitter import Node

from grader.analysis.fingerprints import Passage, Token
from grader.analysis.messages import Messages
from grader.analysis.syntax import ParsedFile, first_line

Parts = Sequence[Node | str]

_END_OF_PASSAGE = ""
_NAMES = {"identifier", "field_identifier", "type_identifier", "namespace_identifier"}
_NUMBERS = {"number_literal", "integer", "float"}
_STRINGS = {"string_literal", "raw_string_literal", "string"}
_BLANK_CHARACTERS = {"' '", r"'\n'", r"'\t'"}
_SILENT_NAMES = {"std", "cout", "endl", "flush", "print", "printf", "puts", "this", "self"}
_SILENT = {
    *("(", ")", "{", "}", "]", ";", ",", ":", "::", "<<", "&", "this", "comment"),
    *("primitive_type", "sized_type_specifier", "template_argument_list", "type", "auto"),
    *("type_qualifier", "storage_class_specifier", "access_specifier", "line_continuation"),
    *("preproc_include", "preproc_call", "using_declaration", "alias_declaration"),
    *("import_statement", "import_from_statement"),
}
_SYNONYMS = {"and": "&&", "or": "||", "not": "!", "->": ".", "class": "struct"}
_MIRRORED = {">": "<", ">=": "<="}
_LITERALS = {*_NUMBERS, "char_literal", "true", "false"}


def passages(file: ParsedFile, messages: Messages) -> list[Passage]:
    """The file's tokens, cut at each function so that the functions' order does not matter."""
    found: list[Passage] = [[]]
    stack: list[Node | str] = [file.root]
    line = 1
    while stack:
        part = stack.pop()
        if isinstance(part, str):
            if part == _END_OF_PASSAGE:
                found.append([])
            else:
                found[-1].append(Token(part, line))
        elif (kind := part.type) in _SILENT:
            continue
        elif part.child_count and kind not in _STRINGS and kind != "char_literal":
            rewrite = _REWRITES.get(kind)
            stack += reversed(rewrite(part, file) if rewrite else part.children)
        elif text := _spelling(part, file, messages):
            # Rewriting moves tokens about, but a passage's lines must not run backwards.
            line = max(line, first_line(part))
            found[-1].append(Token(text, line, is_name=kind in _NAMES))
    return [passage for passage in found if passage]


def _spelling(leaf: Node, file: ParsedFile, messages: Messages) -> str:
    text = file.text(leaf)
    if leaf.type in _STRINGS:
        return "" if messages.include(text.lstrip("fruFRUL")) else '"'
    if text in _SILENT_NAMES or text in _BLANK_CHARACTERS:
        return ""
    return _SYNONYMS.get(text, text)


def _fields(node: Node, *names: str) -> list[Node]:
    return [child for name in names for child in node.children_by_field_name(name)]


def _function(node: Node, _file: ParsedFile) -> Parts:
    parts = _fields(node, "declarator", "name", "parameters", "body")
    return [_END_OF_PASSAGE, *parts, _END_OF_PASSAGE]


def _declaration(node: Node, _file: ParsedFile) -> Parts:
    """`int a, b = 0;` is `b = 0`, wherever `a` is declared."""
    classes = [kind for kind in _fields(node, "type") if kind.child_by_field_name("body")]
    return [*classes, *(d for d in _fields(node, "declarator") if d.type == "init_declarator")]


def _member(node: Node, _file: ParsedFile) -> Parts:
    return _fields(node, "declarator", "default_value")


def _for(node: Node, file: ParsedFile) -> Parts:
    if file.language == "python":
        return node.children
    return [*_fields(node, "initializer"), "while", *_fields(node, "condition", "body", "update")]


def _step(node: Node, _file: ParsedFile) -> Parts:
    return _fields(node, "argument", "operator")


def _assignment(node: Node, file: ParsedFile) -> Parts:
    if node.child_count == 3:
        target, operator, value = node.children
        if value.end_byte - value.start_byte < 100:
            change = "".join((operator.type + file.text(value)).split())
            name = "".join(file.text(target).split())
            for sign in "+-":
                if change in (f"{sign}=1", f"={name}{sign}1"):
                    return [target, sign * 2]
    return node.children


def _comparison(node: Node, _file: ParsedFile) -> Parts:
    if node.child_count != 3:
        return node.children
    left, operator, right = node.children
    if operator.type in _MIRRORED:
        return [right, _MIRRORED[operator.type], left]
    if operator.type not in ("==", "!="):
        return node.children
    if left.type in _LITERALS:
        left, right = right, left
    if right.type in ("true", "false"):
        return [left] if (right.type == "true") == (operator.type == "==") else ["!", left]
    return [left, operator, right]


def _statement(node: Node, _file: ParsedFile) -> Parts:
    """A string by itself is a docstring."""
    return [child for child in node.children if child.type != "string"]


_REWRITES: dict[str, Callable[[Node, ParsedFile], Parts]] = {
    "function_definition": _function,
    "declaration": _declaration,
    "type_definition": _declaration,
    "field_declaration": _member,
    "parameter_declaration": _member,
    "optional_parameter_declaration": _member,
    "for_statement": _for,
    "update_expression": _step,
    "assignment_expression": _assignment,
    "assignment": _assignment,
    "augmented_assignment": _assignment,
    "binary_expression": _comparison,
    "comparison_operator": _comparison,
    "expression_statement": _statement,
}
