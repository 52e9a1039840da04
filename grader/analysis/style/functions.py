"""Over-long functions, as lizard measures them."""

from collections.abc import Iterator
from typing import NamedTuple

from grader.analysis.fingerprints import CodePassage
from grader.analysis.own_code import OwnCode
from grader.analysis.style.note import Place, fault_note, listing
from grader.languages.syntax import Grammar, ParsedFile, first_line, last_line
from grader.model.results import StyleNote


class Function(NamedTuple):
    name: str
    lines: range
    lines_of_code: int


def long_functions_note(code: OwnCode, limit: int) -> StyleNote:
    found = [
        each
        for file, passages in code.passages.items()
        for each in _too_long(file, passages, limit)
    ]
    if not found:
        return StyleNote("long-functions", True, f"No function has over {limit} lines of code.")
    names = listing(f"{name} ({length})" for length, name, _ in sorted(found, reverse=True))
    summary = f"Functions with over {limit} lines of code: {names}. Split them into smaller ones."
    return fault_note("long-functions", summary, [place for _, _, place in found])


def measure(source: str, grammar: Grammar) -> list[Function]:
    # It loads every language that it knows, which takes a third of the time to start.
    import lizard

    analysis = lizard.analyze_file.analyze_source_code(f"source{grammar.suffixes[0]}", source)
    return [
        Function(f.name, range(f.start_line, f.end_line), f.nloc) for f in analysis.function_list
    ]


def _too_long(
    file: ParsedFile, passages: list[CodePassage], limit: int
) -> Iterator[tuple[int, str, Place]]:
    spans = (last_line(node) - first_line(node) for node in file.find(*file.grammar.functions))
    # lizard takes as long as all else together, and most files have nothing for it to find.
    if not file.root.has_error and max(spans, default=0) < limit:
        return
    only_messages = {first_line(node) for node in file.find(file.grammar.strings[0])}
    only_messages -= {token.line for passage in passages for token in passage}
    for name, lines, lines_of_code in measure(file.data.decode(errors="replace"), file.grammar):
        length = lines_of_code - len(only_messages.intersection(lines))
        if length > limit:
            yield length, name, Place(file.path, lines.start)
