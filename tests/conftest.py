import subprocess
import sys

import pytest

from grader.assignment.load import load_assignment


@pytest.fixture(scope="session")
def minesweeper():
    return load_assignment("minesweeper")


@pytest.fixture(scope="session")
def grader():
    """Run the real `grader` command and return the finished process."""

    def run(*arguments, **options):
        command = [sys.executable, "-m", "grader", *map(str, arguments)]
        return subprocess.run(command, capture_output=True, text=True, check=False, **options)

    return run
