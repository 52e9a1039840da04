"""One seeded input through one target."""

import random
import signal
from contextlib import contextmanager

from grader.errors import InputError
from tests.fuzz.targets import TARGETS

CPU_SECONDS = 20
"""Far more than any input needs. It is CPU time, so a busy machine does not reach it."""


class HangError(BaseException):
    """No handler of the grader's may take it for damage in a file."""


def try_input(target, seed, folder):
    """True for a result, False for a clear error. Anything else is raised. Files go in `folder`."""
    function, _ = TARGETS[target]
    try:
        with _cpu_limit():
            function(random.Random(f"{target} {seed}"), folder)
    except InputError as error:
        assert str(error).strip(), "An error with no message."
        return False
    return True


@contextmanager
def _cpu_limit():
    def stop(*_):
        raise HangError(f"no end after {CPU_SECONDS} s of CPU")

    before = signal.signal(signal.SIGPROF, stop)
    signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, before)
