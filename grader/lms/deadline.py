"""`--deadline`, and the time zone that the worksheet's dates are in."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from grader.errors import InputError

_EXAMPLE = "2026-03-28T23:55[Europe/Istanbul]"
_LONGEST = 200
_FORM = re.compile(
    r"(?P<moment>.*?\d:\d\d.*?|\d{8}T.*?)(?:\s*\[(?P<a>.*)\]|\s+(?P<b>[A-Z]\S{2,}))?"
)


@dataclass(frozen=True)
class Deadline:
    """The deadline in UTC, and the zone of dates that name none."""

    moment: datetime
    zone: tzinfo


def delays(due: datetime, submitted: datetime, zone: tzinfo) -> set[timedelta]:
    """The time between two dates, in `zone` if they name none. An hour that repeats gives two."""
    # In UTC, since Python subtracts two times of one zone by the wall clock.
    return {end - start for start in _in_utc(due, zone) for end in _in_utc(submitted, zone)}


def _in_utc(moment: datetime, zone: tzinfo) -> set[datetime]:
    moment = moment.replace(tzinfo=moment.tzinfo or zone)
    return {moment.replace(fold=fold).astimezone(UTC) for fold in (0, 1)}


def read_zone(name: str, where: str) -> ZoneInfo:
    """The zone of that name; `where` says in an error who named it."""
    try:
        return ZoneInfo(name[:_LONGEST])
    except (ZoneInfoNotFoundError, ValueError, OSError, RecursionError) as error:
        raise InputError(
            f"{where}: expected a time zone such as Europe/Istanbul, got {name[:_LONGEST]!r}."
        ) from error


def read_deadline(text: str, course_zone: tzinfo | None) -> Deadline:
    """Read an ISO time. The dates' zone is its suffix, else the course's, else its offset."""
    if len(text) > _LONGEST:
        raise InputError(f"--deadline: expected a time such as {_EXAMPLE}, got a long text.")
    form = _FORM.fullmatch(text.strip())
    try:
        moment = datetime.fromisoformat(form["moment"] if form else "")
    except ValueError as error:
        raise InputError(
            f"--deadline: expected a date and a time such as {_EXAMPLE}, got {text!r}."
        ) from error
    if not 1970 <= moment.year <= 2200:
        raise InputError(f"--deadline: expected a year of our time, got {text!r}.")
    named = form and (form["a"] or form["b"])
    zone = read_zone(named, "--deadline") if named else course_zone or moment.tzinfo
    if zone is None:
        raise InputError(
            f"--deadline {text} has no time zone. Add the zone of the worksheet's dates, as in "
            f"{_EXAMPLE}, or set policy.time_zone in assignment.toml."
        )
    if moment.tzinfo is None:
        moment = moment.replace(tzinfo=zone)
        if moment.utcoffset() != moment.replace(fold=1).utcoffset():
            raise InputError(
                f"--deadline {text} falls in a clock change in {zone}, so it names no one moment. "
                "Add its offset, as in 2026-10-25T02:30+02:00[Europe/Berlin]."
            )
    return Deadline(moment.astimezone(UTC), zone)
