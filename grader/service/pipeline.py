"""The one path from a student's sources to a grade: build, judge, score."""

import shlex
from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from grader.assignment.load import built_in
from grader.build.environment import Environment
from grader.build.errors import BuildError
from grader.build.toolchain import find_toolchain
from grader.errors import InputError
from grader.judging import DEFAULT_ASSIGNMENT, Judge
from grader.languages import build
from grader.model.assignment import Assignment
from grader.model.lateness import ON_TIME, Lateness
from grader.model.results import FORMAT, Results, StudentResult, StyleNote
from grader.model.settings import Settings
from grader.model.submission import Sources, Submission
from grader.model.verdict import Failure, Verdict
from grader.sandbox.confinement import NO_SANDBOX, find_sandbox
from grader.scoring import Override, score

SandboxUse = Literal["required", "if-available", "off"]

# The cause may hold a path of the TA's machine, so the student's page does not get it.
GRADER_ERROR = Verdict("grader-error", problem="The grader failed before it reached a verdict.")


def reach_verdict(sources: Sources, environment: Environment, judge: Judge, seed: int) -> Verdict:
    """Build the program and judge it. A student's fault is a verdict; only the grader's raises."""
    try:
        with build(sources, environment) as program:
            findings = judge.judge(program, seed)
            return Verdict("graded", findings, tuple(program.accommodations))
    except BuildError as error:
        accommodations = tuple(error.accommodations)
        return Verdict("no-build", accommodations=accommodations, problem=error.message)


def grade(
    submission: Submission,
    verdict: Verdict,
    style: tuple[StyleNote, ...],
    settings: Settings,
    argument: str,
    lateness: Lateness = ON_TIME,
    overrides: Sequence[Override] = (),
) -> StudentResult:
    """Score a verdict, and add the evidence that costs nothing."""
    result = score(submission, verdict, settings, lateness, overrides)
    result = with_replay_commands(result, submission.upload, argument)
    return replace(result, style=style)


def with_replay_commands(result: StudentResult, upload: str, argument: str) -> StudentResult:
    """Give each failure the command that shows it. `argument` is for --assignment, or empty."""
    path = f"./{upload}" if upload.startswith("-") else upload
    options = ["--assignment", argument] if argument else []

    def with_command(failure: Failure) -> Failure:
        if failure.evidence is None:
            return failure
        words = ["grader", "replay", path, failure.evidence.game, *options]
        return replace(failure, replay=shlex.join(words))

    checks = (replace(c, failures=tuple(map(with_command, c.failures))) for c in result.checks)
    return replace(result, checks=tuple(checks))


def assignment_argument(assignment: Assignment) -> str:
    """What a student would give to --assignment. Reports hold no path of the TA's machine."""
    is_default = assignment.folder == built_in()[DEFAULT_ASSIGNMENT].resolve()
    return "" if is_default else assignment.folder.name


def find_environment(assignment: Assignment, sandbox: SandboxUse = "required") -> Environment:
    """This machine's tools. A program runs without a sandbox only if the caller allows it."""
    toolchain = find_toolchain()
    found = NO_SANDBOX if sandbox == "off" else find_sandbox() or NO_SANDBOX
    if sandbox == "required" and found.name == NO_SANDBOX.name:
        raise InputError(
            "No sandbox works on this machine, so students' code could read and change your "
            "files. `grader doctor` says what to install; --no-sandbox accepts the risk."
        )
    return Environment(assignment, toolchain, found)


def blank_results(environment: Environment, seed: int) -> Results:
    """Results that say how grades are reached, and hold none yet."""
    settings = environment.assignment.settings
    return Results(
        FORMAT,
        settings.name,
        students=(),
        title=settings.title,
        seed=seed,
        sandbox=environment.sandbox.name,
        compiler=environment.toolchain.identity,
    )
