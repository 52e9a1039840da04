"""How long grading takes: against plain g++, against check50, and at scale.

Run it on an idle Linux machine, from the top of the checkout: python -m benchmarks.speed
Every side gets the same two cores and two jobs. It exits 1 if a target is missed.
"""

import json
import os
import platform
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import click

from benchmarks.speed_check50 import install_check50, run_check50
from benchmarks.speed_class import choose_programs, hanging_programs, write_class, write_program
from benchmarks.timing import JOBS, for_each, ratios, spread, timed, usage
from tests.corpus import SOLUTIONS

Faults = dict[str, frozenset[str]]

PARTS = ("check", "check50", "class", "scale")
SCALE = 10
SHARE_FOR_CHECK50 = 5


class Run(NamedTuple):
    """One `grader run`. Memory and descriptors are peaks, summed over it and its workers."""

    seconds: float
    megabytes: float
    descriptors: int


class Grader:
    """The real command, with a build cache and an output folder of its own."""

    def __init__(self, folder: Path) -> None:
        self.out = folder / "out"
        self._environment = {**os.environ, "XDG_CACHE_HOME": str(folder / "cache")}

    def run(self, submissions: Path, *, afresh: bool = True) -> Run:
        if afresh:
            shutil.rmtree(self.out, ignore_errors=True)
        command = [sys.executable, "-m", "grader", "run", str(submissions)]
        command += [f"--out={self.out}", f"--jobs={JOBS}"]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        samples = [(0.0, 0)]
        started = time.perf_counter()
        with (
            subprocess.Popen(command, env=self._environment, **quiet) as process,
            ThreadPoolExecutor(1) as waiter,
        ):
            ended = waiter.submit(lambda: (process.wait(), time.perf_counter()))
            while not ended.done():
                with suppress(OSError, StopIteration):  # A process may end while it is read.
                    samples.append(usage(process.pid))
                time.sleep(0.25)
        status, end = ended.result()
        if status:
            raise click.ClickException(f"grader run exited with {status}.")
        return Run(end - started, max(mb for mb, _ in samples), max(n for _, n in samples))

    def check(self, submission: Path, status: int = 0) -> None:
        command = [sys.executable, "-m", "grader", "check", str(submission)]
        done = subprocess.run(command, env=self._environment, capture_output=True, check=False)
        if done.returncode != status or b"Score: " not in done.stdout:
            raise click.ClickException(
                f"grader check did not grade {submission.name} as it should."
            )

    def results(self) -> dict:
        return json.loads((self.out / "results.json").read_bytes())

    def charged(self) -> Faults:
        return {
            student["id"]: frozenset(c["id"] for c in student["checks"] if c["status"] != "passed")
            for student in self.results()["students"]
        }


def plain_build(student: Path) -> bool:
    with tempfile.TemporaryDirectory() as scratch:
        command = ["g++", *sorted(map(str, student.glob("*.cpp"))), "-o", f"{scratch}/game"]
        return subprocess.run(command, capture_output=True, check=False).returncode == 0


def accuracy(found: Faults, planted: Faults) -> str:
    hits = sum(len(found[id] & faults) for id, faults in planted.items())
    extra = sum(len(found[id] - faults) for id, faults in planted.items())
    total = sum(map(len, planted.values()))
    return f"{hits} of {total} faults found, {extra} checks failed without their fault"


def describe_machine(results: dict) -> str:
    details = Path("/proc/cpuinfo").read_text().splitlines()
    models = (line.partition(": ")[2] for line in details if line.startswith("model name"))
    return (
        f"{next(models, platform.machine())}, {len(os.sched_getaffinity(0))} cores, "
        f"Python {platform.python_version()}, {results['compiler']}, {results['sandbox']}"
    )


def report(label: str, figure: str) -> None:
    click.echo(f"{label:<44}{figure}")


def report_ratio(label: str, values: list[float], *, most: float = 0, least: float = 0) -> bool:
    """Print a median with its target, and tell whether that is met."""
    median = statistics.median(values)
    met = median <= most if most else median >= least
    target = f"at most {most:g}" if most else f"at least {least:g}"
    report(label, f"{spread(values, ' times')}; {target}: {'met' if met else 'MISSED'}")
    return met


def measure_check(root: Path, grader: Grader, rounds: int) -> bool:
    """A round is the mean over the corpus's correct solutions, each built and then checked."""
    correct = [write_program(root / "check" / name, text) for name, text in SOLUTIONS.items()]
    plain, ours = [], []
    for _ in range(rounds):
        pairs = [[timed(partial(f, each)) for f in (plain_build, grader.check)] for each in correct]
        plain.append(statistics.mean(built for built, _ in pairs))
        ours.append(statistics.mean(checked for _, checked in pairs))
    report("plain g++, a correct program", spread(plain, " s"))
    report("grader check, warm build cache", spread(ours, " s"))
    met = report_ratio("  against g++", ratios(ours, plain), most=1)
    first = [timed(partial(Grader(root / f"first{n}").check, correct[0])) for n in range(rounds)]
    report("grader check, empty build cache", spread(first, " s"))
    hanging = (write_program(root / f"hang{n}", text) for n, text in enumerate(hanging_programs()))
    hangs = [timed(partial(grader.check, each, status=1)) for each in hanging]
    report("grader check, a hang in every game", spread(hangs, " s"))
    return met


def measure_check50(folder: Path, planted: Faults, grader: Grader, rounds: int) -> bool:
    install_check50()
    theirs, ours = [], []
    for _ in range(rounds):
        seconds, found = for_each(folder.iterdir(), run_check50)
        theirs.append(seconds)
        ours.append(grader.run(folder).seconds)
    report(f"check50, {len(planted)} submissions", spread(theirs, " s"))
    report("", accuracy(found, planted))
    report("grader, warm build cache", spread(ours, " s"))
    report("", accuracy(grader.charged(), planted))
    return report_ratio("  its speed against check50's", ratios(theirs, ours), least=2)


def measure_class(root: Path, grader: Grader, rounds: int, parts: tuple[str, ...]) -> bool:
    """The warm run lies between the two that it is set against, so one serves for both."""
    small, large = root / "small", root / "large"
    cold, plain, warm, again, big = [], [], [], [], []
    for number in range(rounds):
        if "class" in parts:
            cold.append(Grader(root / f"cold{number}").run(small).seconds)
            building, built = for_each(small.iterdir(), plain_build)
            plain.append(building)
        warm.append(grader.run(small))
        again.append(grader.run(small, afresh=False).seconds)
        if "scale" in parts:
            big.append(grader.run(large))
        click.echo(f"Round {number + 1} of {rounds} is done.", err=True)
    seconds, met = [run.seconds for run in warm], []
    report("grader, warm build cache", spread(seconds, " s"))
    report("grader, an unchanged rerun", spread(again, " s"))
    if "class" in parts:
        report("grader, empty build cache", spread(cold, " s"))
        report("plain g++", f"{spread(plain, ' s')}; {sum(built.values())} of {len(built)} built")
        met.append(report_ratio("  warm, against g++", ratios(seconds, plain), most=1))
        met.append(report_ratio("  empty, against g++", ratios(cold, plain), most=1))
    if "scale" in parts:
        longer = [run.seconds for run in big]
        report(f"grader, {SCALE} times the class", spread(longer, " s"))
        met.append(report_ratio("  against the class", ratios(longer, seconds), most=11))
        for label, runs in (("the class", warm), (f"{SCALE} times it", big)):
            megabytes, descriptors = (max(run[place] for run in runs) for place in (1, 2))
            report(f"  peak at {label}", f"{megabytes:.0f} MB, {descriptors} descriptors")
        met.append(max(run.megabytes for run in big) < 500)
    return all(met)


@click.command(help=__doc__)
@click.option("--students", type=click.IntRange(min=10), default=100, show_default=True)
@click.option("--rounds", type=click.IntRange(min=1), default=5, show_default=True)
@click.option("--skip", type=click.Choice(PARTS), multiple=True, help="Leave out a part.")
def main(students: int, rounds: int, skip: tuple[str, ...]) -> None:
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:JOBS])
    # As after any install, Python's bytecode is compiled once and not at every start.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    parts = tuple(part for part in PARTS if part not in skip)
    programs = choose_programs(students)
    with tempfile.TemporaryDirectory(prefix="grader-speed-") as scratch:
        root = Path(scratch)
        root.chmod(0o711)
        planted = write_class(root / "small", programs)
        write_class(root / "large", programs * SCALE)
        grader = Grader(root / "warm")
        grader.run(root / "small")
        click.echo(describe_machine(grader.results()))
        report(f"grader, {students} submissions", accuracy(grader.charged(), planted))
        met = []
        if "check" in parts:
            met.append(measure_check(root, grader, rounds))
        if "check50" in parts:
            few = write_class(root / "few", programs[: students // SHARE_FOR_CHECK50])
            met.append(measure_check50(root / "few", few, grader, rounds))
        if "class" in parts or "scale" in parts:
            met.append(measure_class(root, grader, rounds, parts))
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
