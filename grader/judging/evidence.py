"""Showing a reply in a report: marking the words that differ, and cutting it to size."""

import re
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher

from grader.model.verdict import Block, Grid, Line, Span

CUT = Line((Span("[...]"),))
"""Stands where lines were left out."""

_MOST_CHARACTERS = 3000
_MOST_LINES = 60


def plain_line(text: str, differs: bool = False) -> Line:
    """A line that is marked as a whole or not at all."""
    return Line((Span(text, differs),))


def mark_words(text: str, other: str, key: Callable[[str], str] = str) -> Line:
    """`text`, with the words that `other` lacks marked. Words with equal keys are equal."""
    pieces = re.findall(r"\s+|\S+", text)
    places = [i for i, piece in enumerate(pieces) if not piece.isspace() and key(piece)]
    theirs = [key(word) for word in other.split() if key(word)]
    matcher = SequenceMatcher(None, [key(pieces[i]) for i in places], theirs, autojunk=False)
    differing = set(places)
    for start, _, size in matcher.get_matching_blocks():
        differing.difference_update(places[start : start + size])
    return Line(tuple(Span(piece, i in differing) for i, piece in enumerate(pieces)))


def abridge(reply: str) -> str:
    """A reply short enough to be stored, with both its ends."""
    if len(reply) <= _MOST_CHARACTERS:
        return reply
    half = _MOST_CHARACTERS // 2
    return f"{reply[:half]}\n[...]\n{reply[-half:]}"


def around_first_mark(blocks: Sequence[Block]) -> list[Block]:
    """A long reply, cut down to the stretch around its first mark."""
    if len(blocks) <= _MOST_LINES:
        return list(blocks)
    first = next((place for place, block in enumerate(blocks) if _has_mark(block)), 0)
    start = max(first - _MOST_LINES // 4, 0)
    shown = [*blocks[start : start + _MOST_LINES // 2], CUT]
    return [CUT, *shown] if start else shown


def _has_mark(block: Block) -> bool:
    rows = block.rows if isinstance(block, Grid) else (block.spans,)
    return any(span.differs for row in rows for span in row)
