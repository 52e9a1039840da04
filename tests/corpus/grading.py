"""Building one source text and judging it, as `grader run` would."""

import functools
from collections.abc import Iterable

from grader.assignment.load import load_assignment
from grader.build.environment import Environment
from grader.build.toolchain import find_toolchain
from grader.judging import DEFAULT_SEED, load_judge
from grader.languages import build, prepare
from grader.model.submission import SourceFile, Sources
from grader.model.verdict import Findings
from grader.sandbox.confinement import NO_SANDBOX, find_sandbox


@functools.cache
def environment():
    """The assignment, toolchain and sandbox, with the build cache filled."""
    found = Environment(
        load_assignment("minesweeper"), find_toolchain(), find_sandbox() or NO_SANDBOX
    )
    prepare(found, batch=True)
    return found


@functools.cache
def judge():
    return load_judge(environment().assignment)


def built(source: str):
    return build(
        Sources("cpp", "main.cpp", (SourceFile("main.cpp", source.encode()),)), environment()
    )


def findings(source: str, seeds: Iterable[int] = (DEFAULT_SEED,)) -> list[Findings]:
    with built(source) as program:
        return [judge().judge(program, seed) for seed in seeds]


def lost_checks(found: Findings) -> frozenset[str]:
    """The checks that lose points: failed, or blocked."""
    return frozenset(
        finding.check
        for finding in found.checks
        if finding.blocked_by or any(case.status == "failed" for case in finding.cases)
    )
