"""Writing a run's files: the pages, then the files that carry the grades."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import msgspec
from msgspec.structs import replace

from grader.errors import InputError
from grader.files import write_atomically
from grader.intake.naming import safe_id
from grader.lms.moodle.upload import moodle_files
from grader.lms.moodle.worksheet import Worksheet
from grader.model.results import FORMAT, Results, StudentResult
from grader.model.submission import Submission
from grader.reports.grades import grades_csv
from grader.service import saved_options
from grader.service.bench import Bench
from grader.service.context import ERRORS_FILE, Batch
from grader.service.folder import OutputFolder, open_folder
from grader.service.pages import draw, pages_of, report_name
from grader.service.pool import Pool
from grader.service.worker import failed

RESULTS_FILE = "results.json"
GRADES_FILE = "grades.csv"
CHANGES_FILE = "changes.txt"
WORKSHEET_FILE = "moodle/worksheet.csv"
MOODLE_FILES = (WORKSHEET_FILE, "moodle/feedback.zip")


def previous_results(folder: OutputFolder) -> Results | None:
    """The results of the last run that finished, if they can be read."""
    try:
        results = msgspec.json.decode((folder.path / RESULTS_FILE).read_bytes(), type=Results)
    except (OSError, ValueError):
        return None
    return results if results.format == FORMAT else None


def keep_other_assignment(
    before: Results | None, after: Results, folder: OutputFolder
) -> list[str]:
    """Save the grades of another homework that this run is about to replace, and say so."""
    if before is None or before.assignment == after.assignment:
        return []
    kept = folder.path / "replaced" / safe_id(before.assignment)
    for name in (RESULTS_FILE, GRADES_FILE):
        if (folder.path / name).is_file():
            write_atomically(kept / name, (folder.path / name).read_bytes())
    return [
        f"This folder held the results of {before.assignment}. Its grades are now in {kept}. "
        "Give each homework an --out of its own."
    ]


def publish(
    results: Results,
    submissions: Sequence[Submission],
    batch: Batch,
    earlier: Mapping[str, Submission] | None = None,
    worksheet: Worksheet | None = None,
    changes: Sequence[str] = (),
) -> None:
    """Bring the folder up to date. `results.json` goes last: it marks a run as finished."""
    folder = batch.folder
    pages = list(pages_of(results, {s.id: s for s in submissions}, earlier or {}))
    files = {GRADES_FILE: grades_csv(results)}
    names = {RESULTS_FILE, *files, *(page.name for page in pages), *saved_options.FILES.values()}
    # Stale pages go first: on some disks students/Ada.html and students/ada.html are one file.
    folder.remove_all_but({*names, *(MOODLE_FILES if worksheet else ())})
    draw(pages, batch)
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
    return batch.notices() or [f"The report is {out / report_name(result.id)}."]


def _moodle(
    results: Results, submissions: Sequence[Submission], worksheet: Worksheet, batch: Batch
) -> dict[str, bytes]:
    """The files to upload. A student whose page failed keeps the grade, and gets no feedback."""
    paths = {s.id: batch.folder.path / report_name(s.id) for s in results.students}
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
