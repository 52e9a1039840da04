"""`grader doctor`: what this machine can do, shown by grading the programs in this folder."""

import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from grader.assignment.load import load_assignment
from grader.build.environment import Environment
from grader.build.toolchain import has_sanitizers
from grader.errors import MissingToolError
from grader.judging import DEFAULT_SEED, load_judge
from grader.languages import build
from grader.model.submission import SourceFile, Sources
from grader.model.verdict import Failure
from grader.service.bench import Bench, find_bench
from grader.service.pipeline import grade
from grader.service.worker import failed

_HERE = Path(__file__).parent
_GET_BUBBLEWRAP = "Install bubblewrap (apt install bubblewrap) and allow it user namespaces."


class Diagnosis(NamedTuple):
    """How one thing stands. Without a `needed` one, no grade can be trusted."""

    subject: str
    ok: bool
    detail: str
    needed: bool = True

    def line(self) -> str:
        """For the terminal."""
        mark = "ok" if self.ok else "FAILED" if self.needed else "missing"
        return f"{mark:<8} {self.subject:<11} {self.detail}"


def examine() -> Iterator[Diagnosis]:
    """Each diagnosis, as it is reached."""
    try:
        bench = find_bench(load_assignment(_HERE / "sample"), DEFAULT_SEED, own_code=True)
    except MissingToolError as error:
        yield Diagnosis("Compiler", False, str(error))
        return
    yield Diagnosis("Compiler", True, bench.toolchain.identity)
    yield Diagnosis("Sandbox", *_sandbox(bench.sandbox.name), needed=False)
    yield Diagnosis("Grading", *_attempt(_grading, bench))
    yield Diagnosis("Chance", *_attempt(_chance, bench))
    yield Diagnosis("Sanitizers", *_attempt(_sanitizers, bench), needed=False)


def _attempt(test: Callable[[Bench], tuple[bool, str]], bench: Bench) -> tuple[bool, str]:
    try:
        return test(bench)
    except Exception as error:
        return False, failed(error).cause


def _sandbox(name: str) -> tuple[bool, str]:
    if name == "bubblewrap":
        return True, name
    if name == "landlock":
        return True, f"landlock, which stops less than bubblewrap. {_GET_BUBBLEWRAP}"
    remedy = _GET_BUBBLEWRAP if sys.platform == "linux" else "Only Linux has one."
    return False, f"none, so `grader run` needs --no-sandbox. {remedy}"


def _grading(bench: Bench) -> tuple[bool, str]:
    if failures := _failures("good.cpp", bench):
        return False, f"a known-good program lost its points: {failures[0].summary}"
    return True, "a known-good program earned full marks"


def _chance(bench: Bench) -> tuple[bool, str]:
    drawn = []
    with build(
        _program("randomness.cpp"), Environment(bench.assignment, bench.toolchain, bench.sandbox)
    ) as program:
        for seed in (1, 1, 2):
            with program.start(seed) as game:
                drawn.append(game.opening.output)
    if drawn[0] == drawn[1] != drawn[2]:
        return True, "the seed decides a program's clocks and random device"
    return False, "the seed does not decide a program's clocks and random device. Try g++ on Linux."


def _sanitizers(bench: Bench) -> tuple[bool, str]:
    if not has_sanitizers(bench.toolchain):
        return False, (
            "reports may not name the line of a crash. Install the compiler's sanitizers "
            "(dnf install libasan libubsan; for clang, apt install libclang-rt-dev)."
        )
    if any(f.crash and f.crash.line for f in _failures("crashing.cpp", bench)):
        return True, "a crash was traced to its line"
    return False, "they are installed, but did not trace a crash to its line"


def _failures(name: str, bench: Bench) -> list[Failure]:
    judge = load_judge(bench.assignment)
    verdict = grade(
        _program(name), bench.assignment, judge, bench.toolchain, bench.sandbox, bench.seed
    )
    if verdict.status != "graded":
        return [Failure(verdict.problem)]
    return [failure for finding in verdict.findings.checks for failure in finding.failures]


def _program(name: str) -> Sources:
    return Sources("cpp", name, (SourceFile(name, (_HERE / name).read_bytes()),))
