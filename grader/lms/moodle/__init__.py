"""Moodle: "Download all submissions", the offline grading worksheet and the feedback zip."""

import re
from collections.abc import Sequence
from pathlib import Path

from grader.lms.deadline import Deadline
from grader.lms.moodle.roster import FEEDBACK_FILE, WORKSHEET_FILE, MoodleRoster
from grader.lms.moodle.worksheet import HEADINGS, REQUIRED, read_worksheet
from grader.model.download import DownloadName
from grader.model.settings import Policy
from grader.model.submission import Submission
from grader.spreadsheet import has_columns
from grader.text import fold

_ENTRY = re.compile(
    r"(?P<name>.*?)_(?P<participant>[0-9]{1,18})_assignsubmission_(?P<plugin>[a-z]+)"
    r"(?:_(?P<file>.*))?"
)
_IDENTIFIER = re.compile(r"(?:participant|katilimci)? ?0*(\d+)(?:[.,]0+)?")


class Moodle:
    """A `grader.lms.Lms`, for English and Turkish sites."""

    title = "Moodle"
    upload_files: tuple[str, ...] = (WORKSHEET_FILE, FEEDBACK_FILE)

    def may_have_named(self, names: Sequence[str]) -> bool:
        """Nobody names a file as Moodle does by chance."""
        return True

    def read_name(self, name: str) -> DownloadName | None:
        """A student's folder, or in the flat layout a file with that name as its prefix."""
        entry = _ENTRY.fullmatch(name)
        if entry is None:
            return None
        return DownloadName(
            participant=str(int(entry["participant"])),
            name=entry["name"].strip(),
            file=entry["file"] or "",
            is_online_text=entry["plugin"] != "file",
        )

    def recognises_roster(self, path: Path) -> bool:
        """Whether the file is a grading worksheet."""
        return has_columns(path, HEADINGS, REQUIRED)

    def read_roster(
        self,
        path: Path,
        submissions: Sequence[Submission],
        deadline: Deadline | None,
        policy: Policy,
        titles: Sequence[str] = (),
    ) -> MoodleRoster:
        """Read the grading worksheet."""
        return MoodleRoster(read_worksheet(path), submissions, deadline, policy)

    def participant_id(self, text: str) -> str:
        """The number in `Participant 123`, also as a spreadsheet respells it."""
        identifier = _IDENTIFIER.fullmatch(fold(text))
        return identifier[1] if identifier else ""
