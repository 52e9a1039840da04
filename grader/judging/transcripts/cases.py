"""An assignment's cases: cases/NAME.toml, the data files it names, and transcripts/NAME.txt."""

import codecs
import re
import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Literal

from msgspec import field

from grader.errors import InputError
from grader.judging import VisibleCases
from grader.judging.screen import as_shown
from grader.judging.transcript_file import ExpectedTurn, format_transcript, read_transcript
from grader.model.assignment import Assignment
from grader.model.settings import Slug, TomlTable
from grader.tomlfile import read_toml

END_OF_INPUT = "\x04"
"""Ctrl-D."""
# A terminal in line mode drops what is typed beyond this.
_LONGEST_LINE = 4000
_CONTROL_KEY = re.compile(r"[\x00-\x08\x0a-\x1f\x7f]")
_BINARY = re.compile(rb"[\x00-\x08\x0e-\x19]")
_SHOWN_END = "(end of input)"
_STILL_WAITING = ExpectedTurn("(still waiting)", "")


class CaseFile(TomlTable, frozen=True):
    """The shape of a case file. `files` maps the name that a program opens to our copy."""

    format: Literal[1]
    check: Slug
    inputs: tuple[str, ...]
    end_input: bool = False
    hidden: bool = False
    files: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class RecordedCase:
    """A case file, with the contents of its data files."""

    name: str
    file: CaseFile
    data: dict[str, bytes]

    @property
    def typed(self) -> tuple[str, ...]:
        """All that is sent to a program, in order."""
        return (*self.file.inputs, END_OF_INPUT) if self.file.end_input else self.file.inputs


@dataclass(frozen=True)
class Transcript:
    """What the model solution printed, and whether it still waited for input after that."""

    turns: tuple[ExpectedTurn, ...]
    waits: bool

    def text(self) -> str:
        """The contents of its file."""
        shown = [ExpectedTurn(show_typed(typed), output) for typed, output in self.turns]
        return format_transcript([*shown, _STILL_WAITING] if self.waits else shown)


def show_typed(typed: str | None) -> str | None:
    """An input as people read it."""
    return _SHOWN_END if typed == END_OF_INPUT else typed


def case_path(folder: Path, name: str) -> Path:
    """Where the case of this name is kept."""
    return folder / "cases" / f"{name}.toml"


def transcript_path(folder: Path, name: str) -> Path:
    """Where the transcript of this case is kept."""
    return folder / "transcripts" / f"{name}.txt"


def case_files(folder: Path) -> list[Path]:
    """The case files of an assignment, without the ones that editors leave beside them."""
    return sorted((folder / "cases").glob("[!.~#]*.toml"))


def read_cases(assignment: Assignment) -> list[RecordedCase]:
    """Every case, in the order of their names."""
    return [_read_case(path, assignment) for path in case_files(assignment.folder)]


def _read_case(path: Path, assignment: Assignment) -> RecordedCase:
    file = read_toml(path, CaseFile)
    checks = [check.id for check in assignment.settings.checks]
    if file.check not in checks:
        raise InputError(f"{path}: check: expected one of {', '.join(checks)}, got {file.check!r}.")
    for number, line in enumerate(file.inputs, 1):
        check_input(line, f"{path}: inputs[{number}]")
    data = {}
    for name, source in file.files.items():
        check_inside(name, f"{path}: files")
        check_inside(source, f"{path}: files.{name}")
        if not (assignment.folder / source).is_file():
            raise InputError(
                f"{path}: files.{name}: expected a file in {assignment.folder}, got {source!r}."
            )
        data[name] = read_data(assignment.folder / source)
    return RecordedCase(path.stem, file, data)


def check_input(line: str, where: str) -> None:
    """Refuse a line that would not reach a program as it is written."""
    if _CONTROL_KEY.search(line):
        raise InputError(f"{where}: expected one line without control keys, got {line[:40]!r}.")
    if len(line.encode()) > _LONGEST_LINE:
        raise InputError(
            f"{where}: expected at most {_LONGEST_LINE} bytes, all that a terminal takes "
            "in one line. Split it, or use a data file."
        )


def check_inside(name: str, where: str) -> None:
    """Refuse a file name that leaves its folder."""
    path = PurePosixPath(name)
    if not path.parts or path.is_absolute() or ".." in path.parts or "\\" in name:
        raise InputError(f"{where}: expected a relative path with / and no '..', got {name!r}.")


def read_data(path: Path) -> bytes:
    """A data file. Text gets Unix line ends, as a program on Windows would be handed it."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from error
    if _BINARY.search(data):
        return data
    return data.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n")


def stored_transcript(folder: Path, case: RecordedCase) -> Transcript:
    """The case's transcript, which must have been made from the inputs that it has now."""
    path = transcript_path(folder, case.name)
    remedy = f"Make it with: grader verify {shlex.quote(str(folder))} --refresh"
    if not path.is_file():
        raise InputError(f"{path}: the case {case.name} has no transcript. {remedy}")
    stored = read_transcript(path)
    typed = (None, *case.typed)
    waits = stored[len(typed) :] == [_STILL_WAITING]
    if waits:
        stored.pop()
    if _trimmed([e.typed for e in stored]) != _trimmed([show_typed(line) for line in typed]):
        raise InputError(f"{path}: its inputs are not those of the case {case.name}. {remedy}")
    turns = (ExpectedTurn(line, as_shown(e.output)) for line, e in zip(typed, stored, strict=True))
    return Transcript(tuple(turns), waits)


def _trimmed(lines: Sequence[str | None]) -> list[str]:
    # Editors trim lines when they save. The case file has the inputs exactly.
    return [(line or "").strip() for line in lines]


def visible_cases(assignment: Assignment) -> VisibleCases:
    """The visible cases, with their transcripts and data files."""
    selection = VisibleCases()
    for case in read_cases(assignment):
        if case.file.hidden:
            selection.hidden += 1
            continue
        selection.checks.add(case.file.check)
        own = (case_path(Path(), case.name), transcript_path(Path(), case.name))
        for path in (*own, *map(Path, case.file.files.values())):
            selection.files[path.as_posix()] = (assignment.folder / path).read_bytes()
    return selection
