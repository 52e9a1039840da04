"""Compiling and linking one project as it stands."""

import posixpath
import re
import shutil
from collections.abc import Callable, Sequence
from pathlib import Path

from grader.build import cache
from grader.build.environment import Environment
from grader.build.errors import BuildError
from grader.build.toolchain import PROBE, SANITIZERS
from grader.build.tools import Tools, open_tools
from grader.build.workspace import workspace, write_files
from grader.errors import GraderError
from grader.languages.cpp import containers, diagnostics, headers, native
from grader.languages.cpp.diagnostics import Diagnostic
from grader.languages.cpp.fixups import TOLERATED
from grader.languages.cpp.known_names import LIBRARY_CALLS
from grader.languages.cpp.libraries import library_object
from grader.languages.cpp.project import Project
from grader.languages.cpp.source import as_bytes, code_only

_ALL_ATTEMPTS = 2
_MAY_SHADOW = re.compile(rf"(?<![\w.>])(?:{'|'.join(sorted(LIBRARY_CALLS))})\s*[;,=\[{{]")


class Compiler:
    """Builds in `tools.folder`, and never compiles the same thing twice."""

    def __init__(
        self, environment: Environment, tools: Tools, is_library: Callable[[str], object]
    ) -> None:
        self.may_precompile = True
        self.has_precompiled = False
        self.source_folder = tools.folder / "src"
        self._environment = environment
        self._tools = tools
        self._is_library = is_library
        self._objects: dict[object, tuple[Path, list[Diagnostic]]] = {}
        (tools.folder / "bin").mkdir()

    def build(self, project: Project, name: str, *, sanitized: bool = False) -> list[Diagnostic]:
        """Build `bin/<name>`, or return why not."""
        files = {path: as_bytes(text) for path, text in project.files.items()}
        write_files(self.source_folder, files)
        extra = SANITIZERS if sanitized else ()
        results = [self._object(project, unit, extra) for unit in project.units]
        if problems := [problem for _, found in results for problem in found]:
            return problems
        toolchain = self._environment.toolchain
        objects = [*(path for path, _ in results), native.runtime(toolchain, sanitized=sanitized)]
        leading = (self._leading(project, unit, extra) for unit in project.units)
        objects += {made for each in leading if (made := containers.object_for(toolchain, each))}
        program = self._tools.folder / "bin" / name
        command = [*toolchain.command, *extra, *map(str, objects), "-o", str(program)]
        # A linked-in library would call a student's global named `read` for the C library's.
        shadows = any(_MAY_SHADOW.search(code_only(text)) for text in project.files.values())
        options = native.link_options(toolchain, linked_in=not (sanitized or shadows))
        outcome = self._tools.run([*command, *options], self._tools.folder)
        if not outcome.succeeded and "libstdc++.a" in outcome.output:
            # The linked-in library clashes with the runtime or the program; the shared one yields.
            outcome = self._tools.run([*command, *toolchain.link_options], self._tools.folder)
        if not outcome.succeeded:
            problems = diagnostics.link_problems(outcome.output)
            return problems or [diagnostics.unexplained(outcome.output)]
        program.chmod(0o700)
        return []

    def _object(
        self, project: Project, unit: str, extra: Sequence[str]
    ) -> tuple[Path, list[Diagnostic]]:
        key = (unit, project.options, extra, self.may_precompile, tuple(project.files.items()))
        if key not in self._objects:
            target = self._tools.folder / f"{len(self._objects)}.o"
            if self._is_library(unit) and (
                shared := library_object(self._environment, project.files, unit)
            ):
                shutil.copyfile(shared, target)
                self._objects[key] = target, []
            else:
                self._objects[key] = target, self._compile(project, unit, extra, target)
        return self._objects[key]

    def _leading(self, project: Project, unit: str, extra: Sequence[str]) -> tuple[str, ...]:
        """The unit's headers that may be read ahead of it."""
        usual = not extra and all(option.startswith("-include") for option in project.options)
        if not (self.may_precompile and usual):
            return ()
        return headers.leading_headers(project, unit, self._is_library)

    def _compile(
        self, project: Project, unit: str, extra: Sequence[str], target: Path
    ) -> list[Diagnostic]:
        options = (*project.options, *extra)
        toolchain = self._environment.toolchain
        limit = self._environment.assignment.settings.limits.compile_seconds
        if self._tools.cpu_seconds > _ALL_ATTEMPTS * limit:
            raise BuildError(f"Compiling took longer than its limit of {limit:g} s.")
        command = [*toolchain.command, *toolchain.compile_options, f"-I{native.shims()}"]
        if prefix := headers.precompiled(toolchain, self._leading(project, unit, extra)):
            self.has_precompiled = True
            command += ["-include", str(prefix)]
        command += [*options, "-x", "c++", "-c", f"./{posixpath.normpath(unit)}", "-o", str(target)]
        outcome = self._tools.run(command, self.source_folder)
        if outcome.succeeded and "-fpermissive" not in options:
            return []
        problems = diagnostics.compile_problems(outcome.output, project.files)
        if "-fpermissive" in options:
            # That option forgives real type errors too, which must still count.
            problems = [problem for problem in problems if not _is_forgiven(problem)]
        return problems or ([] if outcome.succeeded else [diagnostics.unexplained(outcome.output)])


def _is_forgiven(problem: Diagnostic) -> bool:
    return "[-fpermissive]" in problem.text and bool(TOLERATED.search(problem.text))


def prove_compiler(environment: Environment) -> None:
    """Raise GraderError unless a known-good program builds: a broken compiler is nobody's zero."""
    toolchain = environment.toolchain

    def make(_: Path) -> None:
        with workspace() as folder, open_tools(environment, folder) as tools:
            project = Project({PROBE.name: PROBE.read_text()}, (PROBE.name,))
            try:
                problems = Compiler(environment, tools, lambda _: False).build(project, "probe")
                cause = problems[0].text if problems else ""
            except BuildError as error:
                cause = error.message
        if cause:
            raise GraderError(f"{toolchain.identity} cannot build even a correct program: {cause}")

    key = (toolchain, environment.sandbox, environment.assignment.settings.limits)
    cache.fill(cache.entry("support", key), make)
