"""Accommodations that only a compiler's errors call for. Each returns the project to try next."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from grader.build.assembly import Assembler
from grader.build.diagnostics import RENAMED_SUFFIX, Problem
from grader.build.project import Project, file_name, is_source
from grader.build.source import code_only, replace_code
from grader.build.standard import LINUX_MACROS, LINUX_NAMES

_UNDECLARED = re.compile(
    r"not declared|not been declared|undeclared|not a member of 'std|no arguments to"
    r"|no (?:member|type|template) named|no matching function|does not name a|unknown type name"
    r"|incomplete type|undefined template|expected type-specifier"
)
_SINCE_CPP17 = re.compile(
    r"ambiguous|C\+\+17|random_shuffle|auto_ptr|bind1st|bind2nd|ptr_fun|(?:un|bin)ary_function"
)
_CLASH = re.compile(r"redeclared|redefinition|conflict|ambigu|differ only|cannot be overloaded")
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

Remedy = Callable[[Project, Sequence[Problem]], Project | None]


class Remedies:
    """Each is kept only if it makes an error go away, so none can hide or cause a real one."""

    def __init__(self, assembler: Assembler, *, clang: bool) -> None:
        self._assembler = assembler
        self._clang = clang

    def in_order(self) -> list[Remedy]:
        """Those that are switched on. Replacing a student's own files comes last."""
        allowed = self._assembler.allowed
        remedies: list[tuple[bool, Remedy]] = [
            (allowed.reserved_names, self._rename),
            (allowed.older_standard, self._older_standard),
            (allowed.implicit_headers, self._implicit_headers),
            (allowed.precompiled_headers, self._lost_headers),
            (allowed.windows_headers, self._min_and_max),
            (allowed.microsoft_extensions, self._microsoft_library),
            (allowed.microsoft_extensions, self._microsoft_language),
            (allowed.microsoft_extensions, self._for_each),
        ]
        libraries = sorted(name for name in self._assembler.provided if not is_source(name))
        return [remedy for on, remedy in remedies if on] + [self._our(name) for name in libraries]

    def _rename(self, project: Project, problems: Sequence[Problem]) -> Project | None:
        names: set[str] = set()
        for problem in problems:
            line = "".join(
                project.files.get(problem.file, "").split("\n")[problem.line - 1 : problem.line]
            )
            words = set(re.findall(r"\w+", line))
            names |= LINUX_MACROS & words if "expected" in problem.text else set()
            if _CLASH.search(problem.text):
                quoted = re.findall(r"(\w+)(?:\[\d*\])*['(]", problem.text) or re.findall(
                    r"(\w+)\s*\(", line
                )
                names |= LINUX_NAMES & words & set(quoted)
        if not names:
            return None
        pattern = rf"#\s*include\s*<[^>\n]*>|(?<!std::)\b({'|'.join(names)})\b"
        files = {
            path: replace_code(
                text, pattern, lambda match: match[0] + RENAMED_SUFFIX * bool(match[1])
            )
            for path, text in project.files.items()
            if not self._assembler.library_of(path)
        }
        detail = f"Linux has its own use for {', '.join(sorted(names))}, so yours was renamed."
        return project.changing(files).noting("reserved_names", detail)

    def _older_standard(self, project: Project, problems: Sequence[Problem]) -> Project | None:
        detail = "It does not compile as C++17, so it was built as C++14."
        tried = _with_options(project, problems, _SINCE_CPP17, "-std=gnu++14")
        return tried and tried.noting("older_standard", detail)

    def _implicit_headers(self, project: Project, problems: Sequence[Problem]) -> Project | None:
        detail = "Headers that Visual Studio includes by itself, such as <algorithm>, were added."
        tried = _with_options(project, problems, _UNDECLARED, "-includeshims/implicit.inc")
        return tried and tried.noting("implicit_headers", detail)

    def _lost_headers(self, project: Project, problems: Sequence[Problem]) -> Project | None:
        if not _uses_stand_in(project, "stdafx.h", "pch.h"):
            return None
        return _with_options(project, problems, _UNDECLARED, "-includeshims/usual.inc")

    def _min_and_max(self, project: Project, problems: Sequence[Problem]) -> Project | None:
        if not _uses_stand_in(project, "windows.h"):
            return None
        return _with_options(project, problems, _MIN_OR_MAX, "-includeshims/min_max.inc")

    def _microsoft_library(self, project: Project, problems: Sequence[Problem]) -> Project | None:
        detail = "Functions and types that only Visual Studio has, such as scanf_s, were supplied."
        tried = _with_options(project, problems, _MICROSOFT_NAMES, "-includeshims/microsoft.inc")
        return tried and tried.noting("microsoft_extensions", detail)

    def _microsoft_language(self, project: Project, problems: Sequence[Problem]) -> Project | None:
        detail = "What only Visual Studio accepts, such as A::f inside class A, was allowed."
        tried = _with_options(project, problems, TOLERATED, *_LENIENT[self._clang])
        return tried and tried.noting("microsoft_extensions", detail)

    def _for_each(self, project: Project, problems: Sequence[Problem]) -> Project | None:
        files = {
            path: replace_code(
                project.files[path], _FOR_EACH, lambda match: f"{match[1]}{match[2]}:"
            )
            for path in {problem.file for problem in problems if problem.file}
        }
        if files.items() <= project.files.items():
            return None
        detail = "Each `for each (x in xs)` was built as `for (x : xs)`."
        return project.changing(files).noting("microsoft_extensions", detail)

    def _our(self, header: str) -> Remedy:
        """The remedy that swaps in our copy of one course library."""
        assembler = self._assembler
        ours = assembler.library_of(header)
        names = set(map(file_name, ours))

        def remedy(project: Project, problems: Sequence[Problem]) -> Project | None:
            theirs = [path for path in project.reached() if file_name(path) in names]
            declared = {
                word
                for path in theirs
                for word in re.findall(r"\w+(?=\s*\()", code_only(project.files[path]))
            }
            if not any(
                problem.file in theirs or (problem.linking and declared & set(problem.symbol))
                for problem in problems
            ):
                return None
            if names <= {file_name(file.path) for file in assembler.sources.files}:
                switch, cause = "mismatched_libraries", "that were handed in do not build together"
            else:
                switch, cause = "provided_libraries", "were not both handed in"
            tried = assembler.with_our_library(project, theirs[0])
            if not getattr(assembler.allowed, switch) or tried.files == project.files:
                return None
            return tried.noting(
                switch, f"The {' and '.join(ours)} {cause}, so the course's were used."
            )

        return remedy


def _uses_stand_in(project: Project, *names: str) -> bool:
    return any(f"<shims/{name}>" in text for name in names for text in project.files.values())


def _with_options(
    project: Project, problems: Sequence[Problem], sign: re.Pattern[str], *options: str
) -> Project | None:
    if options[0] in project.options or not any(
        sign.search(problem.text) for problem in problems if not problem.linking
    ):
        return None
    return replace(project, options=(*project.options, *options))
