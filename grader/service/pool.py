"""Running jobs in worker processes, so that one that dies takes no other job with it.

`concurrent.futures` fails every job when one worker dies, and its workers outlive a killed parent.
"""

import os
import pickle
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from multiprocessing.connection import Pipe, wait
from pathlib import Path
from typing import Generic, NamedTuple, Self, TypeVar

from grader.service.worker import CLEANUP_SECONDS, JobError

T = TypeVar("T")

ATTEMPTS = 2
_SERVE = "from grader.service.worker import serve; serve()"


class _Task(NamedTuple, Generic[T]):
    key: str
    job: Callable[[], T]
    attempt: int = 1


class _Worker:
    def __init__(self, place: int) -> None:
        self.place = place
        self.connection, theirs = Pipe()
        self._scratch = Path(tempfile.mkdtemp(prefix="grader-worker-"))
        # A sandbox that drops privileges must still be able to reach its own folder in here.
        self._scratch.chmod(0o711)
        path = os.pathsep.join(filter(None, sys.path))
        with theirs:
            self._process = subprocess.Popen(
                # -P: the current folder may hold a student's `random.py`.
                [sys.executable, "-P", "-c", _SERVE, str(theirs.fileno()), self._scratch],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                env={**os.environ, "PYTHONPATH": path, "TMPDIR": str(self._scratch)},
                # Ctrl-C must not reach a compiler or a game, where it would look like a fault.
                start_new_session=True,
            )

    def keep_to_its_cores(self, places: int) -> None:
        """A game and its judge take turns, and waking each other across cores leaves both idle."""
        if sys.platform == "linux":
            cores = sorted(os.sched_getaffinity(0))
            if len(cores) % places == 0:
                with suppress(OSError):
                    os.sched_setaffinity(self._process.pid, cores[self.place :: places])

    def dismiss(self) -> None:
        """Tell it to stop what it is doing and exit."""
        if self._process.stdin:
            self._process.stdin.close()
        self.connection.close()

    def reap(self) -> int:
        """Wait for a dismissed worker, clear away what it left, and return its exit status."""
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(CLEANUP_SECONDS)
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)
        shutil.rmtree(self._scratch, ignore_errors=True)
        return self._process.wait()


class Pool:
    """Up to `size` workers, each started when it is first needed."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._workers: list[_Worker] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for worker in self._workers:
            worker.dismiss()
        while self._workers:
            self._workers.pop().reap()

    def run(
        self, jobs: Iterable[tuple[str, Callable[[], T]]]
    ) -> Iterator[tuple[str, T | JobError]]:
        """Yield each job's key and outcome as it ends. A job whose worker died is tried again."""
        tasks = (_Task(key, job) for key, job in jobs)
        busy: dict[_Worker, _Task[T]] = {}
        while True:
            while len(busy) < self._size and (task := next(tasks, None)):
                self._assign(task, busy)
            if not busy:
                return
            ready = wait([worker.connection for worker in busy])
            for worker in [worker for worker in busy if worker.connection in ready]:
                task = busy.pop(worker)
                try:
                    outcome = worker.connection.recv()
                except (EOFError, OSError):
                    outcome = self._bury(worker)
                    if task.attempt < ATTEMPTS:
                        self._assign(task._replace(attempt=task.attempt + 1), busy)
                        continue
                yield task.key, outcome

    def _assign(self, task: _Task[T], busy: dict[_Worker, _Task[T]]) -> None:
        idle = [worker for worker in self._workers if worker not in busy]
        # An idle worker may be dead too, so a second attempt gets a new one.
        if idle and task.attempt == 1:
            worker = idle[0]
        else:
            worker = _Worker(min(set(range(self._size)) - {other.place for other in busy}))
            worker.keep_to_its_cores(self._size)
            self._workers.append(worker)
        busy[worker] = task
        # If the worker is dead, reading its answer says so.
        with suppress(ConnectionError):
            worker.connection.send_bytes(pickle.dumps(task.job))

    def _bury(self, worker: _Worker) -> JobError:
        self._workers.remove(worker)
        worker.dismiss()
        status = worker.reap()
        if status == -signal.SIGPROF:
            return JobError("the worker process ran out of time")
        how = signal.strsignal(-status) if status < 0 else f"exit status {status}"
        return JobError(f"the worker process died ({how})")
