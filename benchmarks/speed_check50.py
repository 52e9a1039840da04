"""check50 on the speed benchmark's class. It is installed in benchmarks/.check50."""

import json
import os
import subprocess
import sys
from pathlib import Path

import click

from benchmarks.timing import JOBS

CHECK50 = "check50==3.5.0"
HERE = Path(__file__).resolve().parent
HOME = HERE / ".check50"


def install_check50() -> None:
    if not (HOME / "bin/check50").exists():
        subprocess.run([sys.executable, "-m", "venv", HOME], check=True)
        subprocess.run([HOME / "bin/pip", "install", "--quiet", CHECK50], check=True)


def run_check50(student: Path) -> frozenset[str]:
    """The rubric's checks that did not pass. --dev keeps check50 local and offline."""
    command = [f"{HOME}/bin/check50", "--dev", f"{HERE}/check50_checks", "-o", "json"]
    environment = {**os.environ, "CHECK50_WORKERS": str(JOBS)}
    done = subprocess.run(command, cwd=student, env=environment, capture_output=True, check=False)
    report = json.loads(done.stdout)
    if "error" in report:
        raise click.ClickException(f"check50 failed on {student.name}: {report['error']}")
    failed = {check["name"].replace("_", "-") for check in report["results"] if not check["passed"]}
    return frozenset(failed - {"compiles"})
