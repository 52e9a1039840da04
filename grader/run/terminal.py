"""One game: a program on a terminal, driven one input at a time."""

import contextlib
import os
import re
import signal
import termios
import time
from typing import NamedTuple

from pexpect import EOF, TIMEOUT
from pexpect.fdpexpect import fdspawn

from grader.errors import GraderError
from grader.play import Reply, State
from grader.run.allowance import Allowance
from grader.run.warden import Activity, Event, Job, Report, Warden

# The runtime that is linked into a program writes this just before it waits for a line.
_WAITING = b"\0\033]waiting\a"
_TICK = 0.01
_CHUNK = 65536
_FLOOD_SHOWN = 4096
_TRICKLE_SHOWN = 256
_SURELY_PRINTING = 32768
# What the C and C++ libraries print as they abort. It holds this machine's paths.
_ABORT_TEXT = re.compile(
    rb"terminate called|libc\+\+abi: terminating|/[\w./+-]{0,300}/include/c\+\+/"
    rb"|(program|sanitized): [^\n]{0,999}: Assertion `|Assertion failed: \("
)


class Ending(NamedTuple):
    """How a game ended. `signal` is 0 if none ended it."""

    event: Event
    signal: int
    last_words: str


class Terminal:
    """A running program. Waiting for it never counts against it while it wants a core."""

    def __init__(self, warden: Warden, job: Job, allowance: Allowance) -> None:
        self.ending: Ending | None = None
        self._warden = warden
        self._job = job
        self._allowance = allowance
        self._output_limit = allowance.output
        self._printed = 0
        self._report: Report | None = None
        self._started = self._answered = time.monotonic()
        with contextlib.ExitStack() as theirs, contextlib.ExitStack() as ours:
            self._master, slave = os.openpty()
            ours.callback(os.close, self._master)
            theirs.callback(os.close, slave)
            self._diagnostics, complaints = os.pipe()
            ours.callback(os.close, self._diagnostics)
            theirs.callback(os.close, complaints)
            _make_raw(slave)
            for descriptor in (self._master, self._diagnostics, complaints):
                os.set_blocking(descriptor, False)
            self._screen = fdspawn(self._master, use_poll=True)
            warden.start(job, slave, complaints)
            self._descriptors = ours.pop_all()

    def send(self, line: str) -> Reply:
        """Type a line and Enter, and read the reply."""
        return self.read(line.encode(errors="replace") + b"\n")

    def read(self, typed: bytes = b"") -> Reply:
        """Read until the program wants more than `typed`, ends, or passes a limit."""
        if self._report is not None:
            raise GraderError("Input was sent to a program that had ended.")
        output = bytearray()
        asleep = waited = 0.0
        reading = False
        while True:
            typed = typed and self._type(typed)
            try:
                chunk = self._screen.read_nonblocking(_CHUNK, _TICK)
            except EOF:
                return self._ended(output, self._report or self._warden.wait())
            except (TIMEOUT, BlockingIOError):
                if reading:
                    # It reads past our runtime, and all that it printed first has arrived.
                    return self._finished(output, State.WAITING)
                activity = self._probe()
                reading = activity is Activity.READING and not typed
                # Ticks are counted, not clocked, so that a suspended grader blames nobody.
                asleep += _TICK if activity is Activity.ASLEEP else 0
                waited += _TICK
                if asleep > self._job.cpu_seconds and self._report is None:
                    self._report = self._warden.stop()
                self._check_patience(waited)
                continue
            output += chunk
            reading = False
            if self._printed + len(output) > self._output_limit:
                self._allowance.floods += 1
                self._report = self._report or self._warden.stop()
                return Reply(bytes(output[:_FLOOD_SHOWN]), State.FLOODED)
            if output.find(_WAITING, -len(chunk) - len(_WAITING)) >= 0:
                output = output.replace(_WAITING, b"")
                if not typed and self._report is None:
                    return self._finished(output, State.WAITING)

    def close(self) -> None:
        """End the program, and note what it used."""
        with self._descriptors:
            if self._warden.closed:
                return
            report = self._report = self._report or self._warden.stop()
            # The time up to its last answer bounds the CPU time of the replies that it finished.
            used = min(report.cpu_seconds, self._answered - self._started)
            self._allowance.note_finished(used, self._printed)

    def _type(self, typed: bytes) -> bytes:
        """Type as much as the terminal takes, and return the rest."""
        try:
            return typed[self._screen.send(typed) :]
        except BlockingIOError:
            return typed
        except OSError:
            return b""  # it has ended, as the next read finds

    def _probe(self) -> Activity:
        if self._report is None:
            report = self._warden.probe()
            if report.event is Event.PROBED:
                return Activity(report.value)
            self._report = report
        return Activity.BUSY

    def _check_patience(self, waited: float) -> None:
        limit = self._allowance.limits.wall_seconds
        if waited > max(limit, 2 * self._job.cpu_seconds):
            raise GraderError(
                f"The machine was too busy to run a program for {limit:g} seconds. Run again."
            )

    def _finished(self, output: bytearray, state: State) -> Reply:
        self._printed += len(output)
        self._answered = time.monotonic()
        return Reply(bytes(output), state)

    def _ended(self, output: bytearray, report: Report) -> Reply:
        self._report = report
        words = b""
        with contextlib.suppress(BlockingIOError):
            words = os.read(self._diagnostics, _CHUNK)
        number = os.WTERMSIG(report.value) if os.WIFSIGNALED(report.value) else 0
        if report.event in (Event.OUT_OF_TIME, Event.STOPPED) or number == signal.SIGXCPU:
            self._allowance.hangs += 1
            if b"@printing" not in words and len(output) < _SURELY_PRINTING:
                return Reply(bytes(output), State.HUNG)
            shown = _FLOOD_SHOWN if len(output) >= _FLOOD_SHOWN else _TRICKLE_SHOWN
            return Reply(bytes(output[:shown]), State.FLOODED)
        if report.event is Event.ENDED and number == signal.SIGKILL:
            raise GraderError("The machine killed a program, perhaps for lack of memory.")
        if b"error while loading shared libraries" in words and b"failed to map" not in words:
            raise GraderError(f"A program could not be started: {words.decode(errors='replace')}")
        if number == signal.SIGABRT and (text := _ABORT_TEXT.search(output)):
            output, words = output[: text.start()], words + output[text.start() :]
        self.ending = Ending(report.event, number, words.decode(errors="replace"))
        if report.event is Event.ENDED and not number and b"failed to map" not in words:
            return self._finished(output, State.EXITED)
        if report.cpu_seconds > self._job.cpu_seconds / 8:
            self._allowance.hangs += 1  # filling the memory is as slow as hanging
        return Reply(bytes(output), State.CRASHED)


def _make_raw(terminal: int) -> None:
    """No echo, no editing keys, and no change to either side's bytes."""
    settings = termios.tcgetattr(terminal)
    settings[0] = settings[1] = settings[3] = 0
    settings[6][termios.VMIN], settings[6][termios.VTIME] = 1, 0
    termios.tcsetattr(terminal, termios.TCSANOW, settings)
