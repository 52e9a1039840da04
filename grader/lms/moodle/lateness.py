"""How late each student was. Only the worksheet tells: file times never do."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta, timezone
from typing import Literal

from grader.lms.deadline import Deadline
from grader.lms.moodle.dates import possible_orders, read_date
from grader.lms.moodle.worksheet import Worksheet, WorksheetRow
from grader.model.lateness import Band, Lateness
from grader.model.settings import Policy
from grader.model.verdict import Flag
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
class _SubmissionStatus:
    """`submitted` is a status that was understood and speaks of neither early nor late."""

    kind: Literal["late", "in-time", "submitted", "unread"]
    late_by: timedelta = timedelta(0)
    """A lower bound: Moodle keeps only the two largest units."""


def read_lateness(
    worksheet: Worksheet,
    rows: Mapping[str, WorksheetRow],
    deadline: Deadline | None,
    policy: Policy,
) -> tuple[dict[str, Lateness], list[str]]:
    """The lateness of each id in `rows`, if anything tells it, and notices for the TA."""
    columns = worksheet.sheet.columns
    if "status" not in columns and not (deadline and "submitted" in columns):
        lack = "no dates" if deadline else "no --deadline was given"
        return {}, [f"Lateness was not judged: the worksheet has no Status column, and {lack}."]
    reader = _LatenessReader(worksheet, deadline, timedelta(hours=policy.late_hours))
    return {id_: reader.read(row) for id_, row in rows.items()}, _notices(rows, deadline)


def _read_status(text: str) -> _SubmissionStatus:
    """Read a status. One with a part that is not understood is never taken as on time."""
    pieces = re.split(r"(?:^| )[-\u2013\u2014](?= |$)", fold(text))
    parts = [piece.strip() for piece in pieces if piece.strip()]
    for part in parts:
        if late := _LATE.fullmatch(part):
            return _SubmissionStatus("late", _duration(late[1]))
    if any(map(_EARLY.fullmatch, parts)):
        return _SubmissionStatus("in-time")
    known = (_SUBMITTED, _EXTENSION, _MARKING)
    understood = all(any(pattern.fullmatch(part) for pattern in known) for part in parts)
    if not understood or not any(map(_SUBMITTED.fullmatch, parts)):
        return _SubmissionStatus("unread")
    return _SubmissionStatus("in-time" if any(map(_EXTENSION.fullmatch, parts)) else "submitted")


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


def _notices(rows: Mapping[str, WorksheetRow], deadline: Deadline | None) -> list[str]:
    kinds = {_read_status(row.status).kind for row in rows.values()}
    if deadline:
        notice = f"The worksheet's dates were read as {deadline.zone} time."
        if isinstance(deadline.zone, timezone):
            notice += (
                " If they are in another zone, or its clocks change, name it: "
                "--deadline '2026-03-28T23:55[Europe/Berlin]'."
            )
        if kinds & {"late", "in-time"}:
            notice += " Where a status says early, late or extended, it was used instead."
        return [notice]
    if kinds == {"unread"}:
        return ["Lateness was not judged: no status could be read. Give --deadline to use dates."]
    if not kinds & {"late", "in-time"}:
        return [
            "No status says early or late, so nobody was penalised. If the assignment has no due "
            "date in Moodle, lateness was not judged: give --deadline."
        ]
    return []


class _LatenessReader:
    """Reads rows by their status, which respects extensions, and failing that by their date."""

    def __init__(self, worksheet: Worksheet, deadline: Deadline | None, grace: timedelta) -> None:
        self.sheet, self.deadline, self.grace = worksheet.sheet, deadline, grace
        self.orders = possible_orders(row.submitted for row in worksheet.rows if deadline)

    def read(self, row: WorksheetRow) -> Lateness:
        status = _read_status(row.status)
        if status.kind == "in-time":
            return Lateness()
        if status.kind == "late":
            # The status is cut short, so "1 day late" is already past 24 hours.
            band = Band.TOO_LATE if status.late_by >= self.grace else Band.LATE
            return Lateness(band, status.late_by, self._disagreement(row, band))
        if self.deadline:
            return self._by_date(row, doubtful=status.kind == "unread" and bool(row.status))
        if status.kind == "submitted":
            return Lateness()
        return _unknown(f"The status {row.status[:100]!r} does not tell whether this was late.")

    def _readings(self, row: WorksheetRow) -> list[list[Lateness]]:
        """What the date can mean, least late first, for each order of day and month."""
        if not self.deadline:
            return []
        readings = []
        for order in self.orders:
            moments = read_date(row.submitted, order)
            delays = sorted(delay for moment in moments for delay in self.deadline.delays(moment))
            if delays:
                readings.append([Lateness(self._band(delay), delay) for delay in delays])
        return readings

    def _band(self, delay: timedelta) -> Band:
        if delay > self.grace:
            return Band.TOO_LATE
        return Band.LATE if delay > timedelta(0) else Band.ON_TIME

    def _by_date(self, row: WorksheetRow, *, doubtful: bool) -> Lateness:
        readings = self._readings(row)
        if not readings:
            return _unknown(
                f"The date {row.submitted[:100]!r} does not tell whether this was late."
            )
        if len({reading[0].band for reading in readings}) > 1:
            raise self.sheet.error(
                row.number,
                f"the date {row.submitted!r} is ambiguous: day and month can be read either way. "
                "Use the worksheet as Moodle exported it, or write dates as 2026-03-05 23:55.",
            )
        best = min((reading[0] for reading in readings), key=lambda lateness: lateness.delay)
        if any(reading[-1].band != best.band for reading in readings):
            detail = (
                f"The date {row.submitted!r} has no time, or one that the clocks repeated. "
                "It was read in the student's favour."
            )
            return Lateness(best.band, best.delay, Flag("lateness-unknown", detail))
        if doubtful and best.band:
            detail = f"Late by its date, but the status {row.status[:100]!r} may say otherwise."
            return Lateness(best.band, best.delay, Flag("lateness-unknown", detail))
        return best

    def _disagreement(self, row: WorksheetRow, band: Band) -> Flag | None:
        bands = [lateness.band for reading in self._readings(row) for lateness in reading]
        if not bands or max(bands) >= band:
            return None
        detail = (
            f"Moodle's status, {row.status[:100]!r}, was used, but by --deadline "
            f"the date {row.submitted!r} would cost less."
        )
        return Flag("lateness-unknown", detail)


def _unknown(detail: str) -> Lateness:
    return Lateness(flag=Flag("lateness-unknown", f"{detail} No late penalty was taken."))
