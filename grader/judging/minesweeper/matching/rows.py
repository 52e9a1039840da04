"""Telling a board's rows from other lines of as many symbols: rules, rulers, `3 x 3`, `B: 2`."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

FRAME_MARKS = r"|\[\](){},:;+\u2500-\u257f"
_SYMBOL = re.compile(rf"[^\s{FRAME_MARKS}]")
_NUMBER = re.compile(r"-?[0-9]+")
# A count that was never converted to a character prints as a control code.
_USUAL = re.compile(r"[XxBb0-9\x00-\x08]")
_MINE_OR_COVER = frozenset("XxBb")


class RawLine(NamedTuple):
    """A line that holds no words."""

    start: int
    text: str


class Row(NamedTuple):
    """A line with one symbol for each column."""

    line: RawLine
    cells: tuple[str, ...]
    framed: bool

    @property
    def layout(self) -> str:
        """Its spacing and frame, which the rows of one board usually share."""
        return _SYMBOL.sub("X", self.line.text)

    @property
    def own_symbols(self) -> set[str]:
        """Those that the handout's boards do not have."""
        return {cell for cell in self.cells if cell not in ("X", "B") and not is_number(cell)}


def is_number(symbol: str) -> bool:
    """Whether a cell's symbol is a number, right or wrong."""
    return "0" <= symbol <= "9" if len(symbol) == 1 else _NUMBER.fullmatch(symbol) is not None


def has_mine_or_cover(cells: Sequence[str]) -> bool:
    """Whether a line shows an X or a B, as some row of every board does."""
    return not _MINE_OR_COVER.isdisjoint(cells)


def board_rows(rows: list[Row], height: int) -> list[Row]:
    """Those of neighbouring lines that make whole boards. A board with a row too many is none."""
    return next((kept for kept in _choices(rows, height) if kept and len(kept) % height == 0), [])


def _choices(rows: list[Row], height: int) -> Iterator[list[Row]]:
    """The likeliest first. On a low board, other lines may well add up to a second one."""
    usual = [row for row in rows if _USUAL.search("".join(row.cells))]
    if len(usual) > height:
        plain = [row for row in usual if not (row.framed or row.own_symbols)]
        for group in (plain, usual):
            layouts = {row.layout.rstrip() for row in group if has_mine_or_cover(row.cells)}
            if len(layouts) == 1:
                yield [row for row in group if row.layout.rstrip() in layouts]
    yield usual
    yield _without_strangers(usual, height)
    yield _without_numbers_at_an_end(usual, height)
    yield rows


def _without_strangers(rows: list[Row], height: int) -> list[Row]:
    """Leave out the lines too many, if just so many are more unlike the rest than any other."""
    spare = len(rows) % height
    if not 0 < spare < len(rows):
        return []
    layouts = Counter(row.layout for row in rows)
    symbols = Counter(symbol for row in rows for symbol in row.own_symbols)

    def strangeness(place: int) -> int:
        row = rows[place]
        between_rows = len(rows) == height + spare and spare <= place < height
        signs = (
            layouts[row.layout] <= spare < max(layouts.values()),
            any(symbols[symbol] <= spare for symbol in row.own_symbols),
            _is_ruler(row.cells),
        )
        return 0 if between_rows else sum(signs)

    scores = [strangeness(place) for place in range(len(rows))]
    most_kept = sorted(scores)[-spare - 1]
    return [row for row, score in zip(rows, scores, strict=True) if score <= most_kept]


def _is_ruler(cells: tuple[str, ...]) -> bool:
    """No true first or last row counts up like this, unless the board has one column."""
    return any(cells == tuple(map(str, range(first, first + len(cells)))) for first in (0, 1))


def _without_numbers_at_an_end(rows: list[Row], height: int) -> list[Row]:
    if rows and all(map(is_number, rows[0].cells)):
        ruler = rows[0].cells
        if len(rows) % height == 1:
            return rows[1:]
        return [row for row in rows if row.cells != ruler]
    return rows[:-1] if rows and all(map(is_number, rows[-1].cells)) else rows
