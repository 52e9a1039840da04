"""Sleeping threads wake in order, each once no other thread has anything to do."""

import _thread
import sys
import time

MAIN = _thread.get_ident()
_REAL_SLEEP = time.sleep
_POLL_SECONDS = 0.0001
# A thread that spins, or waits in a way that does not show, holds nobody up for longer.
_MOST_POLLS = 300
_WAITING_MODULES = ("threading", "queue")


class Sleepers:
    """The threads that sleep, and the time that has passed in sleep."""

    def __init__(self) -> None:
        self.awake = _thread.allocate_lock()
        """Held while the program waits for input, when time stands still."""
        self._time = 0.0
        self._due: dict[int, float] = {}
        self._patience = _MOST_POLLS

    def sleep(self, seconds: float) -> None:
        """Return once it is this thread's turn to wake."""
        if not _thread._count():
            return
        thread = _thread.get_ident()
        self._due[thread] = due = self._time + max(seconds, 0.001)
        polls = 0
        try:
            while not self._is_next(thread) or not self._may_wake(polls):
                with self.awake:
                    polls = polls + 1 if self._is_next(thread) else 0
                _REAL_SLEEP(_POLL_SECONDS)
            self._time = max(self._time, due)
        finally:
            del self._due[thread]

    def note_input(self) -> None:
        """The program is not stuck after all."""
        self._patience = _MOST_POLLS

    def _is_next(self, thread: int) -> bool:
        due = self._due.copy()
        return min(due, key=due.__getitem__) == thread

    def _may_wake(self, polls: int) -> bool:
        if polls >= self._patience:
            self._patience = 2
            return True
        # The first poll lets a thread that was just released from a wait get going.
        return polls > 0 and all(
            thread in self._due or frame.f_globals.get("__name__") in _WAITING_MODULES
            for thread, frame in sys._current_frames().items()
        )


SLEEPERS = Sleepers()
