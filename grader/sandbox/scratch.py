"""Reading what a program wrote in its scratch folder. Nothing in that folder is trusted."""

import contextlib
import errno
import os
import stat
import unicodedata
from pathlib import Path, PureWindowsPath

_CAUTIOUSLY = os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK | os.O_NOCTTY


def read_written(scratch: Path, name: str, limit: int) -> bytes | None:
    """The first `limit` bytes of the plain file that Windows would find by `name`, or None."""
    with contextlib.ExitStack() as stack:
        place = os.open(scratch, _CAUTIOUSLY)
        stack.callback(os.close, place)
        for part in PureWindowsPath(name).parts:
            found = _open_entry(place, part)
            if found is None:
                return None
            place = found
            stack.callback(os.close, place)
        if not stat.S_ISREG(os.fstat(place).st_mode):
            return None
        with open(place, "rb", closefd=False) as file:
            return file.read(limit)


def _open_entry(folder: int, name: str) -> int | None:
    """Only listed names are opened, so neither `..` nor an absolute name leads out."""
    try:
        alike = [entry for entry in os.listdir(folder) if _folded(entry) == _folded(name)]
        if not alike:
            return None
        return os.open(name if name in alike else min(alike), _CAUTIOUSLY, dir_fd=folder)
    except (NotADirectoryError, FileNotFoundError, PermissionError):
        return None
    except OSError as error:
        if error.errno in (errno.ELOOP, errno.ENXIO):  # a link, or a socket
            return None
        raise


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
