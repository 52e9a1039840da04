"""One bounded pass over a submission's source."""

from collections.abc import Mapping

from msgspec import msgpack

from grader.analysis import Review
from grader.analysis.fingerprints import fingerprint
from grader.analysis.library import Library, course_library
from grader.analysis.own_code import own_code
from grader.analysis.style import examine, warm_up
from grader.languages import LANGUAGES
from grader.model.results import StyleNote
from grader.model.settings import Settings
from grader.model.submission import Sources

Course = tuple[Settings, Mapping[str, bytes]]
"""An assignment's settings and provided files."""


def set_up(language: str, course: Course) -> Library:
    """Do, and cache, what is the same for every submission."""
    grammar = LANGUAGES[language].grammar()
    warm_up(grammar)
    return course_library(*course, grammar)


def read(sources: Sources, course: Course, most_bytes: int) -> bytes:
    """A packed Review of at most so many bytes of source."""
    settings, _ = course
    library = set_up(sources.language, course)
    code = own_code(sources, library, most_bytes)
    notes = examine(code, settings)
    if code.unread:
        summary = (
            "The source is too large or too tangled to read in full. These notes cover a part."
        )
        notes += (StyleNote("unread", False, summary, code.unread[0]),)
    passages = {file.path: passages for file, passages in code.files}
    return msgpack.encode(Review(notes, fingerprint(passages, library.hashes)))
