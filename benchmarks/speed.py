"""How long grading takes: against plain g++, against check50, on a rerun, and at scale.

Run it on an idle Linux machine, from the top of the checkout: python -m benchmarks.speed
Every side gets the same two cores and two jobs. check50 is installed in benchmarks/.check50; it
keeps its own delays, has no sandbox, and runs two checks at once in each job.
"""

import json
import os
import platform
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

import click

from benchmarks.speed_class import choose_programs, hanging_programs, write_class
from tests.corpus import SOLUTIONS

T = TypeVar("T")
Faults = dict[str, frozenset[str]]

JOBS = 2
SCALE = 10
CHECK50 = "check50==3.5.0"
HERE = Path(__file__).resolve().parent


class Run(NamedTuple):
    """One `grader run`. Memory and descriptors are peaks, summed over it and its workers."""

    seconds: float
    megabytes: float
    descriptors: int


def run_grader(submissions: Path, out: Path, cache: Path) -> Run:
    command = [sys.executable, "-m", "grader", "run", str(submissions)]
    command += [f"--out={out}", f"--jobs={JOBS}"]
    environment = {**os.environ, "XDG_CACHE_HOME": str(cache)}
    samples = [(0.0, 0)]
    started = time.perf_counter()
    with (
        subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as process,
        ThreadPoolExecutor(1) as waiter,
    ):
        ended = waiter.submit(lambda: (process.wait(), time.perf_counter()))
        while not ended.done():
            with suppress(OSError, StopIteration):  # A process may end while it is read.
                samples.append(usage(process.pid))
            time.sleep(0.1)
    status, end = ended.result()
    if status:
        raise click.ClickException(f"grader run exited with {status}.")
    return Run(end - started, max(mb for mb, _ in samples), max(count for _, count in samples))


def time_check(source: str, scratch: Path, cache: Path) -> float:
    (scratch / "main.cpp").write_text(source, encoding="utf-8")
    command = [sys.executable, "-m", "grader", "check", str(scratch / "main.cpp"), "--json"]
    environment = {**os.environ, "XDG_CACHE_HOME": str(cache)}
    started = time.perf_counter()
    done = subprocess.run(command, env=environment, capture_output=True, check=False)
    if json.loads(done.stdout)["status"] != "graded":
        raise click.ClickException("grader check reached no grade.")
    return time.perf_counter() - started


def usage(pid: int) -> tuple[float, int]:
    """Peak memory so far, and open descriptors, of a process and the children of its threads."""
    threads = Path(f"/proc/{pid}/task").iterdir()
    children = [child for thread in threads for child in (thread / "children").read_text().split()]
    megabytes, descriptors = 0.0, 0
    for process in (Path(f"/proc/{member}") for member in (pid, *children)):
        status = (process / "status").read_text().splitlines()
        megabytes += next(int(s.split()[1]) for s in status if s.startswith("VmHWM")) / 1024
        descriptors += len(list((process / "fd").iterdir()))
    return megabytes, descriptors


def for_each(submissions: Path, job: Callable[[Path], T]) -> tuple[float, dict[str, T]]:
    """The time that `job` takes over every student's folder, and its results."""
    students = sorted(submissions.iterdir())
    started = time.perf_counter()
    with ThreadPoolExecutor(JOBS) as pool:
        results = {s.name: r for s, r in zip(students, pool.map(job, students), strict=True)}
    return time.perf_counter() - started, results


def plain_build(student: Path) -> bool:
    with tempfile.TemporaryDirectory() as scratch:
        command = ["g++", *sorted(map(str, student.glob("*.cpp"))), "-o", f"{scratch}/game"]
        return subprocess.run(command, capture_output=True, check=False).returncode == 0


def install_check50() -> None:
    home = HERE / ".check50"
    if not (home / "bin/check50").exists():
        subprocess.run([sys.executable, "-m", "venv", home], check=True)
        subprocess.run([home / "bin/pip", "install", "--quiet", CHECK50], check=True)


def run_check50(student: Path) -> frozenset[str]:
    """The rubric's checks that did not pass. --dev keeps check50 local and offline."""
    command = [f"{HERE}/.check50/bin/check50", "--dev", f"{HERE}/check50_checks", "-o", "json"]
    environment = {**os.environ, "CHECK50_WORKERS": str(JOBS)}
    done = subprocess.run(command, cwd=student, env=environment, capture_output=True, check=False)
    report = json.loads(done.stdout)
    if "error" in report:
        raise click.ClickException(f"check50 failed on {student.name}: {report['error']}")
    failed = {check["name"].replace("_", "-") for check in report["results"] if not check["passed"]}
    return frozenset(failed - {"compiles"})


def charged(out: Path) -> Faults:
    students = json.loads((out / "results.json").read_bytes())["students"]
    return {
        student["id"]: frozenset(c["id"] for c in student["checks"] if c["status"] != "passed")
        for student in students
    }


def accuracy(found: Faults, planted: Faults) -> str:
    hits = sum(len(found[id] & faults) for id, faults in planted.items())
    extra = sum(len(found[id] - faults) for id, faults in planted.items())
    total = sum(map(len, planted.values()))
    return f"{hits} of {total} faults found, {extra} checks failed without their fault"


def describe_machine(out: Path) -> str:
    results = json.loads((out / "results.json").read_bytes())
    details = Path("/proc/cpuinfo").read_text().splitlines()
    models = (line.partition(": ")[2] for line in details if line.startswith("model name"))
    return (
        f"{next(models, platform.machine())}, {len(os.sched_getaffinity(0))} cores, "
        f"Python {platform.python_version()}, {results['compiler']}, {results['sandbox']}"
    )


def report(label: str, seconds: float, remark: str) -> None:
    click.echo(f"{label:<36}{seconds:8.2f} s   {remark}")


def measure_scale(root: Path, cache: Path, students: int, before: Run) -> None:
    """A machine's speed drifts over a long run, so the small class is timed on both sides of it."""
    big = run_grader(root / "large", root / "big", cache)
    after = run_grader(root / "small", root / "after", cache)
    ratio = f"{2 * big.seconds / (before.seconds + after.seconds):.1f}x the mean of the warm runs"
    report(f"grader, {students * SCALE} submissions", big.seconds, ratio)
    report("grader, warm build cache again", after.seconds, "")
    for count, run in ((students, before), (students * SCALE, big)):
        click.echo(f"  peak at {count}: {run.megabytes:.0f} MB, {run.descriptors} descriptors")


def measure_check50(root: Path, planted: Faults, cold: Run) -> None:
    install_check50()
    theirs, found = for_each(root / "small", run_check50)
    report("check50", theirs, f"{theirs / cold.seconds:.1f}x the grader's cold run")
    report("  a submission, check50", theirs / len(planted), accuracy(found, planted))
    ours = accuracy(charged(root / "cold"), planted)
    report("  a submission, grader (cold)", cold.seconds / len(planted), ours)


@click.command(help=__doc__)
@click.option("--students", type=click.IntRange(min=2), default=100, show_default=True)
@click.option("--skip", type=click.Choice(["check50", "scale"]), multiple=True, help="A slow part.")
def main(students: int, skip: tuple[str, ...]) -> None:
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:JOBS])
    programs = choose_programs(students)
    with tempfile.TemporaryDirectory(prefix="grader-speed-") as scratch:
        root = Path(scratch)
        root.chmod(0o711)
        small, cache = root / "small", root / "cache"
        planted = write_class(small, programs)

        plain, built = for_each(small, plain_build)
        report(f"plain g++, {students} submissions", plain, f"{sum(built.values())} built")
        cold = run_grader(small, root / "cold", cache)
        report("grader, cold build cache", cold.seconds, f"{cold.seconds / plain:.2f}x g++")
        warm = run_grader(small, root / "warm", cache)
        report("grader, warm build cache", warm.seconds, f"{warm.seconds / plain:.2f}x g++")
        again = run_grader(small, root / "warm", cache).seconds
        report("grader, unchanged rerun", again, f"{again / warm.seconds:.1%} of the warm run")

        for label, built_in in (("first ever", root / "new-cache"), ("later", cache)):
            seconds = time_check(SOLUTIONS["structs"], root, built_in)
            report(f"grader check, {label}", seconds, "a correct program")
        slowest = max(time_check(source, root, cache) for source in hanging_programs())
        report("grader check, hangs in every game", slowest, "the slowest of five")

        if "scale" not in skip:
            write_class(root / "large", programs * SCALE)
            measure_scale(root, cache, students, warm)
        if "check50" not in skip:
            measure_check50(root, planted, cold)
        click.echo(describe_machine(root / "warm"))


if __name__ == "__main__":
    main()
