import contextlib
import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest

from grader.build.workspace import sweep, workspace
from grader.errors import GraderError
from tests.languages.building import SANDBOXES, built, sandbox

STUBBORN = """
#include <signal.h>
#include <stdio.h>
#include <unistd.h>
int main() {
    signal(SIGHUP, SIG_IGN), signal(SIGTERM, SIG_IGN);
    bool child = fork() == 0;
    alarm(30);
    if (child) setsid(), pause();
    getchar();
    pause();
}
"""
GRADER = """
import sys
from grader.sandbox.confinement import NO_SANDBOX
from tests.languages.building import built, sandbox
with built(sys.argv[2], inside=sandbox(sys.argv[1]) or NO_SANDBOX) as program, program.start(1):
    print("playing", flush=True)
    sys.stdin.read()
"""


def descendants(pid):
    found = []
    for listing in Path(f"/proc/{pid}/task").glob("*/children"):
        for child in map(int, listing.read_text().split()):
            found += [child, *descendants(child)]
    return found


def is_running(pid):
    with contextlib.suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    return False


def named(name, pids):
    return [pid for pid in pids if Path(f"/proc/{pid}/comm").read_text() == f"{name}\n"]


@pytest.mark.parametrize("name", [*SANDBOXES, "none"])
def test_a_killed_grader_leaves_nothing_behind(name, tmp_path, monkeypatch):
    with subprocess.Popen(
        [sys.executable, "-c", GRADER, name, STUBBORN],
        cwd=Path(__file__).parents[2],
        env={**os.environ, "TMPDIR": str(tmp_path)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    ) as grader:
        assert grader.stdout.readline() == b"playing\n"
        started = descendants(grader.pid)
        assert len(named("program", started)) == (2 if name == "none" else 1)
        grader.kill()
    deadline = time.monotonic() + 20
    while any(map(is_running, started)) and time.monotonic() < deadline:
        time.sleep(0.01)
    assert not any(map(is_running, started))

    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    assert len(list(tmp_path.iterdir())) == 1
    with workspace() as in_use:
        sweep()
        assert list(tmp_path.iterdir()) == [in_use]


@pytest.mark.parametrize("victim", ["program", "supervisor"])
def test_what_the_machine_kills_is_not_the_students_fault(victim):
    before = set(descendants(os.getpid()))
    with built(STUBBORN, inside=sandbox("landlock")) as program, program.start(1) as game:
        for pid in named(victim, set(descendants(os.getpid())) - before):
            os.kill(pid, signal.SIGKILL)
        with pytest.raises(GraderError):
            game.send("")


def test_a_supervisor_that_does_not_answer_is_given_up():
    before = set(descendants(os.getpid()))
    limits = {"cpu_seconds": 0.1, "wall_seconds": 0.5}
    with built(STUBBORN, inside=sandbox("landlock"), **limits) as program, program.start(1) as game:
        started = set(descendants(os.getpid())) - before
        (player,) = named("program", started)
        (supervisor,) = (pid for pid in started if player in descendants(pid))
        os.kill(supervisor, signal.SIGSTOP)
        with pytest.raises(GraderError, match="did not answer"):
            game.send("")
        assert not is_running(supervisor)
