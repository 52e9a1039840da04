"""How much time and output a program's next game gets."""

from dataclasses import dataclass

from grader.settings import Limits

_SHRINK = 0.6
_HEADROOM = 4
_LEAST_OUTPUT = 128 * 1024
_LEAST_SECONDS = 0.04
_MANY_HANGS = 25


@dataclass
class Allowance:
    """Limits that shrink each time a program runs away, so that a hopeless one is soon done.

    They never fall near what the program has needed for replies that it did finish.
    """

    limits: Limits
    start_up_seconds: float = 0
    hangs: int = 0
    floods: int = 0
    slowest: float = 0
    longest: int = 0

    @property
    def cpu_seconds(self) -> float:
        """The CPU time of the next game, and also how long it may sleep."""
        least = _LEAST_SECONDS if self.hangs < _MANY_HANGS else _LEAST_SECONDS / 2
        # Starting takes the same time in every game, so it needs no headroom.
        needed = self.start_up_seconds + _HEADROOM * max(self.slowest - self.start_up_seconds, 0)
        shrunk = self.limits.cpu_seconds * _SHRINK**self.hangs
        return min(self.limits.cpu_seconds, max(shrunk, needed + least))

    @property
    def output(self) -> int:
        """The bytes that the next game may print."""
        most = self.limits.output_kb * 1024
        shrunk = int(most * _SHRINK**self.floods)
        return min(most, max(shrunk, _HEADROOM * self.longest, _LEAST_OUTPUT))

    def note_finished(self, cpu_seconds: float, output: int) -> None:
        """Note what a game had used at the last reply that it finished."""
        self.slowest = max(self.slowest, cpu_seconds)
        self.longest = max(self.longest, output)
