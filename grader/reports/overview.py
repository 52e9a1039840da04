"""How a class did as a whole: its scores, its checks and its commonest faults."""

import re
from collections import Counter
from collections.abc import Sequence
from statistics import fmean, median
from typing import NamedTuple

from grader.model.results import CheckResult, StudentResult
from grader.model.verdict import Failure
from grader.reports.breakdown import STATUSES

_BINS = 20
_PARTICULARS = re.compile(r""""[^"]*"|“[^”]*”|`[^`]*`|(?<!\w)'[^']*'|-?\d+""")


class Scores(NamedTuple):
    """The scores that were given. `bins` counts each twentieth of the scale, then full marks."""

    median: float
    mean: float
    lowest: float
    out_of: float
    bins: list[int]


class Rate(NamedTuple):
    """How many of the programs that ran failed a check, and how many were blocked from it."""

    check: CheckResult
    failed: int
    blocked: int
    out_of: int


class CommonFault(NamedTuple):
    """One kind of fault, told by the first student's example."""

    check: CheckResult
    example: Failure
    students: list[StudentResult]


def statuses(students: Sequence[StudentResult]) -> dict[str, int]:
    """How many students have each status that occurs."""
    counts = Counter[str](student.status for student in students)
    return {status: counts[status] for status in STATUSES if counts[status]}


def scores(students: Sequence[StudentResult]) -> Scores | None:
    """None if nobody has a score."""
    given = [student.score for student in students if student.score is not None]
    if not given:
        return None
    out_of = students[0].max_score
    counts = Counter(min(int(round(_BINS * score / out_of, 6)), _BINS) for score in given)
    bins = [counts[step] for step in range(_BINS + 1)]
    return Scores(median(given), fmean(given), min(given), out_of, bins)


def failure_rates(students: Sequence[StudentResult]) -> list[Rate]:
    """Every check, the most often failed first."""
    graded = [student for student in students if student.status == "graded"]
    checks = {check.id: check for student in graded for check in student.checks}
    counts = Counter((check.id, check.status) for student in graded for check in student.checks)
    rates = [
        Rate(check, counts[check.id, "failed"], counts[check.id, "blocked"], len(graded))
        for check in checks.values()
    ]
    return sorted(rates, key=lambda rate: (-rate.failed, -rate.blocked))


def common_faults(students: Sequence[StudentResult]) -> list[CommonFault]:
    """Every kind of fault, the one that most students have first."""
    kinds: dict[tuple[str, str], CommonFault] = {}
    for student in students:
        for check in student.checks:
            for failure in check.failures:
                kind = check.id, failure.hint or _PARTICULARS.sub("#", failure.summary)
                fault = kinds.setdefault(kind, CommonFault(check, failure, []))
                if not fault.students or fault.students[-1] is not student:
                    fault.students.append(student)
    return sorted(kinds.values(), key=lambda fault: -len(fault.students))
