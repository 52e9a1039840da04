"""From one student's sources to a verdict."""

from grader.assignment import Assignment
from grader.build import BuildError, build
from grader.build.toolchain import Toolchain
from grader.findings import Verdict
from grader.judge import Judge
from grader.run.sandbox import Sandbox
from grader.submission import Sources


def grade(
    sources: Sources,
    assignment: Assignment,
    judge: Judge,
    toolchain: Toolchain,
    sandbox: Sandbox,
    seed: int,
) -> Verdict:
    """Build the program and judge it. A student's fault is a verdict; only the grader's raises."""
    try:
        with build(sources, assignment, toolchain, sandbox) as program:
            findings = judge.judge(program, seed)
            return Verdict("graded", findings, tuple(program.accommodations))
    except BuildError as error:
        return Verdict(
            "no-build", accommodations=tuple(error.accommodations), problem=error.message
        )
