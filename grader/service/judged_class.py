"""A class with its verdicts and no points: all that `rescore` needs, kept in the output folder."""

from pathlib import Path
from typing import Literal

import msgspec
from msgspec.structs import replace

from grader.errors import InputError
from grader.model.lateness import ON_TIME
from grader.model.output_files import JUDGED_CLASS_FILE
from grader.model.results import Results, StyleNote
from grader.model.settings import Settings
from grader.model.submission import Submission
from grader.model.verdict import Record, Verdict
from grader.service.folder import OutputFolder
from grader.service.options import ScoringInputs
from grader.service.pipeline import grade


class JudgedStudent(Record, frozen=True):
    """One submission, and what running and reading it showed."""

    submission: Submission
    verdict: Verdict
    style: tuple[StyleNote, ...]


class JudgedClass(Record, frozen=True):
    """What a run found, before the roster and the overrides are applied."""

    format: Literal[1]
    settings: Settings
    assignment_argument: str
    students: tuple[JudgedStudent, ...]
    earlier: dict[str, Submission]
    """The programs of earlier terms that are in a similar pair."""
    unscored: Results
    """The parts of the results that no score changes."""

    @property
    def submissions(self) -> list[Submission]:
        """This term's submissions."""
        return [student.submission for student in self.students]

    def scored(self, inputs: ScoringInputs) -> Results:
        """The class's grades."""
        grades = tuple(
            grade(
                student.submission,
                student.verdict,
                student.style,
                self.settings,
                self.assignment_argument,
                inputs.lateness.get(student.submission.id, ON_TIME),
                inputs.overrides.get(student.submission.id, ()),
            )
            for student in self.students
        )
        notices = (*inputs.notices, *self.unscored.notices)
        return replace(self.unscored, students=grades, absent=inputs.absent, notices=notices)


def save_judged_class(judged: JudgedClass, folder: OutputFolder) -> None:
    """Keep it for `load_judged_class`."""
    folder.write(JUDGED_CLASS_FILE, msgspec.msgpack.encode(judged))


def load_judged_class(folder: OutputFolder) -> JudgedClass:
    """The last run's. Damage that still decodes would be a wrong grade, so the journal is asked."""
    if not folder.is_ours(JUDGED_CLASS_FILE):
        raise nothing_to_rescore(folder.path)
    try:
        data = (folder.path / JUDGED_CLASS_FILE).read_bytes()
        return msgspec.msgpack.decode(data, type=JudgedClass)
    except msgspec.DecodeError as error:
        raise nothing_to_rescore(folder.path) from error


def nothing_to_rescore(out: Path) -> InputError:
    """The error for a folder whose judged class is missing, damaged or of another format."""
    return InputError(
        f"{out} holds no verdicts that this version can score again. "
        "Grade the class into it with `grader run`."
    )
