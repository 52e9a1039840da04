"""The mined field: where the mines are and what each cell counts."""

import random
from collections.abc import Iterable

Cell = tuple[int, int]

MAX_SIDE = 100


class Board:
    """A matrix of mines, with the matrix of neighbour counts that follows from it."""

    def __init__(self, rows: int, columns: int, mines: Iterable[Cell]) -> None:
        self.rows = rows
        self.columns = columns
        self.cells = [(row, column) for row in range(rows) for column in range(columns)]
        self.mines = frozenset(mines)
        self.counts = [[0] * columns for _ in range(rows)]
        for mine in self.mines:
            for row, column in self.neighbours(mine):
                self.counts[row][column] += 1

    def neighbours(self, cell: Cell) -> list[Cell]:
        """The up to eight cells around `cell`."""
        return [
            (row, column)
            for row in range(max(cell[0] - 1, 0), min(cell[0] + 2, self.rows))
            for column in range(max(cell[1] - 1, 0), min(cell[1] + 2, self.columns))
            if (row, column) != cell
        ]

    def count(self, cell: Cell) -> int:
        """How many mines are around `cell`."""
        return self.counts[cell[0]][cell[1]]

    def flood(self, start: Cell) -> set[Cell]:
        """The cells that opening `start` uncovers when every 0 opens its neighbours."""
        found, waiting = {start}, [start]
        while waiting:
            cell = waiting.pop()
            if cell not in self.mines and self.count(cell) == 0:
                fresh = [other for other in self.neighbours(cell) if other not in found]
                found.update(fresh)
                waiting.extend(fresh)
        return found


def random_board(rows: int, columns: int, mines: int, seed: int | None = None) -> Board:
    """Place mines uniformly. One seed gives one board on every platform and Python version."""
    # Python promises a stable sequence for random() alone, not for sample() or randrange().
    draw = random.random if seed is None else random.Random(seed).random
    places = list(range(rows * columns))
    for taken in range(mines):
        pick = taken + int(draw() * (len(places) - taken))
        places[taken], places[pick] = places[pick], places[taken]
    return Board(rows, columns, (divmod(place, columns) for place in places[:mines]))


def parse_layout(layout: str) -> Board:
    """Read a layout such as `B./BB/.B`. A ValueError says what is wrong with it."""
    rows = layout.split("/")
    if not set(layout) <= set("B./"):
        raise ValueError("use B for a mine, . for a safe cell and / between rows")
    if len({len(row) for row in rows}) > 1:
        raise ValueError("every row must have the same length")
    if "B" not in layout or "." not in layout:
        raise ValueError("there must be at least one mine and one safe cell")
    if max(len(rows), len(rows[0])) > MAX_SIDE:
        raise ValueError(f"there can be at most {MAX_SIDE} rows and {MAX_SIDE} columns")
    mines = [(r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark == "B"]
    return Board(len(rows), len(rows[0]), mines)
