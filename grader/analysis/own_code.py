"""The part of a submission that the student wrote."""

import re
from dataclasses import dataclass

from tree_sitter import Node

from grader.analysis.fingerprints import CodePassage
from grader.analysis.library import Library
from grader.analysis.tokens import passages
from grader.languages import LANGUAGES
from grader.languages.syntax import ParsedFile, parse
from grader.model.submission import Sources


@dataclass(frozen=True)
class OwnCode:
    """A student's own files, the main one first. `unread` names those not read to the end."""

    files: tuple[tuple[ParsedFile, list[CodePassage]], ...]
    unread: tuple[str, ...]


def own_code(sources: Sources, library: Library, most_bytes: int) -> OwnCode:
    """Parse a submission without its libraries, be they edited, renamed or pasted in."""
    files, unread = [], []
    grammar = LANGUAGES[sources.language].grammar()
    room = most_bytes
    # Small files go first, so that a huge one cannot use up their room.
    for source in sorted(sources.files, key=lambda f: (f.path != sources.main, len(f.data))):
        is_main = source.path == sources.main
        if not is_main and library.has_file_named(source.path):
            continue
        data = source.text.encode(errors="replace")
        if len(data) > room:
            unread.append(source.path)
        file = parse(source.path, grammar, data[:room])
        room -= len(file.data)
        tokens = passages(file, library.messages)
        if not is_main and library.resembles(file, tokens):
            continue
        if pasted := library.pasted_into(file):
            file = parse(file.path, grammar, _blank(file.data, pasted))
            tokens = passages(file, library.messages)
        files.append((file, tokens))
    return OwnCode(tuple(files), tuple(unread))


def _blank(data: bytes, nodes: list[Node]) -> bytes:
    """Overwrite nodes with spaces, so that every other line keeps its number."""
    blanked = bytearray(data)
    for node in nodes:
        span = slice(node.start_byte, node.end_byte)
        blanked[span] = re.sub(rb"[^\n]", b" ", data[span])
    return bytes(blanked)
