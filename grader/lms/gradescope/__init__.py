"""Gradescope's `results.json`. Students read all of it."""

import json

from grader.model.results import CheckResult, StudentResult
from grader.model.verdict import Block, Evidence, Failure, Line

_LAST_INPUTS = 40
_STATUS = {
    "no-build": "Your program does not compile.",
    "rejected": "Your upload could not be graded.",
    "grader-error": "The grader failed, through no fault of yours. Please tell the course staff.",
}


def gradescope_json(result: StudentResult, seconds: float) -> bytes:
    """One student's grade, with a test for each check."""
    result = result.for_student()
    document: dict[str, object] = {
        "execution_time": round(seconds),
        "output": _overview(result),
        "output_format": "text",
        "visibility": "visible",
    }
    # Without a score Gradescope reports a failed autograder, which is the truth. A 0 is not.
    if result.score is not None:
        document["score"] = result.score
        document["tests"] = [_test(check, n) for n, check in enumerate(result.checks, 1)]
    return json.dumps(document, indent=2).encode() + b"\n"


def _overview(result: StudentResult) -> str:
    lines = [_STATUS.get(result.status, "")]
    if result.status != "grader-error":
        lines.append(result.problem)
    lines += [
        f"Penalty {penalty.id}: -{penalty.points:g}. {penalty.override or penalty.reason}"
        for penalty in result.penalties
    ]
    lines += [f"{item.id}: {item.points:+g}. {item.reason}" for item in result.adjustments]
    lines += [f"Forgiven in the build: {item.detail}" for item in result.accommodations]
    return "\n".join(filter(None, lines))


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
        "output": "\n\n".join(filter(None, parts)),
        "output_format": "text",
        "visibility": "visible",
    }


def _failure(failure: Failure) -> str:
    shown = _evidence(failure.evidence) if failure.evidence else ""
    return "\n".join(filter(None, (failure.summary, failure.hint, shown)))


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
