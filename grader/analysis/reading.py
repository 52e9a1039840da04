"""One bounded pass over a submission's source."""

from functools import partial

from msgspec import msgpack

from grader.analysis.fingerprints import Fingerprints, fingerprint
from grader.analysis.isolation import isolated
from grader.analysis.library import Library, course_library
from grader.analysis.own_code import own_code
from grader.analysis.style import examine, warm_up
from grader.languages import LANGUAGES
from grader.model.assignment import Assignment
from grader.model.results import StyleNote
from grader.model.settings import Settings
from grader.model.submission import Sources

Evidence = tuple[tuple[StyleNote, ...], Fingerprints]

ATTEMPTS = ((100_000, 2.0), (10_000, 0.5))
"""Bytes of source and seconds of CPU. What defeats the parser may lie past the program's start."""


def read(sources: Sources, assignment: Assignment) -> Evidence:
    grammar = LANGUAGES[sources.language].grammar()
    library = course_library(assignment, grammar)
    warm_up(grammar)
    for most_bytes, seconds in ATTEMPTS:
        work = partial(_read, sources, assignment.settings, library, most_bytes)
        if packed := isolated(work, seconds):
            reading: Evidence = msgpack.decode(packed, type=Evidence)
            return reading
    summary = "The source could not be parsed, so its style was not examined."
    return (StyleNote("unread", False, summary, sources.main),), Fingerprints()


def _read(sources: Sources, settings: Settings, library: Library, most_bytes: int) -> bytes:
    code = own_code(sources, library, most_bytes)
    notes = examine(code, settings)
    if code.unread:
        summary = (
            "The source is too large or too tangled to read in full. These notes cover a part."
        )
        notes += (StyleNote("unread", False, summary, code.unread[0]),)
    passages = {file.path: passages for file, passages in code.files}
    return msgpack.encode((notes, fingerprint(passages, library.hashes)))
