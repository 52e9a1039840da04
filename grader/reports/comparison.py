"""A program's reply and the reference's, laid out in rows to be read side by side."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import NamedTuple

from grader.model.verdict import Block, Grid, Line, Span
from grader.reports.excerpt import Gap, excerpt, shorten, text_of
from grader.reports.text import clip

_CELL_CHARACTERS = 12
_TIMES_SHOWN = 2
_LEFT_OUT = Span("…")


class Size(NamedTuple):
    """How much is shown: rows of a reply, characters of a line, and cells along a grid's side."""

    rows: int
    characters: int
    cells: int


@dataclass(frozen=True)
class Table:
    """What is shown of a grid, with the numbers of its columns and rows."""

    columns: tuple[str, ...]
    rows: tuple[tuple[str, tuple[Span, ...]], ...]


class Row(NamedTuple):
    """What the reference and the program printed at one place. None where one printed nothing."""

    expected: Line | Table | None
    actual: Line | Table | None
    differs: bool


def compare(reference: Sequence[Block], program: Sequence[Block], size: Size) -> list[Row | Gap]:
    """The rows that differ and as many of their neighbours as fit."""
    pairs = _align(_printed(reference), _printed(program))
    marked = [_differs(expected) or _differs(actual) for expected, actual in pairs]
    rows: list[Row | Gap] = []
    for at in excerpt(marked, size.rows, skip=_repeats(pairs)):
        if isinstance(at, Gap):
            rows.append(at)
        else:
            expected, actual = pairs[at]
            rows.append(Row(_fit(expected, actual, size), _fit(actual, expected, size), marked[at]))
    return rows


def _printed(blocks: Sequence[Block]) -> list[Block]:
    return [b for b in blocks if isinstance(b, Grid) or _differs(b) or text_of(b).strip()]


def _align(expected: list[Block], actual: list[Block]) -> list[tuple[Block | None, Block | None]]:
    matcher = SequenceMatcher(None, list(map(_key, expected)), list(map(_key, actual)))
    return [
        pair
        for _, a, a_end, b, b_end in matcher.get_opcodes()
        for pair in zip_longest(expected[a:a_end], actual[b:b_end])
    ]


def _repeats(pairs: list[tuple[Block | None, Block | None]]) -> set[int]:
    """The rows in which a program only says again what was not due, as one in a loop does."""
    seen = Counter[Block | None]()
    repeats = set()
    for at, (expected, actual) in enumerate(pairs):
        if expected is None and (isinstance(actual, Grid) or _differs(actual)):
            seen[actual] += 1
            if seen[actual] > _TIMES_SHOWN:
                repeats.add(at)
    return repeats


def _key(block: Block) -> str | None:
    """Any grid lines up with any other; lines do if their letters and digits agree."""
    if isinstance(block, Grid):
        return None
    return "".join(filter(str.isalnum, text_of(block).lower()))


def _differs(block: Block | None) -> bool:
    if isinstance(block, Grid):
        return any(cell.differs for row in block.rows for cell in row)
    return block is not None and any(span.differs for span in block.spans)


def _fit(block: Block | None, other: Block | None, size: Size) -> Line | Table | None:
    if isinstance(block, Grid):
        return _table(block, other if isinstance(other, Grid) else block, size.cells)
    if block is None:
        return None
    return shorten(block, other if isinstance(other, Line) else None, size.characters)


def _table(grid: Grid, other: Grid, limit: int) -> Table:
    """Both grids are cut at the same rows and columns, so that they can still be compared."""
    marks = [
        (r, c)
        for side in (grid, other)
        for r, row in enumerate(side.rows)
        for c, cell in enumerate(row)
        if cell.differs
    ]
    rows = _axis({r for r, _ in marks}, len(grid.rows), len(other.rows), limit)
    shown = {c for r, c in marks if r in rows}
    columns = _axis(shown, _width(grid), _width(other), limit)
    return Table(
        tuple(map(_label, columns)),
        tuple((_label(r), tuple(_cell(grid, r, c) for c in columns)) for r in rows),
    )


def _width(grid: Grid) -> int:
    return max(map(len, grid.rows), default=0)


def _axis(marked: set[int], own: int, other: int, limit: int) -> list[int | None]:
    """The positions shown along one side of a grid. None stands for those left out."""
    positions: list[int | None] = []
    reached = 0
    for at in excerpt([i in marked for i in range(max(own, other))], limit):
        if reached < own:
            positions.append(None if isinstance(at, Gap) else at)
        reached += at.length if isinstance(at, Gap) else 1
    return positions


def _label(position: int | None) -> str:
    return _LEFT_OUT.text if position is None else str(position)


def _cell(grid: Grid, row: int | None, column: int | None) -> Span:
    if row is None or column is None:
        return _LEFT_OUT
    if column >= len(grid.rows[row]):
        return Span("")
    cell = grid.rows[row][column]
    return Span(clip(cell.text, _CELL_CHARACTERS), cell.differs)
