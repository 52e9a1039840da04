"""Reading boards out of printed lines, whatever their spacing, symbols and frames."""

import re
import statistics
from collections.abc import Iterator, Sequence
from itertools import compress
from typing import NamedTuple

from reference.board import Cell

_FRAME_MARKS = r"|\[\](){},:;+\u2500-\u257f"
_FRAME = re.compile(f"[{_FRAME_MARKS}]")
_NOT_LAYOUT = re.compile(rf"[^\s{_FRAME_MARKS}]")
_MINE_OR_COVER = frozenset("XxBb")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1b\x7f]")
_NUMBER = re.compile(r"-?[0-9]+")
# A count that was never converted to a character prints as a control code.
_USUAL = re.compile(r"[XxBb0-9\x00-\x08]")
_PLAIN = re.compile(r"[XB0-9]+")

Size = tuple[int, int]


class Picture(NamedTuple):
    """A printed board. `start` and `end` are offsets into the reply."""

    start: int
    end: int
    rows: tuple[tuple[str, ...], ...]
    framed: bool = False
    """Whether its rows carry borders or labels."""

    def at(self, cell: Cell) -> str:
        """The symbol that it shows for a cell."""
        return self.rows[cell[0]][cell[1]]

    def symbols(self) -> dict[Cell, str]:
        """Every cell's symbol."""
        return {(r, c): symbol for r, row in enumerate(self.rows) for c, symbol in enumerate(row)}


class RawLine(NamedTuple):
    """A line that holds no words."""

    start: int
    text: str


class _Row(NamedTuple):
    line: RawLine
    cells: tuple[str, ...]
    framed: bool


def is_number(symbol: str) -> bool:
    """Whether a cell's symbol is a number, right or wrong."""
    return "0" <= symbol <= "9" if len(symbol) == 1 else _NUMBER.fullmatch(symbol) is not None


def split_cells(text: str, columns: int) -> tuple[str, ...] | None:
    """The cells of a line, if it has that many."""
    words = text.split()
    packed = "".join(words)
    if len(packed) == columns:
        return tuple(packed)
    if len(words) == columns and all(len(word) == 1 or is_number(word) for word in words):
        return tuple(words)
    return None


def read_pictures(lines: Sequence[RawLine], size: Size) -> list[Picture]:
    """The boards of this size among lines that follow one another."""
    height, columns = size
    if len(lines) == height and (plain := _plain_picture(lines, columns)):
        return [plain]
    labelled = _pictures(_labelled_rows(lines, size), height)
    if labelled and any(_has_mine_or_cover(row) for picture in labelled for row in picture.rows):
        return labelled
    unlabelled = _pictures(_rows(lines, columns), height)
    if any(_has_mine_or_cover(row) for picture in unlabelled for row in picture.rows):
        return unlabelled
    return labelled or unlabelled


def _pictures(rows: list[_Row], height: int) -> list[Picture]:
    for kept in _choices(rows, height):
        if kept and len(kept) % height == 0:
            return [_picture(kept[i : i + height]) for i in range(0, len(kept), height)]
    return []


def _choices(rows: list[_Row], height: int) -> Iterator[list[_Row]]:
    """Which of the lines are rows, likeliest first. A rule, `[ 3/13 ]` or a ruler may fit too."""
    usual = [row for row in rows if _USUAL.search("".join(row.cells))]
    sure = [_has_mine_or_cover(row.cells) for row in usual]
    layouts = [_NOT_LAYOUT.sub("X", row.line.text.rstrip()) for row in usual]
    if len(proven := set(compress(layouts, sure))) == 1:
        yield list(compress(usual, (layout in proven for layout in layouts)))
    yield usual
    yield [
        row
        for row, is_sure in zip(usual, sure, strict=True)
        if is_sure or all(map(is_number, row.cells))
    ]
    if usual and not any(sure):
        commonest = statistics.mode(layouts)
        yield list(compress(usual, (layout == commonest for layout in layouts)))
    yield _without_rulers(usual, height)
    yield rows


def _has_mine_or_cover(cells: Sequence[str]) -> bool:
    return not _MINE_OR_COVER.isdisjoint(cells)


def _plain_picture(lines: Sequence[RawLine], columns: int) -> Picture | None:
    """A board with nothing but the handout's symbols, as nearly all are. This only saves time."""
    packed = [line.text.replace(" ", "").replace("\t", "") for line in lines]
    if set(map(len, packed)) != {columns} or not _PLAIN.fullmatch("".join(packed)):
        return None
    last = lines[-1]
    return Picture(lines[0].start, last.start + len(last.text), tuple(map(tuple, packed)))


def _rows(lines: Sequence[RawLine], columns: int) -> list[_Row]:
    rows = []
    for line in lines:
        bare = _FRAME.sub(" ", line.text)
        cells = split_cells(bare, columns) or split_cells(_CONTROL.sub("", bare), columns)
        if cells:
            rows.append(_Row(line, cells, bare != line.text))
        elif cells := split_cells(line.text, columns):
            rows.append(_Row(line, cells, False))
    return rows


def _labelled_rows(lines: Sequence[RawLine], size: Size) -> list[_Row]:
    """The rows of whole boards that are numbered down their left side, from 0 or from 1."""
    numbered = []
    for line in lines:
        found = re.match(r"\s*([0-9]{1,3})[.\-]?\s(.*)", _FRAME.sub(" ", line.text))
        if found and (cells := split_cells(found[2], size[1])):
            numbered.append((int(found[1]), _Row(line, cells, True)))
    rows: list[_Row] = []
    while len(numbered) >= size[0]:
        labels, board = zip(*numbered[-size[0] :], strict=True)
        if labels[0] > 1 or list(labels) != list(range(labels[0], labels[0] + size[0])):
            break
        rows[:0] = board
        del numbered[-size[0] :]
    return rows


def _without_rulers(rows: list[_Row], height: int) -> list[_Row]:
    if rows and all(map(is_number, rows[0].cells)):
        ruler = rows[0].cells
        if len(rows) % height == 1:
            return rows[1:]
        return [row for row in rows if row.cells != ruler]
    return rows[:-1] if rows and all(map(is_number, rows[-1].cells)) else rows


def _picture(rows: Sequence[_Row]) -> Picture:
    last = rows[-1].line
    cells = tuple(row.cells for row in rows)
    framed = any(row.framed for row in rows)
    return Picture(rows[0].line.start, last.start + len(last.text), cells, framed)
