"""`grader export`: the copy of an assignment that students may have.

The copy is put together from what grading needs, so a stray file of the TA's is never in it.
"""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

import tomlkit

from grader.assignment import SETTINGS_FILE, Assignment, load_assignment
from grader.authoring.folders import write_files
from grader.authoring.rubric import for_students
from grader.authoring.verifying import verify
from grader.encoding import read_text
from grader.errors import InputError
from grader.judge import load_judge
from grader.judge.transcripts.cases import case_files, case_path, read_cases, transcript_path


@dataclass
class Selection:
    """The files of the visible cases, the checks that they test, and how many were left out."""

    files: dict[str, bytes] = field(default_factory=dict)
    checks: set[str] = field(default_factory=set)
    hidden: int = 0


def export(assignment: Assignment, target: Path) -> list[str]:
    """Write the students' copy. Returns what the TA should know about it."""
    if target.exists() and (not target.is_dir() or any(target.iterdir())):
        raise InputError(f"{target} is not empty. Remove it, or give a new folder.")
    load_judge(assignment)
    settings = assignment.settings
    if settings.reference and (problems := verify(assignment, refresh=False).problems):
        raise InputError("\n".join(["`grader verify` must pass first:", *problems]))
    selection = (_recorded if settings.judge == "transcripts" else _written)(assignment)
    dropped = [check for check in settings.checks if check.id not in selection.checks]
    points = settings.total_points - sum(check.points for check in dropped)
    if not any(check.points for check in settings.checks if check not in dropped):
        raise InputError("Every case that earns points is hidden, so there is nothing to export.")
    ids = [check.id for check in dropped]
    files = {f"provided/{name}": data for name, data in assignment.provided.items()}
    files[SETTINGS_FILE] = for_students(assignment, ids).encode()
    files |= selection.files
    if dropped and not _loads(files):
        raise InputError(
            f"The {settings.judge} judge cannot do without a check. "
            f"Leave a case visible in each of: {', '.join(ids)}."
        )
    write_files(target, files)
    count = selection.hidden
    notes = [f"Wrote {target}, leaving out {count} hidden case{'s' * (count != 1)}."]
    if target.name != assignment.folder.name:
        notes.append(
            f"The replay commands in your reports will say --assignment {assignment.folder.name}, "
            "so hand the copy out under that name."
        )
    if dropped:
        notes.append(
            f"Checks with only hidden cases are not in it ({', '.join(ids)}), "
            f"so a self-check is out of {points:g} points."
        )
    return notes


def _loads(files: dict[str, bytes]) -> bool:
    with TemporaryDirectory() as scratch:
        write_files(Path(scratch), files)
        try:
            load_judge(load_assignment(scratch))
        except InputError:
            return False
    return True


def _recorded(assignment: Assignment) -> Selection:
    selection = Selection()
    for case in read_cases(assignment):
        if case.file.hidden:
            selection.hidden += 1
            continue
        selection.checks.add(case.file.check)
        own = (case_path(Path(), case.name), transcript_path(Path(), case.name))
        for path in (*own, *map(Path, case.file.files.values())):
            selection.files[path.as_posix()] = (assignment.folder / path).read_bytes()
    return selection


def _written(assignment: Assignment) -> Selection:
    """For a judge whose case files each hold one check's `[[cases]]`."""
    selection = Selection()
    for path in case_files(assignment.folder):
        text = read_text(path)
        content = tomllib.loads(text)
        cases = content.get("cases", [])
        visible = [case for case in cases if not case.get("hidden")]
        if len(visible) < len(cases):
            selection.hidden += len(cases) - len(visible)
            if not visible:
                continue
            # Written anew, so that no comment on a hidden case comes along.
            text = tomlkit.dumps(content | {"cases": visible})
        selection.checks.add(content["check"])
        selection.files[f"cases/{path.name}"] = text.encode()
    return selection
