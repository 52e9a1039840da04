"""The reference transcript for a board and inputs, with what each input does."""

import functools
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from reference.board import Board, Cell
from reference.game import Game
from reference.screen import Part, Say

PEEK, OPEN, EXIT = "1", "2", "3"
_LARGEST_SMALL = 10


class Act(StrEnum):
    """What an input does."""

    START = "start"
    SIZE = "size"
    BOMBS = "bombs"
    BAD_BOMBS = "bad bombs"
    BAD_CHOICE = "bad choice"
    BAD_CELL = "bad cell"
    CHOOSE_PEEK = "choose peek"
    CHOOSE_OPEN = "choose open"
    PEEK = "peek"
    PEEK_OPENED = "peek opened"
    OPEN = "open"
    REOPEN = "reopen"
    LOSE = "lose"
    WIN = "win"
    EXIT = "exit"


SETTING_UP = (Act.START, Act.SIZE, Act.BOMBS)
REFUSED = (Act.BAD_BOMBS, Act.BAD_CHOICE, Act.BAD_CELL)
CHOICES = (Act.CHOOSE_PEEK, Act.CHOOSE_OPEN)
PEEKS = (Act.PEEK, Act.PEEK_OPENED)
FINAL = (Act.LOSE, Act.WIN, Act.EXIT)

_ACT_OF_FIRST_MESSAGE = {
    "bombs": Act.SIZE,
    "menu": Act.BOMBS,
    "too_many": Act.BAD_BOMBS,
    "too_few": Act.BAD_BOMBS,
    "bad_choice": Act.BAD_CHOICE,
    "out_of_range": Act.BAD_CELL,
    "exiting": Act.EXIT,
}


class Setup(NamedTuple):
    """All that decides a program's board: its seed, and what is typed before the first menu."""

    seed: int
    rows: int
    columns: int
    mines: int
    refused: tuple[int, ...] = ()
    """Invalid bomb counts that are typed before the valid one."""

    @property
    def size(self) -> tuple[int, int]:
        """Rows and columns."""
        return self.rows, self.columns

    @property
    def small_square(self) -> bool:
        """Whether faults on this board belong to other checks than `board-shapes`."""
        return self.rows == self.columns <= _LARGEST_SMALL

    @property
    def inputs(self) -> list[str]:
        """The lines that lead to the first menu."""
        return [f"{self.rows} {self.columns}", *map(str, self.refused), str(self.mines)]


class Step(NamedTuple):
    """One input and the reference's reply."""

    typed: str | None
    act: Act
    expected: tuple[Part, ...]
    cell: Cell | None = None
    peeking: bool = False
    """For coordinates, whether they answer choice 1."""
    optional: tuple[Part, ...] = ()
    """What the reference prints before the expected parts: the first board, which is not judged."""


def board_with(setup: Setup, mines: Iterable[Cell]) -> Board:
    """The board of this size with these mines. Many students' programs draw the same ones.

    Equal boards are one object, so what is worked out for a board is kept for the whole class.
    """
    return _board(setup.rows, setup.columns, frozenset(mines))


_board = functools.lru_cache(maxsize=1024)(Board)


def spell(cell: Cell) -> str:
    """A cell as it is typed."""
    return f"{cell[0]} {cell[1]}"


def transcript(
    setup: Setup, board: Board | None, moves: Sequence[str], flood_fill: bool
) -> tuple[Step, ...]:
    """Play the reference until the moves or the game end. An unknown board is played empty."""
    known = board or board_with(setup, ())
    return _transcript(known, (*setup.inputs, *moves), flood_fill and board is not None)


@functools.lru_cache(maxsize=1024)
def _transcript(board: Board, inputs: tuple[str, ...], flood_fill: bool) -> tuple[Step, ...]:
    game = Game(lambda *_: board, flood_fill=flood_fill)
    steps = [Step(None, Act.START, tuple(game.opening))]
    peeking = False
    for typed in inputs:
        if game.over:
            break
        cell = None
        if steps[-1].act in (*CHOICES, Act.BAD_CELL):
            row, column = map(int, typed.split())
            cell = (row, column)
        else:
            peeking = typed == PEEK
        was_open = cell is not None and cell in game.field.opened
        expected = tuple(game.feed(typed))
        keys = [part.key for part in expected if isinstance(part, Say)]
        act = _act(keys, peeking, was_open)
        free = int(act is Act.BOMBS)
        steps.append(Step(typed, act, expected[free:], cell, peeking, expected[:free]))
    return tuple(steps)


def _act(keys: list[str], peeking: bool, was_open: bool) -> Act:
    if keys[0] in _ACT_OF_FIRST_MESSAGE:
        return _ACT_OF_FIRST_MESSAGE[keys[0]]
    if keys[0] == "coordinates":
        return Act.CHOOSE_PEEK if peeking else Act.CHOOSE_OPEN
    if peeking:
        return Act.PEEK_OPENED if was_open else Act.PEEK
    if "game_over" in keys:
        return Act.LOSE if "stepped" in keys else Act.WIN
    return Act.REOPEN if was_open else Act.OPEN
