"""The pseudo-terminal on which a job reads and prints, and the pipe for its diagnostics."""

import contextlib
import fcntl
import os
import termios

from pexpect import TIMEOUT
from pexpect.fdpexpect import fdspawn

from grader.sandbox.supervisor import Job, Supervisor

_CHUNK = 65536


class PseudoTerminal:
    """Both ends of each. Closing it does not end a job."""

    def __init__(self) -> None:
        with contextlib.ExitStack() as ours, contextlib.ExitStack() as theirs:
            master, self._slave = os.openpty()
            ours.callback(os.close, master)
            theirs.callback(os.close, self._slave)
            self._diagnostics, self._complaints = os.pipe()
            ours.callback(os.close, self._diagnostics)
            theirs.callback(os.close, self._complaints)
            _make_raw(self._slave)
            for descriptor in (master, self._diagnostics, self._complaints):
                os.set_blocking(descriptor, False)
            self._screen: fdspawn[bytes] = fdspawn(master, use_poll=True)
            self._ours, self._theirs = ours.pop_all(), theirs.pop_all()

    def start(self, supervisor: Supervisor, job: Job) -> None:
        """Start a job on it."""
        supervisor.start(job, self._slave, self._complaints)

    def leave_to_job(self) -> None:
        """No other job will start on it, so a read can tell when this one has ended."""
        self._theirs.close()

    def reset(self) -> None:
        """Undo what a job can have done to it. The job has ended, and its output been read."""
        termios.tcflush(self._slave, termios.TCIFLUSH)
        while self.diagnostics():
            pass
        fcntl.fcntl(self._slave, fcntl.F_SETFL, 0)
        fcntl.fcntl(self._complaints, fcntl.F_SETFL, os.O_NONBLOCK)

    def fileno(self) -> int:
        """A descriptor that is readable when something has been printed."""
        return self._screen.fileno()

    def type(self, typed: bytes) -> bytes:
        """Type as much as the terminal takes, and return the rest."""
        try:
            return typed[self._screen.send(typed) :]
        except BlockingIOError:
            return typed
        except OSError:
            return b""  # it has ended, as the next read finds

    def read(self, seconds: float) -> bytes:
        """What is printed next, if anything is so soon. Raises pexpect's EOF if nothing can be."""
        try:
            return self._screen.read_nonblocking(_CHUNK, seconds)
        except (TIMEOUT, BlockingIOError):
            return b""

    def diagnostics(self) -> bytes:
        """What the loader and the runtime have reported."""
        try:
            return os.read(self._diagnostics, _CHUNK)
        except BlockingIOError:
            return b""

    def close(self) -> None:
        """Close every end that the grader holds."""
        with self._ours:
            self._theirs.close()


def _make_raw(terminal: int) -> None:
    """No echo, no editing keys, and no change to either side's bytes."""
    settings = termios.tcgetattr(terminal)
    settings[0] = settings[1] = settings[3] = 0
    settings[6][termios.VMIN], settings[6][termios.VTIME] = 1, 0
    termios.tcsetattr(terminal, termios.TCSANOW, settings)
