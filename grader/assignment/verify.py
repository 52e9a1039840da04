"""`grader verify`: whether an assignment is fit to grade with."""

from dataclasses import dataclass, field

from grader.assignment.folders import save_files
from grader.assignment.solution import ModelError, built, first_change, stored_model, transcript_of
from grader.errors import InputError
from grader.judging import DEFAULT_SEED, load_judge
from grader.judging.transcripts.cases import (
    RecordedCase,
    Transcript,
    read_cases,
    stored_transcript,
    transcript_path,
)
from grader.model.assignment import Assignment
from grader.model.program import Program


@dataclass
class Verification:
    """What is wrong, and which cases' transcripts were written anew."""

    problems: list[str] = field(default_factory=list)
    refreshed: list[str] = field(default_factory=list)


def verify(assignment: Assignment, refresh: bool) -> Verification:
    """Check the cases and transcripts. A mistake in the settings is an InputError."""
    if assignment.settings.judge != "transcripts":
        return Verification(load_judge(assignment).verify(refresh))
    verification, cases = Verification(), read_cases(assignment)
    with built(stored_model(assignment), assignment) as model:
        for case in cases:
            try:
                _check_transcript(
                    assignment, case, transcript_of(model, case), refresh, verification
                )
            except ModelError as error:
                verification.problems.append(str(error))
        if not verification.problems:
            verification.problems += _grade_model(assignment, model, refresh)
    return verification


def _check_transcript(
    assignment: Assignment,
    case: RecordedCase,
    current: Transcript,
    refresh: bool,
    verification: Verification,
) -> None:
    try:
        stored = stored_transcript(assignment.folder, case)
    except InputError as error:
        problem = str(error)
    else:
        if stored.text() == current.text():
            return
        problem = (
            f"{case.name}: the transcript is out of date: "
            f"{first_change(stored, current, 'it has', 'the model solution')} "
            "If the model is right, add --refresh."
        )
    if refresh:
        path = transcript_path(assignment.folder, case.name)
        save_files(path.parent, {path.name: current.text().encode()})
        verification.refreshed.append(case.name)
    else:
        verification.problems.append(problem)


def _grade_model(assignment: Assignment, model: Program, refresh: bool) -> list[str]:
    judge = load_judge(assignment)
    return judge.verify(refresh) + [
        f"The model solution fails the check {finding.check}. {failure.summary}"
        for finding in judge.judge(model, DEFAULT_SEED).checks
        for failure in finding.failures
    ]
