"""Holding the handout's sample runs against the reference game."""

from typing import Literal

from grader.errors import InputError
from grader.files import write_atomically
from grader.judging.transcript_file import ExpectedTurn, format_transcript, read_transcript
from grader.model.assignment import Assignment
from grader.model.settings import TomlTable
from grader.tomlfile import read_toml
from reference.board import parse_layout
from reference.game import Game
from reference.screen import render


class _Samples(TomlTable, frozen=True):
    format: Literal[1]
    layouts: dict[str, str]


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
                ExpectedTurn(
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
