"""Temporary folders that do not pile up when the grader is killed."""

import contextlib
import fcntl
import os
import shutil
import tempfile
import time
from collections.abc import Iterator, Mapping
from pathlib import Path

from grader.build import cache
from grader.build.errors import BuildError
from grader.errors import GraderError

_PREFIX = "grader-workspace-"
_UNCLAIMED_SECONDS = 60


@contextlib.contextmanager
def workspace() -> Iterator[Path]:
    """A private folder, locked while in use so that `sweep` can tell it from a dead run's."""
    folder = Path(tempfile.mkdtemp(prefix=_PREFIX, dir=_parent()))
    lock = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
        (folder / "claimed").touch()
        yield folder
    except BuildError as error:
        if not (folder / "claimed").exists():
            raise GraderError(
                "A temporary folder was deleted during a build. Run again."
            ) from error
        raise
    finally:
        shutil.rmtree(folder, ignore_errors=True)
        os.close(lock)


def sweep() -> None:
    """Remove this user's workspaces whose processes are gone."""
    for folder in _parent().glob(f"{_PREFIX}*"):
        with contextlib.suppress(OSError), contextlib.ExitStack() as stack:
            about = folder.lstat()
            abandoned = about.st_mtime < time.time() - _UNCLAIMED_SECONDS
            if about.st_uid == os.geteuid() and (abandoned or (folder / "claimed").exists()):
                lock = os.open(folder, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
                stack.callback(os.close, lock)
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                shutil.rmtree(folder)


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write files under their relative paths."""
    for name, data in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)


def _parent() -> Path:
    temporary = Path(tempfile.gettempdir()).resolve()
    return temporary if cache.can_hold_programs(temporary) else cache.cache_dir("workspaces")
