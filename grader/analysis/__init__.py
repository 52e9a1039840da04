"""Evidence from a student's source: style, broken rules, and fingerprints for finding copies."""

from functools import partial
from typing import NamedTuple

from msgspec import msgpack
from msgspec.structs import replace

from grader.analysis.fingerprints import Fingerprints
from grader.analysis.isolation import isolated
from grader.analysis.rules import not_checked
from grader.model.assignment import Assignment
from grader.model.results import RuleBreach, StyleNote
from grader.model.settings import Settings
from grader.model.submission import SourceFile, Sources
from grader.model.verdict import Record

ATTEMPTS = ((100_000, 2.0), (10_000, 0.5))
"""Bytes of source and seconds of CPU. What defeats the parser may lie past the program's start."""


class Review(Record, frozen=True):
    """All that is kept of one submission's source."""

    style: tuple[StyleNote, ...] = ()
    fingerprints: Fingerprints = Fingerprints()
    breaches: tuple[RuleBreach, ...] = ()
    unchecked: tuple[RuleBreach, ...] = ()
    """Rules that may or may not be kept. They are for the TA to look at, and must cost nothing."""


class Course(NamedTuple):
    """All that a review takes from an assignment."""

    settings: Settings
    provided: tuple[SourceFile, ...]
    drivers: tuple[SourceFile, ...]


def review(sources: Sources, assignment: Assignment) -> Review:
    """Read a submission, whether or not it compiles."""
    provided = tuple(SourceFile(name, data) for name, data in assignment.provided.items())
    result = _review(sources, Course(assignment.settings, provided, assignment.drivers))
    if not result.unchecked:
        return result
    summary = " ".join(rule.summary for rule in result.unchecked)
    return replace(result, style=(*result.style, StyleNote("rules-unchecked", False, summary)))


def _review(sources: Sources, course: Course) -> Review:
    set_up = partial(_set_up, sources.language, course)
    for most_bytes, seconds in ATTEMPTS:
        if packed := isolated(partial(_read, sources, course, most_bytes), seconds, set_up):
            return msgpack.decode(packed, type=Review)
    summary = "The source could not be parsed, so its style was not examined."
    reason = "the source could not be parsed"
    return Review(
        style=(StyleNote("unread", False, summary, sources.main),),
        unchecked=tuple(not_checked(rule, reason) for rule in course.settings.source_rules),
    )


# These two run in the isolated process, the only one that should wait for the parsers to load.
def _set_up(language: str, course: Course) -> None:
    from grader.analysis.reading import set_up

    set_up(language, course)


def _read(sources: Sources, course: Course, most_bytes: int) -> bytes:
    from grader.analysis.reading import read

    return read(sources, course, most_bytes)
