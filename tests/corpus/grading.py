"""Building one source text and judging it, as `grader run` would."""

import functools
from collections.abc import Iterable

from grader.assignment import load_assignment
from grader.build import build, prepare
from grader.build.toolchain import find_toolchain
from grader.findings import Findings
from grader.judge import DEFAULT_SEED, load_judge
from grader.run.sandbox import NO_SANDBOX, find_sandbox
from grader.submission import SourceFile, Sources


@functools.cache
def bench():
    """The assignment, toolchain and sandbox, with the build cache filled."""
    setting = load_assignment("minesweeper"), find_toolchain(), find_sandbox() or NO_SANDBOX
    prepare(*setting, batch=True)
    return setting


@functools.cache
def judge():
    return load_judge(bench()[0])


def built(source: str):
    return build(Sources("cpp", "main.cpp", (SourceFile("main.cpp", source.encode()),)), *bench())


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
