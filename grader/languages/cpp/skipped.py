"""What the parser is not shown: code under `#if 0`, and valid C++ that it takes for an error."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from grader.languages.cpp.source import code_only

_DIRECTIVE = re.compile(r"^[ \t]*#[ \t]*(if\w*|elif\w*|else|endif)\b(.*)", re.MULTILINE)
_OUTCOMES = {"0": False, "false": False, "1": True, "true": True}
_BEYOND_THE_PARSER = (
    re.compile(
        r"\bnew\b\s*(?:\(\s*[\w:]+\s*\))?[\w\s:<>,*]{1,80}?(\*[\s*]*)(?=[\[(;)])"
    ),  # new T*[n]
    re.compile(r"\bdelete\s*(\[\s*\])"),  # delete[] *rows
    re.compile(r"(=\s*\{[^{};()]*\})\s*\)"),  # void show(Point at = {0, 0})
    re.compile(r"\bunsigned\s+(int)\s*\((?!\s*\*)"),  # unsigned int(n)
    re.compile(r"#\s*include\s*[<\"][^\n;]*(;)"),
    re.compile(r"(\x1a|\xc2\xa0)"),  # Ctrl-Z, and a no-break space in UTF-8
)
"""Without the first group of each, the rest parses, and has the same constructs."""


@dataclass
class _Conditional:
    is_settled: bool = False
    """Whether an earlier branch is surely taken."""
    skipped_from: int | None = None


def skipped(data: bytes) -> Iterator[tuple[int, int]]:
    """The stretches to blank, from byte to byte."""
    # In Latin-1 a character's position is its byte's.
    code = code_only(data.decode("latin-1"))
    yield from _branches_not_taken(code)
    for pattern in _BEYOND_THE_PARSER:
        yield from (match.span(1) for match in pattern.finditer(code))


def _branches_not_taken(code: str) -> Iterator[tuple[int, int]]:
    open_ones: list[_Conditional] = []
    for directive in _DIRECTIVE.finditer(code):
        word, test = directive[1], directive[2].strip(" \t()")
        if word.startswith("if"):
            open_ones.append(_Conditional())
        if not open_ones:
            continue
        current = open_ones[-1]
        if current.skipped_from is not None:
            yield current.skipped_from, directive.start()
        outcome = _OUTCOMES.get(test)
        is_skipped = current.is_settled or outcome is False
        current.skipped_from = directive.end() if is_skipped else None
        current.is_settled |= outcome is True
        if word == "endif":
            open_ones.pop()
