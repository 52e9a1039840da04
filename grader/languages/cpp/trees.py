"""Syntax trees for the few fixups that must know where an expression or a class ends."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from grader.languages.cpp.source import as_bytes

if TYPE_CHECKING:
    from grader.languages.syntax import ParsedFile


def parsed(path: str, text: str) -> "ParsedFile":
    """A file's tree. The parser is loaded only now, because most builds need none."""
    from grader.languages.cpp.grammar import GRAMMAR
    from grader.languages.syntax import parse

    return parse(path, GRAMMAR, as_bytes(text))


def inserting(file: "ParsedFile", insertions: Iterable[tuple[int, str]]) -> str:
    """The file's text with each piece put in at its byte."""
    data = file.data
    for position, piece in sorted(insertions, reverse=True):
        data = data[:position] + piece.encode() + data[position:]
    return data.decode(errors="surrogateescape")
