"""Parsing a source file with tree-sitter."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property

import tree_sitter
import tree_sitter_cpp
import tree_sitter_python
from tree_sitter import Node

from grader.text import decode

_GRAMMARS = {"cpp": tree_sitter_cpp.language, "python": tree_sitter_python.language}


@dataclass(frozen=True)
class ParsedFile:
    """A file as UTF-8 with `\\n` line ends, and its syntax tree."""

    path: str
    language: str
    data: bytes
    root: Node

    def text(self, node: Node | None) -> str:
        if node is None:
            return ""
        return self.data[node.start_byte : node.end_byte].decode(errors="replace")

    def find(self, *kinds: str) -> list[Node]:
        """The nodes of these kinds, in the order of the source."""
        nodes = [node for kind in kinds for node in self._by_kind.get(kind, ())]
        return sorted(nodes, key=lambda node: node.start_byte)

    @cached_property
    def lines(self) -> list[bytes]:
        return self.data.split(b"\n")

    @cached_property
    def _by_kind(self) -> dict[str, list[Node]]:
        nodes = defaultdict(list)
        for node in _descendants(self.root):
            nodes[node.type].append(node)
        return nodes


def normalise(data: bytes) -> bytes:
    """Recode a file so that the parser counts its lines as an editor does."""
    return decode(data).replace("\r\n", "\n").replace("\r", "\n").encode(errors="replace")


def parse(path: str, language: str, data: bytes) -> ParsedFile:
    """Parse normalised `data`. Syntax errors become nodes of the tree."""
    tree = tree_sitter.Parser(_grammar(language)).parse(data)
    return ParsedFile(path, language, data, tree.root_node)


def first_line(node: Node) -> int:
    return node.start_point[0] + 1


def last_line(node: Node) -> int:
    return node.end_point[0] + 1


def declared_name(declarator: Node | None) -> Node | None:
    """The name inside a C++ declarator such as `*rows[3] = {}`."""
    while declarator is not None and declarator.type.endswith("declarator"):
        inner = declarator.child_by_field_name("declarator")
        declarator = inner or next(iter(declarator.named_children), None)
    return declarator


def _descendants(root: Node) -> Iterator[Node]:
    # No recursion: one long chain of `<<` or `else if` is deeper than Python's stack.
    stack = [root]
    while stack:
        node = stack.pop()
        yield node
        stack += node.named_children


@cache
def _grammar(language: str) -> tree_sitter.Language:
    return tree_sitter.Language(_GRAMMARS[language]())
