"""`grader run`: from a class's uploads to its output folder."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from grader.assignment.load import load_assignment
from grader.judging import load_judge
from grader.lms.moodle.upload import replaced_grades
from grader.lms.moodle.worksheet import Worksheet, read_worksheet
from grader.model.assignment import Assignment
from grader.model.results import Results
from grader.model.submission import Sources, Submission
from grader.scoring import Ledger
from grader.scoring.changes import score_changes
from grader.service import saved_options
from grader.service.bench import Bench, assignment_argument, find_bench
from grader.service.context import Batch
from grader.service.folder import open_folder
from grader.service.inputs import check_inputs, read_earlier, read_students
from grader.service.pool import Pool
from grader.service.publish import CHANGES_FILE, keep_other_assignment, previous_results, publish
from grader.service.request import Request
from grader.service.reviews import review_class
from grader.service.verdicts import reach_verdicts


class Outcome(NamedTuple):
    """What the summary shows."""

    results: Results
    changes: list[str]
    notes: list[str]
    """About this run alone. results.json leaves them out, to be the same on every run."""
    complete: bool
    """Whether every student has a verdict, and every file was written."""


def run_class(request: Request, say: Callable[[str], None]) -> Outcome:
    """Grade a class. A mistake in any input is found before the first student is graded."""
    assignment = load_assignment(request.assignment)
    check_inputs([*request.inputs, assignment.folder], request.out)
    load_judge(assignment)
    intake = read_students(request.path, request.out, assignment)
    submissions = intake.submissions
    earlier = read_earlier(request.earlier, assignment)
    bench = find_bench(assignment, request.seed, own_code=False, no_sandbox=request.no_sandbox)
    if not request.out.exists():
        _ledger(request, assignment, submissions)  # A wrong call leaves no folder behind.

    with open_folder(request.out, say) as folder, Pool(request.jobs) as pool:
        batch = Batch(folder, pool, use_cache=not request.no_cache)
        copies = saved_options.omitted(request)
        if copies:
            name = assignment.settings.name
            saved_options.check_same_class(copies, previous_results(folder), name, submissions)
        with saved_options.explained(copies):
            ledger, worksheet = _ledger(
                saved_options.recall(request, copies), assignment, submissions
            )
        saved_options.remember(request, folder)

        results = _results(submissions, earlier, request, bench, ledger, batch)
        results = replace(results, ignored=intake.ignored)
        before = previous_results(folder)
        warnings = keep_other_assignment(before, results, folder)
        if worksheet and (replaced := replaced_grades(results, before, submissions, worksheet)):
            warnings.append(
                "The upload would replace grades that are in the worksheet already. To keep one, "
                f"put it in --overrides: {', '.join(replaced)}."
            )
        changes = score_changes(before, results) if before else []
        publish(results, submissions, batch, earlier, worksheet, changes)

    complete = all(s.score is not None for s in results.students) and not batch.failed_to("write")
    notes = [*warnings, *saved_options.notices(copies), *batch.notices(results.notices)]
    if changes:
        notes.append(f"Every change is listed in {request.out / CHANGES_FILE}.")
    return Outcome(results, changes, notes, complete)


def _ledger(
    request: Request, assignment: Assignment, submissions: Sequence[Submission]
) -> tuple[Ledger, Worksheet | None]:
    worksheet = read_worksheet(request.worksheet) if request.worksheet else None
    ledger = Ledger(
        assignment,
        submissions,
        worksheet,
        request.deadline,
        request.overrides,
        assignment_argument(assignment),
    )
    return ledger, worksheet


def _results(
    submissions: Sequence[Submission],
    earlier: Mapping[str, Submission],
    request: Request,
    bench: Bench,
    ledger: Ledger,
    batch: Batch,
) -> Results:
    verdicts = reach_verdicts(submissions, bench, batch, unrelated=request.inputs)
    current = {submission.id: submission for submission in submissions}
    review = review_class(_programs(current), _programs(earlier), bench.assignment, batch)
    grades = (ledger.score(s, verdicts[s.id], review.style.get(s.id, ())) for s in submissions)
    return replace(
        bench.results(tuple(grades)),
        similar=review.similar,
        absent=tuple(ledger.absent),
        notices=(*ledger.notices, *batch.failure_notices()),
    )


def _programs(submissions: Mapping[str, Submission]) -> dict[str, Sources]:
    return {id: s.sources for id, s in submissions.items() if s.sources}
