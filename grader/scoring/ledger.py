"""Everything besides the verdict that goes into a grade."""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from grader.lms.moodle.roster import absentees, roster_notices
from grader.lms.moodle.worksheet import Worksheet
from grader.model.assignment import PENALTIES, SETTINGS_FILE, Assignment
from grader.model.results import Adjustment, CheckResult, Penalty, StudentResult, StyleNote
from grader.model.submission import Submission
from grader.model.verdict import CheckOutcome, Failure, Flag, Verdict
from grader.scoring.deadline import read_deadline, read_zone
from grader.scoring.lateness import Band, Lateness, judge_lateness
from grader.scoring.overrides import Override, read_overrides
from grader.scoring.points import check_result, policy_penalties, tidy

_UNLISTED = Lateness(
    flag=Flag("lateness-unknown", "Not on the worksheet: no late penalty, and no grade to upload.")
)


class Ledger:
    """Made before grading starts, so that a mistake in any input is an InputError at once."""

    def __init__(
        self,
        assignment: Assignment,
        submissions: Sequence[Submission],
        worksheet: Worksheet | None = None,
        deadline: str | None = None,
        overrides: Path | None = None,
        assignment_argument: str = "",
    ) -> None:
        self._settings = settings = assignment.settings
        self._replay_options = ["--assignment", assignment_argument] if assignment_argument else []
        where = f"{assignment.folder / SETTINGS_FILE}: policy.time_zone"
        zone = read_zone(settings.policy.time_zone, where) if settings.policy.time_zone else None
        due = None if deadline is None else read_deadline(deadline, zone)
        rows = worksheet.match(submissions) if worksheet else {}
        notices = roster_notices(worksheet, submissions, rows) if worksheet else []
        self._lateness, late_notices = judge_lateness(worksheet, rows, due, settings.policy)
        if worksheet:
            self._lateness |= {s.id: _UNLISTED for s in submissions if s.id not in rows}
        self.absent = absentees(worksheet, rows) if worksheet else ()
        self.notices = (*late_notices, *notices)
        self._overrides = (
            read_overrides(overrides, settings, submissions, self.absent) if overrides else {}
        )

    def score(
        self, submission: Submission, verdict: Verdict, style: Sequence[StyleNote] = ()
    ) -> StudentResult:
        """The student's grade."""
        verdict = self._whole(verdict)
        overrides = self._overrides.get(submission.id, [])
        by_item = {override.item: override for override in overrides}
        checks = tuple(self._checks(submission, verdict, by_item))
        penalties = tuple(self._penalties(submission, by_item))
        adjustments = tuple(self._adjustments(verdict, overrides))
        earned = sum(c.points for c in checks) + sum(a.points for a in adjustments)
        total = max(0, earned - sum(penalty.points for penalty in penalties))
        result = StudentResult(
            submission.id,
            submission.name,
            submission.source,
            verdict.status,
            None if verdict.status == "grader-error" else tidy(total),
            tidy(self._settings.total_points),
            checks,
            penalties,
            adjustments=adjustments,
            accommodations=verdict.accommodations,
            style=tuple(style),
            problem=verdict.problem or submission.rejection,
        )
        flags = (*self._flags(result), *submission.flags, *verdict.findings.flags)
        return replace(result, flags=flags)

    def _whole(self, verdict: Verdict) -> Verdict:
        """A check that the judge left out is the grader's failure, not a loss of points."""
        found = {finding.check for finding in verdict.findings.checks}
        missing = [check.id for check in self._settings.checks if check.id not in found]
        if verdict.status != "graded" or not missing:
            return verdict
        return Verdict("grader-error", problem=f"No result was reached for {', '.join(missing)}.")

    def _checks(
        self, submission: Submission, verdict: Verdict, overrides: Mapping[str, Override]
    ) -> Iterator[CheckResult]:
        findings = {finding.check: finding for finding in verdict.findings.checks}
        for check in self._settings.checks:
            override = overrides.get(check.id)
            if verdict.status != "graded" and not override:
                continue
            unplayed = CheckOutcome(check.id, (), blocked_by="The program could not be run.")
            result = check_result(check, findings.get(check.id, unplayed))
            failures = tuple(self._with_replay(f, submission) for f in result.failures)
            result = replace(result, failures=failures)
            if override:
                result = replace(result, points=tidy(override.points), override=override.reason)
            yield result

    def _with_replay(self, failure: Failure, submission: Submission) -> Failure:
        if failure.evidence is None:
            return failure
        upload = submission.upload
        upload = f"./{upload}" if upload.startswith("-") else upload
        words = ["grader", "replay", upload, failure.evidence.game, *self._replay_options]
        return replace(failure, replay=shlex.join(words))

    def _penalties(
        self, submission: Submission, overrides: Mapping[str, Override]
    ) -> Iterator[Penalty]:
        late = self._lateness.get(submission.id, Lateness())
        incurred = {p.id: p for p in policy_penalties(submission, late, self._settings)}
        for id_ in PENALTIES:
            if override := overrides.get(id_):
                reason = incurred[id_].reason if id_ in incurred else ""
                yield Penalty(id_, tidy(override.points), reason, override.reason)
            elif id_ in incurred:
                yield incurred[id_]

    def _adjustments(self, verdict: Verdict, overrides: list[Override]) -> Iterator[Adjustment]:
        consolation = self._settings.policy.no_build_points
        if verdict.status == "no-build" and consolation:
            reason = "The course gives these points for a program that does not compile."
            yield Adjustment("no-build", tidy(consolation), reason)
        ids = {check.id for check in self._settings.checks} | set(PENALTIES)
        for override in overrides:
            if override.item not in ids:
                yield Adjustment(override.item, tidy(override.points), override.reason)

    def _flags(self, result: StudentResult) -> Iterator[Flag]:
        """What needs a human. What the TA has overridden has had one."""
        if result.status == "rejected":
            yield Flag("rejected", result.problem)
        open_checks = [check for check in result.checks if check.override is None]
        if blocked := [check for check in open_checks if check.status == "blocked"]:
            causes = " ".join(dict.fromkeys(check.blocked_by for check in blocked))
            yield Flag("blocked", f"Could not be tested: {_ids(blocked)}. {causes}".strip())
        large = self._settings.policy.flag_zero_from
        if zeros := [c for c in open_checks if c.points == 0 < c.max_points >= large]:
            yield Flag("zero-on-check", f"Earned nothing on {_ids(zeros)}.")
        late = self._lateness.get(result.id, Lateness())
        penalty = next((p for p in result.penalties if p.id == "late"), None)
        if penalty and penalty.override is not None:
            return
        if penalty and late.band is Band.TOO_LATE:
            yield Flag("too-late", penalty.reason)
        if late.flag:
            yield late.flag


def _ids(checks: list[CheckResult]) -> str:
    return ", ".join(check.id for check in checks)
