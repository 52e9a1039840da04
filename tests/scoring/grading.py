"""Submissions, verdicts and settings to score without a compiler."""

import dataclasses
from pathlib import Path

from msgspec.structs import replace

from grader.model.lateness import ON_TIME
from grader.model.submission import SourceFile, Sources, Submission
from grader.model.verdict import CaseOutcome, CheckOutcome, Findings, Verdict
from grader.scoring import score
from grader.service.options import ScoringOptions, read_scoring_inputs

_OUTCOMES = {"+": "passed", "-": "failed", "w": "waived"}


def student(id_="1", name="Ada Ak", **fields):
    sources = Sources("cpp", "a.cpp", (SourceFile("a.cpp", b""),))
    participant = id_ if id_.isdigit() else ""
    plain = Submission(id_, name, f"{id_}.zip", "hw.zip", sources, participant=participant)
    return dataclasses.replace(plain, **fields)


def verdict(assignment, failures=(), flags=(), **cases):
    """Every check passes but those named: `peek="+-w"` is a case passed, failed and waived."""
    findings = []
    for check in assignment.settings.checks:
        outcomes = tuple(CaseOutcome("case", _OUTCOMES[c]) for c in cases.get(check.id, "+"))
        told = failures if check.id in cases else ()
        findings.append(CheckOutcome(check.id, outcomes, told, "It crashes first."))
    return Verdict("graded", Findings(tuple(findings), flags))


def with_settings(assignment, **changes):
    return dataclasses.replace(assignment, settings=replace(assignment.settings, **changes))


def with_policy(assignment, **changes):
    return with_settings(assignment, policy=replace(assignment.settings.policy, **changes))


def flag_ids(result):
    return [flag.id for flag in result.flags]


def scoring_inputs(assignment, submissions, **options):
    given = ScoringOptions(out=Path("unused"), **options)
    return read_scoring_inputs(given, assignment.settings, Path("assignment.toml"), submissions)


def score_with(inputs, assignment, submission, outcome):
    lateness = inputs.lateness.get(submission.id, ON_TIME)
    overrides = inputs.overrides.of(submission.id)
    return score(submission, outcome, assignment.settings, lateness, overrides)
