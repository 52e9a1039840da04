"""Decoding the files that people save."""

import codecs
import re
from pathlib import Path

from grader.errors import InputError


def read_text(path: Path) -> str:
    """Read a file as editors save it: UTF-8, UTF-16 or code page 1254, with any line ends."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from error
    return re.sub(r"\r\n?", "\n", decode(data))


def decode(data: bytes) -> str:
    """Decode text of unknown origin. Guessers take Turkish for code page 1250, so none is used."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    for nuls, encoding in ((data[1::2], "utf-16-le"), (data[::2], "utf-16-be")):
        if nuls.count(0) > len(data) / 4:
            return data.decode(encoding, "replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1254", "replace")
