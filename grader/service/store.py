"""Values that were costly to reach, kept one to a file under the key of all that decided them."""

from pathlib import Path
from typing import TypeVar

import msgspec

from grader.files import write_atomically
from grader.service.keys import digest

T = TypeVar("T")

_FORMAT = b"grader cache 1"


class Store:
    """A folder of entries. One that is missing, damaged or of another format reads as None."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def get(self, key: str, shape: type[T]) -> T | None:
        """The value stored under `key`."""
        try:
            header, _, body = (self._folder / key).read_bytes().partition(b"\n")
            intact = header == _header(key, body)
            return msgspec.msgpack.decode(body, type=shape) if intact else None
        except (OSError, msgspec.DecodeError):
            return None

    def put(self, key: str, value: object) -> None:
        """Store `value` at once."""
        body = msgspec.msgpack.encode(value)
        write_atomically(self._folder / key, _header(key, body) + b"\n" + body)

    def forget(self, key: str) -> None:
        """Remove an entry, if there is one."""
        (self._folder / key).unlink(missing_ok=True)


def _header(key: str, body: bytes) -> bytes:
    # Damage that still decodes would be a wrong grade, so the body is checked as well as parsed.
    return b"%s %s" % (_FORMAT, digest(key, body).encode())
