"""A built submission, ready to be run."""

import contextlib
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import msgspec

from grader.build import support
from grader.build.environment import Environment
from grader.build.tools import MEGABYTE
from grader.build.workspace import write_files
from grader.errors import GraderError
from grader.model.program import Reply, State
from grader.model.verdict import Accommodation, Crash
from grader.sandbox.budget import Budget
from grader.sandbox.supervisor import Job, Supervisor
from grader.sandbox.terminal import Ending, Terminal

_SANITIZER_SLOWDOWN = 10
_SANITIZER_ENVIRONMENT = {
    "ASAN_OPTIONS": "detect_leaks=0:symbolize=0:print_legend=0:quarantine_size_mb=16",
    "UBSAN_OPTIONS": "print_stacktrace=1:symbolize=0",
}

Rerun = Callable[[Sequence[str]], Ending | None]
"""Runs a session again with a sanitized command, and says how that ended, if it did."""


class Launch(NamedTuple):
    """How to run what a build made. `command` is relative to the folder that a session runs in."""

    command: Sequence[str]
    explain: Callable[[Ending, Rerun], Crash]
    accommodations: tuple[Accommodation, ...] = ()
    environment: Mapping[str, str] = {}
    readable: Sequence[Path] = ()


@dataclass
class LiveSession:
    """One session of a BuiltProgram."""

    opening: Reply
    _terminal: Terminal
    _explain: Callable[[Ending, Sequence[str]], Crash]
    _inputs: list[str] = field(default_factory=list)

    def send(self, line: str) -> Reply:
        """Type a line and Enter."""
        self._inputs.append(line)
        return self._terminal.send(line)

    def crash(self) -> Crash:
        """Why and where it crashed."""
        if self._terminal.ending is None:
            raise GraderError("A program that had not crashed was asked why it crashed.")
        return self._explain(self._terminal.ending, self._inputs)


class BuiltProgram:
    """A `grader.model.program.Program`. Its sessions share one sandbox, and nothing else."""

    def __init__(self, launch: Launch, environment: Environment, scratch: Path) -> None:
        self.accommodations = launch.accommodations
        self._launch = launch
        self._scratch = scratch
        self._limits = environment.assignment.settings.limits
        self._budget = Budget(self._limits)
        self._running = False
        scratch.mkdir()
        mounts = environment.mounts((), launch.readable, scratch)
        self._supervisor = Supervisor(
            support.supervisor(environment.toolchain),
            environment.sandbox,
            "session",
            scratch,
            mounts,
        )

    @contextlib.contextmanager
    def start(
        self, seed: int, files: Mapping[str, bytes] | None = None, effort: float = 1
    ) -> Iterator[LiveSession]:
        """Start a session in a fresh folder that holds `files`."""
        if self._running:
            raise GraderError("A session was started while another was open.")
        given = files or {}
        job = self._job(seed, given)

        def explain(ending: Ending, inputs: Sequence[str]) -> Crash:
            return self._launch.explain(
                ending, lambda command: self._rerun(job._replace(command=command), given, inputs)
            )

        self._running = True
        self._budget.effort = effort
        try:
            write_files(self._scratch, given)
            with contextlib.closing(Terminal(self._supervisor, job, self._budget)) as terminal:
                yield LiveSession(terminal.opening(), terminal, explain)
        finally:
            self._running = False

    def close(self) -> None:
        """End the sandbox."""
        self._supervisor.close()

    def _job(self, seed: int, files: Mapping[str, bytes]) -> Job:
        # The environment's size moves the stack, for programs that seed from an address.
        padding = "." * (16 * (zlib.crc32(b"%d" % seed) % 1024))
        environment = {**self._launch.environment, "GRADER_SEED": f"{seed:08x}", "PAD": padding}
        return Job(
            self._launch.command,
            self._scratch,
            environment,
            self._limits.cpu_seconds,
            self._limits.memory_mb * MEGABYTE,
            self._limits.disk_mb * MEGABYTE + sum(map(len, files.values())),
        )

    def _rerun(self, job: Job, files: Mapping[str, bytes], inputs: Sequence[str]) -> Ending | None:
        seconds = _SANITIZER_SLOWDOWN * self._limits.cpu_seconds
        environment = {**job.environment, **_SANITIZER_ENVIRONMENT}
        job = job._replace(environment=environment, cpu_seconds=seconds, sanitized=True)
        budget = Budget(msgspec.structs.replace(self._limits, cpu_seconds=seconds))
        write_files(self._scratch, files)
        with contextlib.closing(Terminal(self._supervisor, job, budget)) as terminal:
            reply = terminal.opening()
            for line in inputs:
                if reply.state is State.WAITING:
                    reply = terminal.send(line)
            return terminal.ending
