import json
from pathlib import Path

import pytest

from tests.assignment.conftest import cli, start  # noqa: F401


@pytest.fixture(autouse=True)
def fewer_repeats(monkeypatch):
    """Trying each model under every seed is slow, and tests/assignment covers it."""
    monkeypatch.setattr("grader.assignment.solution._SEEDS", range(3))


@pytest.fixture
def grade(cli):  # noqa: F811
    """Grade the programs, given by their file names, on `hw`. Returns the students by id."""

    def run(programs, options="", code=0):
        for name, text in programs.items():
            path = Path("class", name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
        cli(f"run class --assignment hw --out out --jobs 1 {options}", code=code)
        students = json.loads(Path("out/results.json").read_text())["students"]
        return {student["id"]: student for student in students}

    return run
