"""Canvas: "Download Submissions", the gradebook's export, and "Re-Upload Submissions"."""

from collections.abc import Sequence
from pathlib import Path

from grader.lms.canvas.gradebook import is_gradebook, read_gradebook, user_id
from grader.lms.canvas.names import is_download, read_entry_name
from grader.lms.canvas.roster import FEEDBACK_FILE, GRADEBOOK_FILE, CanvasRoster
from grader.lms.deadline import Deadline
from grader.model.download import DownloadName
from grader.model.settings import Policy
from grader.model.submission import Submission


class Canvas:
    """A `grader.lms.Lms`."""

    title = "Canvas"
    upload_files: tuple[str, ...] = (GRADEBOOK_FILE, FEEDBACK_FILE)

    def may_have_named(self, names: Sequence[str]) -> bool:
        """People too put numbers between underscores, so the names must fit together."""
        return is_download(names)

    def read_name(self, name: str) -> DownloadName | None:
        """One file of a student's, behind Canvas's prefix."""
        entry = read_entry_name(name)
        if entry is None:
            return None
        return DownloadName(
            participant=entry.user,
            name=entry.name,
            file=entry.file,
            is_online_text=not entry.attachment,
            original_file=entry.original_file,
        )

    def recognises_roster(self, path: Path) -> bool:
        """Whether the file is an export of the gradebook."""
        return is_gradebook(path)

    def read_roster(
        self,
        path: Path,
        submissions: Sequence[Submission],
        deadline: Deadline | None,
        policy: Policy,
        titles: Sequence[str] = (),
    ) -> CanvasRoster:
        """Read the gradebook."""
        gradebook = read_gradebook(path, [*titles, policy.file_suffix])
        return CanvasRoster(gradebook, submissions, has_deadline=deadline is not None)

    def participant_id(self, text: str) -> str:
        """The number in the ID column, also as a spreadsheet respells it."""
        return user_id(text)
