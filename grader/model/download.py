"""What intake needs to know of an LMS: how it names the entries of a download."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True)
class DownloadName:
    """What the name of one file or folder in a download says."""

    participant: str
    """The LMS's id of the student or group. All entries with one id make up one submission."""
    name: str
    file: str = ""
    """The file's name without the LMS's prefix; empty for a folder that holds their files."""
    is_online_text: bool = False
    original_file: str = ""
    """`file` without an ending that the LMS may have added, to tell it from an earlier one."""


class DownloadFormat(Protocol):
    """The part of `grader.lms.Lms` that splits a download."""

    title: str
    """The LMS's name in messages."""
    upload_files: tuple[str, ...]
    """The paths in the output folder of the files that go back to it, in the order of upload."""

    def may_have_named(self, names: Sequence[str]) -> bool:
        """Whether entries that lie together may be its download, and not named alike by chance."""

    def read_name(self, name: str) -> DownloadName | None:
        """What an entry's name says, or None if this LMS did not name it."""
