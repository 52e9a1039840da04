"""Evidence a student's source: style evidence, and fingerprints for finding copies."""

from functools import partial
from typing import TYPE_CHECKING

from msgspec import msgpack

from grader.analysis.fingerprints import Fingerprints
from grader.analysis.isolation import isolated
from grader.model.assignment import Assignment
from grader.model.results import RuleBreach, StyleNote
from grader.model.submission import Sources
from grader.model.verdict import Record

if TYPE_CHECKING:
    from grader.analysis.reading import Course

ATTEMPTS = ((100_000, 2.0), (10_000, 0.5))
"""Bytes of source and seconds of CPU. What defeats the parser may lie past the program's start."""


class Review(Record, frozen=True):
    """All that is kept of one submission's source."""

    style: tuple[StyleNote, ...] = ()
    fingerprints: Fingerprints = Fingerprints()
    breaches: tuple[RuleBreach, ...] = ()


def review(sources: Sources, assignment: Assignment) -> Review:
    """Read a submission, whether or not it compiles."""
    course = (assignment.settings, dict(assignment.provided))
    set_up = partial(_set_up, sources.language, course)
    for most_bytes, seconds in ATTEMPTS:
        if packed := isolated(partial(_read, sources, course, most_bytes), seconds, set_up):
            return msgpack.decode(packed, type=Review)
    summary = "The source could not be parsed, so its style was not examined."
    return Review((StyleNote("unread", False, summary, sources.main),))


# These two run in the isolated process, the only one that should wait for the parsers to load.
def _set_up(language: str, course: "Course") -> None:
    from grader.analysis.reading import set_up

    set_up(language, course)


def _read(sources: Sources, course: "Course", most_bytes: int) -> bytes:
    from grader.analysis.reading import read

    return read(sources, course, most_bytes)
