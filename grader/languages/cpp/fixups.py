"""Accommodations that only a compiler's errors call for. Each returns the project to try next."""

import functools
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from grader.languages.cpp.diagnostics import RENAMED_SUFFIX, Diagnostic
from grader.languages.cpp.includes import IncludeResolver
from grader.languages.cpp.known_names import IMPLICIT_NAMES, LINUX_MACROS, LINUX_NAMES
from grader.languages.cpp.project import Project, file_name, is_source
from grader.languages.cpp.source import code_only, renamed, replace_code

_UNDECLARED = re.compile(
    r"not declared|not been declared|undeclared|not a member of 'std|no arguments to"
    r"|no (?:member|type|template) named|no matching function|does not name a|unknown type name"
    r"|incomplete type|undefined template|expected type-specifier"
)
_SINCE_CPP17 = re.compile(
    r"ambiguous|C\+\+17|random_shuffle|auto_ptr|bind1st|bind2nd|ptr_fun|(?:un|bin)ary_function"
)
_CLASH = re.compile(r"redeclared|redefinition|conflict|ambigu|differ only|cannot be overloaded")
_AMBIGUOUS = re.compile(r"reference to '(\w+)' is ambiguous")
_IMPLICIT = "-includeshims/implicit.inc"
_MICROSOFT_NAMES = re.compile(
    r"'(?:std::)?(?:\w+_s|_+[a-z]\w+|itoa|stricmp|strcmpi|errno_t)\b|to function 'itoa'"
)
_MIN_OR_MAX = re.compile(r"'(?:min|max)\b")
_FOR_EACH = r"(?<=\bfor)(\s+)each(\s*\([^();]+?\s)in\b"
TOLERATED = re.compile(
    r"extra qualification|address of (?:a )?(?:rvalue|temporary)|depend on a template parameter"
    r"|narrowing conversion|cannot be narrowed|point of instantiation|argument-dependent lookup"
    r"|changes meaning of|jump to label"
)
_LENIENT = {
    False: ("-fpermissive", "-Wno-narrowing"),
    True: (
        "-fms-extensions",
        "-fdelayed-template-parsing",
        "-Wno-address-of-temporary",
        "-Wno-c++11-narrowing",
    ),
}

Fixup = Callable[[Project, Sequence[Diagnostic]], Project | None]


class Fixups:
    """Each is offered on seeing its symptom. The build keeps it only if an error goes away."""

    def __init__(self, resolver: IncludeResolver, *, clang: bool) -> None:
        self._resolver = resolver
        self._clang = clang

    def in_order(self) -> list[Fixup]:
        """Those that are switched on. Replacing a student's own files comes last."""
        allowed = self._resolver.allowed
        fixups: list[tuple[bool, Fixup]] = [
            (allowed.reserved_names, self._reserved_names),
            (allowed.older_standard, self._older_standard),
            (allowed.implicit_headers, self._implicit_headers),
            (allowed.implicit_headers, self._make_way),
            (allowed.precompiled_headers, self._lost_headers),
            (allowed.windows_headers, self._min_and_max),
            (allowed.microsoft_extensions, self._microsoft_library),
            (allowed.microsoft_extensions, self._microsoft_language),
            (allowed.microsoft_extensions, self._for_each),
        ]
        headers = [name for name in self._resolver.provided if not is_source(name)]
        swaps = [functools.partial(self._our_library, header) for header in headers]
        return [*(fixup for on, fixup in fixups if on), *swaps]

    def _reserved_names(self, project: Project, problems: Sequence[Diagnostic]) -> Project | None:
        names = sorted({name for problem in problems for name in _clashes(project, problem)})
        detail = f"Linux has its own use for {', '.join(names)}, so yours was renamed."
        return self._renaming(project, names).noting("reserved_names", detail) if names else None

    def _make_way(self, project: Project, problems: Sequence[Diagnostic]) -> Project | None:
        """The headers that we added must not clash with the student's own globals."""
        names = IMPLICIT_NAMES.intersection(
            name for problem in problems for name in _AMBIGUOUS.findall(problem.text)
        )
        return self._renaming(project, names) if names and _IMPLICIT in project.options else None

    def _renaming(self, project: Project, names: Iterable[str]) -> Project:
        files = {
            path: renamed(text, names, RENAMED_SUFFIX)
            for path, text in project.files.items()
            if not self._resolver.library_of(path)
        }
        return project.changing(files)

    def _older_standard(self, project: Project, problems: Sequence[Diagnostic]) -> Project | None:
        detail = "It does not compile as C++17, so it was built as C++14."
        tried = _with_options(project, problems, _SINCE_CPP17, "-std=gnu++14")
        return tried and tried.noting("older_standard", detail)

    def _implicit_headers(self, project: Project, problems: Sequence[Diagnostic]) -> Project | None:
        detail = "Headers that Visual Studio includes by itself, such as <algorithm>, were added."
        tried = _with_options(project, problems, _UNDECLARED, _IMPLICIT)
        return tried and tried.noting("implicit_headers", detail)

    def _lost_headers(self, project: Project, problems: Sequence[Diagnostic]) -> Project | None:
        if not _uses_stand_in(project, "stdafx.h", "pch.h"):
            return None
        return _with_options(project, problems, _UNDECLARED, "-includeshims/usual.inc")

    def _min_and_max(self, project: Project, problems: Sequence[Diagnostic]) -> Project | None:
        if not _uses_stand_in(project, "windows.h"):
            return None
        return _with_options(project, problems, _MIN_OR_MAX, "-includeshims/min_max.inc")

    def _microsoft_library(
        self, project: Project, problems: Sequence[Diagnostic]
    ) -> Project | None:
        detail = "Functions and types that only Visual Studio has, such as scanf_s, were supplied."
        tried = _with_options(project, problems, _MICROSOFT_NAMES, "-includeshims/microsoft.inc")
        return tried and tried.noting("microsoft_extensions", detail)

    def _microsoft_language(
        self, project: Project, problems: Sequence[Diagnostic]
    ) -> Project | None:
        detail = "What only Visual Studio accepts, such as A::f inside class A, was allowed."
        tried = _with_options(project, problems, TOLERATED, *_LENIENT[self._clang])
        return tried and tried.noting("microsoft_extensions", detail)

    def _for_each(self, project: Project, problems: Sequence[Diagnostic]) -> Project | None:
        files = {
            path: replace_code(project.files[path], _FOR_EACH, lambda at: f"{at[1]}{at[2]}:")
            for path in {problem.file for problem in problems if problem.file}
        }
        if files.items() <= project.files.items():
            return None
        detail = "Each `for each (x in xs)` was built as `for (x : xs)`."
        return project.changing(files).noting("microsoft_extensions", detail)

    def _our_library(
        self, header: str, project: Project, problems: Sequence[Diagnostic]
    ) -> Project | None:
        resolver = self._resolver
        ours = resolver.library_of(header)
        names = set(map(file_name, ours))
        theirs = [path for path in project.reached() if file_name(path) in names]
        if not any(_concerns(problem, project, path) for problem in problems for path in theirs):
            return None
        if names <= {file_name(file.path) for file in resolver.sources.files}:
            switch, cause = "mismatched_libraries", "that were handed in do not build together"
        else:
            switch, cause = "provided_libraries", "were not both handed in"
        tried = resolver.with_our_library(project, theirs[0])
        if not getattr(resolver.allowed, switch) or tried.files == project.files:
            return None
        detail = f"The {' and '.join(ours)} {cause}, so the course's were used."
        return tried.noting(switch, detail)


def _concerns(problem: Diagnostic, project: Project, path: str) -> bool:
    """Whether an error is in a file, or about a function that it declares."""
    if not problem.linking:
        return problem.file == path
    declared = re.findall(r"\w+(?=\s*\()", code_only(project.files[path]))
    return not set(declared).isdisjoint(problem.symbol)


def _clashes(project: Project, problem: Diagnostic) -> frozenset[str]:
    """The names of Linux's that an error may be about."""
    line = problem.source_line(project.files)
    words = set(re.findall(r"\w+", line))
    if not _CLASH.search(problem.text):
        return LINUX_MACROS & words if "expected" in problem.text else frozenset()
    named = re.findall(r"(\w+)(?:\[\d*\])*['(]", problem.text) or re.findall(r"(\w+)\s*\(", line)
    return LINUX_NAMES & words & set(named)


def _uses_stand_in(project: Project, *names: str) -> bool:
    return any(f"<shims/{name}>" in text for name in names for text in project.files.values())


def _with_options(
    project: Project, problems: Sequence[Diagnostic], sign: re.Pattern[str], *options: str
) -> Project | None:
    if options[0] in project.options or not any(
        sign.search(problem.text) for problem in problems if not problem.linking
    ):
        return None
    return replace(project, options=(*project.options, *options))
