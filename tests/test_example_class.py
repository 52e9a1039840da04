"""The whole product on the example class, through the real command."""

import json
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
CLASS = ROOT / "examples" / "submissions"
EXPECTED = tomllib.loads((ROOT / "examples" / "expected.toml").read_text())["students"]


@pytest.fixture(scope="module")
def out(grader, tmp_path_factory):
    folder = tmp_path_factory.mktemp("reports")
    assert grader("run", CLASS, "--out", folder).returncode == 0
    return folder


def test_every_student_gets_the_expected_verdict_and_a_report(out):
    students = json.loads((out / "results.json").read_text())["students"]
    assert {student["source"] for student in students} == EXPECTED.keys()
    for student in students:
        expected = EXPECTED[student["source"]]
        lost = {check["id"] for check in student["checks"] if check["status"] != "passed"}
        assert (student["status"], lost) == (expected["status"], set(expected.get("failed", ())))
        assert (student["score"] == 100) == (expected["status"] == "graded" and not lost)
        assert (out / "students" / f"{student['id']}.html").is_file()


def test_a_busy_machine_gives_the_same_grades_and_evidence(out, grader, tmp_path):
    spin = "import time\nend = time.time() + 120\nwhile time.time() < end: pass"
    load = [subprocess.Popen([sys.executable, "-c", spin]) for _ in range(2)]
    try:
        assert grader("run", CLASS, "--out", tmp_path, "--jobs", 6).returncode == 0
    finally:
        for process in load:
            process.kill()
            process.wait()
    assert (tmp_path / "results.json").read_text() == (out / "results.json").read_text()


def test_the_reference_earns_100_only_where_python_is_allowed(grader, minesweeper, tmp_path):
    handed_in = shutil.copytree(ROOT / "reference", tmp_path / "reference")
    assert json.loads(grader("check", handed_in, "--json").stdout)["status"] == "rejected"
    settings = shutil.copytree(minesweeper.folder, tmp_path / "open") / "assignment.toml"
    settings.write_text(settings.read_text().replace('= ["cpp"]', '= ["cpp", "python"]'))
    done = grader("check", handed_in, "--json", "--assignment", settings.parent)
    assert (done.returncode, json.loads(done.stdout)["score"]) == (0, 100)
