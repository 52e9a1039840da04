"""Playing a judge's reference program. Nothing is kept: each request plays from the start."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol, runtime_checkable

from grader.judging.screen import screen_text
from grader.model.assignment import Assignment
from grader.model.program import Program, State
from grader.service.pipeline import judge_of
from grader.web.selfcheck import limits


@runtime_checkable
class PlayableJudge(Protocol):
    """A judge whose reference is public. A recorded homework's model solution is secret."""

    def reference_program(self) -> Program:
        """The reference, run in this process. It must be quick, and safe with any input."""


class PlayedGame(NamedTuple):
    """A game so far."""

    opening: str
    turns: list[tuple[str, str]]
    """Each line that the program took, with its reply."""
    over: bool
    at_limit: bool


def reference_of(assignment: Assignment) -> Program | None:
    """The program that students may play, if there is one."""
    judge = judge_of(assignment) if assignment.runs_programs else None
    return judge.reference_program() if isinstance(judge, PlayableJudge) else None


def play_game(program: Program, seed: int, lines: Sequence[str]) -> PlayedGame:
    """Type the lines for as long as the program takes them, and the limits allow."""
    with program.start(seed) as session:
        reply = session.opening
        opening, printed = screen_text(reply.output), len(reply.output)
        turns = []
        for line in lines[: limits.GAME_LINES]:
            if reply.state is not State.WAITING or printed >= limits.GAME_OUTPUT_BYTES:
                break
            reply = session.send(line)
            printed += len(reply.output)
            turns.append((line, screen_text(reply.output)))
    at_limit = len(turns) >= limits.GAME_LINES or printed >= limits.GAME_OUTPUT_BYTES
    return PlayedGame(opening, turns, reply.state is not State.WAITING, at_limit)
