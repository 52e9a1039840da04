from pathlib import Path

import pytest
from click.testing import CliRunner

from grader.cli import main

ADDER = """\
while (line := input("Numbers: ")) != "quit":
    print("Sum:", sum(map(int, line.split())))
"""


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Run a command in this process, in an empty folder, and insist on its exit code."""
    monkeypatch.chdir(tmp_path)

    def run(command, typed="", code=0):
        result = CliRunner().invoke(main, command, input=typed, catch_exceptions=False)
        assert result.exit_code == code, result.output
        return result.output

    return run


@pytest.fixture
def start(cli):
    """Start the assignment `hw` from a Python model solution."""

    def init(model=ADDER):
        Path("model.py").write_text(model)
        cli("init hw --reference model.py")
        return Path("hw")

    return init
