"""Sleeping threads wake in order, each once no other thread has anything to do."""

import _thread
import sys
from time import monotonic, process_time, sleep
from types import FrameType

MAIN = _thread.get_ident()
_POLL_SECONDS = 0.0001
# A thread that spins, or waits in a way that does not show, holds the others up for so long, and
# from then until the next input not at all.
_STALL_CPU_SECONDS, _STALL_SECONDS = 0.05, 0.2
_WAITS = ("wait", "join", "_wait_for_tstate_lock", "_shutdown")


class Sleepers:
    """The threads that sleep, and the time that has passed in sleep."""

    def __init__(self) -> None:
        self.awake = _thread.allocate_lock()
        """Held while the program waits for input, when time stands still."""
        self._time = 0.0
        self._due: dict[int, float] = {}
        self.note_input()

    def sleep(self, seconds: float) -> None:
        """Return once it is this thread's turn to wake."""
        if not _thread._count():
            return
        thread = _thread.get_ident()
        self._due[thread] = due = self._time + max(seconds, 0.001)
        self._note_progress()
        try:
            while True:
                # Sleeping first lets a thread that was just released from a wait get going.
                sleep(_POLL_SECONDS)
                with self.awake:
                    if self._is_next(thread) and (self._all_wait() or self._is_stalled()):
                        self._time = max(self._time, due)
                        return
        finally:
            del self._due[thread]

    def note_input(self) -> None:
        """The program is not stuck after all."""
        self._has_stalled = False
        self._note_progress()

    def _note_progress(self) -> None:
        self._cpu_deadline = process_time() + _STALL_CPU_SECONDS
        self._deadline = monotonic() + _STALL_SECONDS

    def _is_stalled(self) -> bool:
        self._has_stalled |= process_time() > self._cpu_deadline or monotonic() > self._deadline
        return self._has_stalled

    def _is_next(self, thread: int) -> bool:
        due = self._due.copy()
        return min(due, key=due.__getitem__) == thread

    def _all_wait(self) -> bool:
        frames = sys._current_frames()
        return all(thread in self._due or _waits(frame) for thread, frame in frames.items())


def _waits(innermost: FrameType) -> bool:
    """Whether a thread waits for another. Waiting for a new thread to start does not count."""
    names = []
    frame: FrameType | None = innermost
    while frame and frame.f_globals.get("__name__") == "threading":
        names.append(frame.f_code.co_name)
        frame = frame.f_back
    return bool(names) and names[0] in _WAITS and "start" not in names


SLEEPERS = Sleepers()
