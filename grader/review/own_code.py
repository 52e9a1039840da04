"""Telling what a student wrote from the libraries that the course provided."""

import re
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import PurePosixPath

from tree_sitter import Node

from grader.assignment import Assignment
from grader.review.fingerprints import RUN_TOKENS, Passage, run_hashes
from grader.review.messages import Messages
from grader.review.syntax import ParsedFile, declared_name, normalise, parse
from grader.review.tokens import passages
from grader.settings import Language
from grader.submission import Sources

MOST_BYTES = 200_000
PARSE_SECONDS = 1.0

_SUFFIXES = {"cpp": (".cpp", ".cc", ".cxx", ".c", ".h", ".hpp", ".hh", ".hxx"), "python": (".py",)}
_CLASSES = ("class_specifier", "struct_specifier", "class_definition")
_WRAPPERS = ("preproc_if", "preproc_ifdef", "preproc_else", "template_declaration")


@dataclass(frozen=True)
class OwnCode:
    """A student's own files, the main one first. `unread` names those not read to the end."""

    files: tuple[tuple[ParsedFile, list[Passage]], ...]
    unread: tuple[str, ...]
    library_hashes: frozenset[int]


@dataclass(frozen=True)
class _Library:
    file_names: frozenset[str]
    definitions: frozenset[str]
    hashes: frozenset[int]


def own_code(sources: Sources, assignment: Assignment) -> OwnCode:
    """Parse a submission without its libraries, be they edited, renamed or pasted in."""
    required = tuple(assignment.settings.messages.values())
    library = _library(tuple(assignment.provided.items()), sources.language, required)
    messages = Messages(required)
    files, unread = [], []
    room, deadline = MOST_BYTES, time.thread_time() + PARSE_SECONDS
    for source in sorted(
        sources.files, key=lambda f: (f.path != sources.main, len(f.data), f.path)
    ):
        is_main = source.path == sources.main
        if not is_main and PurePosixPath(source.path).name.casefold() in library.file_names:
            continue
        data = normalise(source.data)
        file = parse(source.path, sources.language, data[:room], deadline)
        room -= len(file.data)
        if len(file.data) < len(data):
            unread.append(source.path)
        tokens = passages(file, messages)
        if not is_main and _is_library(file, tokens, library):
            continue
        if pasted := [node for name, node in _definitions(file) if name in library.definitions]:
            file = parse(file.path, file.language, _blank(file.data, pasted), deadline)
            tokens = passages(file, messages)
        files.append((file, tokens))
    return OwnCode(tuple(files), tuple(unread), library.hashes)


@lru_cache(maxsize=4)
def _library(
    provided: tuple[tuple[str, bytes], ...], language: Language, required: tuple[str, ...]
) -> _Library:
    files = [
        parse(name, language, normalise(data), float("inf"))
        for name, data in provided
        if name.casefold().endswith(_SUFFIXES[language])
    ]
    messages = Messages(required)
    return _Library(
        frozenset(name.casefold() for name, _ in provided),
        frozenset(name for file in files for name, _ in _definitions(file)) - {"main", ""},
        frozenset(value for file in files for value in _hashes(passages(file, messages))),
    )


def _is_library(file: ParsedFile, tokens: Sequence[Passage], library: _Library) -> bool:
    """Whether most of a file is the library's, by its code or by the names that it defines."""
    names = [name for name, _ in _definitions(file)] or [
        file.text(declared_name(node)) for node in file.find("function_declarator")
    ]
    return _mostly([name in library.definitions for name in names]) or _mostly(
        [value in library.hashes for value in _hashes(tokens)]
    )


def _mostly(facts: list[bool]) -> bool:
    return sum(facts) > len(facts) * 0.6


def _hashes(tokens: Sequence[Passage]) -> list[int]:
    return [value for passage in tokens for value in run_hashes(passage, RUN_TOKENS)]


def _definitions(file: ParsedFile) -> Iterator[tuple[str, Node]]:
    """Outermost functions and classes. The methods of `Dice` are all named `Dice::`."""
    stack = file.root.named_children[::-1]
    while stack:
        node = stack.pop()
        if node.type in _WRAPPERS:
            stack += node.named_children[::-1]
        elif node.type in (*_CLASSES, "function_definition") and node.child_by_field_name("body"):
            name = node.child_by_field_name("name") or declared_name(
                node.child_by_field_name("declarator")
            )
            yield "".join(file.text(name).partition("::")[:2]), node


def _blank(data: bytes, nodes: list[Node]) -> bytes:
    """Overwrite nodes with spaces, so that every other line keeps its number."""
    blanked = bytearray(data)
    for node in nodes:
        span = slice(node.start_byte, node.end_byte)
        blanked[span] = re.sub(rb"[^\n]", b" ", data[span])
    return bytes(blanked)
