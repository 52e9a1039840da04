"""Timing two things against each other on a machine whose speed drifts."""

import statistics
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

JOBS = 2


def timed(job: Callable[[], object]) -> float:
    started = time.perf_counter()
    job()
    return time.perf_counter() - started


def for_each(folders: Iterable[Path], job: Callable[[Path], T]) -> tuple[float, dict[str, T]]:
    """The time that `job` takes over all the folders, JOBS at once, and its results by name."""
    students = sorted(folders)
    started = time.perf_counter()
    with ThreadPoolExecutor(JOBS) as pool:
        results = {s.name: r for s, r in zip(students, pool.map(job, students), strict=True)}
    return time.perf_counter() - started, results


def ratios(ours: Sequence[float], theirs: Sequence[float]) -> list[float]:
    """One for each pair of times that were taken in the same round."""
    return [one / other for one, other in zip(ours, theirs, strict=True)]


def spread(values: Sequence[float], unit: str = "") -> str:
    """The median, with the range."""
    return f"{statistics.median(values):.2f}{unit} ({min(values):.2f} to {max(values):.2f})"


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
