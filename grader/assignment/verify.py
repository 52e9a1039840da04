"""`grader verify`: whether an assignment is fit to grade with."""

from dataclasses import dataclass, field

from grader.assignment.folders import write_files
from grader.assignment.solution import ModelError, built, first_change, stored_model, transcript_of
from grader.errors import InputError
from grader.judging import DEFAULT_SEED, load_judge
from grader.judging.transcripts.cases import (
    Case,
    Transcript,
    read_cases,
    stored_transcript,
    transcript_path,
)
from grader.model.assignment import Assignment
from grader.model.program import Program


@dataclass
class Report:
    """What is wrong, and which cases' transcripts were written anew."""

    problems: list[str] = field(default_factory=list)
    refreshed: list[str] = field(default_factory=list)


def verify(assignment: Assignment, refresh: bool) -> Report:
    """Check the cases and transcripts. A mistake in the settings is an InputError."""
    if assignment.settings.judge != "transcripts":
        return Report(load_judge(assignment).verify(refresh))
    report, cases = Report(), read_cases(assignment)
    with built(stored_model(assignment), assignment) as model:
        for case in cases:
            try:
                _check_transcript(assignment, case, transcript_of(model, case), refresh, report)
            except ModelError as error:
                report.problems.append(str(error))
        if not report.problems:
            report.problems += _grade_model(assignment, model, refresh)
    return report


def _check_transcript(
    assignment: Assignment, case: Case, current: Transcript, refresh: bool, report: Report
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
        write_files(path.parent, {path.name: current.text().encode()})
        report.refreshed.append(case.name)
    else:
        report.problems.append(problem)


def _grade_model(assignment: Assignment, model: Program, refresh: bool) -> list[str]:
    judge = load_judge(assignment)
    return judge.verify(refresh) + [
        f"The model solution fails the check {finding.check}. {failure.summary}"
        for finding in judge.judge(model, DEFAULT_SEED).checks
        for failure in finding.failures
    ]
