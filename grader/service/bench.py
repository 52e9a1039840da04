"""The conditions under which programs are graded."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from grader.assignment.load import built_in
from grader.build.toolchain import Toolchain, find_toolchain
from grader.errors import InputError
from grader.judging import DEFAULT_ASSIGNMENT
from grader.model.assignment import Assignment
from grader.model.results import FORMAT, Results, StudentResult
from grader.model.verdict import Verdict
from grader.sandbox.confinement import NO_SANDBOX, Sandbox, find_sandbox
from grader.service.keys import assignment_digest, code_digest, digest

# The cause may hold a path of the TA's machine, so the student's page does not get it.
GRADER_ERROR = Verdict("grader-error", problem="The grader failed before it reached a verdict.")


@dataclass(frozen=True)
class Bench:
    """All that decides a verdict, besides the sources."""

    assignment: Assignment
    toolchain: Toolchain
    sandbox: Sandbox
    seed: int

    def digest(self, unrelated: Collection[Path]) -> str:
        """For cache keys. `unrelated` paths are no part of the assignment, even in its folder."""
        cases = assignment_digest(self.assignment, unrelated)
        machine = (repr(self.toolchain), self.sandbox.name)
        return digest("verdict", code_digest(), cases, *machine, str(self.seed))

    def results(self, students: tuple[StudentResult, ...]) -> Results:
        """These grades, with how they were reached."""
        settings = self.assignment.settings
        return Results(
            FORMAT,
            settings.name,
            students,
            title=settings.title,
            seed=self.seed,
            sandbox=self.sandbox.name,
            compiler=self.toolchain.identity,
        )


def find_bench(
    assignment: Assignment, seed: int, *, own_code: bool, no_sandbox: bool = False
) -> Bench:
    """This machine's tools. Other people's code runs without a sandbox only on request."""
    toolchain = find_toolchain()
    sandbox = NO_SANDBOX if no_sandbox else find_sandbox() or NO_SANDBOX
    if sandbox.name == NO_SANDBOX.name and not (own_code or no_sandbox):
        raise InputError(
            "No sandbox works on this machine, so students' code could read and change your "
            "files. `grader doctor` says what to install; --no-sandbox accepts the risk."
        )
    return Bench(assignment, toolchain, sandbox, seed)


def assignment_argument(assignment: Assignment) -> str:
    """What a student would give to --assignment. Reports hold no path of the TA's machine."""
    is_default = assignment.folder == built_in()[DEFAULT_ASSIGNMENT].resolve()
    return "" if is_default else assignment.folder.name
