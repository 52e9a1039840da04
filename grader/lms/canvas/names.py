"""The names in a download: `<name>_[LATE_]<user id>_<attachment id>_<file name>`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from grader import filenames

ANONYMOUS = "anon-"
"""Goes before an anonymous id, which must never be taken for a user's."""

_ID = r"[1-9][0-9]{0,18}"
_REST = rf"(?:(?P<attachment>{_ID})_(?P<file>.+)|(?:text|link)\.html)"
_ANONYMOUS_ENTRY = re.compile(rf"(?P<late>LATE_)?anon_(?P<user>[A-Za-z0-9]{{1,18}})_{_REST}")
# A group's name may end in a short number, as `team_2` does. Two longer ids then follow.
_NAME = r"\w{1,200}?(?:_[0-9]{1,2}(?=_[0-9]{3,}_(?:[0-9]{3,}_|text\.|link\.)))?"
_ENTRY = re.compile(rf"(?P<name>{_NAME})_(?P<late>LATE_)?(?P<user>{_ID})_{_REST}")
_UUID = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
_REPEAT_MARK = re.compile(rf"(?<=.)-(?:[1-7]|{_UUID})(?=(?:\.[^.]*)?$)")
_DATE = re.compile(r"20[0-9]{2}(0[1-9]|1[0-2])[0-3][0-9]")
_STRAYS = 1 / 4
"""The share of entries that the TA may have put among a download's."""


class EntryName(NamedTuple):
    """What a name says. Typed text and links have no attachment and no file."""

    name: str
    user: str
    late: bool
    attachment: str
    file: str

    @property
    def original_file(self) -> str:
        """`file` without what Canvas adds to a name that was used before; empty if it has none."""
        original, marks = _REPEAT_MARK.subn("", self.file)
        return original if marks else ""


def read_entry_name(text: str) -> EntryName | None:
    """None if Canvas would not give this name."""
    if entry := _ANONYMOUS_ENTRY.fullmatch(text):
        name = user = ANONYMOUS + entry["user"]
    elif (entry := _ENTRY.fullmatch(text)) and entry["name"] == entry["name"].lower():
        name, user = entry["name"], entry["user"]
    else:
        return None
    return EntryName(
        name, user, bool(entry["late"]), entry["attachment"] or "", entry["file"] or ""
    )


def is_download(names: Sequence[str]) -> bool:
    """Whether these are Canvas's names, and not such as `ada_2026_1_hw.cpp` or `lab_3_12_a.py`."""
    entries = list(filter(None, map(read_entry_name, names)))
    if not entries or not _ids_fit(entries):
        return False
    if any(entry.late or entry.user.startswith(ANONYMOUS) for entry in entries):
        return True
    if len(entries) < len(names) * (1 - _STRAYS):
        return False
    if len({entry.user for entry in entries}) > 1:
        return len({entry.name for entry in entries}) > 1
    return _is_one_students(entries)


def _ids_fit(entries: Sequence[EntryName]) -> bool:
    """A user has one name, an attachment one owner, and no user two files of one name."""
    files = [entry for entry in entries if entry.attachment]
    return (
        _determines([(entry.user, entry.name) for entry in entries])
        and _determines([(file.attachment, file.user) for file in files])
        and _determines([(f"{file.user}/{file.file}", file.attachment) for file in files])
        and not all(_DATE.fullmatch(entry.user) for entry in entries)
    )


def _determines(pairs: Sequence[tuple[str, str]]) -> bool:
    """Whether each first value always comes with the same second."""
    return len(set(pairs)) == len(dict(pairs))


def _is_one_students(entries: Sequence[EntryName]) -> bool:
    """With one user id, `cs_204_3011_ada.cpp` and `cs_204_3012_can.cpp` are still two people's."""
    has_long_ids = all(len(e.user) >= 3 and len(e.attachment or e.user) >= 3 for e in entries)
    files = [entry.original_file or entry.file for entry in entries]
    has_main = any(filenames.stem(file).lower() == "main" for file in files)
    kinds = {filenames.suffix(file) for file in files}
    return has_long_ids and (len(files) == 1 or has_main or len(kinds) > 1)
