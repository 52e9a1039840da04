"""The worksheet's Status column, in English and Turkish."""

import re
from dataclasses import dataclass
from datetime import timedelta
from typing import Literal

from grader.text import fold

SubmissionState = Literal["submitted", "draft", "reopened", "other"]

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
_STATES: dict[str, SubmissionState] = {
    "submitted for grading": "submitted",
    "not verilmesi icin gonderildi": "submitted",
    "draft (not submitted)": "draft",
    "taslak (gonderilmedi)": "draft",
    "reopened": "reopened",
    "tekrar acildi": "reopened",
}
_EXTENSION = re.compile("(extension granted|(su zamana kadar )?ek sure).*")
_SAYS_NOTHING_OF_TIME = re.compile(
    "|".join(
        (
            # Graded, and handed in again since
            "(not )?(graded|marked)|follow.?up submission received|resubmitted",
            "notlandiril(ma)?di|not veril(me)?di|puanlan(ma)?di|yeniden gonderildi",
            # Locked
            "submission changes not allowed|gonderim degisikliklerine izin verilmiyor",
            # The marking workflow. Moodle's Turkish misspells one state.
            "in marking|marking completed|in review|ready for release|released",
            "degerlendirilmedi|degerlendiriliyor|degerlendir?me tamamlandi",
            "incelemede|yayi[mn]lamak icin hazir|yayi[mn]landi",
        )
    )
)


@dataclass(frozen=True)
class SubmissionStatus:
    """What a status says."""

    state: SubmissionState
    late_by: timedelta | None
    """A lower bound: Moodle keeps only the two largest units."""
    early: bool
    extended: bool
    understood: bool
    """False if any part is unknown: that part may say that it was late."""


def read_status(text: str) -> SubmissionStatus:
    """Read the parts of a status, which Moodle joins with dashes."""
    pieces = re.split(r"(?:^| )[-\u2013\u2014](?= |$)", fold(text))
    parts = [piece.strip() for piece in pieces if piece.strip()]
    states = [_STATES[part] for part in parts if part in _STATES]
    state: SubmissionState = states[0] if states else "other"
    late = next(filter(None, map(_LATE.fullmatch, parts)), None)
    known = (_EXTENSION, _SAYS_NOTHING_OF_TIME)
    unknown = [p for p in parts if p not in _STATES and not any(k.fullmatch(p) for k in known)]
    return SubmissionStatus(
        state,
        late_by=_duration(late[1]) if late else None,
        early=any(map(_EARLY.fullmatch, parts)),
        extended=any(map(_EXTENSION.fullmatch, parts)),
        understood=state != "other" and not unknown,
    )


def _duration(text: str) -> timedelta:
    return sum(
        (
            int(count) * length
            for unit, length in _UNITS.items()
            for count in re.findall(rf"(\d+) ?(?:{unit})\b", text)
        ),
        timedelta(0),
    )
