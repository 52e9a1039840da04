"""The account that `grader check` gives a student. The score comes last, where the eye is."""

from collections.abc import Mapping

from rich.text import Text

from grader.model.results import CheckResult, StudentResult
from grader.model.submission import Submission
from grader.model.verdict import Crash, Evidence, Failure
from grader.reports.breakdown import student_flags, tally, title_of, to_fix
from grader.reports.comparison import Row, Size, compare
from grader.reports.listing import Listing, listings
from grader.reports.terminal.replay import print_headings, print_rows
from grader.reports.terminal.screen import Screen, literal
from grader.reports.text import count, number

_CHECKS_WITH_EVIDENCE = 3
_FAILURES = 3
_ROWS = 3
_ITEMS = 10
_PROBLEM_LINES = 25
_SIZE = Size(rows=40, characters=240, cells=12)
_PROBLEMS = {
    "no-build": "Your program does not build, so no check could be run.",
    "rejected": "This upload cannot be graded.",
    "grader-error": "The grader failed. That is not your fault, and there is no score.",
}


def print_check(result: StudentResult, submission: Submission) -> None:
    """Print what failed, what to try, and how the score adds up."""
    result = result.for_student()
    screen = Screen()
    screen.say("Checked ", literal(submission.upload, "bold"))
    if result.status != "graded":
        _print_problem(screen, result)
    files = listings(submission.sources)
    checks = to_fix(result)
    for place, check in enumerate(c for c in checks if c.status == "failed"):
        _print_failed(screen, check, files, with_evidence=place < _CHECKS_WITH_EVIDENCE)
    _print_blocked(screen, [check for check in checks if check.status == "blocked"])
    _print_list(screen, "Packaging: fix this before you upload", list(submission.packaging))
    notes = [item.detail for item in student_flags(result)]
    _print_list(screen, "Notes (no points lost)", notes + [a.detail for a in result.accommodations])
    _print_list(screen, "Style advice (the grader takes no points for it)", _style(result))
    _print_score(screen, result)


def _print_problem(screen: Screen, result: StudentResult) -> None:
    screen.line()
    screen.say(Text(_PROBLEMS[result.status], "bold red"))
    lines = result.problem.rstrip().split("\n")
    if result.status == "rejected":
        screen.say(literal(result.problem), indent=2)
        return
    grader_error = result.status == "grader-error"
    for line in lines[-_PROBLEM_LINES:] if grader_error else lines[:_PROBLEM_LINES]:
        screen.line(literal(line), indent=2)


def _print_failed(
    screen: Screen, check: CheckResult, files: Mapping[str, Listing], with_evidence: bool
) -> None:
    screen.line()
    points = f"  {number(check.points)} / {number(check.max_points)}"
    screen.say(Text("FAILED ", "bold red"), literal(title_of(check), "bold"), points)
    for place, failure in enumerate(check.failures[:_FAILURES]):
        if place:
            screen.line()
        _print_failure(screen, failure, files, with_evidence and place == 0)
    if len(check.failures) > _FAILURES:
        screen.say(f"And {count(len(check.failures) - _FAILURES, 'more failure')}.", indent=2)
    if hidden := [case.name for case in check.cases if case.hidden and case.status == "failed"]:
        screen.say("Hidden cases that failed: ", literal(", ".join(hidden)), indent=2)
    if check.rule and not any(failure.hint for failure in check.failures):
        screen.say(Text("Rule: ", "bold"), literal(check.rule), indent=2)


def _print_failure(
    screen: Screen, failure: Failure, files: Mapping[str, Listing], with_evidence: bool
) -> None:
    screen.say(literal(failure.summary), indent=2)
    if failure.crash:
        _print_crash(screen, failure.crash, files, told=failure.crash.kind in failure.summary)
    if failure.evidence and with_evidence:
        _print_evidence(screen, failure.evidence)
    if failure.hint:
        screen.say(Text("Try: ", "bold cyan"), literal(failure.hint), indent=2)
    if failure.replay:
        screen.line(literal(f"See it: {failure.replay}", "dim", limit=10_000), indent=2)


def _print_crash(screen: Screen, crash: Crash, files: Mapping[str, Listing], told: bool) -> None:
    if not told:
        screen.say(literal(f"The crash: {crash.kind}."), indent=2)
    lines = files[crash.file].lines if crash.file in files else []
    if 0 < crash.line <= len(lines):
        code = literal(lines[crash.line - 1].strip(), "bold", limit=200)
        screen.line(literal(f"{crash.file}:{crash.line}: "), code, indent=4)


def _print_evidence(screen: Screen, evidence: Evidence) -> None:
    typed = [turn.typed or "(Enter)" for turn in evidence.turns if turn.typed is not None]
    if typed:
        screen.say("Typed: ", literal(", ".join(typed), "cyan", limit=120), indent=4, hang=2)
    compared = compare(evidence.expected, evidence.actual, _SIZE)
    rows = [row for row in compared if isinstance(row, Row) and row.differs]
    if rows:
        print_headings(screen, indent=4)
        print_rows(screen, rows[:_ROWS], indent=4)
    if len(rows) > _ROWS:
        screen.line(Text("(More lines differ.)", "dim"), indent=4)


def _print_blocked(screen: Screen, checks: list[CheckResult]) -> None:
    for cause in dict.fromkeys(check.blocked_by for check in checks):
        titles = ", ".join(title_of(check) for check in checks if check.blocked_by == cause)
        screen.line()
        screen.say(Text("BLOCKED ", "bold yellow"), literal(titles, "bold"), hang=2)
        screen.say("Could not be tested. ", literal(cause), indent=2)


def _style(result: StudentResult) -> list[str]:
    advice = []
    for note in result.style:
        if not note.ok:
            lines = ", ".join(map(str, note.lines[:5])) + (", ..." if len(note.lines) > 5 else "")
            advice.append(f"{note.summary} ({note.file}:{lines})" if lines else note.summary)
    return advice


def _print_list(screen: Screen, heading: str, items: list[str]) -> None:
    if items:
        screen.line()
        screen.say(Text(heading, "bold"))
    for item in items[:_ITEMS]:
        screen.say("- ", literal(item), indent=2, hang=2)
    if len(items) > _ITEMS:
        screen.say(f"And {len(items) - _ITEMS:,} more.", indent=2)


def _print_score(screen: Screen, result: StudentResult) -> None:
    if result.score is None:
        return
    screen.line()
    entries = tally(result)
    width = max((len(entry.amount) for entry in entries), default=0)
    for entry in entries:
        note = "" if entry.override is None else f" (set by the TA: {entry.override})"
        label = literal(entry.label + note)
        screen.say(f"{entry.amount:>{width}}  ", label, indent=2, hang=width + 2)
    style = "bold green" if result.score >= result.max_score else "bold"
    screen.line(Text(f"Score: {number(result.score)} / {number(result.max_score)}", style))
