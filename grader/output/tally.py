"""How a score adds up, and what a student should fix first."""

from typing import NamedTuple

from grader.findings import Flag
from grader.output.text import count, number, signed
from grader.results import CheckResult, StudentResult

STATUSES = {
    "graded": "graded",
    "no-build": "no build",
    "rejected": "rejected",
    "grader-error": "grader error",
}
# Other flags are the TA's business, and nothing says what their details may hold.
_FLAGS_FOR_STUDENTS = ("two-uploads", "several-mains", "not-read", "solution-shown")
_PENALTIES = {"packaging": "Packaging penalty", "late": "Late penalty"}


class Entry(NamedTuple):
    """One line of the sum. `check` is the id of the one check that it stands for, if any."""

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


def tally(result: StudentResult) -> list[Entry]:
    """Lines whose points add up to the score."""
    if result.score is None:
        return []
    entries = _check_entries(result)
    entries += [
        Entry(_PENALTIES.get(p.id, p.id), -p.points, reason=p.reason, override=p.override)
        for p in result.penalties
    ]
    entries += [Entry(f"Adjustment: {a.id}", a.points, reason=a.reason) for a in result.adjustments]
    total = round(sum(entry.points for entry in entries), 2)
    if total < 0:
        entries.append(Entry("No score falls below 0", -total))
    return entries


def _check_entries(result: StudentResult) -> list[Entry]:
    named = to_fix(result)
    named += [c for c in result.checks if c.override is not None and c not in named]
    ids = {check.id for check in named}
    others = [check for check in result.checks if check.id not in ids]
    entries = [
        Entry(title_of(c), c.points, c.max_points, override=c.override, check=c.id) for c in named
    ]
    points = sum(check.points for check in others)
    if result.status != "graded":
        out_of = result.max_score - sum(check.max_points for check in named)
        return [Entry("No check could be run", points, out_of), *entries]
    if others:
        label = f"{count(len(others), 'check')} passed"
        entries.insert(0, Entry(label, points, sum(check.max_points for check in others)))
    return entries
