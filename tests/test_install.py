"""The built wheel works away from the checkout."""

import json
import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.corpus import SOLUTIONS

CHECKOUT = Path(__file__).parents[1]


def run(*command, **options):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(command, capture_output=True, text=True, env=environment, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The scripts of a new environment with the wheel in it. It borrows only our libraries."""
    root = tmp_path_factory.mktemp("install")
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", root, CHECKOUT)
    venv.create(root / "env", symlinks=True)
    scripts = root / "env/bin"
    pip = [sys.executable, "-m", "pip", "--python", scripts / "python"]
    run(*pip, "install", "--no-deps", "--no-index", "--no-compile", *root.glob("*.whl"))
    # Python does not read the .pth files of a folder added this way, so the checkout stays out.
    [site] = root.glob("env/lib/*/site-packages")
    (site / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    return scripts


def test_the_checkout_is_out_of_reach(installed, tmp_path):
    paths = run(installed / "python", "-c", "import sys; print(*sys.path, sep='\\n')", cwd=tmp_path)
    assert str(CHECKOUT) not in paths.splitlines()


def test_grader_run(installed, tmp_path):
    (tmp_path / "class").mkdir()
    (tmp_path / "class/ada.cpp").write_text(SOLUTIONS["structs"])
    run(installed / "grader", "run", "class", cwd=tmp_path)
    [student] = json.loads((tmp_path / "reports/results.json").read_text())["students"]
    assert student["score"] == 100
    assert "<b>100</b> / 100" in (tmp_path / "reports/students/ada.html").read_text()


def test_grader_doctor(installed, tmp_path):
    assert "earned full marks" in run(installed / "grader", "doctor", cwd=tmp_path)


def test_minesweeper(installed, tmp_path):
    screen = run(installed / "minesweeper", "--layout=B.", input="1 2\n1\n2\n0 1\n", cwd=tmp_path)
    assert "You won!" in screen
