"""The kinds of crash that every language has."""

import signal

from grader.sandbox.supervisor import Event
from grader.sandbox.terminal import Ending

OUT_OF_MEMORY = "running out of memory"
OUT_OF_DISK = "writing more to files than the limit allows"
RECURSION = "endless recursion"
DIVISION = "a division by zero"

_LIMITS = {
    Event.OUT_OF_MEMORY: OUT_OF_MEMORY,
    Event.OUT_OF_DISK: OUT_OF_DISK,
    Event.OUT_OF_THREADS: "starting too many threads",
}
_SIGNALS: dict[int, str] = {
    signal.SIGSEGV: "an invalid memory access",
    signal.SIGBUS: "an invalid memory access",
    signal.SIGABRT: "an abort",
    signal.SIGILL: "an illegal instruction",
    signal.SIGTRAP: "an illegal instruction",
}


def plain_kind(ending: Ending) -> str:
    """What can be said of a crash in any language."""
    if ending.signal == signal.SIGXFSZ:
        return OUT_OF_DISK
    return _LIMITS.get(ending.event) or _SIGNALS.get(ending.signal, "a fatal signal")
