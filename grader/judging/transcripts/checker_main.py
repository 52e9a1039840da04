"""Runs in a process of its own: calls a TA's `check(run)`, and pickles what it returns."""

import os
import pickle
import runpy
import signal
import sys
import traceback
from types import SimpleNamespace


class _UnfitError(Exception):
    """The file does not keep to the form of a checker."""


def main() -> None:
    """The arguments are the checker's path and its seconds. The run comes on standard input."""
    signal.alarm(int(sys.argv[2]))  # Even if the grader is killed, this process ends.
    run = SimpleNamespace(**pickle.load(sys.stdin.buffer))
    with os.fdopen(os.dup(1), "wb") as answer, os.fdopen(os.dup(2), "w") as complaints:
        # What the checker prints must be taken neither for its answer nor for its error.
        nowhere = os.open(os.devnull, os.O_WRONLY)
        os.dup2(nowhere, 1)
        os.dup2(nowhere, 2)
        try:
            pickle.dump(_reason(sys.argv[1], run), answer)
        except (Exception, SystemExit) as error:
            complaints.write(_described(error, sys.argv[1]))


def _reason(path: str, run: SimpleNamespace) -> str | None:
    check = runpy.run_path(path).get("check")
    if not callable(check):
        raise _UnfitError("it has no function check(run)")
    reason = check(run)
    if not (reason is None or (isinstance(reason, str) and reason.strip())):
        raise _UnfitError(
            f"check(run) returned {reason!r:.60}, and not None or the reason for failing"
        )
    return reason and str(reason)


def _described(error: BaseException, path: str) -> str:
    if isinstance(error, _UnfitError):
        return str(error)
    lines = [f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == path]
    where = f"line {lines[-1]}: " if lines else ""
    return f"{where}{type(error).__name__}: {error}".removesuffix(": ")


if __name__ == "__main__":
    main()
