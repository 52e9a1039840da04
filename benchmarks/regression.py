"""Holds the checkout's grades against those of another release, through the `grader` command.

python -m benchmarks.regression record /tmp/before --grader OTHER/.venv/bin/grader
python -m benchmarks.regression compare /tmp/before
"""

import json
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

import click

from tests.corpus import EDITS, SOLUTIONS, apply, combinations

EXAMPLES = Path(__file__).parents[1] / "examples"
COMBINATIONS = 30
OURS = f"{shlex.quote(sys.executable)} -m grader"


def corpus():
    """Every program of the Minesweeper corpus, by a name that is its student id."""
    chosen = [*((edit,) for edit in EDITS), *combinations(COMBINATIONS, seed=0)]
    programs = dict(SOLUTIONS)
    for number, edits in enumerate(chosen):
        solution = edits[0].solution
        name = edits[0].name if len(edits) == 1 else f"combination-{number}"
        programs[f"{solution}-{name}"] = apply(solution, edits)
    return programs


def grade(command, only, every):
    """Each student's result, by class and id."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "corpus")
        folder.mkdir()
        for name, source in list(corpus().items())[::every]:
            if only in f"corpus/{name}":
                (folder / f"{name}.cpp").write_text(source)
        classes = {EXAMPLES / "submissions": "minesweeper", EXAMPLES / "canteen": "canteen"}
        classes = {path: name for path, name in classes.items() if only in path.name}
        if any(folder.iterdir()):
            classes[folder] = "minesweeper"
        students = {}
        for path, assignment in classes.items():
            out = Path(scratch, "out", path.name)
            arguments = ["run", path, "--assignment", assignment, "--out", out]
            subprocess.run([*shlex.split(command), *arguments], check=True, capture_output=True)
            for student in json.loads((out / "results.json").read_text())["students"]:
                students[f"{path.name}/{student['id']}"] = student
        return students


def changes(before, after, place):
    """The values that differ. A format may gain keys, so new ones are no change."""
    if isinstance(before, dict) and isinstance(after, dict):
        for key, value in before.items():
            yield from changes(value, after.get(key), f"{place}.{key}")
    elif isinstance(before, list) and isinstance(after, list) and len(before) == len(after):
        for number, (old, new) in enumerate(zip(before, after, strict=True)):
            label = old.get("id", number) if isinstance(old, dict) else number
            yield from changes(old, new, f"{place}[{label}]")
    elif before != after:
        yield f"{place}: {str(before)[:200]} -> {str(after)[:200]}"


@click.group(help=__doc__)
def main():
    pass


@main.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--grader", default=OURS, help="The command to record.")
def record(file, grader):
    """Grade the corpus and the example classes, and keep the results in FILE."""
    file.write_text(json.dumps(grade(grader, "", 1)))


@main.command()
@click.argument("file", type=click.Path(exists=True, path_type=Path))
@click.option("--only", default="", help="Only what has this in its name, such as canteen.")
@click.option("--every", default=1, help="Only every Nth program of the corpus.")
def compare(file, only, every):
    """Grade them with the checkout, and exit 1 if any result differs from FILE's."""
    before, after = json.loads(file.read_text()), grade(OURS, only, every)
    changed = {
        name: list(changes(before[name], after[name], name)) for name in after.keys() & before
    }
    for name in sorted(changed):
        for line in changed[name][:5]:
            click.echo(line)
    same = sum(not lines for lines in changed.values())
    click.echo(f"{same} of {len(changed)} results are unchanged.")
    sys.exit(same < len(changed))


if __name__ == "__main__":
    main()
