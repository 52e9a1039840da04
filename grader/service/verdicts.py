"""A verdict for every submission: stored ones first, and the rest from the workers."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from grader.build.environment import Environment
from grader.errors import GraderError
from grader.judging import Judge, load_judge
from grader.languages import prepare
from grader.model.submission import Sources, Submission
from grader.model.verdict import Verdict
from grader.service.bench import GRADER_ERROR, Bench
from grader.service.context import Batch
from grader.service.keys import digest, sources_digest
from grader.service.pipeline import grade
from grader.service.worker import JobError

_judges: dict[Path, Judge] = {}


def reach_verdicts(
    submissions: Sequence[Submission], bench: Bench, batch: Batch, unrelated: Sequence[Path]
) -> dict[str, Verdict]:
    """Each student's verdict, by id. Identical sources are graded once."""
    provided = bench.assignment.provided
    conditions = bench.digest(unrelated)
    verdicts: dict[str, Verdict] = {}
    programs: dict[str, Sources] = {}
    authors: defaultdict[str, list[str]] = defaultdict(list)
    for submission in submissions:
        if submission.sources is None:
            verdicts[submission.id] = Verdict("rejected", problem=submission.rejection)
            continue
        key = digest(conditions, sources_digest(submission.sources))
        if stored := batch.stored(key, Verdict):
            verdicts[submission.id] = stored
            batch.reused += 1
        else:
            programs[key] = submission.sources
            authors[key].append(submission.id)
    if not programs:
        return verdicts

    from grader.reports.terminal import progress

    prepare(Environment(bench.assignment, bench.toolchain, bench.sandbox), batch=True)
    jobs = ((key, partial(_grade, bench, provided, sources)) for key, sources in programs.items())
    with progress(len(programs)) as advance:
        for key, outcome in batch.compute(jobs):
            if isinstance(outcome, JobError):
                batch.fail("grade", authors[key], outcome)
                outcome = GRADER_ERROR
            verdicts.update(dict.fromkeys(authors[key], outcome))
            advance()
    return verdicts


def _grade(bench: Bench, provided: dict[str, bytes], sources: Sources) -> Verdict:
    """Runs in a worker, which reads the cases once but the provided files for every build."""
    assignment = bench.assignment
    if assignment.folder not in _judges:
        _judges[assignment.folder] = load_judge(assignment)
    judge = _judges[assignment.folder]
    verdict = grade(sources, assignment, judge, bench.toolchain, bench.sandbox, bench.seed)
    if assignment.provided != provided:
        raise GraderError("the assignment's provided files were changed during the run")
    return verdict
