"""Boards and drawings, in which letters and symbols are values and not wording."""

import itertools
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from grader.judging.transcripts.tokens import Token

_CELL = re.compile(r"[0-9]+|[^\s|\u2502]")
_EMPTY_BOX = re.compile(r"(?<=\|)\s+(?=\|)")
_WORD = re.compile(r"[a-z]{2}|[A-Z][a-z]")
_MOST_LETTERS = 6


@dataclass(frozen=True)
class PictureAlphabet:
    """What the cells of the model's pictures hold, and how many cells their rows have."""

    letters: frozenset[str] = frozenset()
    symbols: frozenset[str] = frozenset()
    widths: frozenset[int] = frozenset()

    def cells(self, line: str) -> tuple[Token, ...] | None:
        """The cells of a row, or None if the line is no row of a picture."""
        if not self.widths:
            return None
        cells = _cells(line)
        letters = {cell.text.upper() for cell in cells if cell.text.isalpha()}
        if not letters <= self.letters or _WORD.search(line):
            return None
        if len(cells) in self.widths and len(self.symbols) == 1:
            # With one symbol to tell apart, any other will do for it.
            (blank,) = self.symbols
            if not {cell.text for cell in cells} & self.symbols and _is_spaced(line, cells):
                return tuple(c if c.text.isalnum() else c._replace(text=blank) for c in cells)
        kept = tuple(c for c in cells if c.text.isalnum() or c.text in self.symbols)
        has_symbols = any(cell.text in self.symbols for cell in kept)
        return kept if letters or (has_symbols and len(cells) in self.widths) else None


def learn_alphabet(replies: Iterable[list[str]]) -> PictureAlphabet:
    """Find the pictures among the lines of the model's replies."""
    letters: set[str] = set()
    symbols: set[str] = set()
    rows: dict[int, list[list[str]]] = {}
    for block in itertools.chain.from_iterable(map(_blocks, replies)):
        filled = [line for line in block if any(map(str.isalnum, line))]
        if not filled and len(set(block)) > 2:
            filled = block
            symbols.update(cell.text for line in block for cell in _cells(line))
        for line in filled:
            cells = [cell.text for cell in _cells(line)]
            letters.update(cell.upper() for cell in cells if cell.isalpha())
            rows.setdefault(len(cells), []).append(cells)
    for alike in rows.values():
        # A symbol that every row has in the same place is a frame or a separator.
        for column in (set(column) for column in zip(*alike, strict=True)):
            symbols.update(cell for cell in column if len(column) > 1 and not cell.isalnum())
    if not letters:
        # Among numbers alone, these are signs and decimal points.
        symbols -= {"-", "."}
    widths = rows if letters or symbols else ()
    return PictureAlphabet(frozenset(letters), frozenset(symbols), frozenset(widths))


def _blocks(lines: list[str]) -> Iterator[list[str]]:
    """Two or more lines in a row that hold no word, and few different letters."""
    for wordless, group in itertools.groupby(lines, _may_be_row):
        block = list(group)
        letters = {letter for letter in "".join(block) if letter.isalpha()}
        if wordless and len(block) > 1 and len(letters) <= _MOST_LETTERS:
            yield block


def _may_be_row(line: str) -> bool:
    """Capitals side by side are cells only beside a symbol or each other's like: `X.O`, `XXO`."""
    if _WORD.search(line):
        return False
    packed = set("".join(re.findall(r"[^\W\d_]{2,}", line)))
    return packed <= set("XO") or (len(packed) <= 3 and " " not in line and not line.isalpha())


def _cells(line: str) -> list[Token]:
    boxed = _EMPTY_BOX.sub(lambda gap: "_".ljust(len(gap[0])), line)
    return [Token("", cell[0], cell.start(), cell[0].isdigit()) for cell in _CELL.finditer(boxed)]


def _is_spaced(line: str, cells: list[Token]) -> bool:
    """A row is told from a rule by its gaps or its letters."""
    return len(line) > len(cells) or any(cell.text.isalnum() for cell in cells)
