"""The reference game as a player, and the check of an assignment against it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Literal

from grader.errors import GraderError, InputError
from grader.files import write_atomically
from grader.judging.transcript_file import Exchange, format_transcript, read_transcript
from grader.model.assignment import Assignment
from grader.model.program import Reply, State
from grader.model.settings import TomlTable
from grader.model.verdict import Crash
from grader.tomlfile import read_toml
from reference.board import parse_layout, random_board
from reference.game import Game
from reference.screen import Part, render


class _Samples(TomlTable, frozen=True):
    format: Literal[1]
    layouts: dict[str, str]


class HouseGame:
    """One game of the reference, in the assignment's words."""

    def __init__(self, game: Game, messages: Mapping[str, str]) -> None:
        self._game = game
        self._messages = messages
        self.opening = self._reply(game.opening)

    def send(self, line: str) -> Reply:
        """The reply to a line."""
        return self._reply(self._game.feed(line))

    def crash(self) -> Crash:
        """The reference does not crash."""
        raise GraderError("The reference game has not crashed.")

    def _reply(self, parts: list[Part]) -> Reply:
        state = State.EXITED if self._game.over else State.WAITING
        return Reply(render(parts, self._messages).encode(), state)


class HousePlayer:
    """Plays the reference in this process."""

    def __init__(self, messages: Mapping[str, str], flood_fill: bool = False) -> None:
        self._messages = messages
        self._flood_fill = flood_fill

    @contextmanager
    def start(
        self, seed: int, files: Mapping[str, bytes] | None = None, effort: float = 1
    ) -> Iterator[HouseGame]:
        """Start a game."""
        game = Game(partial(random_board, seed=seed), flood_fill=self._flood_fill)
        yield HouseGame(game, self._messages)


def stale_samples(assignment: Assignment, refresh: bool) -> list[str]:
    """The stored sample runs that the reference does not reproduce. `refresh` rewrites them."""
    index = assignment.folder / "samples.toml"
    problems = []
    for name, layout in read_toml(index, _Samples).layouts.items():
        try:
            game = Game(layout=parse_layout(layout))
        except ValueError as error:
            raise InputError(f"{index}: layouts.{name}: {error}.") from error
        path = assignment.folder / "transcripts" / f"{name}.txt"
        stored = read_transcript(path)
        messages = assignment.settings.messages
        current = format_transcript(
            [
                Exchange(
                    typed, render(game.opening if typed is None else game.feed(typed), messages)
                )
                for typed, _ in stored
            ]
        )
        if current != format_transcript(stored):
            if refresh:
                write_atomically(path, current.encode())
            else:
                problems.append(
                    f"{path}: the reference game prints something else; --refresh rewrites it."
                )
    return problems
