"""Judging a program: the interface of a judge, and the core that all judges stand on."""

import pkgutil
from dataclasses import dataclass, field
from typing import Protocol

from grader.errors import InputError
from grader.model.assignment import SETTINGS_FILE, Assignment
from grader.model.program import InvocableProgram
from grader.model.verdict import Evidence, Findings

DEFAULT_ASSIGNMENT = "minesweeper"
DEFAULT_SEED = 0

JUDGES = {
    "minesweeper": "grader.judging.minesweeper:MinesweeperJudge",
    "transcripts": "grader.judging.transcripts:TranscriptJudge",
}
"""By the `judge` key of assignment.toml. Only the one that is needed is imported."""


@dataclass
class VisibleCases:
    """The files of the cases that students may have, by their paths in the assignment's folder."""

    files: dict[str, bytes] = field(default_factory=dict)
    checks: set[str] = field(default_factory=set)
    """The checks that they test."""
    hidden: int = 0
    """How many cases were left out."""


class Judge(Protocol):
    """Plays a program through an assignment's cases, and says what it found."""

    def __init__(self, assignment: Assignment) -> None:
        """Read the cases. A mistake in them is an InputError."""

    def judge(self, program: InvocableProgram, seed: int) -> Findings:
        """An outcome for each check of the rubric. Points and policy play no part."""

    def replay(self, program: InvocableProgram, game: str) -> Evidence:
        """Play again the run that some `Evidence.game` names."""

    def verify(self, refresh: bool) -> list[str]:
        """What is wrong with the cases, as far as can be told without a model solution."""

    def visible_cases(self) -> VisibleCases:
        """What `grader export` hands to students."""


def load_judge(assignment: Assignment) -> Judge:
    """The assignment's judge, with its cases read."""
    name = assignment.settings.judge
    if name not in JUDGES:
        raise InputError(
            f"{assignment.folder / SETTINGS_FILE}: judge: "
            f"expected {' or '.join(map(repr, JUDGES))}, got {name!r}."
        )
    judge: type[Judge] = pkgutil.resolve_name(JUDGES[name])
    return judge(assignment)
