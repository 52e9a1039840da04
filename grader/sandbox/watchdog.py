"""Watching a program that is slow to reply.

Only CPU time and true sleep count against it, so a busy machine never makes a timeout.
"""

from grader.errors import GraderError
from grader.model.settings import Limits
from grader.sandbox.budget import Budget
from grader.sandbox.supervisor import Activity, Event, JobReport, Supervisor

TICK = 0.005
_PATIENCE = 10


def patience(limits: Limits) -> float:
    """The seconds after which any wait is given up as the machine's fault."""
    return max(limits.wall_seconds, _PATIENCE * limits.cpu_seconds)


class Watchdog:
    """Follows one reply, a tick at a time."""

    cpu_seconds = 0.0
    expired = False
    report: JobReport | None = None
    """Set once the program has ended."""
    _activity = Activity.BUSY
    _first_cpu: float | None = None
    # Ticks are counted, not clocked, so that suspending the grader blames nobody.
    _ticks = _ticks_asleep = 0

    def __init__(self, supervisor: Supervisor, budget: Budget, opening: bool) -> None:
        self._supervisor = supervisor
        self._limits = budget.limits
        self._budget = budget
        self._opening = opening

    @property
    def _seconds(self) -> float:
        return self._budget.seconds(opening=self._opening)

    def tick(self, *, silent: bool) -> bool:
        """Look at the program. True if it waits for input without having said so.

        The last look counts only if `silent` since: by then all that it had printed is read.
        """
        if self.report is not None:
            return False
        if silent and self._activity is Activity.READING and not self.expired:
            return True
        self._ticks += 1
        self._ticks_asleep += silent and self._activity is not Activity.BUSY
        if self._ticks_asleep * TICK > min(self._seconds, self._limits.wall_seconds):
            self.report = self._supervisor.stop()
        elif (report := self._supervisor.probe()).event is Event.PROBED:
            self._activity = Activity(report.value)
            self._check_time(report.cpu_seconds)
        else:
            self.report = report
        return False

    def _check_time(self, cpu_seconds: float) -> None:
        if self._first_cpu is None:
            self._first_cpu = cpu_seconds
        self.cpu_seconds = cpu_seconds - self._first_cpu
        if self.cpu_seconds > self._seconds and not self.expired:
            self.expired = True
            self._supervisor.expire(self._seconds / 4)
        if self._ticks * TICK > (seconds := patience(self._limits)):
            raise GraderError(
                f"The machine was too busy to run a program for {seconds:g} seconds. Run again."
            )
