"""Runs in a process of its own: calls a TA's `check(run)`, and pickles what it returns."""

import os
import pickle
import runpy
import signal
import sys
from types import SimpleNamespace


def main() -> None:
    """The arguments are the checker's path and its seconds. The run comes on standard input."""
    signal.alarm(int(sys.argv[2]))  # Even if the grader is killed, this process ends.
    run = SimpleNamespace(**pickle.load(sys.stdin.buffer))
    # What the checker prints must not be taken for its answer.
    with os.fdopen(os.dup(1), "wb") as answer:
        os.dup2(2, 1)
        checker = runpy.run_path(sys.argv[1])
        if not callable(checker.get("check")):
            sys.exit("it has no function check(run)")
        reason = checker["check"](run)
        if not (reason is None or (isinstance(reason, str) and reason.strip())):
            sys.exit(f"check(run) returned {reason!r:.60}, and not None or the reason for failing")
        pickle.dump(reason and str(reason), answer)


if __name__ == "__main__":
    main()
