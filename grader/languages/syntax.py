"""Parsing a source file with tree-sitter, and what a language says of its tree."""

import bisect
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import tree_sitter
from tree_sitter import Node

from grader.model.results import StyleNote
from grader.model.settings import Settings

if TYPE_CHECKING:
    from grader.languages.constructs import UseFinder

Parts = Sequence[Node | str]
"""What stands for a node in the token stream: other nodes, and tokens as text."""
END_OF_PASSAGE = ""
MOST_NOTE_LINES = 20


class DefinitionKind(Enum):
    FUNCTION = auto()
    METHOD = auto()
    """Or a whole class."""
    DECLARATION = auto()
    WRITE = auto()
    SHARED = auto()
    """A name, such as a parameter's, through which a write may reach something else."""


class Definition(NamedTuple):
    """Code that does nothing for the program unless `name` is read or called somewhere."""

    kind: DefinitionKind
    name: str
    node: Node
    value: Node | None = None
    """The part that is run in any case, and matters if it calls the student's own code."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Grammar:
    """What the analysis knows of a language. Most of its strings are tree-sitter's node kinds."""

    parser: tree_sitter.Language
    suffixes: tuple[str, ...]
    """Of the files that it parses. The first tells lizard the language."""
    skipped: Callable[[bytes], Iterable[tuple[int, int]]] = lambda _: ()
    """The stretches of a file, from byte to byte, to blank before it is parsed."""

    # For tokens.
    names: Set[str]
    literals: Set[str]
    strings: tuple[str, ...]
    """The ordinary kind first."""
    characters: tuple[str, ...] = ()
    silent: Set[str]
    """What leaves no token."""
    silent_words: Set[str] = frozenset()
    """The texts of names and characters that leave no token, such as those of printing."""
    synonyms: Mapping[str, str] = field(default_factory=dict)
    string_prefixes: str = ""
    """The letters that may come before a string's opening quote."""
    rewrites: Mapping[str, Callable[[Node, "ParsedFile"], Parts]]

    # For structure.
    functions: tuple[str, ...]
    classes: tuple[str, ...]
    outermost: Callable[["ParsedFile"], Iterator[tuple[str, Node]]]
    """The outermost functions, prototypes and classes, with their names."""
    preamble: tuple[str, ...]
    """What may come before the code proper."""
    comments: Callable[["ParsedFile"], list[Node]]
    entry_point: str = ""
    """The function where a program starts, by rule or by custom."""
    runs_top_level: bool = False
    """Whether a program can do without one."""

    # For dead code.
    definitions: Callable[["ParsedFile"], Iterable[Definition]] = lambda _: ()
    unreachable: Callable[["ParsedFile"], Iterable[Node]] = lambda _: ()
    unparsed: tuple[str, ...] = ()
    """Text in which any word may be a name, such as a macro's."""

    # For source rules.
    finder: "type[UseFinder] | None" = None
    standard_names: Set[str] = frozenset()
    """The keywords and the best-known names of its library, in lower case."""

    # For comments.
    comment_closer: str = ""
    code_endings: tuple[str, ...] = ()
    """How a comment ends if it is disabled code."""
    block_marks: bytes = b""
    """What does not by itself make a line count as code."""
    ordinary_words: Set[str] = frozenset()
    """Its words that an opening comment may have, and that are nobody's name."""

    # For names.
    declared_names: Callable[["ParsedFile"], Iterator[Node]]
    loops: tuple[str, ...]
    steps: tuple[str, ...]
    """What may move a loop's counter on."""
    loop_headers: tuple[str, ...] = ("condition",)
    """The fields of a loop that may begin with its counter."""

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


@dataclass(frozen=True, eq=False)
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
    def functions(self) -> "Outermost":
        return Outermost(self.find(*self.grammar.functions))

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
    # The parser misreads a directive that ends in a space, or with the file.
    lines = blanked(data, grammar.skipped(data)).splitlines()
    data = b"".join(line.rstrip() + b"\n" for line in lines)
    tree = tree_sitter.Parser(grammar.parser).parse(data)
    return ParsedFile(path, grammar, data, tree.root_node)


def blanked(data: bytes, stretches: Iterable[tuple[int, int]]) -> bytes:
    """Overwrite stretches with spaces, so that every other line keeps its number."""
    result = bytearray(data)
    for start, end in stretches:
        result[start:end] = re.sub(rb"[^\n]", b" ", data[start:end])
    return bytes(result)


class Outermost:
    """Finds which of some nodes holds a byte. Asking for parents costs the tree's depth each."""

    def __init__(self, nodes: Sequence[Node]) -> None:
        self._starts: list[int] = []
        self._nodes: list[Node] = []
        for node in nodes:
            if not self._nodes or node.start_byte >= self._nodes[-1].end_byte:
                self._starts.append(node.start_byte)
                self._nodes.append(node)

    def at(self, byte: int) -> Node | None:
        index = bisect.bisect(self._starts, byte) - 1
        return self._nodes[index] if index >= 0 and byte < self._nodes[index].end_byte else None

    def around(self, node: Node) -> Node | None:
        return self.at(node.start_byte)


def first_line(node: Node) -> int:
    return node.start_point[0] + 1


def last_line(node: Node) -> int:
    return node.end_point[0] + 1


def within(outer: Node, *kinds: str) -> list[Node]:
    """The nodes of these kinds in a node, itself included."""
    return [node for node in _descendants(outer) if node.type in kinds]


def _descendants(root: Node) -> Iterator[Node]:
    # No recursion: one long chain of `<<` or `else if` is deeper than Python's stack.
    stack = [root]
    while stack:
        node = stack.pop()
        yield node
        stack += node.named_children
