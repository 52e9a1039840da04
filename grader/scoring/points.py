"""From findings and policy to points."""

import math
from fractions import Fraction

from grader.model.results import CheckResult, Penalty
from grader.model.settings import Check, Settings
from grader.model.submission import Submission
from grader.model.verdict import CheckOutcome
from grader.scoring.lateness import Band, Lateness, describe


def tidy(points: float) -> float:
    """Points without the noise of binary sums, and whole ones as an int: 92, not 92.0."""
    rounded = round(float(points), 6)
    return int(rounded) if rounded.is_integer() else rounded


def check_result(check: Check, finding: CheckOutcome) -> CheckResult:
    """A check earns the share of its tested cases that pass, rounded down to half a point."""
    tested = [case for case in finding.cases if case.status != "waived"]
    passed = sum(case.status == "passed" for case in tested)
    perfect = bool(tested) and passed == len(tested)
    halves = math.floor(2 * Fraction(str(check.points)) * Fraction(passed, len(tested) or 1))
    return CheckResult(
        check.id,
        "passed" if perfect else "failed" if tested else "blocked",
        tidy(check.points if perfect else halves / 2),
        tidy(check.points),
        check.title,
        check.rule,
        finding.cases,
        finding.failures,
        "" if tested else finding.blocked_by,
    )


def policy_penalties(submission: Submission, late: Lateness, settings: Settings) -> list[Penalty]:
    """What packaging and lateness cost."""
    policy, total = settings.policy, settings.total_points
    penalties = []
    if submission.packaging and policy.packaging_penalty:
        reason = " ".join(submission.packaging)
        penalties.append(Penalty("packaging", tidy(policy.packaging_penalty), reason))
    if late.band is Band.LATE and policy.late_percent:
        reason = f"Handed in {describe(late.delay)} late: {policy.late_percent:g}% of full marks."
        penalties.append(Penalty("late", tidy(total * policy.late_percent / 100), reason))
    if late.band is Band.TOO_LATE:
        reason = (
            f"Handed in {describe(late.delay)} late: work more than "
            f"{policy.late_hours:g} hours late earns nothing."
        )
        penalties.append(Penalty("late", tidy(total), reason))
    return penalties
