"""The code that `#if 0` and its like turn off."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from grader.languages.cpp.source import code_only

_DIRECTIVE = re.compile(r"^[ \t]*#[ \t]*(if\w*|elif\w*|else|endif)\b(.*)", re.MULTILINE)
_OUTCOMES = {"0": False, "false": False, "1": True, "true": True}


@dataclass
class _Conditional:
    is_settled: bool = False
    """Whether an earlier branch is surely taken."""
    skipped_from: int | None = None


def skipped_branches(data: bytes) -> Iterator[tuple[int, int]]:
    """From byte to byte. They may hold any text, so they must go before the file is parsed."""
    if not re.search(rb"#\s*(?:el)?if[\s(]", data):
        return
    open_ones: list[_Conditional] = []
    # In Latin-1 a character's position is its byte's.
    for directive in _DIRECTIVE.finditer(code_only(data.decode("latin-1"))):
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
