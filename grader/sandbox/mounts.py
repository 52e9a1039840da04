"""The files that sandboxed code may see."""

from dataclasses import dataclass
from pathlib import Path

# Not the whole of /usr: people keep their own work in /usr/src, /usr/share and /usr/local.
SYSTEM_LIBRARIES = (
    *(
        Path(prefix, folder)
        for prefix in ("/usr", "/", "/usr/local")
        for folder in ("lib", "lib32", "lib64")
    ),
    Path("/etc/ld.so.cache"),
)
SYSTEM_TOOLS = (
    *(
        Path(prefix, folder)
        for prefix in ("/usr", "/usr/local")
        for folder in ("bin", "libexec", "include")
    ),
    Path("/bin"),
    Path("/etc/alternatives"),
)
DEVICES = (Path("/dev/null"), Path("/dev/zero"), Path("/dev/urandom"))


@dataclass(frozen=True)
class Mounts:
    """`system` paths are readable where they exist, except for the `hidden` folders in them."""

    system: tuple[Path, ...]
    hidden: tuple[Path, ...] = ()
    readable: tuple[Path, ...] = ()
    writable: tuple[Path, ...] = ()

    @property
    def covered(self) -> list[Path]:
        """The outermost hidden folders that `system` would otherwise show."""
        roots = {path.resolve() for path in self.system}
        hidden = {path.resolve() for path in self.hidden if path.is_dir()}
        shown = {path for path in hidden if not roots.isdisjoint(path.parents)}
        return sorted(path for path in shown if shown.isdisjoint(path.parents))
