"""A student's source as numbered lines, and as highlighted HTML.

One pattern for each language does the highlighting. A full lexer would cost more than all the
rest of a student's pages together.
"""

import keyword
import re
from functools import cached_property
from html import escape
from typing import NamedTuple

from grader.model.submission import Sources
from grader.reports.text import clip, visible
from grader.text import decode

_LINE_CHARACTERS = 400
_LINE_MARKUP_BYTES = 50

_QUOTED = r""""(?:\\.|[^"\\\n])*+"?|'(?:\\.|[^'\\\n])*+'?"""
_NUMBER = r"\b\d(?:[\w.]|'(?=\w))*+"
_CPP_WORDS = (
    "auto|bool|break|case|catch|char|class|const|constexpr|continue|default|delete|do|double|else|"
    "enum|explicit|extern|false|float|for|friend|goto|if|inline|int|long|namespace|new|nullptr|"
    "operator|override|private|protected|public|return|short|signed|sizeof|static|static_cast|"
    "struct|switch|template|this|throw|true|try|typedef|typename|union|unsigned|using|virtual|"
    "void|volatile|while"
)
# The groups are named for the classes in code.css: comment, string, number and keyword.
_TOKENS = {
    "cpp": (
        r"(?P<c>//[^\n]*|/\*.*?(?:\*/|\Z))"
        rf'|(?P<s>\bR"(?P<tag>\w{{0,16}})\(.*?(?:\)(?P=tag)"|\Z)|{_QUOTED})'
        rf"|(?P<n>{_NUMBER})|(?P<k>#[ \t]*\w+|\b(?:{_CPP_WORDS})\b)"
    ),
    "python": (
        r"(?P<c>#[^\n]*)"
        rf"""|(?P<s>(?P<tag>"{{3}}|'{{3}}).*?(?:(?P=tag)|\Z)|{_QUOTED})"""
        rf"|(?P<n>{_NUMBER})|(?P<k>\b(?:{'|'.join(keyword.kwlist)})\b)"
    ),
}


class Passage(NamedTuple):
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

    def __init__(self, path: str, data: bytes, language: str) -> None:
        self.path = path
        self._data = data
        self._language = language

    @cached_property
    def lines(self) -> list[str]:
        """The text of each line."""
        return re.split(r"\r\n?|\n", decode(self._data).rstrip("\r\n"))

    def passage(self, first: int, last: int, budget: int) -> Passage:
        """As many of the lines from `first` to `last` as fit in `budget` bytes."""
        first = max(first, 1)
        last = min(last, len(self.lines))
        shown = []
        for index in range(first - 1, last):
            if budget <= 0:
                break
            shown.append(self._html(index))
            budget -= _size(shown[-1])
        return Passage(self.path, first, shown, max(last - first + 1 - len(shown), 0))

    def _html(self, index: int) -> str:
        line = self.lines[index]
        if len(line) > _LINE_CHARACTERS:
            return escape(visible(clip(line, _LINE_CHARACTERS)))
        return self._highlighted[index]

    @cached_property
    def _highlighted(self) -> list[str]:
        text = visible("\n".join(self.lines))
        pieces = []
        end = 0
        for token in re.finditer(_TOKENS[self._language], text, re.DOTALL):
            opening = f'<i class="{token.lastgroup}">'
            body = escape(token[0], quote=False).replace("\n", f"</i>\n{opening}")
            pieces.append(f"{escape(text[end : token.start()], quote=False)}{opening}{body}</i>")
            end = token.end()
        return "".join([*pieces, escape(text[end:], quote=False)]).split("\n")


def listings(sources: Sources | None) -> dict[str, Listing]:
    """A program's files by path, the main one first. None is read until it is shown."""
    if sources is None:
        return {}
    files = sorted(sources.files, key=lambda file: file.path != sources.main)
    return {file.path: Listing(file.path, file.data, sources.language) for file in files}


def _size(line: str) -> int:
    return len(line.encode()) + _LINE_MARKUP_BYTES
