"""The worksheet's dates, as Moodle writes them and as spreadsheets respell them."""

import re
from collections.abc import Iterable
from datetime import date, datetime, time, timedelta, tzinfo
from typing import Literal

from grader.text import fold

Order = Literal["day-first", "month-first"]
ORDERS: tuple[Order, ...] = ("day-first", "month-first")

_MONTH_NAMES = (
    "january february march april may june july august september october november december",
    "ocak subat mart nisan mayis haziran temmuz agustos eylul ekim kasim aralik",
)
_MONTHS = {"sept": 9} | {
    spelling: number
    for names in _MONTH_NAMES
    for number, name in enumerate(names.split(), 1)
    for spelling in (name, name[:3])
}
_TIME = re.compile(
    r"(?<!\d)(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,]\d+)?)?"
    r"(?: ?(?P<half>[ap]\.?m\b\.?|o[os]\b))?"
    r"(?: ?(?P<zone>z\b|utc\b|gmt\b)?(?P<offset>[+-]\d\d:?\d\d$)?)"
)
_SERIAL_EPOCH = datetime(1899, 12, 30)


def possible_orders(texts: Iterable[str]) -> tuple[Order, ...]:
    """The orders of day and month that fit a whole column: one 25/3 settles every 4/3."""
    readable = [{order for order in ORDERS if read_date(text, order)} for text in texts]
    return tuple(o for o in ORDERS if all(o in fits for fits in readable if fits)) or ORDERS


def read_date(text: str, order: Order) -> tuple[datetime, ...]:
    """The moment that `text` names; the day's first and last if it has no time; or nothing."""
    text = fold(text).lstrip("'")
    if re.fullmatch(r"\d{5}[.,]\d+", text):
        seconds = round(float(text.replace(",", ".")) * 24 * 60) * 60
        return (_SERIAL_EPOCH + timedelta(seconds=seconds),)
    clock = _TIME.search(text)
    try:
        day = _day(_TIME.sub(" ", text), order)
        if clock is None:
            return datetime.combine(day, time.min), datetime.combine(day, time(23, 59))
        return (datetime.combine(day, _time(clock), _zone(clock)),)
    except (ValueError, OverflowError):
        return ()


def _day(text: str, order: Order) -> date:
    numbers = re.findall(r"\d+", text)
    months = [_MONTHS[word] for word in re.findall("[a-z]+", text) if word in _MONTHS]
    if months:
        day, year = reversed(numbers) if numbers and len(numbers[0]) == 4 else numbers
        month = str(months[0])
    elif len(numbers) == 1 and len(numbers[0]) == 5:
        return (_SERIAL_EPOCH + timedelta(days=int(numbers[0]))).date()
    elif numbers and len(numbers[0]) == 4:
        year, month, day = numbers
    elif order == "day-first" or re.search(r"\d\.\d+\.\d", text):  # No locale writes 3.25.2026.
        day, month, year = numbers
    else:
        month, day, year = numbers
    if len(year) != 2 and not 1970 <= int(year) <= 2200:
        raise ValueError(year)
    return date(int(year) + (2000 if len(year) == 2 else 0), int(month), int(day))


def _time(clock: re.Match[str]) -> time:
    hour = int(clock["hour"])
    if clock["half"] and hour <= 12:
        hour = hour % 12 + (12 if clock["half"].startswith(("p", "os")) else 0)
    return time(hour, int(clock["minute"]), int(clock["second"] or 0))


def _zone(clock: re.Match[str]) -> tzinfo | None:
    if not clock["zone"] and not clock["offset"]:
        return None
    return datetime.strptime(clock["offset"] or "Z", "%z").tzinfo
