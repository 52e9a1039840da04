"""One-letter names outside loops."""

from collections.abc import Iterator, Sequence

from tree_sitter import Node

from grader.analysis.style.note import Place, fault_note, listing
from grader.languages.syntax import Outermost, ParsedFile, first_line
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
    loops = Outermost(file.find(*file.grammar.loops))
    functions = file.functions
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
        for header in map(loop.child_by_field_name, file.grammar.loop_headers):
            if header and (name := _first_name(file, header)) in stepped:
                yield loop, name


def _first_name(file: ParsedFile, node: Node) -> str:
    while node.named_child_count:
        node = node.named_children[0]
    return file.text(node)
