"""Running a parser where its crash or hang cannot cost a student the grade.

The caller may have threads, so it never forks. It starts one fork server, which has none.
Those of multiprocessing will not do: a pool's daemonic workers may not start them.
"""

import atexit
import contextlib
import faulthandler
import gc
import os
import pickle
import resource
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from functools import cache
from multiprocessing.connection import Connection, Pipe
from pathlib import Path
from typing import NoReturn

import grader
from grader.errors import GraderError

_ONE_AT_A_TIME = threading.Lock()


def isolated(
    work: Callable[[], bytes], cpu_seconds: float, set_up: Callable[[], object] | None = None
) -> bytes | None:
    """What `work` returns in a process of its own, or None if it fails or runs out of time.

    Odd source makes tree-sitter crash, or loop in C where Python cannot interrupt it.
    `set_up` runs in the server, so what it caches serves later work too. Both are pickled.
    """
    request = pickle.dumps((work, cpu_seconds, set_up))
    with _ONE_AT_A_TIME:
        process, connection = _server(os.getpid())
        try:
            connection.send_bytes(request)
            return connection.recv_bytes() or None
        except BaseException as error:
            # A late answer must not be taken for that to the next request.
            _stop(process, connection)
            _server.cache_clear()
            if isinstance(error, EOFError | OSError):
                raise GraderError("The process that reads source code stopped.") from error
            raise


@cache
def _server(_owner: int) -> tuple[subprocess.Popen[bytes], Connection]:
    ours, theirs = Pipe()
    with theirs:
        process = subprocess.Popen(
            # -P: the current folder may hold a student's module.
            [sys.executable, "-P", "-m", __name__],
            stdin=theirs.fileno(),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env={**os.environ, "PYTHONPATH": str(Path(grader.__file__).parents[1])},
        )
    atexit.register(_stop, process, ours)
    return process, ours


def _stop(process: subprocess.Popen[bytes], connection: Connection) -> None:
    connection.close()
    process.kill()
    process.wait()


def _serve() -> None:
    """Answer requests until the caller is gone."""
    connection = Connection(sys.stdin.fileno())
    with contextlib.suppress(EOFError):
        while True:
            work, cpu_seconds, set_up = pickle.loads(connection.recv_bytes())
            if set_up:
                set_up()
            connection.send_bytes(_in_a_fork(work, cpu_seconds))


def _in_a_fork(work: Callable[[], bytes], cpu_seconds: float) -> bytes:
    reader, writer = os.pipe()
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
    return result if status == 0 else b""


def _work_and_exit(work: Callable[[], bytes], cpu_seconds: float, writer: int) -> NoReturn:
    try:
        # A collection would copy the parent's pages and run its objects' finalisers.
        gc.disable()
        faulthandler.disable()
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        signal.signal(signal.SIGPROF, signal.SIG_DFL)
        signal.setitimer(signal.ITIMER_PROF, cpu_seconds)
        with os.fdopen(writer, "wb") as pipe:
            pipe.write(work())
        os._exit(0)
    finally:
        os._exit(1)


if __name__ == "__main__":
    _serve()
