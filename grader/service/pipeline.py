"""From one student's sources to a verdict."""

from grader.build.environment import Environment
from grader.build.errors import BuildError
from grader.build.toolchain import Toolchain
from grader.judging import Judge
from grader.languages import build
from grader.model.assignment import Assignment
from grader.model.submission import Sources
from grader.model.verdict import Verdict
from grader.sandbox.confinement import Sandbox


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
        with build(sources, Environment(assignment, toolchain, sandbox)) as program:
            findings = judge.judge(program, seed)
            return Verdict("graded", findings, tuple(program.accommodations))
    except BuildError as error:
        return Verdict(
            "no-build", accommodations=tuple(error.accommodations), problem=error.message
        )
