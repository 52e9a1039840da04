"""The real command, stopped while it grades a program that hangs."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from grader.service.folder import open_folder
from tests.service.course import HALF_RIGHT, HANGING, RIGHT, RIGHT_CPP, Course, contents, reused

SCORES = {"ada": 10, "bora": 0, "can": 6}


def command(course):
    return [sys.executable, "-m", "grader", *map(str, course.arguments), "--jobs=1"]


@contextmanager
def started(course):
    """A run with a process group of its own, as in a shell, and its own temporary folder."""
    (course.root / "tmp").mkdir(exist_ok=True)
    with subprocess.Popen(
        command(course),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        process_group=0,
        env={**os.environ, "TMPDIR": str(course.root / "tmp")},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def until(condition):
    deadline = time.monotonic() + 60
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.005)
    return value


def children(pid):
    with suppress(OSError):
        of_each_thread = Path(f"/proc/{pid}/task").glob("*/children")
        return [int(child) for path in of_each_thread for child in path.read_text().split()]
    return []


def descendants(pid):
    return [member for child in children(pid) for member in (child, *descendants(child))]


def status(pid):
    """The fields of /proc/PID/stat from the state on; a zombie's if the process is gone."""
    with suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return ["Z", *"0" * 11]


def at_the_hang(course, process):
    """Wait until the second student's program is spinning, and return the worker's id."""
    until(course.stored)
    [worker] = children(process.pid)
    until(lambda: any(int(status(pid)[11]) >= 15 for pid in descendants(worker)))
    return worker


@pytest.fixture
def course(course):
    course.hand_in(ada=RIGHT, bora=HANGING, can=HALF_RIGHT)
    return course


@pytest.mark.parametrize(("number", "code"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_the_same_command_finishes_an_interrupted_run(course, number, code):
    with started(course) as process:
        at_the_hang(course, process)
        family = descendants(process.pid)
        os.killpg(process.pid, number)
        assert "Traceback" not in process.communicate()[1]
    assert process.returncode == code
    until(lambda: all(status(pid)[0] == "Z" for pid in family))
    assert list((course.root / "tmp").iterdir()) == []
    assert not (course.out / "results.json").exists()
    assert reused(course.run()) == 1
    assert course.scores() == SCORES


def test_a_worker_that_dies_twice_costs_one_student_until_the_next_run(course):
    with started(course) as process:
        first = at_the_hang(course, process)
        family = descendants(first)
        os.kill(first, signal.SIGKILL)
        [second] = until(lambda: [pid for pid in children(process.pid) if pid != first])
        os.kill(second, signal.SIGKILL)
        summary = process.communicate()[0]
    assert process.returncode == 1
    assert "Could not grade bora: the worker process died" in summary
    assert course.scores() == SCORES | {"bora": None}
    assert course.results()["students"][1]["status"] == "grader-error"
    until(lambda: all(status(pid)[0] == "Z" for pid in family))
    assert reused(course.run()) == 2
    assert course.scores() == SCORES


def test_a_second_run_on_one_folder_waits_for_the_first(course):
    course.hand_in(bora=RIGHT)
    with open_folder(course.out, print):
        waiting = subprocess.Popen(command(course), stderr=subprocess.PIPE, text=True)
        assert "Another run" in waiting.stderr.readline()
        assert not course.stored()
    with waiting:
        course.run()
    assert waiting.returncode == 0
    assert course.scores() == SCORES | {"bora": 10}
    assert not [name for name in contents(course.out) if "yours" in name]


def on_a_small_disk(disk, kilobytes, script, course):
    """Run a shell script, in which "$@" is the command, with a tmpfs of its own at `disk`."""
    disk.mkdir()
    mount = ["bwrap", "--dev-bind", "/", "/", "--size", str(kilobytes << 10), "--tmpfs", disk]
    shell = ["sh", "-c", script, "sh", *command(course)]
    return subprocess.run([*mount, *shell], cwd=course.root, capture_output=True, text=True)


def test_the_same_command_finishes_after_the_output_disk_was_full(course):
    course.hand_in(bora=RIGHT + "# Bora\n")
    script = """
        head -c 980K /dev/zero > out/ballast
        "$@"; echo "first: $?"
        rm out/ballast
        "$@"; echo "second: $?"
        cp -a out kept
    """
    done = on_a_small_disk(course.out, 1024, script, course)
    assert "first: 1" in done.stdout and "second: 0" in done.stdout
    assert "No space left on device. Make room" in done.stderr
    assert "Stored verdicts used: 3." in done.stdout
    course.out = course.root / "kept"
    assert course.scores() == SCORES | {"bora": 10}
    assert not [name for name in contents(course.out) if "yours" in name or "partial" in name]


def test_a_full_temporary_disk_is_never_a_students_fault(tmp_path):
    course = Course(tmp_path)
    course.hand_in(ada=RIGHT_CPP)
    done = on_a_small_disk(course.root / "tmp", 16, 'TMPDIR="$PWD/tmp" "$@"', course)
    assert (done.returncode, course.scores()) == (1, {"ada": None})
    course.run()
    assert course.scores() == {"ada": 10}
