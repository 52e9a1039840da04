"""The code of the usual strings and vectors, compiled once and not again for every student.

That takes longer than one self-check would gain, so only the grading of a class does it.
"""

import contextlib
import functools
from pathlib import Path

from grader.build import cache
from grader.build.toolchain import Toolchain
from grader.build.workspace import write_files
from grader.errors import GraderError

_HEADERS = frozenset({"iostream", "vector"})


def compile_containers(toolchain: Toolchain) -> None:
    """Put the object in the cache. If this compiler cannot, builds go without."""

    def make(folder: Path) -> None:
        write_files(folder, _sources())
        toolchain.run(*toolchain.compile_options, "-g0", "-c", "containers.cpp", folder=folder)

    with contextlib.suppress(GraderError):
        cache.fill(_place(toolchain), make)


def object_for(toolchain: Toolchain, headers: tuple[str, ...]) -> Path | None:
    """The object, if it is there and serves a unit that starts with these headers."""
    made = _place(toolchain) / "containers.o"
    return made if _HEADERS.issubset(headers) and made.exists() else None


def declarations() -> str:
    """What tells the compiler to leave out the code that the object holds."""
    return _sources()["containers.h"].decode()


@functools.cache
def _sources() -> dict[str, bytes]:
    names = ("containers.h", "containers.cpp")
    return {name: Path(__file__).with_name(name).read_bytes() for name in names}


def _place(toolchain: Toolchain) -> Path:
    return cache.entry("support", (toolchain, toolchain.compile_options, _sources()))
