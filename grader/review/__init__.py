"""Reading a student's source: style evidence, and fingerprints for finding copies.

The parsers are imported on first use, because a rerun only loads stored reviews.
"""

from grader.assignment import Assignment
from grader.findings import Record
from grader.results import StyleNote
from grader.review.fingerprints import Fingerprints, fingerprint
from grader.submission import Sources


class Review(Record, frozen=True):
    """All that is kept of one submission's source."""

    style: tuple[StyleNote, ...] = ()
    fingerprints: Fingerprints = Fingerprints()


def review(sources: Sources, assignment: Assignment) -> Review:
    """Read a submission, whether or not it compiles."""
    from grader.review.own_code import own_code
    from grader.review.style import examine

    code = own_code(sources, assignment)
    passages = {file.path: passages for file, passages in code.files}
    return Review(examine(code, assignment.settings), fingerprint(passages, code.library_hashes))


def style_notes(sources: Sources, assignment: Assignment) -> tuple[StyleNote, ...]:
    """The style evidence alone."""
    from grader.review.own_code import own_code
    from grader.review.style import examine

    return examine(own_code(sources, assignment), assignment.settings)
