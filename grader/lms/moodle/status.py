"""What the Status column of Moodle's worksheet says about the time."""

import re
from dataclasses import dataclass
from datetime import timedelta
from typing import Literal

from grader.text import fold

# Every pattern here is matched against folded text: lower case, without accents.
_UNITS = {
    "years?|yil": timedelta(days=365),
    "weeks?|hafta": timedelta(weeks=1),
    "days?|gun": timedelta(days=1),
    "hours?|hrs?|saat|sa": timedelta(hours=1),
    "mins?|minutes?|dk|dakika": timedelta(minutes=1),
    "secs?|seconds?|sn|saniye": timedelta(seconds=1),
}
_SPAN = rf"(?:\d{{1,4}} ?(?:{'|'.join(_UNITS)})\b[., ]*)+"
_LATE = re.compile(rf"\D*?({_SPAN})(?:late|sonrasi|sonra|gec)(?: gonderildi)?")
_EARLY = re.compile(rf"\D*?{_SPAN}(?:early|oncesi|once|erken)(?: gonderildi)?")
_SUBMITTED = re.compile("submitted for grading|not verilmesi icin gonderildi")
_EXTENSION = re.compile("(extension granted|ek sure).*")
_MARKING = re.compile(
    "(not )?(graded|marked)|follow.?up submission received|released|in marking|marking completed"
    "|in review|ready for release|notlandiril(ma)?di|not veril(me)?di|puanlan(ma)?di"
)


@dataclass(frozen=True)
class Status:
    """`submitted` is a status that was understood and speaks of neither early nor late."""

    kind: Literal["late", "in-time", "submitted", "unread"]
    late_by: timedelta = timedelta(0)
    """A lower bound: Moodle keeps only the two largest units."""


def read_status(text: str) -> Status:
    """Read a status. One with a part that is not understood is never taken as on time."""
    pieces = re.split(r"(?:^| )[-\u2013\u2014](?= |$)", fold(text))
    parts = [piece.strip() for piece in pieces if piece.strip()]
    for part in parts:
        if late := _LATE.fullmatch(part):
            return Status("late", _duration(late[1]))
    if any(map(_EARLY.fullmatch, parts)):
        return Status("in-time")
    known = (_SUBMITTED, _EXTENSION, _MARKING)
    understood = all(any(pattern.fullmatch(part) for pattern in known) for part in parts)
    if not understood or not any(map(_SUBMITTED.fullmatch, parts)):
        return Status("unread")
    return Status("in-time" if any(map(_EXTENSION.fullmatch, parts)) else "submitted")


def says_submitted(text: str) -> bool:
    """Whether Moodle has an upload from this student."""
    return _SUBMITTED.search(fold(text)) is not None


def _duration(text: str) -> timedelta:
    return sum(
        (
            int(count) * length
            for unit, length in _UNITS.items()
            for count in re.findall(rf"(\d+) ?(?:{unit})\b", text)
        ),
        timedelta(0),
    )
