"""The grader's own native code, compiled once into the cache."""

import contextlib
import functools
from pathlib import Path

from grader.build import cache
from grader.build.toolchain import PROBE, Toolchain
from grader.build.workspace import write_files
from grader.errors import GraderError

_HERE = Path(__file__).parent
_GOLD = ("-fuse-ld=gold",)
_LINKED_IN = ("-static-libstdc++", "-static-libgcc", "-Wl,--as-needed")
_SUPERVISOR = _HERE.parent / "sandbox" / "native"
_CPP = _HERE.parent / "languages" / "cpp"


@functools.cache
def _read(folder: Path) -> dict[str, bytes]:
    paths = sorted(folder.glob("[!.]*.*"))
    return {path.name: path.read_bytes() for path in paths}


def _compiled(toolchain: Toolchain, sources: Path, *arguments: str) -> Path:
    files = _read(sources)

    def make(folder: Path) -> None:
        write_files(folder, files)
        toolchain.run("-std=gnu++17", "-U_FORTIFY_SOURCE", "-w", *arguments, folder=folder)

    return cache.fill(cache.entry("support", (toolchain, files, arguments)), make)


def supervisor(toolchain: Toolchain) -> Path:
    """The program that launches jobs inside the sandbox."""
    return _compiled(toolchain, _SUPERVISOR, "supervisor.cpp", "-o", "supervisor") / "supervisor"


def runtime(toolchain: Toolchain, *, sanitized: bool = False) -> Path:
    """The object that is linked into every C++ submission."""
    options = ["-DSANITIZED"] if sanitized else []
    return _compiled(toolchain, _CPP / "runtime", "-c", "runtime.cpp", *options) / "runtime.o"


def link_options(toolchain: Toolchain, *, linked_in: bool = True) -> tuple[str, ...]:
    """The toolchain's, and those for speed that work with this compiler.

    Gold links faster, and a program starts in half the time with the C++ library linked in.
    """
    options = toolchain.link_options
    for faster in (_GOLD, _LINKED_IN) if linked_in else (_GOLD,):
        if _links(toolchain, (*options, *faster)):
            options += faster
    return options


def _links(toolchain: Toolchain, options: tuple[str, ...]) -> bool:
    def make(folder: Path) -> None:
        with contextlib.suppress(GraderError):
            toolchain.run(str(PROBE), "-o", "linked", *options, folder=folder)

    key = (toolchain, options, toolchain.tool("ld.gold"))
    return (cache.fill(cache.entry("support", key), make) / "linked").exists()


def shim_names() -> frozenset[str]:
    """The names of the headers that stand in for Visual Studio's."""
    return frozenset(_read(_CPP / "shims"))


def shims() -> Path:
    """The folder to put on the include path, so that `<shims/NAME>` is found."""
    files = _read(_CPP / "shims")
    return cache.fill(
        cache.entry("support", files), lambda folder: write_files(folder / "shims", files)
    )
