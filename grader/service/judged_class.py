"""A class with its verdicts and no points: all that `rescore` needs, kept in the output folder."""

from collections import defaultdict
from pathlib import Path
from typing import Literal

import msgspec
from msgspec.structs import replace

from grader.errors import InputError
from grader.model.lateness import ON_TIME
from grader.model.output_files import JUDGED_CLASS_FILE
from grader.model.results import Results, StudentResult
from grader.model.settings import Settings
from grader.model.submission import Submission
from grader.model.verdict import Record
from grader.scoring.faults import class_faults, faults_of
from grader.service.folder import OutputFolder
from grader.service.options import ScoringInputs
from grader.service.pipeline import JudgedStudent, grade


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
                student,
                self.settings,
                self.assignment_argument,
                self.unscored.sandbox,
                inputs.lateness.get(student.submission.id, ON_TIME),
                inputs.overrides.of(student.submission.id),
            )
            for student in self.students
        )
        faults = class_faults(grades)
        notices = (
            *(
                f"{f.doubt} The override that accepts it: {f.accepting_row}"
                for f in faults
                if f.doubt
            ),
            *inputs.overrides.notices(self._students_by_fault()),
            *_held_back(grades),
            *inputs.notices,
            *self.unscored.notices,
        )
        return replace(
            self.unscored, students=grades, absent=inputs.absent, notices=notices, faults=faults
        )

    def _students_by_fault(self) -> dict[str, set[str]]:
        students: defaultdict[str, set[str]] = defaultdict(set)
        for student in self.students:
            for id_ in faults_of(student.verdict.findings, "wording"):
                students[id_].add(student.submission.id)
        return students


def _held_back(grades: tuple[StudentResult, ...]) -> list[str]:
    waiting = [grade for grade in grades if grade.unmarked]
    if not waiting:
        return []
    check = waiting[0].unmarked[0]
    return [
        f"Marks by hand are missing for {len(waiting)} of {len(grades)} students, whose grades are "
        "left out of any files to upload. Give each in --overrides, as in: "
        f"{waiting[0].id},{check.id},{check.max_points:g},your comment"
    ]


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
