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
            toolchain.run(str(PROBE), "-o", "probe", *options, folder=folder)
            (folder / "linked").touch()
        (folder / "probe").unlink(missing_ok=True)

    key = (toolchain, options, toolchain.tool("ld.gold"))
    return (cache.fill(cache.entry("support", key), make) / "linked").exists()


def shim_names() -> frozenset[str]:
    """The names of the headers that stand in for Visual Studio's."""
    return frozenset(support.native_files(_HERE / "shims"))


def write_shims(folder: Path) -> tuple[str, ...]:
    """Write the grader's headers, and return the options under which `<shims/NAME>` is found.

    The paths are for a compiler that runs in a folder beside `folder`. What is under `fallbacks`
    is found by its plain name, and only where the system lacks it.
    """
    write_files(folder, header_files())
    return f"-I../{folder.name}", f"-idirafter../{folder.name}/fallbacks"


def header_files() -> dict[str, bytes]:
    """The grader's headers, by path."""
    return {
        f"{folder}/{name}": data
        for folder in ("shims", "fallbacks", "fallbacks/bits")
        for name, data in support.native_files(_HERE / folder).items()
    }
