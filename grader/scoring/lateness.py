"""How late each student was. Only the worksheet tells: file times never do."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta, timezone
from enum import IntEnum

from grader.lms.moodle.dates import possible_orders, read_date
from grader.lms.moodle.status import read_status
from grader.lms.moodle.worksheet import Row, Worksheet
from grader.model.settings import Policy
from grader.model.verdict import Flag
from grader.scoring.deadline import Deadline


class Band(IntEnum):
    """The three ways in which the policy treats a time."""

    ON_TIME = 0
    LATE = 1
    TOO_LATE = 2


@dataclass(frozen=True)
class Lateness:
    """A student's band and delay, and what about them the TA should look at."""

    band: Band = Band.ON_TIME
    delay: timedelta = timedelta(0)
    flag: Flag | None = None


def judge_lateness(
    worksheet: Worksheet | None, rows: Mapping[str, Row], deadline: Deadline | None, policy: Policy
) -> tuple[dict[str, Lateness], list[str]]:
    """The lateness of each id in `rows`, if anything tells it, and notices for the TA."""
    if worksheet is None:
        unused = ", which --deadline needs for its dates" if deadline else ""
        return {}, [f"Lateness was not judged: there is no --worksheet{unused}."]
    columns = worksheet.sheet.columns
    if "status" not in columns and not (deadline and "submitted" in columns):
        lack = "no dates" if deadline else "no --deadline was given"
        return {}, [f"Lateness was not judged: the worksheet has no Status column, and {lack}."]
    clock = _Clock(worksheet, deadline, timedelta(hours=policy.late_hours))
    return {id_: clock.judge(row) for id_, row in rows.items()}, _notices(rows, deadline)


def describe(delay: timedelta) -> str:
    """A delay in its two largest units, such as `3 hours 5 minutes`."""
    minutes, seconds = divmod(delay.seconds, 60)
    counts = {"day": delay.days, "hour": minutes // 60, "minute": minutes % 60, "second": seconds}
    words = [f"{n} {unit}{'s' * (n != 1)}" for unit, n in counts.items() if n]
    return " ".join(words[:2]) or "under a second"


def _notices(rows: Mapping[str, Row], deadline: Deadline | None) -> list[str]:
    kinds = {read_status(row.status).kind for row in rows.values()}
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


class _Clock:
    """Judges rows by their status, which respects extensions, and failing that by their date."""

    def __init__(self, worksheet: Worksheet, deadline: Deadline | None, grace: timedelta) -> None:
        self.sheet, self.deadline, self.grace = worksheet.sheet, deadline, grace
        self.orders = possible_orders(row.submitted for row in worksheet.rows if deadline)

    def judge(self, row: Row) -> Lateness:
        status = read_status(row.status)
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

    def _readings(self, row: Row) -> list[list[Lateness]]:
        """What the date can mean, least late first, for each order of day and month."""
        if not self.deadline:
            return []
        readings = [
            sorted(delay for d in read_date(row.submitted, o) for delay in self.deadline.delays(d))
            for o in self.orders
        ]
        return [[Lateness(self._band(d), d) for d in delays] for delays in readings if delays]

    def _band(self, delay: timedelta) -> Band:
        return Band((delay > timedelta(0)) + (delay > self.grace))

    def _by_date(self, row: Row, *, doubtful: bool) -> Lateness:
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

    def _disagreement(self, row: Row, band: Band) -> Flag | None:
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
