"""Learning management systems. A new one is a folder with an `Lms`, and its entry in `LMSES`.

Gradescope is no `Lms`: it runs `grader check` on one upload, so it has no download or roster.
"""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Protocol

from grader.filenames import base_name
from grader.lms.canvas import Canvas
from grader.lms.deadline import Deadline
from grader.lms.moodle import Moodle
from grader.model.download import DownloadFormat
from grader.model.lateness import Lateness
from grader.model.results import Absent, Results
from grader.model.settings import Policy
from grader.model.submission import Submission


class Roster(Protocol):
    """The file given as --worksheet, matched with a class's submissions."""

    lateness: Mapping[str, Lateness]
    """By submission id. One that is left out is on time."""
    absent: tuple[Absent, ...]
    notices: tuple[str, ...]
    """What the TA should know before uploading."""
    by_group: bool
    """Whether submissions have the ids of groups, which a participant's may equal by chance."""

    def files_to_upload(
        self, results: Results, report: Callable[[str], bytes | None]
    ) -> dict[str, bytes]:
        """The content of each of `upload_files`. `report(id)` is None if that page failed.

        Whoever is not `is_final` is left out, and keeps any grade that the LMS has.
        A group's submission has one id and one result: the roster gives it to every member.
        """

    def replaced_grades(self, results: Results, before: Results | None) -> list[str]:
        """Each grade in the LMS that the upload would change, and that no earlier run gave."""


class Lms(DownloadFormat, Protocol):
    """Splits a download (see `DownloadFormat`), and reads the roster."""

    def recognises_roster(self, path: Path) -> bool:
        """Whether the file given as --worksheet has this LMS's headings."""

    def read_roster(
        self,
        path: Path,
        submissions: Sequence[Submission],
        deadline: Deadline | None,
        policy: Policy,
        titles: Sequence[str] = (),
    ) -> Roster:
        """Read and match the roster. Any mistake in it is an InputError.

        `titles` are what the assignment is called, for a roster that lists several.
        """

    def participant_id(self, text: str) -> str:
        """The id in an identifier that the TA copied from the roster; empty if it is none."""


LMSES: tuple[Lms, ...] = (Moodle(), Canvas())

UPLOAD_FILES = tuple(name for lms in LMSES for name in lms.upload_files)


def lms_of(roster: Path | None) -> Lms:
    """The LMS that a roster is from. Failing that the first, which says what the file lacks."""
    return next((lms for lms in LMSES if roster and lms.recognises_roster(roster)), LMSES[0])


def upload_name(source: str) -> str:
    """The student's own name for the file at `source`, whatever an LMS put around it."""
    name = base_name(source)
    readings = (lms.read_name(name) for lms in LMSES)
    files = (reading.original_file or reading.file for reading in readings if reading)
    return next(filter(None, files), name)
