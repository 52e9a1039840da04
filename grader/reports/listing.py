"""A student's source as numbered lines, and as much of it as fits on a page."""

from collections.abc import Sequence
from functools import cached_property
from html import escape
from typing import NamedTuple

from grader.model.submission import SourceFile, Sources
from grader.reports.text import clip, visible

_LINE_CHARACTERS = 400
_LINE_MARKUP_BYTES = 50
# Lexing is slow, and worse than linear on some text, so the rest of a huge file stays plain.
_HIGHLIGHTED_LINES = 2_000
_HIGHLIGHTED_CHARACTERS = 60_000


class Snippet(NamedTuple):
    """Lines of a file from `first` on, as HTML, and how many more did not fit."""

    path: str
    first: int
    lines: list[str]
    left_out: int

    @property
    def size(self) -> int:
        """About how many bytes it takes on a page."""
        return sum(map(_size, self.lines))


class Listing:
    """One source file. Lines are counted as compilers count them, from 1."""

    def __init__(self, file: SourceFile, language: str) -> None:
        self.path = file.path
        self._file = file
        self._language = language

    @cached_property
    def lines(self) -> list[str]:
        """The text of each line."""
        return self._file.text.rstrip("\n").split("\n")

    def snippet(self, first: int, last: int, budget: int) -> Snippet:
        """As many of the lines from `first` to `last` as fit in `budget` bytes."""
        first = max(first, 1)
        last = min(last, len(self.lines))
        shown = []
        for index in range(first - 1, last):
            if budget <= 0:
                break
            shown.append(self._html(index))
            budget -= _size(shown[-1])
        wanted = max(last - first + 1, 0)
        return Snippet(self.path, first, shown, left_out=wanted - len(shown))

    def _html(self, index: int) -> str:
        line = self.lines[index]
        if len(line) > _LINE_CHARACTERS or index >= len(self._highlighted):
            return escape(visible(clip(line, _LINE_CHARACTERS)))
        return self._highlighted[index]

    @cached_property
    def _highlighted(self) -> Sequence[str]:
        from grader.reports.highlighting import highlight

        text = visible("\n".join(self.lines[:_HIGHLIGHTED_LINES]))
        if len(text) > _HIGHLIGHTED_CHARACTERS:
            text = text[:_HIGHLIGHTED_CHARACTERS].rpartition("\n")[0]
        return highlight(text, self._language)


def listings(sources: Sources | None) -> dict[str, Listing]:
    """A program's files by path, the main one first. None is read until it is shown."""
    if sources is None:
        return {}
    files = sorted(sources.files, key=lambda file: file.path != sources.main)
    return {file.path: Listing(file, sources.language) for file in files}


def _size(line: str) -> int:
    return len(line.encode()) + _LINE_MARKUP_BYTES
