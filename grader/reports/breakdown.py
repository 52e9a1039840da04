"""How a score adds up, and what a student should fix first."""

from typing import NamedTuple

from grader.model.results import CheckResult, StudentResult
from grader.model.verdict import Flag
from grader.reports.text import count, number, signed

STATUSES = {
    "graded": "graded",
    "no-build": "no build",
    "rejected": "rejected",
    "grader-error": "grader error",
}
# Other flags are the TA's business, and nothing says what their details may hold.
_FLAGS_FOR_STUDENTS = ("two-uploads", "several-mains", "not-read", "solution-shown")
_PENALTIES = {"packaging": "Packaging penalty", "late": "Late penalty"}


class ScoreLine(NamedTuple):
    """One line of the sum. `check` is the id of the first check that it stands for, if any."""

    label: str
    points: float
    out_of: float | None = None
    reason: str = ""
    override: str | None = None
    check: str = ""

    @property
    def amount(self) -> str:
        """`4 / 7` for checks, `-5` for anything else."""
        if self.out_of is None:
            return signed(self.points)
        return f"{number(self.points)} / {number(self.out_of)}"


def title_of(check: CheckResult) -> str:
    """A check's title, which an assignment may leave out."""
    return check.title or check.id


def to_fix(result: StudentResult) -> list[CheckResult]:
    """The checks that did not pass, costliest first. Blocked ones follow the faults behind them."""
    if result.status != "graded":
        return []
    unpassed = [check for check in result.checks if check.status != "passed"]
    return sorted(unpassed, key=lambda c: (c.status == "blocked", c.points - c.max_points))


def student_flags(result: StudentResult) -> list[Flag]:
    """The flags that tell a student something about their own upload."""
    return [flag for flag in result.flags if flag.id in _FLAGS_FOR_STUDENTS and flag.detail]


def score_lines(result: StudentResult) -> list[ScoreLine]:
    """Lines whose points add up to the score."""
    if result.score is None:
        return []
    entries = _check_entries(result)
    entries += [
        ScoreLine(_PENALTIES.get(p.id, p.id), -p.points, reason=p.reason, override=p.override)
        for p in result.penalties
    ]
    entries += [
        ScoreLine(f"Adjustment: {a.id}", a.points, reason=a.reason) for a in result.adjustments
    ]
    total = round(sum(entry.points for entry in entries), 2)
    if total < 0:
        entries.append(ScoreLine("No score falls below 0", -total))
    return entries


def _check_entries(result: StudentResult) -> list[ScoreLine]:
    """A line for each check that failed or that the TA set. Passed and blocked ones share lines."""
    if result.status != "graded":
        entries = [_entry(check) for check in result.checks if check.override is not None]
        rest = result.max_score - sum(entry.out_of or 0 for entry in entries)
        return [ScoreLine("No check could be run", 0, rest), *entries]
    passed = [check for check in result.checks if check.status == "passed"]
    groups: dict[str, list[CheckResult]] = {"passed": [], "blocked": []}
    entries = []
    for check in [*to_fix(result), *passed]:
        if check.status in groups and check.override is None:
            groups[check.status].append(check)
        else:
            entries.append(_entry(check))
    return [*_shared(groups["passed"]), *entries, *_shared(groups["blocked"])]


def _entry(check: CheckResult) -> ScoreLine:
    return ScoreLine(title_of(check), check.points, check.max_points, "", check.override, check.id)


def _shared(checks: list[CheckResult]) -> list[ScoreLine]:
    if not checks:
        return []
    label = f"{count(len(checks), 'check')} {checks[0].status}"
    points, out_of = sum(c.points for c in checks), sum(c.max_points for c in checks)
    return [ScoreLine(label, points, out_of, check=checks[0].id)]
