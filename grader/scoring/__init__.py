"""A verdict, the course's policy and the TA's overrides -> a grade. Nothing here reads a file."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from fractions import Fraction

from msgspec.structs import replace

from grader.model.assignment import PENALTIES
from grader.model.lateness import ON_TIME, Band, Lateness
from grader.model.results import Adjustment, CheckResult, Penalty, StudentResult
from grader.model.settings import Check, Policy, Settings
from grader.model.submission import Submission
from grader.model.verdict import CheckOutcome, Flag, Verdict


@dataclass(frozen=True)
class Override:
    """The TA's points for `item`: a check's id, a penalty's id, or a label of the TA's own."""

    item: str
    points: float
    reason: str


def score(
    submission: Submission,
    verdict: Verdict,
    settings: Settings,
    lateness: Lateness = ON_TIME,
    overrides: Sequence[Override] = (),
) -> StudentResult:
    """One student's grade."""
    verdict = _complete(verdict, settings)
    by_item = {override.item: override for override in overrides}
    checks = tuple(_checks(verdict, settings, by_item))
    penalties = tuple(_penalties(submission, lateness, settings, by_item))
    adjustments = tuple(_adjustments(verdict, settings, overrides))
    earned = sum(check.points for check in checks) + sum(item.points for item in adjustments)
    total = max(0, earned - sum(penalty.points for penalty in penalties))
    result = StudentResult(
        submission.id,
        submission.name,
        submission.source,
        verdict.status,
        None if verdict.status == "grader-error" else _tidy(total),
        _tidy(settings.total_points),
        checks,
        penalties,
        adjustments=adjustments,
        accommodations=verdict.accommodations,
        problem=verdict.problem or submission.rejection,
    )
    flags = _flags(result, lateness, settings.policy)
    return replace(result, flags=(*flags, *submission.flags, *verdict.findings.flags))


def _complete(verdict: Verdict, settings: Settings) -> Verdict:
    """A check that the judge left out is the grader's failure, not a loss of points."""
    found = {outcome.check for outcome in verdict.findings.checks}
    missing = [check.id for check in settings.checks if check.id not in found]
    if verdict.status != "graded" or not missing:
        return verdict
    return Verdict("grader-error", problem=f"No result was reached for {', '.join(missing)}.")


def _checks(
    verdict: Verdict, settings: Settings, overrides: Mapping[str, Override]
) -> Iterator[CheckResult]:
    outcomes = {outcome.check: outcome for outcome in verdict.findings.checks}
    for check in settings.checks:
        unplayed = CheckOutcome(check.id, (), blocked_by="The program could not be run.")
        result = _check_result(check, outcomes.get(check.id, unplayed))
        if override := overrides.get(check.id):
            yield replace(result, points=_tidy(override.points), override=override.reason)
        elif verdict.status == "graded":
            yield result


def _check_result(check: Check, outcome: CheckOutcome) -> CheckResult:
    """A check earns the share of its tested cases that pass, rounded down to half a point."""
    worth = _tidy(check.points)
    result = CheckResult(
        check.id, "passed", worth, worth, check.title, check.rule, outcome.cases, outcome.failures
    )
    tested = [case for case in outcome.cases if case.status != "waived"]
    if not tested:
        return replace(result, status="blocked", points=0, blocked_by=outcome.blocked_by)
    share = Fraction(sum(case.status == "passed" for case in tested), len(tested))
    if share == 1:
        return result
    halves = math.floor(2 * Fraction(str(check.points)) * share)
    return replace(result, status="failed", points=_tidy(halves / 2))


def _penalties(
    submission: Submission,
    lateness: Lateness,
    settings: Settings,
    overrides: Mapping[str, Override],
) -> Iterator[Penalty]:
    incurred = {p.id: p for p in _policy_penalties(submission, lateness, settings)}
    for id_ in PENALTIES:
        if override := overrides.get(id_):
            reason = incurred[id_].reason if id_ in incurred else ""
            yield Penalty(id_, _tidy(override.points), reason, override.reason)
        elif id_ in incurred:
            yield incurred[id_]


def _policy_penalties(
    submission: Submission, lateness: Lateness, settings: Settings
) -> Iterator[Penalty]:
    policy, total = settings.policy, settings.total_points
    if submission.packaging and policy.packaging_penalty:
        yield Penalty("packaging", _tidy(policy.packaging_penalty), " ".join(submission.packaging))
    late = f"Handed in {_delay_in_words(lateness.delay)} late"
    if lateness.band is Band.LATE and policy.late_percent:
        reason = f"{late}: {policy.late_percent:g}% of full marks."
        yield Penalty("late", _tidy(total * policy.late_percent / 100), reason)
    if lateness.band is Band.TOO_LATE:
        reason = f"{late}: work more than {policy.late_hours:g} hours late earns nothing."
        yield Penalty("late", _tidy(total), reason)


def _adjustments(
    verdict: Verdict, settings: Settings, overrides: Sequence[Override]
) -> Iterator[Adjustment]:
    if verdict.status == "no-build" and settings.policy.no_build_points:
        reason = "The course gives these points for a program that does not compile."
        yield Adjustment("no-build", _tidy(settings.policy.no_build_points), reason)
    ids = {check.id for check in settings.checks} | set(PENALTIES)
    for override in overrides:
        if override.item not in ids:
            yield Adjustment(override.item, _tidy(override.points), override.reason)


def _flags(result: StudentResult, lateness: Lateness, policy: Policy) -> Iterator[Flag]:
    """What needs a human. What the TA has overridden has had one."""
    if result.status == "rejected":
        yield Flag("rejected", result.problem)
    undecided = [check for check in result.checks if check.override is None]
    if blocked := [check for check in undecided if check.status == "blocked"]:
        causes = " ".join(dict.fromkeys(check.blocked_by for check in blocked))
        yield Flag("blocked", f"Could not be tested: {_ids(blocked)}. {causes}".strip())
    large = [check for check in undecided if check.max_points >= policy.flag_zero_from]
    if zeros := [check for check in large if check.max_points > 0 and check.points == 0]:
        yield Flag("zero-on-check", f"Earned nothing on {_ids(zeros)}.")
    late_penalty = next((p for p in result.penalties if p.id == "late"), None)
    if late_penalty and late_penalty.override is not None:
        return
    if late_penalty and lateness.band is Band.TOO_LATE:
        yield Flag("too-late", late_penalty.reason)
    if lateness.flag:
        yield lateness.flag


def _ids(checks: list[CheckResult]) -> str:
    return ", ".join(check.id for check in checks)


def _delay_in_words(delay: timedelta) -> str:
    """Its two largest units, such as `3 hours 5 minutes`."""
    minutes, seconds = divmod(delay.seconds, 60)
    counts = {"day": delay.days, "hour": minutes // 60, "minute": minutes % 60, "second": seconds}
    words = [f"{n} {unit}" if n == 1 else f"{n} {unit}s" for unit, n in counts.items() if n]
    return " ".join(words[:2]) or "under a second"


def _tidy(points: float) -> float:
    """Points without the noise of binary sums, and whole ones as an int: 92, not 92.0."""
    rounded = round(float(points), 6)
    return int(rounded) if rounded.is_integer() else rounded
