"""Parsing a source file with tree-sitter, and what a language says of its tree."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cached_property

import tree_sitter
from tree_sitter import Node

from grader.model.results import StyleNote
from grader.model.settings import Settings

Parts = Sequence[Node | str]
"""What stands for a node in the token stream: other nodes, and tokens as text."""
END_OF_PASSAGE = ""
MOST_NOTE_LINES = 20


@dataclass(frozen=True, eq=False, kw_only=True)
class Grammar:
    """What style and similarity know of a language. Its strings are tree-sitter's node kinds."""

    parser: tree_sitter.Language
    suffixes: tuple[str, ...]
    """Of the files that it parses. The first tells lizard the language."""

    # For tokens.
    names: Set[str]
    literals: Set[str]
    strings: tuple[str, ...]
    """The ordinary kind first."""
    characters: tuple[str, ...] = ()
    silent: Set[str]
    """What leaves no token, besides punctuation and comments."""
    rewrites: Mapping[str, Callable[[Node, "ParsedFile"], Parts]]

    # For structure.
    functions: tuple[str, ...]
    classes: tuple[str, ...]
    outermost: Callable[["ParsedFile"], Iterator[tuple[str, Node]]]
    """The outermost functions, prototypes and classes, with their names."""
    preamble: tuple[str, ...]
    """What may come before the code proper."""
    comments: Callable[["ParsedFile"], list[Node]]

    # For names.
    declared_names: Callable[["ParsedFile"], Iterator[Node]]
    loops: tuple[str, ...]
    steps: tuple[str, ...]
    """What may move a loop's counter on."""

    # For indentation.
    block_owners: tuple[str, ...]
    blocks: tuple[str, ...]
    bodies: Callable[[Node], list[Node]]
    """What is indented under one of `block_owners`."""
    openers: tuple[str, ...] = ()
    """What the lines after it in a block may be indented from."""
    placed_freely: tuple[str, ...] = ("comment",)

    own_notes: Callable[[Sequence["ParsedFile"], Settings], list[StyleNote]] = lambda *_: []
    """Points of style that only this language has."""


@dataclass(frozen=True)
class ParsedFile:
    """A file as UTF-8 with `\\n` line ends, and its syntax tree."""

    path: str
    grammar: Grammar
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


def parse(path: str, grammar: Grammar, data: bytes) -> ParsedFile:
    """Parse UTF-8 with `\\n` line ends. Syntax errors become nodes of the tree."""
    tree = tree_sitter.Parser(grammar.parser).parse(data)
    return ParsedFile(path, grammar, data, tree.root_node)


def first_line(node: Node) -> int:
    return node.start_point[0] + 1


def last_line(node: Node) -> int:
    return node.end_point[0] + 1


def _descendants(root: Node) -> Iterator[Node]:
    # No recursion: one long chain of `<<` or `else if` is deeper than Python's stack.
    stack = [root]
    while stack:
        node = stack.pop()
        yield node
        stack += node.named_children
