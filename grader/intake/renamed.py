"""Giving files their names back, where an LMS has made `list-1.h` of a second `list.h`."""

from collections import Counter
from collections.abc import Sequence

from grader import filenames
from grader.intake import filetypes
from grader.intake.archive import MB, READ_ERRORS
from grader.intake.layout import UploadedItem
from grader.intake.naming import correctly_named


def with_own_names(items: Sequence[UploadedItem], suffix: str) -> list[UploadedItem]:
    """One student's items. A name stays wherever it seems to be the student's own."""
    if not any(item.original_name for item in items):
        return list(items)
    uses = Counter(item.original_name or item.entry.name for item in items)
    code = b"".join(map(_source_bytes, items))

    def was_renamed(item: UploadedItem) -> bool:
        name = item.entry.name
        return (
            bool(item.original_name)
            and uses[item.original_name] == 1
            and f'{name}"'.encode() not in code
            and not correctly_named(filenames.stem(name), suffix)
        )

    return [item.named(item.original_name) if was_renamed(item) else item for item in items]


def _source_bytes(item: UploadedItem) -> bytes:
    """Nobody can include a file by a name that the LMS gave it later."""
    member = item.entry.members[0]
    if member.kind != "file" or filenames.suffix(item.entry.name) not in filetypes.KEPT:
        return b""
    try:
        with member.open() as stream:
            return stream.read(MB)
    except READ_ERRORS:
        return b""  # Unpacking it says what is wrong.
