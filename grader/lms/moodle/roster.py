"""The worksheet matched with the submissions."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from grader.errors import InputError
from grader.lms.deadline import Deadline
from grader.lms.moodle.lateness import read_lateness, says_submitted
from grader.lms.moodle.upload import feedback_zip, filled_in, scaled_grade
from grader.lms.moodle.worksheet import HEADINGS, Worksheet, WorksheetRow
from grader.model.lateness import Lateness
from grader.model.results import Absent, Results
from grader.model.settings import Policy
from grader.model.submission import Submission
from grader.model.verdict import Flag
from grader.spreadsheet import number_cell, parse_number

WORKSHEET_FILE = "moodle/worksheet.csv"
FEEDBACK_FILE = "moodle/feedback.zip"

_UNLISTED = Lateness(
    flag=Flag("lateness-unknown", "Not on the worksheet: no late penalty, and no grade to upload.")
)
_WITHOUT_COLUMN = {
    "graded": "Moodle will not import it; download the worksheet again",
    "maximum": "grades were not scaled",
    "comment": "no comments were written",
}


class MoodleRoster:
    """A `grader.lms.Roster`."""

    def __init__(
        self,
        worksheet: Worksheet,
        submissions: Sequence[Submission],
        deadline: Deadline | None,
        policy: Policy,
    ) -> None:
        self._worksheet = worksheet
        self._rows = worksheet.match(submissions)
        if submissions and not self._rows:
            raise InputError(
                f"{worksheet.sheet.path}: none of its participants is among the submissions. "
                "Download the worksheet and the submissions from the same assignment."
            )
        matched = set(self._rows.values())
        unmatched = [row for row in worksheet.rows if row not in matched]
        unlisted = [submission for submission in submissions if submission.id not in self._rows]
        lateness, late_notices = read_lateness(worksheet, self._rows, deadline, policy)
        self.lateness: Mapping[str, Lateness] = lateness | {s.id: _UNLISTED for s in unlisted}
        self.absent = tuple(Absent(row.participant, row.name) for row in unmatched)
        self.notices = (*late_notices, *self._obstacles(unlisted, unmatched))

    def files_to_upload(
        self, results: Results, report: Callable[[str], bytes | None]
    ) -> dict[str, bytes]:
        """The filled-in worksheet and the zip of reports."""
        students = {self._rows[s.id]: s for s in results.students if s.id in self._rows}
        return {
            WORKSHEET_FILE: filled_in(self._worksheet, students),
            FEEDBACK_FILE: feedback_zip(students, report),
        }

    def replaced_grades(self, results: Results, before: Results | None) -> list[str]:
        """The worksheet's grades that the upload would change, and that no earlier run gave."""
        earlier = {student.id: student for student in before.students} if before else {}
        replaced = []
        for student in results.students:
            row = self._rows.get(student.id)
            if row is None or student.score is None:
                continue
            given = number_cell(parse_number(self._worksheet.sheet.cell(row.number, "grade")))
            new = scaled_grade(student, row)
            last = scaled_grade(earlier.get(student.id, student), row)
            if given and given not in (new, last):
                replaced.append(f"{student.id} ({given} to {new})")
        return replaced

    def _obstacles(self, unlisted: list[Submission], unmatched: list[WorksheetRow]) -> list[str]:
        """What would keep a grade from reaching Moodle."""
        strangers = [_named(submission.name, submission.id) for submission in unlisted]
        lost = _names(row for row in unmatched if says_submitted(row.status))
        locked = _names(row for row in self._rows.values() if row.locked)
        lists = {
            "Not on the worksheet, so enter their grades in Moodle yourself": strangers,
            "Submitted in Moodle but missing from the download, so not graded": lost,
            "Moodle will not change these locked grades": locked,
        }
        notices = [f"{what}: {', '.join(names)}." for what, names in lists.items() if names]
        for key, effect in _WITHOUT_COLUMN.items():
            if key not in self._worksheet.sheet.columns:
                notices.append(f"The worksheet has no {HEADINGS[key][0]} column, so {effect}.")
        return notices


def _names(rows: Iterable[WorksheetRow]) -> list[str]:
    return [_named(row.name, row.participant) for row in rows]


def _named(name: str, id_: str) -> str:
    return f"{name} ({id_})" if name and name != id_ else id_
