"""Recognising the libraries that the course provided, in whatever version a student has them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import PurePosixPath

from tree_sitter import Node

from grader.analysis.fingerprints import RUN_TOKENS, Passage, run_hashes
from grader.analysis.messages import Messages
from grader.analysis.syntax import ParsedFile, declared_name, normalise, parse
from grader.analysis.tokens import passages
from grader.model.assignment import Assignment

_SUFFIXES = {"cpp": (".cpp", ".cc", ".cxx", ".c", ".h", ".hpp", ".hh", ".hxx"), "python": (".py",)}
_DEFINITIONS = ("function_definition", "class_specifier", "struct_specifier", "class_definition")
_WRAPPERS = ("preproc_if", "preproc_ifdef", "preproc_else", "template_declaration")


@dataclass(frozen=True)
class Library:
    """What the course hands to every student."""

    messages: Messages
    file_names: frozenset[str]
    names: frozenset[str]
    hashes: frozenset[int]

    def has_file_named(self, path: str) -> bool:
        return PurePosixPath(path).name.casefold() in self.file_names

    def resembles(self, file: ParsedFile, tokens: Sequence[Passage]) -> bool:
        """Whether most of a file is the library's, by the names that it defines or by its code."""
        return _mostly([name in self.names for name, _ in _outermost(file)]) or _mostly(
            [value in self.hashes for value in _hashes(tokens)]
        )

    def pasted_into(self, file: ParsedFile) -> list[Node]:
        return [node for name, node in _outermost(file) if name in self.names]


def course_library(assignment: Assignment, language: str) -> Library:
    messages = tuple(assignment.settings.messages.values())
    return _library(tuple(assignment.provided.items()), language, messages)


@lru_cache(maxsize=4)
def _library(
    provided: tuple[tuple[str, bytes], ...], language: str, required: tuple[str, ...]
) -> Library:
    files = [
        parse(name, language, normalise(data))
        for name, data in provided
        if name.casefold().endswith(_SUFFIXES[language])
    ]
    messages = Messages(required)
    defined = [
        {name for name, node in _outermost(file) if node.type in _DEFINITIONS} for file in files
    ]
    return Library(
        messages,
        frozenset(name.casefold() for name, _ in provided),
        # A file with a `main` is starter code, whose functions the students fill in.
        frozenset(name for names in defined if "main" not in names for name in names if name),
        frozenset(value for file in files for value in _hashes(passages(file, messages))),
    )


def _mostly(facts: list[bool]) -> bool:
    return sum(facts) > len(facts) * 0.6


def _hashes(tokens: Sequence[Passage]) -> list[int]:
    return [value for passage in tokens for value in run_hashes(passage, RUN_TOKENS)]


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
