"""The interface through which the pipeline meets an assignment."""

import importlib
from typing import Protocol

from grader.assignment import SETTINGS_FILE, Assignment
from grader.errors import InputError
from grader.findings import Evidence, Findings
from grader.play import Player

DEFAULT_ASSIGNMENT = "minesweeper"
DEFAULT_SEED = 0

_JUDGES = {"minesweeper": "grader.minesweeper", "transcripts": "grader.judge.transcripts"}


class Judge(Protocol):
    """Given a way to play a program, a judge returns findings."""

    def judge(self, player: Player, seed: int) -> Findings:
        """One finding for each check of the rubric. Points and policy play no part."""

    def replay(self, player: Player, game: str) -> Evidence:
        """Play again the game that some `Evidence.game` names."""

    def verify(self, refresh: bool) -> list[str]:
        """What is wrong with stored transcripts that only this judge can check."""


def load_judge(assignment: Assignment) -> Judge:
    """The assignment's judge, with its cases read. A mistake in them is an InputError."""
    name = assignment.settings.judge
    if name not in _JUDGES:
        raise InputError(
            f"{assignment.folder / SETTINGS_FILE}: judge: "
            f"expected {' or '.join(map(repr, _JUDGES))}, got {name!r}."
        )
    judge: Judge = importlib.import_module(_JUDGES[name]).load(assignment)
    return judge
