"""Grades: the shape of `results.json`, and the one value that every output is drawn from."""

from typing import Literal

from msgspec.structs import replace

from grader.model.verdict import Accommodation, CaseOutcome, Failure, Flag, Record, Status

FORMAT = 1


class CheckResult(Record, frozen=True):
    """One check's points. `override` is the TA's reason, if the TA set them."""

    id: str
    status: Literal["passed", "failed", "blocked"]
    points: float
    max_points: float
    title: str = ""
    rule: str = ""
    cases: tuple[CaseOutcome, ...] = ()
    failures: tuple[Failure, ...] = ()
    blocked_by: str = ""
    override: str | None = None


class Penalty(Record, frozen=True):
    """Points taken by course policy. `override` is the TA's reason, if the TA set them."""

    id: str
    points: float
    reason: str = ""
    override: str | None = None


class Adjustment(Record, frozen=True):
    """Signed points that the TA added under a label of their own."""

    id: str
    points: float
    reason: str = ""


class StyleNote(Record, frozen=True):
    """One piece of style evidence. It costs nothing. `lines` are in `file`."""

    id: str
    ok: bool
    summary: str
    file: str = ""
    lines: tuple[int, ...] = ()


class StudentResult(Record, frozen=True):
    """One student's grade. `score` is None after a grader error."""

    id: str
    name: str
    source: str
    status: Status
    score: float | None
    max_score: float
    checks: tuple[CheckResult, ...] = ()
    penalties: tuple[Penalty, ...] = ()
    flags: tuple[Flag, ...] = ()
    adjustments: tuple[Adjustment, ...] = ()
    accommodations: tuple[Accommodation, ...] = ()
    style: tuple[StyleNote, ...] = ()
    problem: str = ""

    def for_student(self) -> "StudentResult":
        """The same grade without what hidden cases showed."""
        checks = tuple(
            replace(check, failures=tuple(f for f in check.failures if not f.hidden))
            for check in self.checks
        )
        return replace(self, checks=checks)


class Region(Record, frozen=True):
    """Lines `first` to `last` of a file, counted from 1."""

    file: str
    first: int
    last: int


class RuleBreach(Record, frozen=True):
    """A source rule that a program breaks. `rule` is its `forbid` or `require`, as written."""

    rule: str
    summary: str
    places: tuple[Region, ...] = ()


class Match(Record, frozen=True):
    """A stretch of code that both sides of a pair have."""

    a: Region
    b: Region


class SimilarPair(Record, frozen=True):
    """Two submissions that share code. With `earlier`, `b` is from an earlier term."""

    a: str
    b: str
    score: float
    matches: tuple[Match, ...] = ()
    earlier: bool = False
    notable: bool = False
    """High enough for the TA's queue."""


class Ignored(Record, frozen=True):
    """An entry of the input that is nobody's submission."""

    source: str
    reason: str


class Absent(Record, frozen=True):
    """A student on the worksheet who handed nothing in."""

    id: str
    name: str


class Results(Record, frozen=True):
    """One run over a class."""

    format: int
    assignment: str
    students: tuple[StudentResult, ...]
    title: str = ""
    seed: int = 0
    sandbox: str = ""
    compiler: str = ""
    similar: tuple[SimilarPair, ...] = ()
    ignored: tuple[Ignored, ...] = ()
    absent: tuple[Absent, ...] = ()
    notices: tuple[str, ...] = ()
    """What the TA should know about the run as a whole."""
