"""Recognising what the course provided, in whatever version a student has it."""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache
from pathlib import PurePosixPath

from tree_sitter import Node

from grader.analysis import Course
from grader.analysis.fingerprints import RUN_TOKENS, CodePassage, run_hashes
from grader.analysis.messages import RequiredTexts
from grader.analysis.tokens import passages
from grader.languages.syntax import Grammar, ParsedFile, parse
from grader.model.submission import SourceFile


class Library:
    """What the course hands to every student, and the drivers that it builds them with."""

    def __init__(
        self,
        provided: Sequence[SourceFile],
        drivers: Sequence[SourceFile],
        messages: Sequence[str],
        grammar: Grammar,
    ) -> None:
        self.messages = RequiredTexts(messages)
        self._file_names = {_file_name(file.path) for file in provided}
        self._driver_names = {_file_name(file.path) for file in drivers}
        self._drivers = _parsed(drivers, grammar)
        self._provided = _parsed(provided, grammar)
        self.files = [*self._provided, *self._drivers]
        # A file with an entry point is starter code, whose functions the students fill in.
        self._starters = [file for file in self._provided if _has_entry_point(file)]
        libraries = [file for file in self._provided if file not in self._starters]
        self._names = {name for file in libraries for name in defined(file)}
        self.hashes = frozenset(
            value for file in self.files for value in _hashes(passages(file, self.messages))
        )

    @cached_property
    def driver_words(self) -> set[str]:
        return {word for file in self._drivers for word in re.findall(r"\w+", file.text(file.root))}

    def has_file_named(self, path: str) -> bool:
        return _file_name(path) in self._file_names

    def has_driver_named(self, path: str) -> bool:
        return _file_name(path) in self._driver_names

    def resembles(self, file: ParsedFile, tokens: Sequence[CodePassage]) -> bool:
        """Whether most of a file is the library's, by the names that it defines or by its code."""
        by_name = [name in self._names for name, _ in file.grammar.outermost(file)]
        return _mostly(by_name) or _mostly([value in self.hashes for value in _hashes(tokens)])

    def pasted_into(self, file: ParsedFile) -> list[Node]:
        return [node for name, node in file.grammar.outermost(file) if name in self._names]

    def replaced_in(self, file: ParsedFile) -> list[Node]:
        """A file's entry point and what it copied from a driver, if a driver starts the program."""
        starts = [driver for driver in self._drivers if _has_entry_point(driver)]
        if not starts or file.grammar.runs_top_level or not _has_entry_point(file):
            return []
        names = set().union(*map(defined, starts))
        return [node for name, node in file.grammar.outermost(file) if name in names]

    def is_needed(self, file: ParsedFile) -> bool:
        """Whether it defines a function or class, or a method of one, that a driver names."""
        return any(re.split(r"\W", name)[0] in self.driver_words for name in defined(file))

    def lines_given_in(self, file: ParsedFile) -> set[bytes]:
        """The stripped lines of the course's files that this one may have been made from."""
        origins = [
            given
            for given in self.files
            if _file_name(given.path) == _file_name(file.path)
            or given in self._starters
            or defined(given) & defined(file)
        ]
        return {line.strip() for given in origins for line in given.lines}


def course_library(course: Course, grammar: Grammar) -> Library:
    messages = tuple(course.settings.messages.values())
    return _cached_library(course.provided, course.drivers, messages, grammar)


_cached_library = lru_cache(maxsize=4)(Library)


def _file_name(path: str) -> str:
    return PurePosixPath(path).name.casefold()


def _parsed(files: Sequence[SourceFile], grammar: Grammar) -> list[ParsedFile]:
    return [
        parse(file.path, grammar, file.text.encode(errors="replace"))
        for file in files
        if file.path.casefold().endswith(grammar.suffixes)
    ]


def defined(file: ParsedFile) -> set[str]:
    """The names of a file's outermost functions and classes."""
    definitions = (*file.grammar.functions, *file.grammar.classes)
    return {n for n, node in file.grammar.outermost(file) if n and node.type in definitions}


def _has_entry_point(file: ParsedFile) -> bool:
    return file.grammar.entry_point in defined(file)


def _mostly(facts: list[bool]) -> bool:
    return sum(facts) > len(facts) * 0.6


def _hashes(tokens: Sequence[CodePassage]) -> list[int]:
    return [value for passage in tokens for value in run_hashes(passage, RUN_TOKENS)]
