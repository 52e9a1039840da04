"""Building a C++ submission, with no more accommodations than it needs."""

import re
from collections import Counter
from collections.abc import Sequence

from grader.build.environment import Environment
from grader.build.errors import BuildError
from grader.build.program import Launch
from grader.build.tools import Tools
from grader.languages.cpp.compiler import Compiler, prove_compiler
from grader.languages.cpp.diagnostics import Diagnostic, describe
from grader.languages.cpp.fixups import Fixups
from grader.languages.cpp.includes import IncludeResolver
from grader.languages.cpp.launch import Launcher
from grader.languages.cpp.project import Project, folded_stem, is_source, nearness
from grader.languages.cpp.source import code_only
from grader.model.submission import Sources

_MOST_ATTEMPTS = 60


class _Unbuildable(BuildError):
    """An error in the code, as opposed to a limit that the compiler passed."""


class CppBuild:
    """One submission's way from sources to a program."""

    def __init__(self, sources: Sources, environment: Environment, tools: Tools) -> None:
        assignment = environment.assignment
        self._resolver = IncludeResolver(
            sources, assignment.provided, assignment.settings.accommodations
        )
        self._fixups = Fixups(self._resolver, clang=environment.toolchain.clang).in_order()
        self._compiler = Compiler(environment, tools, self._resolver.library_of)
        self._environment = environment
        self._tools = tools
        self._attempts = 0

    def launch(self) -> Launch:
        """Build the program. Raises BuildError."""
        try:
            project = self._build()
        except BuildError:
            prove_compiler(self._environment)
            raise
        is_library = self._resolver.library_of
        return Launcher(
            project, self._compiler, is_library, self._environment, self._tools
        ).launch()

    def _build(self) -> Project:
        start = self._resolver.start()
        try:
            return self._solve(start, self._attempt(start))
        except _Unbuildable:
            if not self._compiler.has_precompiled:
                raise
        # Nobody gets a zero on the word of a precompiled header.
        self._compiler.may_precompile, self._attempts = False, 0
        return self._solve(start, self._attempt(start))

    def _attempt(self, project: Project) -> list[Diagnostic]:
        self._attempts += 1
        return self._compiler.build(project, "program")

    def _solve(
        self, project: Project, problems: list[Diagnostic], older: Sequence[Diagnostic] = ()
    ) -> Project:
        """The project that builds, reached by fixups and by adding the student's other files."""
        if not problems:
            return project
        failures = []
        for unit in _possible_definers(project, problems):
            if self._attempts < _MOST_ATTEMPTS:
                larger = self._resolver.adding(project, unit)
                after = self._attempt(larger)
                try:
                    if problems[0] not in after:
                        return self._solve(larger, after)
                except _Unbuildable as failure:
                    failures.append(failure)
        for fixup in self._fixups:
            if self._attempts < _MOST_ATTEMPTS and (tried := fixup(project, problems)):
                after = self._attempt(tried)
                if _is_progress(problems, after):
                    return self._solve(tried, after, older or problems)
        if failures:
            raise failures[0]
        # An error that was there before any fixup is surely the student's.
        first = next((problem for problem in problems if problem in older), problems[0])
        raise _Unbuildable(describe(first, project.files), project.accommodations)


def _possible_definers(project: Project, problems: Sequence[Diagnostic]) -> list[str]:
    """Source files, not built yet, that may define what the linker misses; the likeliest first."""
    if not problems[0].linking or any(re.match("multiple|duplicate", p.text) for p in problems):
        return []
    name = "".join(problems[0].symbol[-1:])
    reached = project.reached()
    spare = {
        path: code
        for path, text in project.files.items()
        if is_source(path) and path not in reached
        if re.search(rf"\b{name}\b", code := code_only(text))
    }

    def unlikelihood(path: str) -> tuple[object, ...]:
        has_header = folded_stem(path) in map(folded_stem, reached)
        defines = re.search(rf"\b{name}\s*\([^;{{}}]*\{{", spare[path])
        return not has_header, not defines, nearness(project.units[0], path)

    return sorted(spare, key=unlikelihood)


def _is_progress(before: Sequence[Diagnostic], after: Sequence[Diagnostic]) -> bool:
    """Whether an error went away, and not by the build stopping sooner."""
    if after and before[0].linking and not after[0].linking:
        return False

    def tally(problems: Sequence[Diagnostic]) -> Counter[tuple[str, int, str]]:
        # The compiler's suggestions, after a semicolon, change with what else is declared.
        return Counter((file, line, text.partition(";")[0]) for file, line, text, _ in problems)

    return bool(tally(before) - tally(after))
