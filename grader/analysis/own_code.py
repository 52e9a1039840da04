"""The part of a submission that the student wrote."""

from collections.abc import Mapping
from dataclasses import dataclass

from tree_sitter import Node

from grader.analysis.fingerprints import CodePassage
from grader.analysis.library import Library, defined
from grader.analysis.tokens import passages
from grader.languages import LANGUAGES
from grader.languages.syntax import ParsedFile, blanked, parse
from grader.model.submission import SourceFile, Sources


@dataclass(frozen=True)
class OwnCode:
    """A student's own files, the main one first."""

    passages: Mapping[ParsedFile, list[CodePassage]]
    unread: tuple[str, ...]
    """The paths of those that were not read to the end."""
    left_out: tuple[SourceFile, ...]
    """The student's versions of the course's libraries, and the files that one was pasted into."""

    @property
    def files(self) -> list[ParsedFile]:
        return list(self.passages)


def own_code(sources: Sources, library: Library, most_bytes: int) -> OwnCode:
    """Parse a submission without its libraries, be they edited, renamed or pasted in."""
    own, unread, left_out = {}, [], []
    grammar = LANGUAGES[sources.language].grammar()
    room = most_bytes
    # Small files go first, so that a huge one cannot use up their room.
    for source in sorted(sources.files, key=lambda f: (f.path != sources.main, len(f.data))):
        is_main = source.path == sources.main
        if not is_main and library.has_file_named(source.path):
            left_out.append(source)
            continue
        data = source.text.encode(errors="replace")
        file = _under_drivers(parse(source.path, grammar, data[:room]), library)
        if file is None:
            continue
        if len(data) > room:
            unread.append(source.path)
        room -= min(len(data), room)
        tokens = passages(file, library.messages)
        if not is_main and library.resembles(file, tokens):
            left_out.append(source)
            continue
        if pasted := library.pasted_into(file):
            left_out.append(source)
            file = _without(file, pasted)
            tokens = passages(file, library.messages)
        own[file] = tokens
    return OwnCode(own, tuple(unread), tuple(left_out))


def _under_drivers(file: ParsedFile, library: Library) -> ParsedFile | None:
    """What the drivers leave of a file, if it is more than the student's own way to test."""
    is_namesake = library.has_driver_named(file.path)
    replaced = library.replaced_in(file)
    if not replaced:
        return None if is_namesake else file
    rest = _without(file, replaced)
    # The homework itself may have been written into a copy of the driver.
    return rest if library.is_needed(rest) or (defined(rest) and not is_namesake) else None


def _without(file: ParsedFile, nodes: list[Node]) -> ParsedFile:
    return parse(file.path, file.grammar, blanked(file.data, (node.byte_range for node in nodes)))
