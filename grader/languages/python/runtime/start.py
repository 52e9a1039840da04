"""Runs in the sandbox: seeds randomness, announces each wait for input, and runs the submission.

It is the counterpart of runtime/runtime.cpp, and imports little, since it runs in every session.
"""

# pathlib would add to the time that a session takes to start.
# ruff: noqa: PTH110, PTH120, PTH123

import _signal  # type: ignore[import-not-found]
import builtins
import datetime
import errno
import io
import os
import random
import sys
import time
import types
from typing import Any

WAITING = b"\0\033]waiting\a"
SECOND = 10**9
SOURCES = os.path.realpath("../src") + "/"


class Clock:
    """A clock that each look moves on, and on which waiting is free."""

    def __init__(self, chance: random.Random) -> None:
        self.chance = chance
        self.now = chance.randrange(SECOND**2, 2 * SECOND**2)

    def nanoseconds(self) -> int:
        self.now += self.chance.randrange(SECOND // 100, SECOND // 50)
        return self.now

    def seconds(self) -> float:
        return self.nanoseconds() / SECOND

    def sleep(self, seconds: float) -> None:
        self.now += int(seconds * SECOND)


class Keyboard(io.RawIOBase):
    """Standard input. It has no descriptor, or `input` would read past it."""

    mid_line = ended = False

    def readable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if self.ended:
            return 0
        if not self.mid_line:
            sys.stdout.flush()
            os.write(1, WAITING)
        typed = os.read(0, len(buffer))
        if not self.mid_line and typed.startswith(b"\x04"):
            self.ended = True
            return 0
        self.mid_line = not typed.endswith(b"\n")
        buffer[: len(typed)] = typed
        return len(typed)


class StandardOutput(io.FileIO):
    """Standard output. It tells the grader if it is used in the second half of the time."""

    late = False

    def write(self, data: Any) -> int:
        if StandardOutput.late:
            StandardOutput.late = False
            os.write(2, b"@printing\n")
        return super().write(data)


def _of_the_clock(convert: Any, now: Any) -> Any:
    return lambda when=None: convert(now() if when is None else when)


def seed_randomness(seed: int) -> None:
    """Make every source of randomness follow the seed."""
    chance = random.Random(f"chance {seed}")
    clock = Clock(chance)
    original_seed = random.Random.seed
    process_id = chance.randrange(1 << 23, 1 << 30)

    def seeded(self: random.Random, a: Any = None, version: int = 2) -> None:
        original_seed(self, chance.getrandbits(64) if a is None else a, version)

    class SeededDatetime(datetime.datetime):
        @classmethod
        def now(cls, tz: datetime.tzinfo | None = None) -> Any:
            return cls.fromtimestamp(clock.seconds(), tz)

    vars(os).update(urandom=chance.randbytes, getpid=lambda: process_id, system=lambda _: 0)
    vars(datetime).update(datetime=SeededDatetime)
    vars(time).update(sleep=clock.sleep)
    for name in ("time", "monotonic", "perf_counter", "process_time"):
        vars(time).update({name: clock.seconds, f"{name}_ns": clock.nanoseconds})
    for name in ("localtime", "gmtime", "ctime"):
        vars(time)[name] = _of_the_clock(vars(time)[name], clock.seconds)
    vars(time).update(asctime=_of_the_clock(time.asctime, time.localtime))
    formatted = time.strftime
    vars(time).update(strftime=lambda form, when=None: formatted(form, when or time.localtime()))
    random.Random.seed = seeded  # type: ignore[method-assign]
    vars(random).update(_urandom=chance.randbytes, seed=vars(random)["_inst"].seed)
    random.seed()


def take_over_console() -> None:
    """Replace the standard streams, and add what the skipped `site` module would."""
    sys.stdin = io.TextIOWrapper(io.BufferedReader(Keyboard()), "utf-8")
    screen = io.BufferedWriter(StandardOutput(1, "w", closefd=False))
    sys.stdout = sys.stderr = io.TextIOWrapper(screen, "utf-8", "replace", line_buffering=True)
    vars(builtins).update(exit=sys.exit, quit=sys.exit)
    _signal.signal(_signal.SIGURG, lambda *_: setattr(StandardOutput, "late", True))


def run(main: str) -> None:
    """Run the main file as a script, in which relative imports work as well."""
    path = SOURCES + main
    folder = os.path.dirname(path)
    sys.path[:0] = [folder, SOURCES]
    sys.argv = [main, *sys.argv[3:]]
    with open(path, "rb") as file:
        source = file.read()
    module = types.ModuleType("__main__")
    vars(module).update(__file__=path, __package__="submission")
    package = types.ModuleType("submission")
    vars(package).update(__path__=[folder], __package__="submission")
    sys.modules.update(__main__=module, submission=package)
    if b"from ." in source and os.path.exists(initializer := f"{folder}/__init__.py"):
        with open(initializer, "rb") as file:
            exec(compile(file.read(), initializer, "exec"), vars(package))
    exec(compile(source, path, "exec"), vars(module))


def report(error: BaseException) -> None:
    """Tell the grader the innermost line of the student's, and die as a crash does."""
    file, line = "", 0
    frame = error.__traceback__
    while frame:
        if frame.tb_frame.f_code.co_filename.startswith(SOURCES):
            file, line = frame.tb_frame.f_code.co_filename.removeprefix(SOURCES), frame.tb_lineno
        frame = frame.tb_next
    too_big = isinstance(error, OSError) and error.errno == errno.EFBIG
    kind = "OutOfDisk" if too_big else type(error).__name__
    os.write(2, f"@exception {kind} {line} {file}\n".encode(errors="replace"))
    try:
        sys.stdout.flush()
    finally:
        os.abort()


if __name__ == "__main__":
    sys.path.append(sys.argv[2])
    seed_randomness(int(os.environ["GRADER_SEED"], 16))
    take_over_console()
    sys.excepthook = lambda _kind, error, _traceback: report(error)
    run(sys.argv[1])
