"""Evidence a student's source: style evidence, and fingerprints for finding copies."""

from grader.analysis.fingerprints import Fingerprints
from grader.model.assignment import Assignment
from grader.model.results import StyleNote
from grader.model.submission import Sources
from grader.model.verdict import Record


class Review(Record, frozen=True):
    """All that is kept of one submission's source."""

    style: tuple[StyleNote, ...] = ()
    fingerprints: Fingerprints = Fingerprints()


def review(sources: Sources, assignment: Assignment) -> Review:
    """Read a submission, whether or not it compiles."""
    # A rerun only loads stored reviews, and should not wait for the parsers to load.
    from grader.analysis.reading import read

    return Review(*read(sources, assignment))


def style_notes(sources: Sources, assignment: Assignment) -> tuple[StyleNote, ...]:
    """The style evidence alone."""
    return review(sources, assignment).style
