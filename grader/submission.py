"""What intake hands on: one student's upload, unpacked."""

from dataclasses import dataclass

from grader.findings import Flag
from grader.settings import Language


@dataclass(frozen=True)
class SourceFile:
    """A source or header file. `path` is relative, uses `/` and never climbs out."""

    path: str
    data: bytes


@dataclass(frozen=True)
class Sources:
    """One program. `main` is the path of its entry point; no other file in it has one."""

    language: Language
    main: str
    files: tuple[SourceFile, ...]


@dataclass(frozen=True)
class Submission:
    """One student's upload. It has either `sources` or the reason for its `rejection`."""

    id: str
    name: str
    source: str
    """Where it was found, relative to the input."""
    upload: str
    """The name of the file or folder as the student knows it."""
    sources: Sources | None
    rejection: str = ""
    participant: str = ""
    """Moodle's participant number, if it came from Moodle."""
    packaging: tuple[str, ...] = ()
    """One sentence for each packaging rule that it breaks, with the right name."""
    flags: tuple[Flag, ...] = ()
