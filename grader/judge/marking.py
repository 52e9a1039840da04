"""Marking the words in which two texts differ."""

import re
from collections.abc import Callable
from difflib import SequenceMatcher

from grader.findings import Line, Span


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
