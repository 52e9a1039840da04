"""Putting a project together as Visual Studio would: finding every file that it includes."""

import posixpath
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from grader.languages.cpp import native
from grader.languages.cpp.extensions import SILENT_DIFFERENCES
from grader.languages.cpp.known_names import STANDARD_HEADERS
from grader.languages.cpp.project import (
    Project,
    beside,
    file_name,
    folded_stem,
    is_source,
    nearness,
    path_from,
)
from grader.languages.cpp.source import (
    Include,
    includes,
    read_source,
    unconverted_text,
    with_int_main,
)
from grader.model.settings import Accommodations
from grader.model.submission import Sources
from grader.model.verdict import Accommodation

_PRECOMPILED = ("stdafx.h", "pch.h", "targetver.h", "sdkddkver.h", "tchar.h")
_PARTS_OF_WINDOWS = (
    "consoleapi.h consoleapi2.h minwindef.h mmsystem.h processenv.h synchapi.h sysinfoapi.h"
    " winbase.h wincon.h windef.h winnt.h winuser.h"
)
_STAND_INS = {
    **dict.fromkeys(_PARTS_OF_WINDOWS.split(), "shims/windows.h"),
    # Visual Studio's editor adds these by itself, as a name is completed.
    **dict.fromkeys(("corecrt.h", "vcruntime.h", "sal.h", "intrin.h", "vld.h"), "stddef.h"),
    **dict.fromkeys(("corecrt_math.h", "corecrt_math_defines.h"), "math.h"),
    **dict.fromkeys(("vcruntime_string.h", "corecrt_memory.h"), "string.h"),
    **dict.fromkeys(("xstring", "xiosbase", "xutility", "xmemory"), "string"),
    "corecrt_malloc.h": "stdlib.h",
    "corecrt_io.h": "shims/io.h",
    "vcruntime_exception.h": "exception",
}


@dataclass(frozen=True)
class IncludeResolver:
    """Applies the accommodations that need no compiler to tell that they are needed."""

    sources: Sources
    provided: Mapping[str, bytes]
    allowed: Accommodations
    drivers: Collection[str] = ()
    """The paths of the instructor's files among `sources`."""

    def start(self, notes: tuple[Accommodation, ...] = ()) -> Project:
        """The main file and the drivers, with all that they include."""
        read = (lambda data: read_source(data)[0]) if self.allowed.encodings else unconverted_text
        files = {file.path: read(file.data) for file in self.sources.files}
        project = self.adding(Project(files, (), accommodations=notes), self.sources.main)
        for unit in filter(is_source, self.drivers):
            if unit not in project.reached():
                project = self.adding(project, unit)
        return project

    def adding(self, project: Project, unit: str) -> Project:
        """The project with one more file to compile."""
        project = replace(project, units=(*project.units, unit))
        done: set[str] = set()
        while waiting := [path for path in project.reached() if path not in done]:
            for path in waiting:
                project = self._adapt(project, path)
            done.update(waiting)
        project = self._settle_included_sources(project)
        missing = [path for path in self._library_sources(project) if path not in project.reached()]
        return self.adding(project, missing[0]) if missing else project

    def library_of(self, path: str) -> dict[str, str]:
        """Our files of the course library that a path is named after, if any."""
        if path == self.sources.main or path in self.drivers:
            return {}
        if file_name(path) not in map(file_name, self.provided):
            return {}
        names = [name for name in self.provided if folded_stem(name) == folded_stem(path)]
        return {name: read_source(self.provided[name])[0] for name in names}

    def with_our_library(self, project: Project, member: str) -> Project:
        """The project with our files in place of the library that `member` belongs to."""
        ours = {file_name(name): text for name, text in self.library_of(member).items()}
        files = {beside(member, name): text for name, text in self.library_of(member).items()}
        files |= {path: ours[file_name(path)] for path in project.files if file_name(path) in ours}
        rest = tuple(unit for unit in project.units[1:] if file_name(unit) not in ours)
        *earlier, last = (project.units[0], *rest)
        return self.adding(replace(project.changing(files), units=tuple(earlier)), last)

    def _library_sources(self, project: Project) -> list[str]:
        """For each course library that is included but not compiled yet, its source file."""
        reached = project.reached()
        names = {file_name(path) for path in reached}
        found = []
        for header in filter(self.library_of, reached):
            wanted = {file_name(name) for name in self.library_of(header) if is_source(name)}
            copies = [path for path in project.files if file_name(path) in wanted - names]
            found += sorted(copies, key=lambda path: nearness(header, path))[:1]
        return found

    def _adapt(self, project: Project, path: str) -> Project:
        original = next((file.data for file in self.sources.files if file.path == path), b"")
        change = "" if path in self.drivers else read_source(original)[1]
        if self.allowed.encodings and change:
            project = project.noting("encodings", f"{path} was converted ({change}).")
        text = project.files[path]
        if self.allowed.void_main and (fixed := with_int_main(text)) != text:
            project = project.noting("void_main", f"void main in {path} was built as int main.")
            text = fixed
        for rewrite in SILENT_DIFFERENCES if self.allowed.microsoft_extensions else ():
            if (fixed := rewrite.change(text)) != text:
                project, text = project.noting("microsoft_extensions", rewrite.detail), fixed
        shift = 0
        for include in list(includes(text)):
            if include.active:
                project, name = self._resolve(project, path, include)
                if name:
                    start, end = include.span
                    text = text[: start + shift] + name + text[end + shift :]
                    shift += len(name) - (end - start)
        return project.changing({path: text})

    def _resolve(self, project: Project, path: str, include: Include) -> tuple[Project, str]:
        """The project with the included file in it, and the name that finds it, if another."""
        written, name = include.name, file_name(include.name)
        if include.quoted and beside(path, written) in project.files:
            return project, ""
        if not include.quoted and (written in STANDARD_HEADERS or "/" in written):
            return project, ""
        copies = [other for other in project.files if file_name(other) == name and other != path]
        if not copies and self.allowed.provided_libraries and (ours := self.library_of(name)):
            project, copies = self._supply(project, ours, name)
        if copies:
            return self._point_at(project, path, written, copies)
        switch = "precompiled_headers" if name in _PRECOMPILED else "windows_headers"
        stand_in = f"shims/{name}" if name in native.shim_names() else _STAND_INS.get(name)
        if stand_in and getattr(self.allowed, switch):
            return project.noting(switch, f"A stand-in for {name} was supplied."), f"<{stand_in}>"
        if self.allowed.include_case and name != written and written.lower() in STANDARD_HEADERS:
            project = project.noting("include_case", f"{written} was taken to mean {name}.")
            return project, f"<{name}>"
        return project, ""

    def _supply(
        self, project: Project, ours: Mapping[str, str], name: str
    ) -> tuple[Project, list[str]]:
        """Our whole library goes in, since half of another version may not fit it."""
        texts = {file_name(own): text for own, text in ours.items()}
        files = {path: texts[file_name(path)] for path in project.files if file_name(path) in texts}
        present = set(map(file_name, files))
        home = next(iter(files), self.sources.main)
        files |= {
            beside(home, own): text for own, text in ours.items() if file_name(own) not in present
        }
        detail = f"{name} was not handed in, so the course's {' and '.join(ours)} were used."
        project = project.changing(files).noting("provided_libraries", detail)
        return project, [path for path in files if file_name(path) == name]

    def _point_at(
        self, project: Project, path: str, written: str, copies: list[str]
    ) -> tuple[Project, str]:
        meant = beside(path, written.replace("\\", "/")).lower()
        target = min(copies, key=lambda copy: (copy.lower() != meant, nearness(path, copy)))
        relative = path_from(path, target)
        handed_in = any(file.path == target for file in self.sources.files)
        as_written = written == (relative if handed_in else posixpath.basename(target))
        if not (as_written or path in self.drivers or target in self.drivers):
            if not self.allowed.include_case:
                return project, ""
            project = project.noting("include_case", f"{written} was taken to mean {target}.")
        return project, f'"{relative}"'

    def _settle_included_sources(self, project: Project) -> Project:
        """An included source file is not compiled as well, unless that is switched off."""
        main = project.units[0]
        includers = {
            target: path
            for path in project.reached()
            for target in project.included_by(path)
            if is_source(target) and target != main
        }
        by_student = [target for target, path in includers.items() if path not in self.drivers]
        kept = tuple(unit for unit in project.units if unit not in includers)
        if not self.allowed.included_sources:
            return replace(project, units=(*kept, *by_student))
        for path in by_student:
            detail = f"{path} is #included, so it was not also compiled by itself."
            project = project.noting("included_sources", detail)
        return replace(project, units=kept)
