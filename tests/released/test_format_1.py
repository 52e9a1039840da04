"""What users stored with the first release opens whole with today's command.

Never regenerate or edit `format-1/`. The release wrote `shop` with `init` and `record`,
`shop-export` with `export`, and `graded` with `run` on `download.zip`, given the worksheet, the
overrides and a deadline. `canteen-copy` is the example it shipped. In the invented class, Ada is
late, Bora adds where he should multiply, and the others each differ from the model solution in one
detail: Cem in a capital, Defne in a full stop, and Efe in a letter.
"""

import csv
import json
import shlex
import shutil
import zipfile
from pathlib import Path

import pytest

STORED = Path(__file__).with_name("format-1")
REGRADE = "run download.zip --assignment shop --out graded"


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    """A copy of the stored files, with each student's program unpacked beside them."""
    folder = shutil.copytree(STORED, tmp_path_factory.mktemp("released") / "copy")
    with zipfile.ZipFile(folder / "download.zip") as download:
        for name in download.namelist():
            if name.endswith(".py"):
                (folder / Path(name).name).write_bytes(download.read(name))
    return folder


@pytest.fixture(scope="module")
def command(grader, copy):
    def run(line, exit_code=0):
        done = grader(*shlex.split(line), cwd=copy)
        assert done.returncode == exit_code, done.stdout + done.stderr
        return done.stdout

    return run


@pytest.fixture(scope="module")
def regraded(command, copy):
    """The stored output folder after a run that repeats none of the remembered options."""
    command(REGRADE)
    return copy / "graded"


def students(folder):
    return json.loads((folder / "results.json").read_text())["students"]


def column(path, name):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return [row[name] for row in csv.DictReader(file)]


def points(student):
    """Everything that a score is made of."""
    parts = [*student["checks"], *student["penalties"], *student["adjustments"]]
    return student["score"], {part["id"]: part["points"] for part in parts}


def test_a_regrade_keeps_every_point_and_the_remembered_options(regraded):
    assert [student["score"] for student in students(regraded)] == [90, 70, 47, 50, 50]
    assert list(map(points, students(regraded))) == list(map(points, students(STORED / "graded")))
    upload = "moodle/worksheet.csv"
    assert column(regraded / upload, "Grade") == column(STORED / "graded" / upload, "Grade")


def test_no_file_of_the_graders_is_taken_for_the_tas(regraded):
    assert not list(regraded.rglob("*.yours-*"))
    for remembered in (STORED / "graded/remembered").iterdir():
        assert (regraded / "remembered" / remembered.name).is_file()


def test_the_stored_inputs_give_the_same_grades_in_a_new_folder(command, copy):
    command(
        "run download.zip --assignment shop --out new --worksheet worksheet.csv "
        "--overrides overrides.csv --deadline 2026-03-05T23:55+03:00"
    )
    assert list(map(points, students(copy / "new"))) == list(
        map(points, students(STORED / "graded"))
    )


@pytest.mark.parametrize(
    ("student_id", "marked"),
    [("102", "«5»"), ("103", "«total"), ("104", "«"), ("105", "«Totl")],
    ids=["number", "capital", "full stop in a hidden case", "letter"],
)
def test_a_stored_replay_command_shows_its_difference(command, student_id, marked):
    [student] = [s for s in students(STORED / "graded") if s["id"] == student_id]
    [failure] = [failure for check in student["checks"] for failure in check["failures"]]
    output = command(failure["replay"].removeprefix("grader "))
    assert marked in output.replace("«marked»", "")


@pytest.mark.parametrize(("program", "score", "exit_code"), [("ada.py", 50, 0), ("cem.py", 0, 1)])
def test_the_students_copy_still_checks(command, program, score, exit_code):
    output = command(f"check {program} --assignment shop-export", exit_code)
    assert f"Score: {score} / 50" in output


def test_the_released_canteen_gives_the_same_score(command, copy):
    command("run canteen-class --assignment canteen-copy --out till")
    [student] = students(copy / "till")
    earned = {"price-file": 15, "menu": 10, "list": 15, "order": 30, "bill": 18}
    assert points(student) == (88, earned)


@pytest.mark.parametrize("assignment", ["canteen-copy", "canteen"], ids=["stored", "built in"])
def test_overrides_for_the_released_canteen_still_set_its_checks(command, copy, assignment):
    options = f"--assignment {assignment} --overrides canteen-overrides.csv --out overridden"
    command(f"run canteen-class {options}")
    [student] = students(copy / "overridden")
    earned = {"price-file": 14, "menu": 9, "list": 13, "order": 28, "bill": 27}
    assert points(student) == (91, earned)
