"""The user's cache of what is built once and shared by every submission.

Anything may happen to it at any time. So an entry lists its files with their checksums, and one
that no longer agrees with its list is made again.
"""

import contextlib
import functools
import hashlib
import json
import os
import shutil
import tempfile
import time
import zlib
from collections.abc import Callable
from pathlib import Path

import platformdirs

from grader.errors import GraderError

_NAME = "minesweeper-grader"
_LAYOUT = "build-1"
_MANIFEST = ".manifest-1"
_LOCK_SECONDS = 900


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
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise _unusable(error) from error
    return folder


def entry(kind: str, key: object) -> Path:
    """Where an entry belongs. `key` is all that decides its content, as plain values."""
    return cache_dir(kind) / hashlib.sha256(ascii((_MANIFEST, key)).encode()).hexdigest()[:24]


def fill(place: Path, make: Callable[[Path], None]) -> Path:
    """Have `make` fill an entry unless it is whole. One thread or process does the work."""
    try:
        if not is_whole(place):
            # Importing it takes longer than a build spends on a full cache.
            import filelock

            with filelock.FileLock(place.with_suffix(".lock"), timeout=_LOCK_SECONDS):
                if not is_whole(place):
                    _make_entry(place, make)
        os.utime(place)
    except TimeoutError as error:
        raise GraderError("Another run holds the build cache's lock. End it, or wait.") from error
    except OSError as error:
        raise _unusable(error) from error
    return place


def is_whole(place: Path) -> bool:
    """Whether an entry exists, and each of its files is as it was made."""
    return _listed(place) == _found(place)


def copy_out(file: Path, target: Path) -> Path:
    """Copy a file from the top of an entry. What then becomes of the cache cannot change it."""
    try:
        shutil.copy(file, target)
    except OSError as error:
        raise _unusable(error) from error
    if (_listed(file.parent) or {}).get(file.name) != _fingerprint(target):
        raise GraderError("The build cache changed during a build. Run again.")
    return target


def _make_entry(place: Path, make: Callable[[Path], None]) -> None:
    # Made under a name of its own, because the lock is lost if the cache is deleted.
    partial = Path(tempfile.mkdtemp(prefix=place.name, suffix=".partial", dir=place.parent))
    try:
        make(partial)
        (partial / _MANIFEST).write_text(json.dumps(_found(partial)))
        if place.is_file():
            place.unlink()
        shutil.rmtree(place, ignore_errors=True)
        partial.rename(place)
    finally:
        shutil.rmtree(partial, ignore_errors=True)


def _listed(place: Path) -> dict[str, str] | None:
    try:
        return dict(json.loads((place / _MANIFEST).read_bytes()))
    except (OSError, ValueError, TypeError):
        return None


def _found(place: Path) -> dict[str, str]:
    with contextlib.suppress(OSError):
        files = [path for path in place.rglob("*") if path.is_file() and path.name != _MANIFEST]
        return {str(path.relative_to(place)): _fingerprint(path) for path in files}
    return {}


def _fingerprint(path: Path) -> str:
    about = path.stat()
    checksum = _checksum(path, (about.st_ino, about.st_size, about.st_ctime_ns))
    return f"{about.st_mode & 0o500:o} {about.st_size} {checksum}"


@functools.lru_cache(maxsize=512)
def _checksum(path: Path, _version: object) -> int:
    """A process reads a file again only once it has changed: a precompiled header is 30 MB."""
    checksum = 0
    with path.open("rb") as file:
        while block := file.read(1 << 18):
            checksum = zlib.crc32(block, checksum)
    return checksum


def _unusable(error: OSError) -> GraderError:
    return GraderError(
        f"The build cache could not be used ({error.strerror}). Run again, and if this stays, "
        f"delete {cache_root().parent}."
    )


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
