"""Writing private files that are on the disk, whole, by the time that the call returns."""

import os
import shutil
import tempfile
from io import BytesIO
from pathlib import Path
from typing import IO

from grader.files import PARTIAL_SUFFIX


def write_durably(path: Path, content: bytes | IO[bytes]) -> None:
    """Replace `path` in one step with a file that only this user can read."""
    descriptor, name = tempfile.mkstemp(PARTIAL_SUFFIX, ".", path.parent)
    partial = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            shutil.copyfileobj(BytesIO(content) if isinstance(content, bytes) else content, file)
            file.flush()
            os.fsync(file.fileno())
        rename_durably(partial, path)
    finally:
        partial.unlink(missing_ok=True)


def rename_durably(source: Path, target: Path) -> None:
    """Rename a file or folder, and wait until its new name is on the disk."""
    source.replace(target)
    folder = os.open(target.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)
