"""The code of the usual strings and vectors, compiled once and not again for every student.

That takes longer than one self-check would gain, so only the grading of a class does it.
"""

import contextlib
from pathlib import Path

from grader.build import cache, support
from grader.build.toolchain import Toolchain
from grader.errors import GraderError

_HERE = Path(__file__).parent
_HEADERS = frozenset({"iostream", "vector"})


def compile_containers(toolchain: Toolchain) -> None:
    """Put the object in the cache. If this compiler cannot, builds go without."""
    with contextlib.suppress(GraderError):
        support.compiled(toolchain, _HERE, *_arguments(toolchain))


def object_for(toolchain: Toolchain, headers: tuple[str, ...]) -> Path | None:
    """The object, if it is there and serves a unit that starts with these headers."""
    place = support.cache_entry(toolchain, _HERE, *_arguments(toolchain))
    return place / "containers.o" if _HEADERS.issubset(headers) and cache.is_whole(place) else None


def declarations() -> str:
    """What tells the compiler to leave out the code that the object holds."""
    return support.native_files(_HERE)["containers.h"].decode()


def _arguments(toolchain: Toolchain) -> tuple[str, ...]:
    return (*toolchain.compile_options, "-g0", "-c", "containers.cpp")
