"""Gradescope's `results.json`. Students read all of it."""

import json

from grader.model.results import CheckResult, StudentResult
from grader.model.verdict import Block, Evidence, Failure, Line

_LAST_INPUTS = 40
_STATUS = {
    "no-build": "Your program does not compile.",
    "rejected": "Your upload could not be graded.",
}
_NOT_GRADED = (
    "The grader failed, through no fault of yours. This is not your grade. "
    "Please tell the course staff."
)
_UNCONFINED = "For the course staff: no sandbox works here, so the program ran without one."


def gradescope_json(result: StudentResult, seconds: float, unconfined: bool = False) -> bytes:
    """One student's grade, with a test for each check."""
    notice = _UNCONFINED if unconfined else ""
    if result.score is None:
        return failure_json(notice)
    result = result.for_student()
    return _document(
        _lines(_overview(result), notice),
        execution_time=round(seconds),
        score=result.score,
        tests=[_test(check, n) for n, check in enumerate(result.checks, 1)],
    )


def failure_json(message: str) -> bytes:
    """The file for a wrong call or a grader error. Students read `message` too."""
    # Gradescope refuses a file with neither a score nor tests. This test is worth nothing.
    test = {"name": "Not graded", "score": 0, "max_score": 0, "status": "failed"}
    return _document(_lines(_NOT_GRADED, message), tests=[test | _shown(_NOT_GRADED)])


def _document(output: str, **keys: object) -> bytes:
    return json.dumps(_shown(output) | keys, indent=2).encode() + b"\n"


def _shown(output: str) -> dict[str, object]:
    return {"output": output, "output_format": "text", "visibility": "visible"}


def _lines(*lines: str) -> str:
    return "\n".join(filter(None, lines))


def _overview(result: StudentResult) -> str:
    lines = [_STATUS.get(result.status, ""), result.problem]
    lines += [
        f"Penalty {penalty.id}: -{penalty.points:g}. {penalty.override or penalty.reason}"
        for penalty in result.penalties
    ]
    lines += [f"{item.id}: {item.points:+g}. {item.reason}" for item in result.adjustments]
    lines += [f"Forgiven in the build: {item.detail}" for item in result.accommodations]
    return _lines(*lines)


def _test(check: CheckResult, number: int) -> dict[str, object]:
    parts = [check.blocked_by, *map(_failure, check.failures)]
    if check.status != "passed" and check.rule:
        parts.append(f"The rule: {check.rule}")
    if check.status != "passed":
        cases = (f"{c.name}{' (hidden)' * c.hidden}: {c.status}" for c in check.cases)
        parts.append("\n".join(cases))
    return {
        "number": str(number),
        "name": check.title or check.id,
        "score": check.points,
        "max_score": check.max_points,
        "status": "passed" if check.status == "passed" else "failed",
        **_shown("\n\n".join(filter(None, parts))),
    }


def _failure(failure: Failure) -> str:
    shown = _evidence(failure.evidence) if failure.evidence else ""
    return _lines(failure.summary, failure.hint, shown)


def _evidence(evidence: Evidence) -> str:
    typed = [turn.typed or "(Enter)" for turn in evidence.turns if turn.typed is not None]
    if len(typed) > _LAST_INPUTS:
        typed = ["...", *typed[-_LAST_INPUTS:]]
    lines = [f"Typed: {' | '.join(typed)}"] if typed else []
    for heading, blocks in (("Expected:", evidence.expected), ("Yours:", evidence.actual)):
        rows = [row for block in blocks for row in _rows(block)] or ["(nothing)"]
        lines += [heading, *(f"    {row}" for row in rows)]
    return "\n".join(lines)


def _rows(block: Block) -> list[str]:
    if isinstance(block, Line):
        return ["".join(span.text for span in block.spans)]
    return [" ".join(cell.text for cell in row) for row in block.rows]
