"""Putting the places where a fault shows into one short note."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from grader.languages.syntax import MOST_NOTE_LINES
from grader.model.results import StyleNote

_MOST_LISTED = 5
_LONGEST_ITEM = 80


class Place(NamedTuple):
    file: str
    line: int


def fault_note(id_: str, summary: str, places: Sequence[Place]) -> StyleNote:
    """A note holds lines of one file, so it takes the one with most and names the others."""
    if not places:
        return StyleNote(id_, False, summary)
    file, *others = (path for path, _ in Counter(place.file for place in places).most_common())
    if others:
        summary += f" See also {listing(others)}."
    lines = sorted({place.line for place in places if place.file == file})
    return StyleNote(id_, False, summary, file, tuple(lines[:MOST_NOTE_LINES]))


def listing(items: Iterable[str]) -> str:
    """The first few distinct items, and how many more there are."""
    distinct = list(dict.fromkeys(items))
    shown = ", ".join(item[:_LONGEST_ITEM] for item in distinct[:_MOST_LISTED])
    more = len(distinct) - _MOST_LISTED
    return f"{shown} and {more} more" if more > 0 else shown


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
