"""What intake hands on: one student's upload, unpacked."""

from dataclasses import dataclass
from functools import cached_property

from grader.model.verdict import Flag
from grader.text import decode


@dataclass(frozen=True)
class SourceFile:
    """A source or header file. `path` is relative, uses `/` and never climbs out."""

    path: str
    data: bytes

    @cached_property
    def text(self) -> str:
        """Its text, with `\\n` for every line end. No other stage decodes a source file."""
        return decode(self.data)


@dataclass(frozen=True)
class Sources:
    """One program. `main` is the path of its entry point; no other file in it has one."""

    language: str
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
    """The student's number in the LMS, if it came in a download."""
    packaging: tuple[str, ...] = ()
    """One sentence for each packaging rule that it breaks, with the right name."""
    flags: tuple[Flag, ...] = ()
    unreadable: bool = False
    """Whether `rejection` is this machine's failure to read the upload, and not the student's."""
