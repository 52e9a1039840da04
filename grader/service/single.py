"""`grader check` and `grader replay`: one submission, in this process, with nothing stored."""

import time
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from grader.assignment.load import load_assignment
from grader.build.environment import Environment
from grader.build.errors import BuildError
from grader.errors import GraderError, InputError
from grader.files import write_atomically
from grader.intake import read_class, read_one
from grader.judging import DEFAULT_SEED, Judge, load_judge
from grader.languages import build
from grader.model.assignment import Assignment
from grader.model.results import StudentResult, StyleNote
from grader.model.submission import Submission
from grader.model.verdict import Evidence, Verdict
from grader.scoring import Ledger
from grader.service.bench import GRADER_ERROR, Bench, assignment_argument, find_bench
from grader.service.pipeline import grade
from grader.service.worker import failed


class Checked(NamedTuple):
    """A grade as its student may see it, and what else to tell them."""

    result: StudentResult
    on_screen: StudentResult
    """The same, with replay commands that work from the folder where the check was typed."""
    submission: Submission
    notes: list[str]

    @property
    def full_marks(self) -> bool:
        """Whether nothing was lost."""
        return self.result.score is not None and self.result.score >= self.result.max_score


def check_one(
    path: Path, assignment_name: str, seed: int, out: Path | None, gradescope: Path | None
) -> Checked:
    """Grade one submission as `grader run` would. Files are written only where asked for."""
    started = time.monotonic()
    if gradescope and gradescope.exists() and not gradescope.is_file():
        raise InputError(f"--gradescope takes the name of a plain file, and {gradescope} is none.")
    assignment = load_assignment(assignment_name)
    judge = load_judge(assignment)
    submission = read_one(path, assignment)
    bench = find_bench(assignment, seed, own_code=True)
    notes: list[str] = []
    verdict = _verdict(submission, bench, judge, notes)
    style = _style(submission, assignment, notes)

    def score(upload: str, argument: str) -> StudentResult:
        ledger = Ledger(assignment, [submission], assignment_argument=argument)
        return ledger.score(replace(submission, upload=upload), verdict, style).for_student()

    argument = assignment_argument(assignment)
    result = score(submission.upload, argument)
    if gradescope:
        from grader.lms.gradescope import gradescope_json

        write_atomically(gradescope.resolve(), gradescope_json(result, time.monotonic() - started))
    if out:
        from grader.service.publish import publish_one

        notes += publish_one(result, submission, bench, out)
    return Checked(result, score(str(path), argument and assignment_name), submission, notes)


def _verdict(submission: Submission, bench: Bench, judge: Judge, notes: list[str]) -> Verdict:
    if submission.sources is None:
        return Verdict("rejected", problem=submission.rejection)
    try:
        return grade(
            submission.sources, bench.assignment, judge, bench.toolchain, bench.sandbox, bench.seed
        )
    except InputError:
        raise
    except Exception as error:
        notes.append(f"Error: could not grade {submission.upload}: {failed(error).cause}")
        return GRADER_ERROR


def _style(
    submission: Submission, assignment: Assignment, notes: list[str]
) -> tuple[StyleNote, ...]:
    from grader.analysis import style_notes

    try:
        return tuple(style_notes(submission.sources, assignment)) if submission.sources else ()
    except Exception as error:
        notes.append(f"Could not review the style: {failed(error).cause}")
        return ()


def replay_game(
    path: Path, game: str, assignment_name: str, student: str | None, no_sandbox: bool
) -> Evidence:
    """Play one game of a report again. With `student`, `path` holds a class."""
    assignment = load_assignment(assignment_name)
    judge = load_judge(assignment)
    submission = _find(student, path, assignment) if student else read_one(path, assignment)
    if submission.sources is None:
        raise InputError(f"{submission.upload} has no program to play. {submission.rejection}")
    bench = find_bench(assignment, DEFAULT_SEED, own_code=not student, no_sandbox=no_sandbox)
    try:
        with build(
            submission.sources, Environment(assignment, bench.toolchain, bench.sandbox)
        ) as program:
            return judge.replay(program, game)
    except BuildError as error:
        raise GraderError(f"{submission.upload} does not build:\n{error.message}") from error


def _find(student: str, path: Path, assignment: Assignment) -> Submission:
    by_id = {s.id: s for s in read_class(path, assignment).submissions}
    if student not in by_id:
        raise InputError(f"{path} has no student with the id {student!r}. Ids are in grades.csv.")
    return by_id[student]
