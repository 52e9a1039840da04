"""Objects of the course's libraries, shared by all who hand in the same copy."""

import posixpath
import shutil
from collections.abc import Mapping
from pathlib import Path

from grader.build import cache
from grader.build.environment import Environment
from grader.build.tools import open_tools
from grader.build.workspace import workspace, write_files
from grader.languages.cpp import native
from grader.languages.cpp.project import folded_stem
from grader.languages.cpp.source import as_bytes


def library_object(environment: Environment, files: Mapping[str, str], unit: str) -> Path | None:
    """The object of `unit`, or None if it does not compile with its own header alone.

    It is compiled in a sandbox of its own that holds only those files, and they are its key in
    the cache. So nothing else of one student's can get into another's program.
    """
    toolchain = environment.toolchain
    home = posixpath.dirname(unit)
    alone = {
        posixpath.basename(path): as_bytes(text)
        for path, text in files.items()
        if posixpath.dirname(path) == home and folded_stem(path) == folded_stem(unit)
    }
    options = [*toolchain.compile_options, "-g0", "-x", "c++", "-c"]
    command = [*toolchain.command, *options, f"./{posixpath.basename(unit)}", "-o", "../library.o"]

    def make(place: Path) -> None:
        with workspace() as folder, open_tools(environment, folder) as tools:
            write_files(folder / "src", alone)
            shims = native.write_shims(folder / "include")
            if tools.run([*command, *shims], folder / "src").succeeded:
                shutil.copyfile(folder / "library.o", place / "library.o")

    is_sandboxed = environment.sandbox.name != "none"
    key = (toolchain, is_sandboxed, command, native.header_files(), sorted(alone.items()))
    made = cache.fill(cache.entry("libraries", key), make) / "library.o"
    return made if made.exists() else None
