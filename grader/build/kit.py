"""The grader's own native code, compiled once into the cache."""

import contextlib
import functools
from pathlib import Path

from grader.build import cache
from grader.build.toolchain import PROBE, Toolchain
from grader.build.workspace import write_files
from grader.errors import GraderError

_HERE = Path(__file__).parent
_WARDEN = _HERE.parent / "run" / "native"


@functools.cache
def _read(folder: Path) -> dict[str, bytes]:
    paths = sorted(folder.glob("[!.]*.*"))
    return {path.name: path.read_bytes() for path in paths}


def _compiled(toolchain: Toolchain, sources: Path, *arguments: str) -> Path:
    files = _read(sources)

    def make(folder: Path) -> None:
        write_files(folder, files)
        toolchain.run("-std=gnu++17", "-U_FORTIFY_SOURCE", "-w", *arguments, folder=folder)

    return cache.fill(cache.entry("kit", (toolchain, files, arguments)), make)


def warden(toolchain: Toolchain) -> Path:
    """The program that launches jobs inside the sandbox."""
    return _compiled(toolchain, _WARDEN, "warden.cpp", "-o", "warden") / "warden"


def runtime(toolchain: Toolchain, *, sanitized: bool = False) -> Path:
    """The object that is linked into every C++ submission."""
    options = ["-DSANITIZED"] if sanitized else []
    return _compiled(toolchain, _HERE / "runtime", "-c", "runtime.cpp", *options) / "runtime.o"


def link_options(toolchain: Toolchain) -> tuple[str, ...]:
    """The toolchain's, with gold if it works with this compiler, since it is faster."""
    with_gold = (*toolchain.link_options, "-fuse-ld=gold")

    def make(folder: Path) -> None:
        with contextlib.suppress(GraderError):
            toolchain.run(str(PROBE), "-o", "linked", *with_gold, folder=folder)

    tried = cache.fill(cache.entry("kit", (toolchain, with_gold, toolchain.tool("ld.gold"))), make)
    return with_gold if (tried / "linked").exists() else toolchain.link_options


def shim_names() -> frozenset[str]:
    """The names of the headers that stand in for Visual Studio's."""
    return frozenset(_read(_HERE / "shims"))


def shims() -> Path:
    """The folder to put on the include path, so that `<shims/NAME>` is found."""
    files = _read(_HERE / "shims")
    return cache.fill(
        cache.entry("kit", files), lambda folder: write_files(folder / "shims", files)
    )
