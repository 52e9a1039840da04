"""A bout as it is shown: the turns, the last reply with differences marked, and its name."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from grader.errors import InputError
from grader.judging.evidence import abridge, mark_words, plain_line
from grader.judging.minesweeper.matching.alignment import Alignment
from grader.judging.minesweeper.matching.difference import (
    BOARD,
    SOLUTION,
    SYMBOLS,
    Difference,
    Symptom,
)
from grader.judging.minesweeper.matching.phrases import Catalog
from grader.judging.minesweeper.matching.reading import Reading
from grader.judging.minesweeper.referee import Bout
from grader.judging.minesweeper.steps import Setup, Step, transcript
from grader.model.verdict import Block, Evidence, Grid, Span, Turn
from reference.board import MAX_SIDE, Cell
from reference.screen import Say, Show, render

_MOST_LINES = 60
_LONGEST_LINE = 400


class NamedGame(NamedTuple):
    """What a game's name holds: `SEED/ROWS,COLUMNS/INPUT/...`, with `=` after a literal's seed."""

    setup: Setup
    moves: list[str]
    literal: bool


def read_name(name: str) -> NamedGame:
    """The game that a name stands for."""
    found = re.fullmatch(r"([0-9]{1,10})(=?)/([0-9]{1,3}),([0-9]{1,3})/(.+)", name)
    try:
        if not found or int(found[1]) >= 2**32:
            raise ValueError
        rows, columns = int(found[3]), int(found[4])
        inputs = found[5].replace(",", " ").split("/")
        valid = next(i for i, typed in enumerate(inputs) if 0 < int(typed) < rows * columns)
        if max(rows, columns) > MAX_SIDE:
            raise ValueError
        refused = tuple(map(int, inputs[:valid]))
        setup = Setup(int(found[1]), rows, columns, int(inputs[valid]), refused)
        transcript(setup, None, inputs[valid + 1 :], flood_fill=False)
    except (ValueError, StopIteration, LookupError):
        raise InputError(
            f"{name!r} is not a game of this assignment. Copy the whole command from the report."
        ) from None
    return NamedGame(setup, inputs[valid + 1 :], bool(found[2]))


def evidence(
    bout: Bout, place: int, differences: Sequence[Difference], catalog: Catalog
) -> Evidence:
    """The bout up to one reply, with these differences marked in it."""
    turns = tuple(
        Turn(
            typed, render(step.optional + step.due, catalog.messages), abridge(answer.reading.text)
        )
        for typed, step, answer in zip(
            bout.typed[: place + 1], bout.steps, bout.answers, strict=False
        )
    )
    moves = bout.moves[: max(place - len(bout.setup.inputs), 0)]
    name = "/".join([f"{bout.setup.seed}{'=' * bout.literal}", *bout.setup.inputs, *moves])
    step, found = bout.steps[place], bout.comparisons[place].found
    marks = _Marks(step, found, differences, catalog, blind=bout.board is None)
    actual = marks.actual(bout.answers[place].reading)
    return Evidence(name.replace(" ", ","), turns, tuple(marks.expected()), tuple(actual))


def _word(word: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", word.casefold()))


class _Marks:
    """Draws the two sides of one reply."""

    def __init__(
        self,
        step: Step,
        found: Alignment,
        differences: Sequence[Difference],
        catalog: Catalog,
        blind: bool,
    ) -> None:
        self._step = step
        self._found = found
        self._differences = differences
        self._messages = catalog.messages
        self._blind = blind
        self._topics = {difference.topic for difference in differences}
        self._parted = any(d.fatal and d.symptom is not Symptom.MINE_COUNT for d in differences)
        shows = [(place, part) for place, part in enumerate(step.due) if isinstance(part, Show)]
        self._shows = dict(zip((BOARD, SOLUTION), shows, strict=False))

    def expected(self) -> Iterator[Block]:
        topic_at = {place: topic for topic, (place, _) in self._shows.items()}
        for place, part in enumerate(self._step.due):
            if isinstance(part, Show):
                # Where the mines are unknown, so is the count.
                rows = [re.sub("[0-9]", "?", row) if self._blind else row for row in part.rows]
                yield _grid(rows, self._cells(topic_at[place]))
                continue
            heard = self._found.heard.get(part.key)
            marked = part.key in self._topics or (self._parted and heard is None)
            for line in part.text(self._messages).split("\n"):
                if self._blind and part.key == "around":
                    line = line.replace(" 0 ", " ? ")
                other = heard.text if heard else ""
                yield mark_words(line, other, _word) if marked else plain_line(line)

    def actual(self, reading: Reading) -> list[Block]:
        blocks: list[Block] = []
        start = 0
        topics = {
            self._found.pictures.get(place): topic for topic, (place, _) in self._shows.items()
        }
        for picture in reading.pictures:
            blocks += self._lines(reading, start, picture.start)
            blocks.append(
                _grid(picture.rows, self._cells(topics[picture]) if picture in topics else set())
            )
            start = picture.end
        blocks += self._lines(reading, start, len(reading.text))
        return _shortened(blocks)

    def _cells(self, topic: str) -> set[Cell]:
        place, show = self._shows[topic]
        picture = self._found.pictures.get(place)
        cells: set[Cell] = set()
        for difference in self._differences:
            if difference.symptom is Symptom.MINE_COUNT and topic == SOLUTION:
                rows = enumerate(show.rows)
                cells |= {(r, c) for r, row in rows for c, it in enumerate(row) if it == "B"}
            elif difference.topic == topic or (
                difference.topic == SYMBOLS
                and picture
                and difference.cells
                and picture.at(difference.cells[0]) == difference.got
            ):
                cells.update(difference.cells)
        return cells

    def _lines(self, reading: Reading, start: int, end: int) -> Iterator[Block]:
        for found in re.finditer(r"[^\n]*\S[^\n]*", reading.text[start:end]):
            line = found[0].rstrip()[:_LONGEST_LINE]
            other = self._counterpart(reading, start + found.start(), start + found.end())
            yield plain_line(line) if other is None else mark_words(line, other, _word)

    def _counterpart(self, reading: Reading, start: int, end: int) -> str | None:
        """The expected text against which to mark a printed line, or None to leave it plain."""
        due = [part for part in self._step.due if isinstance(part, Say)]
        for part in due:
            heard = self._found.heard.get(part.key)
            if heard and any(item.start < end and start < item.end for item in heard.items):
                return part.text(self._messages) if part.key in self._topics else None
        spare = (item for item in self._found.spare_said if item.start < end and start < item.end)
        return (
            "" if any(self._parted or item.phrase.key in self._topics for item in spare) else None
        )


def _grid(rows: Sequence[Sequence[str]], marked: set[Cell]) -> Grid:
    return Grid(
        tuple(
            tuple(Span(symbol, (r, c) in marked) for c, symbol in enumerate(row))
            for r, row in enumerate(rows)
        )
    )


def _shortened(blocks: list[Block]) -> list[Block]:
    """A long reply, cut down to the stretch around its first mark."""
    if len(blocks) <= _MOST_LINES:
        return blocks
    spans = ([s for row in b.rows for s in row] if isinstance(b, Grid) else b.spans for b in blocks)
    first = next((i for i, some in enumerate(spans) if any(s.differs for s in some)), 0)
    start = max(first - _MOST_LINES // 4, 0)
    cut = plain_line("[...]")
    return [*[cut][:start], *blocks[start : start + _MOST_LINES // 2], cut]
