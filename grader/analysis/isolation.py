"""Running a parser where its crash or hang cannot cost a student the grade."""

import faulthandler
import gc
import os
import resource
import signal
import warnings
from collections.abc import Callable
from typing import NoReturn


def isolated(work: Callable[[], bytes], cpu_seconds: float) -> bytes | None:
    """What `work` returns in a forked process, or None if it fails or runs out of time.

    Odd source makes tree-sitter crash, or loop in C where Python cannot interrupt it.
    """
    reader, writer = os.pipe()
    with warnings.catch_warnings():
        # Forking beside threads is safe here: the child takes no lock that they could hold.
        warnings.simplefilter("ignore", DeprecationWarning)
        child = os.fork()
    if child == 0:
        os.close(reader)
        _work_and_exit(work, cpu_seconds, writer)
    os.close(writer)
    try:
        with os.fdopen(reader, "rb") as pipe:
            result = pipe.read()
    finally:
        _, status = os.waitpid(child, 0)
    return result if status == 0 else None


def _work_and_exit(work: Callable[[], bytes], cpu_seconds: float, writer: int) -> NoReturn:
    try:
        # A collection would copy the parent's pages and run its objects' finalisers.
        gc.disable()
        faulthandler.disable()
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        signal.signal(signal.SIGPROF, signal.SIG_DFL)
        signal.setitimer(signal.ITIMER_PROF, cpu_seconds)
        with os.fdopen(writer, "wb") as pipe:
            pipe.write(work())
        os._exit(0)
    finally:
        os._exit(1)
