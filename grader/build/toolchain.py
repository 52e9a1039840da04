"""Finding the C++ compiler, and the options that make its programs behave the same each time."""

import os
import platform
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from grader.build.workspace import workspace
from grader.errors import GraderError, MissingToolError

PROBE = Path(__file__).with_name("probe.cpp")
SANITIZERS = (
    "-fsanitize=address,bounds",
    "-fno-sanitize-recover=all",
    "-fno-sanitize-undefined-trap-on-error",
)
IS_ARM = platform.machine() in ("aarch64", "arm64")
_OWN_FOLDERS = ("bin", "lib", "lib64", "libexec", "include", "*-linux-gnu")
_COMPILE_SECONDS = 600
_ANSWER_SECONDS = 120
_INSTALL = "xcode-select --install" if sys.platform == "darwin" else "sudo apt install g++"


@dataclass(frozen=True)
class Toolchain:
    """A compiler. `identity` names it and its version, as in `g++ 12.2.0`."""

    command: tuple[str, ...]
    identity: str
    clang: bool
    major: int
    stamp: int
    """Changes when the compiler is reinstalled, which makes precompiled headers useless."""

    @property
    def zeroes_locals(self) -> bool:
        """Whether a forgotten initialiser can be made to give the same verdict on every run."""
        return self.clang or self.major >= 12

    @property
    def compile_options(self) -> tuple[str, ...]:
        """No optimiser, under which a missing `return` runs away; and checked indexing."""
        options = ["-std=gnu++17", "-O0", "-pipe", "-gdwarf-4", "-g1", "-Ulinux", "-Uunix"]
        options += ["-D_GLIBCXX_ASSERTIONS", "-U_FORTIFY_SOURCE", "-fvisibility=hidden"]
        if IS_ARM:
            # As on a student's PC: char has a sign, and dividing by zero crashes.
            options += ["-fsigned-char", "-fsanitize=integer-divide-by-zero"]
            options += ["-fsanitize-undefined-trap-on-error"]
        if self.clang:
            options += ["-fno-strict-return", "-fno-caret-diagnostics"]
            options += ["-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST"]
        else:
            options += ["-fno-diagnostics-show-caret", "-fmax-errors=20"]
            options += ["-fno-unreachable-traps"] if self.major >= 13 else []
            options += ["-fdiagnostics-column-unit=byte"] if self.major >= 11 else []
        if self.zeroes_locals:
            options += ["-ftrivial-auto-var-init=zero"]
        if self.clang and self.major < 16:
            options += ["-enable-trivial-auto-var-init-zero-knowing-it-will-be-removed-from-clang"]
        return tuple(options)

    @property
    def c_options(self) -> tuple[str, ...]:
        """The same for C, in which what Visual Studio only warns of is only a warning."""
        options = [option for option in self.compile_options if not option.startswith("-std=")]
        warnings = ["implicit-function-declaration", "implicit-int", "int-conversion"]
        warnings += ["incompatible-pointer-types", "return-type"]
        if not self.clang and self.major >= 14:
            warnings += ["return-mismatch", "declaration-missing-parameter-type"]
        return ("-std=gnu17", "-fcommon", *options, *(f"-Wno-error={name}" for name in warnings))

    @property
    def link_options(self) -> tuple[str, ...]:
        """Fixed addresses, so that those of a crash can be looked up."""
        return ("-no-pie", "-pthread", "-ldl") if sys.platform == "linux" else ()

    @property
    def environment(self) -> dict[str, str]:
        """All that the compiler sees of an environment."""
        kept = {
            name: os.environ[name] for name in ("SDKROOT", "DEVELOPER_DIR") if name in os.environ
        }
        path = f"{Path(self.command[0]).parent}:/usr/bin:/bin"
        return {
            **kept,
            "PATH": path,
            "LC_ALL": "C",
            "SOURCE_DATE_EPOCH": "0",
            "CCACHE_DISABLE": "1",
        }

    @property
    def folders(self) -> tuple[Path, ...]:
        """Its own files, if it is installed apart from the system's."""
        compiler = Path(self.command[0])
        if compiler.is_relative_to("/usr/bin") or compiler.is_relative_to("/usr/lib"):
            return ()
        if compiler.parent.name != "bin":
            return (compiler,)
        prefix = compiler.parent.parent
        return tuple(folder for name in _OWN_FOLDERS for folder in sorted(prefix.glob(name)))

    def tool(self, name: str) -> str | None:
        """The path of a program that comes with the compiler."""
        return shutil.which(name, path=self.environment["PATH"])

    def run(self, *arguments: str, folder: Path) -> None:
        """Compile the grader's own code. A student's goes through the supervisor instead."""
        try:
            done = subprocess.run(
                [*self.command, *arguments],
                cwd=folder,
                env={**self.environment, "TMPDIR": str(folder)},
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=_COMPILE_SECONDS,
                check=False,
            )
        except subprocess.TimeoutExpired as error:
            raise GraderError(f"{self.identity} did not finish the grader's own code.") from error
        except OSError as error:
            raise GraderError(f"{self.identity} could not be run: {error.strerror}.") from error
        if done.returncode:
            lines = done.stderr.decode(errors="replace").splitlines() or ["it was interrupted"]
            cause = next((line for line in lines if "error" in line), lines[-1])
            raise GraderError(f"{self.identity} could not build the grader's own code: {cause}")


def find_toolchain() -> Toolchain:
    """The compiler that CXX names, else g++, else clang++."""
    setting = os.environ.get("CXX", "")
    chosen = [setting] if shutil.which(setting) else setting.split()
    if chosen and Path(chosen[0]).name in ("ccache", "sccache"):
        chosen = chosen[1:]
    for name, *options in [chosen] if chosen else [["g++"], ["clang++"], ["c++"]]:
        if (path := shutil.which(name)) and (found := _identify(_followed(Path(path)), options)):
            return found
    if chosen:
        raise MissingToolError(
            f"CXX names {chosen[0]}, which is not a working C++ compiler: "
            f"unset it, or install g++ ({_INSTALL})."
        )
    raise MissingToolError(f"No C++ compiler was found: install g++ ({_INSTALL}) or clang++.")


def _followed(path: Path) -> Path:
    """Where links to a compiler lead, short of a name like `clang` that would compile C."""
    while path.is_symlink() and "++" in path.readlink().name:
        path = path.parent.resolve() / path.readlink()
    return path.parent.resolve() / path.name


def _identify(path: Path, options: list[str]) -> Toolchain | None:
    command = (str(path), *options)
    try:
        asked = [*command, "-dM", "-E", "-x", "c++", os.devnull]
        listing = subprocess.check_output(
            asked, stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL, timeout=_ANSWER_SECONDS
        ).decode(errors="replace")
    except (OSError, subprocess.SubprocessError):
        return None
    macros = dict(re.findall(r"^#define (\w+) (\d+)$", listing, re.MULTILINE))
    clang = "__clang__" in macros
    parts = (
        ("__clang_major__", "__clang_minor__", "__clang_patchlevel__")
        if clang
        else ("__GNUC__", "__GNUC_MINOR__", "__GNUC_PATCHLEVEL__")
    )
    if not all(part in macros for part in parts):
        return None
    version = ".".join(macros[part] for part in parts)
    identity = " ".join(["clang++" if clang else "g++", version, *options])
    return Toolchain(command, identity, clang, int(macros[parts[0]]), path.stat().st_mtime_ns)


def has_sanitizers(toolchain: Toolchain) -> bool:
    """Whether a program built with the sanitizers links and runs."""
    with workspace() as folder:
        try:
            toolchain.run(
                *SANITIZERS, str(PROBE), "-o", "probe", *toolchain.link_options, folder=folder
            )
            subprocess.run(
                [folder / "probe"],
                env={"ASAN_OPTIONS": "detect_leaks=0"},
                capture_output=True,
                timeout=_ANSWER_SECONDS,
                check=True,
            )
        except (GraderError, OSError, subprocess.SubprocessError):
            return False
        return True
