"""How much time and output a program gets once it has run away."""

from dataclasses import dataclass

from grader.model.settings import Limits

_HEADROOM = 4
_LEAST_OUTPUT = 128 * 1024
# The least time for a reply, from so many hangs on. A usual reply takes 0.00005 s.
_LEAST_SECONDS = ((50, 0.01), (20, 0.02), (0, 0.04))


@dataclass
class Budget:
    """Limits that shrink each time a program runs away, so that a hopeless one is soon done.

    They stay well above what the program has needed for replies that it did finish.
    """

    limits: Limits
    hangs: int = 0
    floods: int = 0
    effort: float = 1
    slowest_opening: float = 0
    slowest_reply: float = 0
    longest_reply: int = 0

    def seconds(self, *, opening: bool) -> float:
        """The CPU time for one reply, and also how long the program may sleep over it."""
        least = next(seconds for hangs, seconds in _LEAST_SECONDS if self.hangs >= hangs)
        slowest = self.slowest_opening if opening else self.slowest_reply
        needed = least * self.effort + _HEADROOM * slowest
        return min(self.limits.cpu_seconds, max(self.limits.cpu_seconds * 0.1**self.hangs, needed))

    def output(self, printed: int) -> int:
        """The bytes for one reply, in a session that has printed so many."""
        most = self.limits.output_kb * 1024
        needed = _LEAST_OUTPUT + _HEADROOM * self.longest_reply
        return min(most - printed, max(most >> 3 * self.floods, needed))

    def note_reply(self, cpu_seconds: float, output: int, *, opening: bool) -> None:
        """Note what a finished reply took."""
        self.longest_reply = max(self.longest_reply, output)
        if opening:
            self.slowest_opening = max(self.slowest_opening, cpu_seconds)
        else:
            self.slowest_reply = max(self.slowest_reply, cpu_seconds)
