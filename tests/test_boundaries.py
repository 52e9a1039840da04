"""Who may import whom. docs/architecture.md gives the reasons."""

import ast
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
VALUES = {
    f"grader.{name}"
    for name in (
        *("assignment", "encoding", "errors", "files", "findings", "play", "results"),
        *("settings", "submission", "tomlfile"),
    )
}
STAGES = {
    "grader.intake": set(),
    "grader.run": set(),
    "grader.build": {"grader.run"},
    "grader.judge": set(),
    "grader.minesweeper": {"grader.judge", "reference"},
    "grader.review": set(),
    "grader.scoring": {"grader.intake"},
    "grader.output": {"grader.intake"},
    **{value: set() for value in VALUES},
}


def part(module):
    return "reference" if module.startswith("reference") else ".".join(module.split(".")[:2])


def imports():
    """Pairs of a part of the project and a part that it imports."""
    for path in [*ROOT.glob("grader/**/*.py"), *ROOT.glob("reference/*.py")]:
        importer = part(".".join(path.relative_to(ROOT).with_suffix("").parts))
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            names = []
            if isinstance(node, ast.Import):
                names = [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom):
                names = [f"{node.module}.{alias.name}" for alias in node.names]
            for name in names:
                if name.startswith(("grader.", "reference")) and part(name) != importer:
                    yield importer, part(name)


IMPORTS = set(imports())


@pytest.mark.parametrize("stage", sorted(STAGES))
def test_a_stage_imports_only_shared_values_and_what_feeds_it(stage):
    assert {used for importer, used in IMPORTS if importer == stage} <= VALUES | STAGES[stage]


def test_the_reference_stands_alone_and_only_its_judge_uses_it():
    assert not [used for importer, used in IMPORTS if importer == "reference"]
    assert {importer for importer, used in IMPORTS if used == "reference"} == {"grader.minesweeper"}
    assert not [importer for importer, used in IMPORTS if used == "grader.minesweeper"]


def test_nothing_outside_its_judge_speaks_of_mines():
    files = [
        path
        for path in ROOT.glob("grader/**/*.*")
        if "minesweeper" not in path.relative_to(ROOT).parts and path.suffix != ".pyc"
    ]
    assert len(files) > 50
    words = re.compile(r"\b(mines?|mined|bombs?|peek)\b", re.IGNORECASE)
    assert [path for path in files if words.search(path.read_text(encoding="utf-8"))] == []
