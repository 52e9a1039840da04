"""One worker process: it calls each job that it is sent, and sends back the outcome."""

import fcntl
import os
import pickle
import select
import shutil
import signal
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import NamedTuple

from grader.errors import GraderError
from grader.service.collector import collect_seldom

CLEANUP_SECONDS = 3
# The worker's own CPU time, not its children's, so a busy machine does not bring it nearer.
JOB_CPU_SECONDS = 120


class JobError(NamedTuple):
    """The outcome of a job that raised, or whose worker died."""

    cause: str
    trace: str = ""


def job_error(error: Exception) -> JobError:
    """Describe an exception in one line, and keep its traceback."""
    cause = str(error) if isinstance(error, GraderError) else f"{type(error).__name__}: {error}"
    line = "".join(filter(str.isprintable, " ".join(cause.split())))
    return JobError(line[:300], "".join(traceback.format_exception(error)))


def serve() -> None:
    """Work until standard input closes. The arguments are a socket and a scratch folder."""
    connection = Connection(int(sys.argv[1]))
    os.set_inheritable(connection.fileno(), False)
    collect_seldom()
    try:
        _end_with_parent()
        with suppress(EOFError, ConnectionError):
            while True:
                connection.send_bytes(_answer(connection.recv_bytes()))
    finally:
        signal.signal(signal.SIGIO, signal.SIG_IGN)
        shutil.rmtree(sys.argv[2], ignore_errors=True)


def _answer(pickled: bytes) -> bytes:
    # The timer's signal is left fatal: a handler could not stop a loop inside a C library.
    signal.setitimer(signal.ITIMER_PROF, JOB_CPU_SECONDS)
    try:
        job: Callable[[], object] = pickle.loads(pickled)
        return pickle.dumps(job())
    except Exception as error:
        return pickle.dumps(job_error(error))


def _end_with_parent() -> None:
    """Only the parent holds the other end of standard input, so even `kill -9` closes it."""
    signal.signal(signal.SIGIO, _leave)
    signal.signal(signal.SIGTERM, _leave)
    fcntl.fcntl(0, fcntl.F_SETOWN, os.getpid())
    fcntl.fcntl(0, fcntl.F_SETFL, fcntl.fcntl(0, fcntl.F_GETFL) | os.O_ASYNC)
    if select.select([0], [], [], 0)[0]:
        _leave()


def _leave(*_: object) -> None:
    """Unwind, so that the program in progress is stopped and its files are removed."""
    signal.signal(signal.SIGIO, signal.SIG_IGN)
    signal.alarm(CLEANUP_SECONDS)
    raise SystemExit(1)
