"""Writing a run's files: pages drawn by the workers, then the files that carry the grades."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import msgspec
from msgspec.structs import replace

from grader.batch import remembered
from grader.batch.bench import Bench
from grader.batch.folder import OutputFolder, open_folder
from grader.batch.keys import code_digest, digest
from grader.batch.pool import Pool
from grader.batch.state import ERRORS_FILE, Batch
from grader.batch.worker import Failed, failed
from grader.errors import InputError
from grader.output.grades import grades_csv
from grader.output.pages import class_page, pair_page, pair_path, source_page, student_page
from grader.results import FORMAT, Results, StudentResult
from grader.submission import Submission

if TYPE_CHECKING:
    from grader.intake.worksheet import Worksheet

RESULTS_FILE = "results.json"
GRADES_FILE = "grades.csv"
INDEX_FILE = "index.html"
CHANGES_FILE = "changes.txt"
WORKSHEET_FILE = "moodle/worksheet.csv"
MOODLE_FILES = (WORKSHEET_FILE, "moodle/feedback.zip")
PAGE_FOLDERS = ("students", "sources", "similar")


class _Page(NamedTuple):
    name: str
    draw: partial[bytes]


def previous_results(folder: OutputFolder) -> Results | None:
    """The results of the last run that finished, if they can be read."""
    try:
        results = msgspec.json.decode((folder.path / RESULTS_FILE).read_bytes(), type=Results)
    except (OSError, ValueError):
        return None
    return results if results.format == FORMAT else None


def publish(
    results: Results,
    submissions: Sequence[Submission],
    batch: Batch,
    earlier: Mapping[str, Submission] | None = None,
    worksheet: "Worksheet | None" = None,
    changes: Sequence[str] = (),
) -> None:
    """Bring the folder up to date. `results.json` goes last: it marks a run as finished."""
    folder = batch.folder
    pages = list(_pages(results, {s.id: s for s in submissions}, earlier or {}))
    files = {GRADES_FILE: grades_csv(results)}
    names = {RESULTS_FILE, *files, *(page.name for page in pages), *remembered.FILES.values()}
    # Stale pages go first: on some disks students/Ada.html and students/ada.html are one file.
    folder.remove_all_but({*names, *(MOODLE_FILES if worksheet else ())})
    _draw(pages, batch)
    if worksheet:
        files |= _moodle(results, submissions, worksheet, batch)
    if changes:
        files[CHANGES_FILE] = "".join(f"{line}\n" for line in changes).encode()
    if log := batch.log():
        files[ERRORS_FILE] = log
    files[RESULTS_FILE] = msgspec.json.format(msgspec.json.encode(results)) + b"\n"
    for name, data in files.items():
        folder.write(name, data)
    folder.compact()


def publish_one(
    result: StudentResult, submission: Submission, bench: Bench, out: Path
) -> list[str]:
    """Write a self-check as a class of one, and return what to tell the student about it."""
    notes: list[str] = []
    with open_folder(out, notes.append) as folder, Pool(1) as pool:
        before = previous_results(folder)
        if before and len(before.students) > 1:
            raise InputError(f"{out} holds the results of a class. Choose another --out.")
        batch = Batch(folder, pool, use_cache=True)
        publish(bench.results((result,)), [submission], batch)
    return batch.notices() or [f"The report is {out / _report_name(result.id)}."]


def _pages(
    results: Results, current: Mapping[str, Submission], earlier: Mapping[str, Submission]
) -> Iterator[_Page]:
    yield _Page(INDEX_FILE, partial(class_page, results))
    for student in results.students:
        sources = current[student.id].sources
        report = partial(student_page, student, sources, results.title)
        yield _Page(_report_name(student.id), report)
        if sources:
            yield _Page(f"sources/{student.id}.html", partial(source_page, student, sources))
    for pair in results.similar:
        a, b = current[pair.a], (earlier if pair.earlier else current)[pair.b]
        if a.sources and b.sources:
            sides = partial(pair_page, pair, a.name, a.sources, b.name, b.sources)
            yield _Page(pair_path(pair), sides)


def _draw(pages: Sequence[_Page], batch: Batch) -> None:
    """Draw the pages whose inputs changed."""
    folder = batch.folder
    inputs = {name: digest(code_digest(), msgspec.json.encode(draw.args)) for name, draw in pages}
    due = (p for p in pages if not (batch.use_cache and folder.is_current(p.name, inputs[p.name])))
    for name, outcome in batch.pool.run(due):
        if isinstance(outcome, Failed):
            batch.fail("write", [name], outcome)
            # Last run's page may show a grade that no longer holds.
            folder.remove(name)
        else:
            folder.write(name, outcome, inputs[name])


def _report_name(id: str) -> str:
    return f"students/{id}.html"


def _moodle(
    results: Results, submissions: Sequence[Submission], worksheet: "Worksheet", batch: Batch
) -> dict[str, bytes]:
    """The files to upload. A student whose page failed keeps the grade, and gets no feedback."""
    from grader.output.moodle import moodle_files

    paths = {s.id: batch.folder.path / _report_name(s.id) for s in results.students}
    drawn = replace(results, students=tuple(s for s in results.students if paths[s.id].is_file()))
    try:
        files = moodle_files(drawn, submissions, worksheet, lambda id: paths[id].read_bytes())
        if len(drawn.students) < len(results.students):
            graded = moodle_files(results, submissions, worksheet, lambda _: b"")
            files[WORKSHEET_FILE] = graded[WORKSHEET_FILE]
    except Exception as error:
        batch.fail("write", MOODLE_FILES, failed(error))
        for name in MOODLE_FILES:
            batch.folder.remove(name)
        return {}
    return files
