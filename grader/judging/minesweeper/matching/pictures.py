"""Reading boards out of printed lines, whatever their spacing, symbols and frames."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from grader.judging.minesweeper.matching.rows import (
    FRAME_MARKS,
    RawLine,
    Row,
    board_rows,
    has_mine_or_cover,
    is_number,
)
from reference.board import Cell

_FRAME = re.compile(f"[{FRAME_MARKS}]")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1b\x7f]")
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
    unlabelled = _pictures(_rows(lines, columns), height)
    # One line that starts with 0 or 1, such as `1 x 2`, is no proof of labels beside a board.
    others = (p for p in unlabelled if all(p.start != other.start for other in labelled))
    if height == 1 and any(has_mine_or_cover(picture.rows[0]) for picture in others):
        return unlabelled
    return labelled or unlabelled


def _pictures(rows: list[Row], height: int) -> list[Picture]:
    kept = board_rows(rows, height)
    return [_picture(kept[i : i + height]) for i in range(0, len(kept), height)]


def _plain_picture(lines: Sequence[RawLine], columns: int) -> Picture | None:
    """A board with nothing but the handout's symbols, as nearly all are. This only saves time."""
    packed = [line.text.replace(" ", "").replace("\t", "") for line in lines]
    if set(map(len, packed)) != {columns} or not _PLAIN.fullmatch("".join(packed)):
        return None
    last = lines[-1]
    return Picture(lines[0].start, last.start + len(last.text), tuple(map(tuple, packed)))


def _rows(lines: Sequence[RawLine], columns: int) -> list[Row]:
    rows = []
    for line in lines:
        bare = _FRAME.sub(" ", line.text)
        cells = split_cells(bare, columns) or split_cells(_CONTROL.sub("", bare), columns)
        if cells:
            rows.append(Row(line, cells, bare != line.text))
        elif cells := split_cells(line.text, columns):
            rows.append(Row(line, cells, False))
    return rows


def _labelled_rows(lines: Sequence[RawLine], size: Size) -> list[Row]:
    """The rows of whole boards that are numbered down their left side, from 0 or from 1."""
    numbered = []
    for line in lines:
        found = re.match(r"\s*([0-9]{1,3})[.\-]?\s(.*)", _FRAME.sub(" ", line.text))
        if found and (cells := split_cells(found[2], size[1])):
            numbered.append((int(found[1]), Row(line, cells, True)))
    rows: list[Row] = []
    while len(numbered) >= size[0]:
        labels, board = zip(*numbered[-size[0] :], strict=True)
        if labels[0] > 1 or list(labels) != list(range(labels[0], labels[0] + size[0])):
            break
        rows[:0] = board
        del numbered[-size[0] :]
    return rows


def _picture(rows: Sequence[Row]) -> Picture:
    last = rows[-1].line
    cells = tuple(row.cells for row in rows)
    framed = any(row.framed for row in rows)
    return Picture(rows[0].line.start, last.start + len(last.text), cells, framed)
