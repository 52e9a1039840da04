"""Whose name a word of C++ is: the student's, the course's or the standard library's."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from tree_sitter import Node

from grader.languages.cpp.declarators import (
    CLASSES,
    PARAMETERS,
    declared_name,
    function_name,
    qualified_name,
    signature,
)
from grader.languages.cpp.source import code_only
from grader.languages.cpp.standard import TEMPLATES, TYPES
from grader.languages.rewrites import fields
from grader.languages.syntax import Outermost, ParsedFile, within

MACROS = ("preproc_def", "preproc_function_def")
_TOKEN = re.compile(r"#\s*(?:include|pragma|error|warning)\b.*|#\s*\w+|[\w\x80-\xff]+|::|->|\S")
_TYPE_DEFINITIONS = (*CLASSES, "union_specifier", "enum_specifier", "namespace_definition")
_TEMPLATE_PARAMETERS = ("type_parameter_declaration", "optional_type_parameter_declaration")
_DECLARATIONS = ("declaration", "field_declaration", "for_range_loop", *PARAMETERS)


class WordUse(NamedTuple):
    """A word outside comments and strings. A macro's text has words, but no tree."""

    file: ParsedFile
    text: str
    byte: int
    before: tuple[str, ...]
    """The two tokens before it."""
    after: str

    @property
    def line(self) -> int:
        return self.file.data.count(b"\n", 0, self.byte) + 1

    @property
    def is_member(self) -> bool:
        return self.before[1] in (".", "->") or self.before == (">", "::")


def words_of(file: ParsedFile) -> Iterator[WordUse]:
    # In Latin-1 a character's position is its byte's.
    tokens = list(_TOKEN.finditer(code_only(file.data.decode("latin-1"))))
    texts = ["", "", *(token[0] for token in tokens), ""]
    for index, token in enumerate(tokens):
        text = token[0].encode("latin-1").decode(errors="replace")
        if text.isidentifier():
            before = (texts[index], texts[index + 1])
            yield WordUse(file, text, token.start(), before, texts[index + 3])


class _Reach(Enum):
    TYPE = auto()
    GLOBAL = auto()
    MEMBER = auto()


class DeclaredNames:
    """The names that some files declare, and where each can be seen."""

    def __init__(self, files: Sequence[ParsedFile]) -> None:
        self.callables: list[tuple[str, ParsedFile, Node]] = []
        """The classes and functions, with their names."""
        self._reach: dict[str, set[_Reach | Node]] = defaultdict(set)
        """A node stands for the names that are local to it."""
        for file in files:
            self._add_types(file)
            self._add_values(file)

    def covers(self, word: WordUse) -> bool:
        """Whether the word may mean one of these names."""
        reach = self._reach.get(word.text)
        if not reach:
            return False
        qualifier, previous = word.before
        if word.is_member:
            return _Reach.MEMBER in reach
        if previous == "::" and qualifier.isidentifier():
            return qualifier != "std" and qualifier not in self._std_aliases(word.file)
        if _Reach.TYPE in reach:
            return True
        node = word.file.root.descendant_for_byte_range(word.byte, word.byte + 1)
        if node is None or node.type == "preproc_arg":
            return not (word.text in TEMPLATES and word.after == "<")
        if _is_used_as_a_type(word, node):
            return False
        if _Reach.GLOBAL in reach or not reach.isdisjoint(_ancestors(node)):
            return True
        return _Reach.MEMBER in reach and _is_in_a_class(node, word.file)

    @staticmethod
    def _std_aliases(file: ParsedFile) -> list[str]:
        aliases = file.find("namespace_alias_definition")
        return [file.text(a.children[1]) for a in aliases if file.text(a.children[-2]) == "std"]

    def _add_types(self, file: ParsedFile) -> None:
        names = []
        for node in file.find(*_TYPE_DEFINITIONS):
            if node.child_by_field_name("body") or _is_forward_declaration(node):
                name = qualified_name(node.child_by_field_name("name"), file).name
                self.callables.append((name, file, node))
                names.append(name)
        for node in file.find("alias_declaration", "type_definition", *MACROS):
            names += alias_names(node, file)
        for node in file.find(*_TEMPLATE_PARAMETERS):
            names += map(file.text, node.named_children[:1])
        for name in names:
            self._reach[name].add(_Reach.TYPE)

    def _add_values(self, file: ParsedFile) -> None:
        classes = Outermost(file.find("field_declaration_list"))

        def add(name: str, node: Node) -> None:
            if node.type == "field_declaration" or (
                classes.around(node) and not file.functions.around(node)
            ):
                self._reach[name].add(_Reach.MEMBER)
            else:
                self._reach[name].add(file.functions.around(node) or _Reach.GLOBAL)

        for node in file.find("function_definition"):
            owner, name = function_name(node, file)
            self.callables.append((name, file, node))
            self._reach[name].add(_Reach.MEMBER if owner else _Reach.GLOBAL)
        for node in file.find(*_DECLARATIONS):
            for declarator in fields(node, "declarator"):
                name = qualified_name(declared_name(declarator), file).name
                if node.type in PARAMETERS and not file.functions.around(node):
                    self._reach[name].add(node)
                else:
                    add(name, node)
                if signature(declarator) and not file.functions.around(node):
                    self.callables.append((name, file, node))
        for node in file.find("enumerator", "lambda_capture_initializer", "labeled_statement"):
            add(file.text(node.children[0]), node)
        for node in file.find("structured_binding_declarator"):
            for part in node.named_children:
                add(file.text(part), node)
        # What the parser could not make out may have been a declaration.
        for node in file.find("preproc_params", "ERROR"):
            for part in within(node, *file.grammar.names):
                self._reach[file.text(part)].add(node.parent or node)


def alias_names(node: Node, file: ParsedFile) -> list[str]:
    """What a `typedef`, a `using` or a macro defines."""
    return [file.text(declared_name(name)) for name in fields(node, "name", "declarator")]


def _is_forward_declaration(node: Node) -> bool:
    return node.next_sibling is not None and node.next_sibling.type == ";"


def _is_used_as_a_type(word: WordUse, node: Node) -> bool:
    """As the first word of `list<int> list;` is, whatever else has that name."""
    if word.text not in TYPES or node.parent is None:
        return False
    if node.parent.type in ("template_type", "template_function"):
        # Or it is `list < 3 && list > (1)`.
        return word.text in TEMPLATES and bool(within(node.parent, "type_descriptor"))
    return node.type == "type_identifier" and word.after.isidentifier()


def _ancestors(node: Node) -> Iterator[Node]:
    while node.parent:
        node = node.parent
        yield node


def _is_in_a_class(node: Node, file: ParsedFile) -> bool:
    function = file.functions.around(node)
    if function and function_name(function, file).scope:
        return True
    return any(outer.type == "field_declaration_list" for outer in _ancestors(node))
