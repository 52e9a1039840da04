"""What the TA asked for."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Request:
    """The arguments of `grader run`."""

    path: Path
    out: Path
    assignment: str
    seed: int
    jobs: int
    worksheet: Path | None
    deadline: str | None
    overrides: Path | None
    earlier: tuple[Path, ...]
    no_cache: bool
    no_sandbox: bool

    @property
    def inputs(self) -> list[Path]:
        """The files and folders that the run reads and must not change."""
        given = (self.path, self.worksheet, self.overrides, *self.earlier)
        return [path for path in given if path]
