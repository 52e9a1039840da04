"""The rules: one line of input in, one reply out."""

import re
from collections.abc import Callable

from .board import MAX_SIDE, Board, Cell, random_board
from .screen import COVERED, MINE, Part, Show, say

Placer = Callable[[int, int, int], Board]
_Answer = Callable[..., list[Part]]
_NUMBER = re.compile(r"([+-]?)0*([0-9]+)")


class Field:
    """A board in play: which of its cells are open."""

    def __init__(self, board: Board, flood_fill: bool = False) -> None:
        self.board = board
        self.opened: set[Cell] = set()
        self._flood_fill = flood_fill
        self._view = [[COVERED] * board.columns for _ in range(board.rows)]

    def uncovers(self, cell: Cell) -> set[Cell]:
        """The cells that opening `cell` would leave open."""
        return self.board.flood(cell) if self._flood_fill else {cell}

    def open(self, cell: Cell) -> None:
        """Open a cell for good."""
        for row, column in self.uncovers(cell):
            self.opened.add((row, column))
            self._view[row][column] = self._symbol((row, column))

    @property
    def cleared(self) -> bool:
        """Whether every safe cell is open, provided that no mine is."""
        return len(self.opened) + len(self.board.mines) == len(self.board.cells)

    def view(self, peeked: Cell | None = None) -> tuple[str, ...]:
        """The board as the player sees it."""
        rows = ["".join(row) for row in self._view]
        if peeked is not None:
            row, column = peeked
            rows[row] = f"{rows[row][:column]}{self.board.count(peeked)}{rows[row][column + 1 :]}"
        return tuple(rows)

    def solution(self) -> tuple[str, ...]:
        """Every mine and every count."""
        return tuple(
            "".join(self._symbol((row, column)) for column in range(self.board.columns))
            for row in range(self.board.rows)
        )

    def _symbol(self, cell: Cell) -> str:
        return MINE if cell in self.board.mines else str(self.board.count(cell))


class Game:
    """One game. With a `layout`, the typed size and number of bombs must agree with it."""

    field: Field

    def __init__(
        self,
        place: Placer = random_board,
        *,
        layout: Board | None = None,
        flood_fill: bool = False,
        reveal: bool = False,
    ) -> None:
        self.over = False
        self.opening: list[Part] = [say("dimensions")]
        self._place = place
        self._layout = layout
        self._flood_fill = flood_fill
        self._reveal = reveal
        self._size = (0, 0)
        self._numbers: list[int | None] = []
        self._expect(self._dimensions, 2)

    def feed(self, line: str) -> list[Part]:
        """The reply to a line. As with `cin`, two numbers may come on one line or on two."""
        reply: list[Part] = []
        for word in line.split():
            if self.over:
                break
            self._numbers.append(_number(word))
            if self._numbers[-1] is None:
                self._numbers = [None] * self._needed
            if len(self._numbers) == self._needed:
                numbers, self._numbers, asked = self._numbers, [], self._answer
                reply += asked(*numbers)
                if self._answer == asked:
                    break  # Refused: the rest of the line was typed for another question.
        return reply

    def _expect(self, answer: _Answer, needed: int) -> None:
        self._answer = answer
        self._needed = needed

    def _dimensions(self, rows: int | None, columns: int | None) -> list[Part]:
        if self._layout and (rows, columns) != (self._layout.rows, self._layout.columns):
            return [say("other_dimensions", rows=self._layout.rows, columns=self._layout.columns)]
        if not (rows and columns and min(rows, columns) > 0 and 1 < max(rows, columns) <= MAX_SIDE):
            return [say("bad_dimensions", limit=MAX_SIDE)]
        self._size = (rows, columns)
        self._expect(self._bombs, 1)
        return [say("bombs")]

    def _bombs(self, count: int | None) -> list[Part]:
        rows, columns = self._size
        if count is None:
            return [say("bad_bombs")]
        if count < 1:
            return [say("too_few")]
        if count >= rows * columns:
            return [say("too_many")]
        if self._layout and count != len(self._layout.mines):
            return [say("other_bombs", count=len(self._layout.mines))]
        self.field = Field(self._layout or self._place(rows, columns, count), self._flood_fill)
        return [
            Show(self.field.view(), self.field.solution() if self._reveal else ()),
            self._menu(),
        ]

    def _menu(self) -> Part:
        self._expect(self._choice, 1)
        return say("menu")

    def _choice(self, choice: int | None) -> list[Part]:
        if choice == 3:
            self.over = True
            return [say("exiting")]
        if choice not in (1, 2):
            return [say("bad_choice")]
        self._move = self._peek if choice == 1 else self._open
        self._expect(self._coordinates, 2)
        return [say("coordinates")]

    def _coordinates(self, row: int | None, column: int | None) -> list[Part]:
        rows, columns = self._size
        if row is None or column is None or not (0 <= row < rows and 0 <= column < columns):
            return [say("out_of_range")]
        return self._move(row, column)

    def _peek(self, row: int, column: int) -> list[Part]:
        return [
            say("peek_heading", row=row, column=column),
            Show(self.field.view(peeked=(row, column))),
            say("around", row=row, column=column, count=self.field.board.count((row, column))),
            self._menu(),
        ]

    def _open(self, row: int, column: int) -> list[Part]:
        self.field.open((row, column))
        reply: list[Part] = [say("open_heading", row=row, column=column), Show(self.field.view())]
        if (row, column) in self.field.board.mines:
            reply += [say("stepped"), say("arrangement"), Show(self.field.solution())]
        elif self.field.cleared:
            reply += [say("congratulations"), say("won")]
        else:
            return [*reply, self._menu()]
        self.over = True
        return [*reply, say("game_over")]


def _number(word: str) -> int | None:
    found = _NUMBER.fullmatch(word)
    # int() refuses thousands of digits, and ten are already out of every range.
    return int(found[1] + found[2][:10]) if found else None
