"""The conditions under which programs are built and run."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import grader
from grader.build import cache
from grader.build.toolchain import Toolchain
from grader.model.assignment import Assignment
from grader.sandbox.confinement import Sandbox
from grader.sandbox.mounts import SYSTEM_LIBRARIES, Mounts


@dataclass(frozen=True)
class Environment:
    """What every step of a build needs to know."""

    assignment: Assignment
    toolchain: Toolchain
    sandbox: Sandbox
    interpreter: tuple[Path, ...] = ()
    """What an interpreted program needs to see besides."""
    hidden: tuple[str, ...] = ()
    """Patterns for what it must not see within those folders."""

    def mounts(self, system: Sequence[Path], readable: Sequence[Path], writable: Path) -> Mounts:
        """Mounts in which the grader and its cases never show, wherever they are installed."""
        roots = (*SYSTEM_LIBRARIES, *self.toolchain.folders, *self.interpreter, *system)
        hidden = [Path(grader.__file__).parent.parent, self.assignment.folder, cache.cache_root()]
        for pattern in self.hidden:
            hidden += [folder for root in roots for folder in root.glob(pattern)]
        return Mounts(tuple(dict.fromkeys(roots)), tuple(hidden), tuple(readable), (writable,))
