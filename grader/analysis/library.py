"""Recognising the libraries that the course provided, in whatever version a student has them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import PurePosixPath

from tree_sitter import Node

from grader.analysis.fingerprints import RUN_TOKENS, CodePassage, run_hashes
from grader.analysis.messages import Messages
from grader.analysis.tokens import passages
from grader.languages.syntax import Grammar, ParsedFile, parse
from grader.model.settings import Settings
from grader.model.submission import SourceFile


@dataclass(frozen=True)
class Library:
    """What the course hands to every student."""

    messages: Messages
    file_names: frozenset[str]
    names: frozenset[str]
    hashes: frozenset[int]

    def has_file_named(self, path: str) -> bool:
        return PurePosixPath(path).name.casefold() in self.file_names

    def resembles(self, file: ParsedFile, tokens: Sequence[CodePassage]) -> bool:
        """Whether most of a file is the library's, by the names that it defines or by its code."""
        return _mostly([name in self.names for name, _ in file.grammar.outermost(file)]) or _mostly(
            [value in self.hashes for value in _hashes(tokens)]
        )

    def pasted_into(self, file: ParsedFile) -> list[Node]:
        return [node for name, node in file.grammar.outermost(file) if name in self.names]


def course_library(settings: Settings, provided: Mapping[str, bytes], grammar: Grammar) -> Library:
    messages = tuple(settings.messages.values())
    return _library(tuple(provided.items()), grammar, messages)


@lru_cache(maxsize=4)
def _library(
    provided: tuple[tuple[str, bytes], ...], grammar: Grammar, required: tuple[str, ...]
) -> Library:
    files = [
        parse(name, grammar, SourceFile(name, data).text.encode(errors="replace"))
        for name, data in provided
        if name.casefold().endswith(grammar.suffixes)
    ]
    messages = Messages(required)
    definitions = (*grammar.functions, *grammar.classes)
    defined = [
        {name for name, node in file.grammar.outermost(file) if node.type in definitions}
        for file in files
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


def _hashes(tokens: Sequence[CodePassage]) -> list[int]:
    return [value for passage in tokens for value in run_hashes(passage, RUN_TOKENS)]
