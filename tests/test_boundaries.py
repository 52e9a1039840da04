"""Who may import whom, and who may speak of what. docs/architecture.md gives the reasons."""

import ast
import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
PLUMBING = {"errors", "filenames", "files", "spreadsheet", "text", "tomlfile"}
SHARED = PLUMBING | {"model"}
MAY_IMPORT = {
    "sandbox": set(),
    "build": {"sandbox"},
    "languages": {"build", "sandbox"},
    "intake": {"languages"},
    "analysis": {"languages"},
    "judging": set(),
    "lms": set(),
    "scoring": set(),
    "reports": set(),
    **{part: set() for part in SHARED},
}


def imports():
    """Pairs of a module and a name that it imports from the project."""
    for path in [*ROOT.glob("grader/**/*.py"), *ROOT.glob("reference/*.py")]:
        importer = ".".join(path.relative_to(ROOT).with_suffix("").parts)
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            names = []
            if isinstance(node, ast.Import):
                names = [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom):
                names = [f"{node.module}.{alias.name}" for alias in node.names]
            yield from ((importer, n) for n in names if n.startswith(("grader.", "reference")))


IMPORTS = set(imports())


def within(name, package):
    return f"{name}.".startswith(f"{package}.")


def test_the_reference_stands_alone_and_only_its_judge_uses_it():
    assert not [n for module, n in IMPORTS if within(module, "reference") and within(n, "grader")]
    users = {module for module, name in IMPORTS if within(name, "reference")}
    users = {module for module in users if within(module, "grader")}
    assert users
    assert all(within(module, "grader.judging.minesweeper") for module in users)


def test_nothing_outside_its_judge_speaks_of_mines():
    files = [
        path
        for path in ROOT.glob("grader/**/*.*")
        if "minesweeper" not in path.relative_to(ROOT).parts and path.suffix != ".pyc"
    ]
    assert len(files) > 50
    words = re.compile(r"\b(mines?|mined|bombs?|peek)\b", re.IGNORECASE)
    assert [path for path in files if words.search(path.read_text(encoding="utf-8"))] == []
