"""One-letter names outside loops."""

import bisect
from collections.abc import Iterator, Sequence

from tree_sitter import Node

from grader.analysis.style.note import Place, fault_note, listing
from grader.languages.syntax import ParsedFile, first_line
from grader.model.results import StyleNote


def short_names_note(files: Sequence[ParsedFile]) -> StyleNote:
    found = [(file, name) for file in files for name in _short_names(file)]
    if not found:
        return StyleNote("short-names", True, "No name outside a loop is a single letter.")
    summary = (
        f"One-letter names outside loops: {listing(file.text(name) for file, name in found)}. "
        "Choose names that say what they hold."
    )
    places = [Place(file.path, first_line(name)) for file, name in found]
    return fault_note("short-names", summary, places)


def _short_names(file: ParsedFile) -> Iterator[Node]:
    loops = _Outermost(file.find(*file.grammar.loops))
    functions = _Outermost(file.find(*file.grammar.functions))
    counters = {(functions.around(loop), name) for loop, name in _counters(file)}
    counters |= {(None, name) for _, name in counters}
    for name in file.grammar.declared_names(file):
        text = file.text(name)
        is_short = len(text) == 1 and text.isalpha()
        if (
            is_short
            and loops.around(name) is None
            and (functions.around(name), text) not in counters
        ):
            yield name


def _counters(file: ParsedFile) -> Iterator[tuple[Node, str]]:
    """Names that drive a loop but may be declared before it, as in `int i; while (i < n) i++;`."""
    steps = file.find(*file.grammar.steps)
    stepped = {_first_name(file, step) for step in steps}
    for loop in file.find(*file.grammar.loops):
        for header in map(loop.child_by_field_name, ("initializer", "condition")):
            if header and (name := _first_name(file, header)) in stepped:
                yield loop, name


def _first_name(file: ParsedFile, node: Node) -> str:
    while node.named_child_count:
        node = node.named_children[0]
    return file.text(node)


class _Outermost:
    """Finds which of some nodes holds another. Asking for parents costs the tree's depth each."""

    def __init__(self, nodes: Sequence[Node]) -> None:
        self._starts: list[int] = []
        self._ends: list[int] = []
        for node in nodes:
            if not self._ends or node.start_byte >= self._ends[-1]:
                self._starts.append(node.start_byte)
                self._ends.append(node.end_byte)

    def around(self, node: Node) -> int | None:
        index = bisect.bisect(self._starts, node.start_byte) - 1
        return index if index >= 0 and node.start_byte < self._ends[index] else None
