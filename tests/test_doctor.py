import dataclasses
import itertools
import shutil

import grader.doctor
from grader.doctor import diagnose
from tests.languages.building import toolchain


def test_doctor_grades_its_programs(grader):
    done = grader("doctor")
    subjects = ["Compiler", "Sandbox", "Grading", "Chance", "Sanitizers"]
    assert [line.split()[:2] for line in done.stdout.splitlines()] == [["ok", s] for s in subjects]
    assert done.returncode == 0


def test_doctor_fails_if_the_good_program_loses_points(tmp_path, monkeypatch):
    copy = shutil.copytree(grader.doctor._HERE, tmp_path / "doctor")
    (copy / "good.cpp").write_text("int main() {}\n")
    monkeypatch.setattr(grader.doctor, "_HERE", copy)
    grading = next(result for result in diagnose() if result.subject == "Grading")
    assert grading.needed and not grading.ok


def test_doctor_says_what_to_install(grader, tmp_path):
    done = grader("doctor", env={"PATH": str(tmp_path)})
    assert done.returncode == 1
    assert "install" in done.stdout.lower() and "g++" in done.stdout


def test_doctor_warns_of_a_compiler_that_cannot_zero_locals(monkeypatch):
    old = dataclasses.replace(toolchain(), major=11)
    monkeypatch.setattr("grader.service.pipeline.find_toolchain", lambda: old)
    _, warning = itertools.islice(diagnose(), 2)
    assert "g++-12" in warning.detail and not warning.ok and not warning.needed
