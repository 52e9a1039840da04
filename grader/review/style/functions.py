"""Over-long functions, as lizard measures them."""

import lizard

from grader.results import StyleNote
from grader.review.own_code import OwnCode
from grader.review.style.note import Place, fault_note, listing
from grader.review.syntax import ParsedFile, first_line, last_line

_FILE_NAMES = {"cpp": "function.cpp", "python": "function.py"}


def long_functions_note(code: OwnCode, limit: int) -> StyleNote:
    found = sorted(
        (
            (length, name, Place(file.path, line))
            for file, passages in code.files
            for name, line, length in _lengths(file, {t.line for p in passages for t in p}, limit)
            if length > limit
        ),
        reverse=True,
    )
    if not found:
        return StyleNote("long-functions", True, f"No function has over {limit} lines of code.")
    names = listing(f"{name} ({length})" for length, name, _ in found)
    summary = f"Functions with over {limit} lines of code: {names}. Split them into smaller ones."
    return fault_note("long-functions", summary, [place for _, _, place in found])


def _lengths(file: ParsedFile, token_lines: set[int], limit: int) -> list[tuple[str, int, int]]:
    """Each function's name, first line and lines of code, less those that only print a message."""
    spans = (last_line(node) - first_line(node) for node in file.find("function_definition"))
    if not file.root.has_error and max(spans, default=0) < limit:
        return []
    printing = {first_line(node) for node in file.find("string_literal", "string")} - token_lines
    text = file.data.decode(errors="replace")
    analysis = lizard.analyze_file.analyze_source_code(_FILE_NAMES[file.language], text)
    return [
        (
            function.name,
            function.start_line,
            function.nloc
            - len(printing.intersection(range(function.start_line, function.end_line))),
        )
        for function in analysis.function_list
    ]
