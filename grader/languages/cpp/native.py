"""What the grader adds to a C++ program: the runtime, the shims and the linker's options."""

import contextlib
from pathlib import Path

from grader.build import cache, support
from grader.build.toolchain import PROBE, Toolchain
from grader.build.workspace import write_files
from grader.errors import GraderError

_HERE = Path(__file__).parent
_GOLD = ("-fuse-ld=gold",)
_LINKED_IN = ("-static-libstdc++", "-static-libgcc", "-Wl,--as-needed")


def runtime(toolchain: Toolchain, *, sanitized: bool = False) -> Path:
    """The object that is linked into every C++ submission."""
    options = ["-DSANITIZED"] if sanitized else []
    arguments = (*support.OPTIONS, "-c", "runtime.cpp", *options)
    return support.compiled(toolchain, _HERE / "runtime", *arguments) / "runtime.o"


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
    return frozenset(support.native_files(_HERE / "shims"))


def shims() -> Path:
    """The folder to put on the include path, so that `<shims/NAME>` is found."""
    files = support.native_files(_HERE / "shims")
    return cache.fill(
        cache.entry("support", files), lambda folder: write_files(folder / "shims", files)
    )
