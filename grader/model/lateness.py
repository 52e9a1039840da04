"""How late a submission was. An LMS tells it, and scoring prices it."""

from dataclasses import dataclass
from datetime import timedelta
from enum import IntEnum

from grader.model.verdict import Flag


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


ON_TIME = Lateness()
