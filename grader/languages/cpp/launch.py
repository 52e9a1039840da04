"""Running a C++ program that has been built, and tracing its addresses to the student's lines."""

import functools
import posixpath
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from grader.build.environment import Environment
from grader.build.errors import BuildError
from grader.build.program import Launch
from grader.build.tools import Tools
from grader.languages.cpp.compiler import Compiler
from grader.languages.cpp.crashes import Explainer
from grader.languages.cpp.project import Project


@dataclass(frozen=True)
class Launcher:
    """A project whose program `compiler` has left in `bin/`."""

    project: Project
    compiler: Compiler
    is_library: Callable[[str], object]
    environment: Environment
    tools: Tools

    def launch(self) -> Launch:
        """How to run it."""
        command = "../bin/program"
        explain = Explainer(
            command,
            self._locate,
            functools.cache(self._build_sanitized),
        )
        return Launch(
            [command], explain, self.project.accommodations, readable=[self.tools.folder / "bin"]
        )

    def _build_sanitized(self) -> str | None:
        try:
            failed = self.compiler.build(self.project, "sanitized", sanitized=True)
        except BuildError:
            return None
        return None if failed else "../bin/sanitized"

    def _locate(self, command: str, addresses: Sequence[int]) -> tuple[str, int]:
        addr2line = self.environment.toolchain.tool("addr2line")
        if not addr2line or not addresses:
            return "", 0
        folder = self.compiler.source_folder
        try:
            outcome = self.tools.run([addr2line, "-e", command, *map(hex, addresses)], folder)
        except BuildError:
            return "", 0
        for name, line in re.findall(r"(?m)^(.+):([1-9]\d*)\b.*$", outcome.output):
            path = posixpath.relpath(folder / name, folder)
            if path in self.project.files and not self.is_library(path):
                return path, int(line)
        return "", 0
