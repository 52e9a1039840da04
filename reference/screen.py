"""What the game says and shows, and how that is printed."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

COVERED = "X"
MINE = "B"

HANDOUT = {
    "dimensions": "Give the dimensions of the matrix:",
    "bombs": "How many bombs:",
    "too_many": "The number of bombs can not be greater than the whole number of cells minus one. "
    "Please give the number of bombs again:",
    "too_few": "The number of bombs could not be less than one. "
    "Please give the number of bombs again:",
    "menu": "Press:\n"
    "1. If you want to find out the surrounding of a cell\n"
    "2. If you want to open the cell\n"
    "3. If you want to exit.",
    "bad_choice": "Your input is wrong. Please select one of the options: 1, 2 or 3.",
    "coordinates": "Give the coordinates:",
    "out_of_range": "It is out of range. Please give a valid coordinates:",
    "peek_heading": "Displaying the surrounding of ({row},{column}):",
    "around": "Around ({row},{column}) you have {count} bomb(s)",
    "open_heading": "Opening cell ({row},{column}):",
    "stepped": "Unfortunately, you stepped on a mine",
    "arrangement": "Arrangement of mines:",
    "congratulations": "Congratulations! All the non-mined cells opened successfully",
    "won": "You won!",
    "game_over": ">>>>> Game Over! <<<<<",
    "exiting": "Program exiting ...",
}

_BEYOND_THE_HANDOUT = {
    "bad_dimensions": "Rows and columns must be whole numbers from 1 to {limit}, "
    "for at least two cells. Please give the dimensions again:",
    "other_dimensions": "The layout has {rows} rows and {columns} columns. "
    "Please give the dimensions again:",
    "bad_bombs": "That is not a whole number. Please give the number of bombs again:",
    "other_bombs": "The layout has {count} bomb(s). Please give the number of bombs again:",
}


class Say(NamedTuple):
    """A message, by its key, with the numbers that go into it."""

    key: str
    values: tuple[tuple[str, int], ...] = ()

    def text(self, messages: Mapping[str, str] = HANDOUT) -> str:
        """The message in words."""
        template = messages.get(self.key) or _BEYOND_THE_HANDOUT[self.key]
        return template.format_map(dict(self.values))


class Show(NamedTuple):
    """A board, as one string of symbols a row, perhaps with the solution beside it."""

    rows: tuple[str, ...]
    beside: tuple[str, ...] = ()

    def text(self) -> str:
        """The board with its cells spaced out."""
        sides = zip(self.rows, self.beside, strict=True) if self.beside else zip(self.rows)
        return "\n".join(" // ".join(" ".join(row) for row in side) for side in sides)


Part = Say | Show


def say(key: str, **values: int) -> Say:
    """A message with its numbers."""
    return Say(key, tuple(values.items()))


def render(parts: Iterable[Part], messages: Mapping[str, str] = HANDOUT) -> str:
    """A reply as it is printed. A closing prompt keeps the cursor on its line."""
    text = "\n".join(p.text(messages) if isinstance(p, Say) else p.text() for p in parts)
    return text and text + (" " if text.endswith(":") else "\n")
