"""How `grader serve` answers one student, and a class that all upload within a minute.

Run it on an idle Linux machine, from the top of the checkout: python -m benchmarks.serve
It starts a server of its own on 127.0.0.1, and talks to nothing else. Each student is a browser
that opens the course link, uploads a program of their own, and reloads as the page tells it to.
"""

import os
import statistics
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path

import click

from benchmarks.speed_class import choose_programs, write_class
from benchmarks.timing import usage
from tests.corpus import SOLUTIONS
from tests.web.serving import JSON, Answer, Client, Server, zipped

IDLE_CHECKS = 5
LONGEST_WAIT_SECONDS = 900
CHECK_TARGET_SECONDS, PAGE_TARGET_MS, MEMORY_TARGET_MB = 3, 200, 500

Upload = tuple[str, bytes]


class TimedClient(Client):
    """A browser that notes how long each request took."""

    def __init__(self, server: Server, timings: list[float]) -> None:
        self._timings = timings
        super().__init__(server, keeps_cookie=True)

    def request(self, *arguments, **options) -> Answer:
        started = time.perf_counter()
        try:
            return super().request(*arguments, **options)
        finally:
            self._timings.append(time.perf_counter() - started)


def time_idle_check(server: Server, number: int) -> float:
    source = f"// Check {number}\n{SOLUTIONS['structs']}"
    started = time.perf_counter()
    result = Client(server).check(("main.cpp", source))
    if result["score"] != result["max_score"]:
        raise click.ClickException("A right program did not get full marks.")
    return time.perf_counter() - started


def make_uploads(folder: Path, count: int) -> list[tuple[Upload, frozenset[str]]]:
    """Zips, no two alike, each with the checks that it should fail."""
    uploads = []
    for student, faults in write_class(folder, choose_programs(count)).items():
        files = {path.name: path.read_bytes() for path in (folder / student).iterdir()}
        uploads.append(((f"{student}.zip", zipped(files)), faults))
    return uploads


def visit(
    server: Server, upload: Upload, faults: frozenset[str], delay: float, timings: list[float]
) -> tuple[str, float]:
    """How one student fared, and how long after the upload they knew."""
    time.sleep(delay)
    started = time.perf_counter()
    try:
        outcome = upload_and_wait(TimedClient(server, timings), upload, faults)
    except (OSError, HTTPException):
        outcome = "lost"
    return outcome, time.perf_counter() - started


def upload_and_wait(client: Client, upload: Upload, faults: frozenset[str]) -> str:
    answer = client.upload(upload)
    if answer.status in (429, 503) and "limit" in answer.json["error"]:
        return "refused"
    if answer.status != 303:
        return "lost"
    address, deadline = answer.headers["Location"], time.monotonic() + LONGEST_WAIT_SECONDS
    while (page := client.get(address)).status == 202 and time.monotonic() < deadline:
        time.sleep(int(page.headers["Retry-After"]))
    if page.status != 200:
        return "lost"
    result = client.get(address, JSON).json
    failed = {check["id"] for check in result["checks"] if check["status"] == "failed"}
    return "right" if result["status"] == "graded" and failed == faults else "wrong"


def report(label: str, figure: str, met: bool) -> bool:
    click.echo(f"{label:<52}{figure:<44}{'met' if met else 'MISSED'}")
    return met


@click.command()
@click.option("--uploads", "count", type=click.IntRange(4, 600), default=300, show_default=True)
@click.option("--seconds", type=click.IntRange(0, 120), default=60, show_default=True)
def main(count: int, seconds: int) -> None:
    timings: list[float] = []
    megabytes = 0.0
    with tempfile.TemporaryDirectory() as scratch, Server(Path(scratch, "state")) as server:
        uploads = make_uploads(Path(scratch, "class"), count)
        idle = [time_idle_check(server, number) for number in range(IDLE_CHECKS)]
        with ThreadPoolExecutor(count) as students:
            visits = [
                students.submit(visit, server, upload, faults, seconds * number / count, timings)
                for number, (upload, faults) in enumerate(uploads)
            ]
            while wait(visits, timeout=0.25).not_done:
                with suppress(OSError):  # A process may end while it is read.
                    megabytes = max(megabytes, usage(server.process.pid)[0])
    outcomes = Counter(each.result()[0] for each in visits)
    waits = [each.result()[1] for each in visits]
    page_ms = 1000 * statistics.quantiles(timings, n=20)[-1]
    click.echo(f"{len(os.sched_getaffinity(0))} cores; {count} uploads in {seconds} s")
    met = [
        report(
            f"One check, idle (target {CHECK_TARGET_SECONDS} s)",
            f"median {statistics.median(idle):.2f} s, slowest {max(idle):.2f} s",
            max(idle) <= CHECK_TARGET_SECONDS,
        ),
        report(
            "Uploads (target: none wrong or lost)",
            ", ".join(f"{outcomes[it]} {it}" for it in ("right", "refused", "wrong", "lost")),
            outcomes["right"] + outcomes["refused"] == count,
        ),
        report(
            f"Pages, 95th percentile (target {PAGE_TARGET_MS} ms)",
            f"{page_ms:.0f} ms of {len(timings)} requests",
            page_ms <= PAGE_TARGET_MS,
        ),
        report(
            f"Server and workers, peak (target {MEMORY_TARGET_MB} MB)",
            f"{megabytes:.0f} MB",
            0 < megabytes < MEMORY_TARGET_MB,
        ),
    ]
    click.echo(
        f"Wait for a result: median {statistics.median(waits):.0f} s, longest {max(waits):.0f} s"
    )
    raise SystemExit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
