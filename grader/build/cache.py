"""The user's cache of what is built once and shared by every submission."""

import contextlib
import hashlib
import os
import shutil
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import platformdirs

from grader.errors import GraderError

_NAME = "minesweeper-grader"
_LAYOUT = "build-1"


def cache_root() -> Path:
    """The cache's folder. It holds programs that we run, so it must be the user's own."""
    spare = Path(tempfile.gettempdir(), f"{_NAME}-{os.geteuid()}")
    for folder in (platformdirs.user_cache_path(_NAME), spare):
        with contextlib.suppress(OSError):
            # Under sudo the home may be another user's, which the sandbox could not enter.
            home = next(path for path in (folder, *folder.parents) if path.exists())
            if folder is not spare and home.stat().st_uid != os.geteuid():
                continue
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if folder.lstat().st_uid == os.geteuid() and can_hold_programs(folder):
                return folder.resolve() / _LAYOUT
    raise GraderError("No cache folder can be written and run from: set XDG_CACHE_HOME to one.")


def can_hold_programs(folder: Path) -> bool:
    """Whether files can be written to a folder and then run."""
    forbidden = os.statvfs(folder).f_flag & getattr(os, "ST_NOEXEC", 0)
    return not forbidden and os.access(folder, os.W_OK)


def cache_dir(kind: str) -> Path:
    """The folder of all entries of one kind."""
    folder = cache_root() / kind
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def entry(kind: str, key: object) -> Path:
    """Where an entry belongs. `key` is all that decides its content, as plain values."""
    return cache_dir(kind) / hashlib.sha256(ascii(key).encode()).hexdigest()[:24]


def fill(place: Path, make: Callable[[Path], None]) -> Path:
    """Have `make` fill an entry unless it exists. One thread or process does the work."""
    if not place.is_dir():
        # Importing it takes longer than a build spends on a full cache.
        import filelock

        with filelock.FileLock(place.with_suffix(".lock")):
            if not place.is_dir():
                partial = place.with_suffix(".partial")
                shutil.rmtree(partial, ignore_errors=True)
                partial.mkdir()
                make(partial)
                partial.rename(place)
    os.utime(place)
    return place


def discard_unused(folder: Path, seconds: float) -> None:
    """Remove the entries of a folder that nobody has used for so long."""
    for place in folder.iterdir():
        with contextlib.suppress(OSError):
            if place.stat().st_mtime > time.time() - seconds:
                continue
            if place.is_dir():
                # Renamed first, so that an interruption leaves no half entry.
                shutil.rmtree(place.rename(place.with_suffix(".discarded")))
            else:
                place.unlink()
