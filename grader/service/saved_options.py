"""The overrides, worksheet and deadline of the last run, for a regrade that leaves them out.

Without these, one forgotten option would undo the TA's decisions or lift every late penalty.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from grader.errors import InputError
from grader.model.results import Results
from grader.model.submission import Submission
from grader.service.folder import OutputFolder
from grader.service.request import Request
from grader.text import read_text

FOLDER = "remembered"
FILES = {
    "overrides": f"{FOLDER}/overrides.csv",
    "worksheet": f"{FOLDER}/worksheet.csv",
    "deadline": f"{FOLDER}/deadline.txt",
}


def omitted(request: Request) -> dict[str, Path]:
    """The copies that stand in for options left out, by option."""
    copies = {
        option: request.out / name
        for option, name in FILES.items()
        if getattr(request, option) is None and (request.out / name).is_file()
    }
    if request.worksheet is None and "worksheet" not in copies:
        copies.pop("deadline", None)
    return copies


def recall(request: Request, copies: dict[str, Path]) -> Request:
    """The request with the copies filled in."""
    deadline = read_text(copies["deadline"]).strip() if "deadline" in copies else request.deadline
    return replace(
        request,
        overrides=copies.get("overrides", request.overrides),
        worksheet=copies.get("worksheet", request.worksheet),
        deadline=deadline,
    )


@contextmanager
def explained(copies: dict[str, Path]) -> Iterator[None]:
    """Add to an error why a file that the TA did not name was read."""
    try:
        yield
    except InputError as error:
        raise InputError("\n".join([str(error), *notices(copies)])) from error


def notices(copies: dict[str, Path]) -> list[str]:
    """What was used although it was not asked for, and how to stop that."""
    return [
        f"--{option} was left out, so the last one given still applies, from its copy {path}. "
        "Delete that file to drop it."
        for option, path in copies.items()
    ]


def check_same_class(
    copies: dict[str, Path],
    before: Results | None,
    assignment: str,
    submissions: Sequence[Submission],
) -> None:
    """Refuse to apply what was decided for another homework or for other students."""
    if before is None:
        return
    if before.assignment != assignment:
        other = f"another assignment ({before.assignment})"
    elif {student.id for student in before.students}.isdisjoint(s.id for s in submissions):
        other = "other students"
    else:
        return
    option, path = next(iter(copies.items()))
    raise InputError(
        f"{path} is the --{option} of a run for {other}. "
        f"Choose another --out, or delete {path.parent}."
    )


def remember(request: Request, folder: OutputFolder) -> None:
    """Keep a copy of each of the three that was given."""
    for option, name in FILES.items():
        given: Path | str | None = getattr(request, option)
        if isinstance(given, str):
            folder.write(name, f"{given}\n".encode())
        elif given and given.resolve() != (folder.path / name).resolve():
            folder.write(name, given.read_bytes())
    # Left alone, it would one day meet the worksheet of another homework.
    if not (folder.path / FILES["worksheet"]).exists():
        folder.remove(FILES["deadline"])
