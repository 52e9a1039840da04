"""How one program talks: its own symbols, words and free choices."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from grader.judging.minesweeper.matching.parsing import ParsedReply, UnknownText
from reference.board import Cell
from reference.screen import COVERED, MINE

PROMPTS = frozenset({"dimensions", "bombs", "menu", "coordinates"})
WINS = frozenset({"congratulations", "won"})
ENDINGS = WINS | {"stepped", "arrangement", "game_over", "exiting"}
REFUSALS = {
    "too_many": "bombs",
    "too_few": "bombs",
    "bad_choice": "menu",
    "out_of_range": "coordinates",
}
OVER = "over"
QUESTION = {**{key: key for key in PROMPTS}, **REFUSALS, **dict.fromkeys(ENDINGS, OVER)}
"""What a program is waiting for after each message."""


class Axes(NamedTuple):
    """How a program takes coordinates, if not as row and column from 0."""

    swapped: bool = False
    first: int = 0

    def spell(self, cell: Cell) -> Cell:
        """What to type to reach a cell."""
        row, column = cell[::-1] if self.swapped else cell
        return row + self.first, column + self.first


@dataclass(frozen=True)
class Dialect:
    """What was learnt of a program before any case is judged."""

    covered: str = COVERED
    mine: str = MINE
    flood_fill: bool = False
    peek_axes: Axes = field(default_factory=Axes)
    open_axes: Axes = field(default_factory=Axes)
    aliases: Mapping[str, frozenset[str]] = field(default_factory=dict, hash=False)
    """The program's own sentences, by their letters, and the messages that they stand for."""
    extra_text: frozenset[str] = frozenset()
    """Sentences that it prints where no message is due, and that therefore stand for none."""
    has_usable_boards: bool = True
    """Whether its boards can be read, and are the same for one seed."""
    learning: bool = False
    """Whether unknown text may still be taken for the menu."""

    def symbol(self, shown: str) -> str:
        """The handout's symbol for one that the program shows."""
        if shown in (self.covered, "x"):
            return COVERED
        return MINE if shown in (self.mine, "b") else shown

    def axes(self, peeking: bool) -> Axes:
        """How it takes the coordinates of choice 1, or of choice 2."""
        return self.peek_axes if peeking else self.open_axes

    def asks(self, parsed: ParsedReply) -> frozenset[str]:
        """What a waiting program seems to wait for; empty if its reply does not say."""
        last = None
        for item in reversed(parsed.phrases):
            if item.phrase.key in QUESTION:
                last = item
                break
        for text in reversed(parsed.texts):
            if text.letters in self.aliases and (last is None or text.start > last.start):
                return frozenset(QUESTION[key] for key in self.aliases[text.letters])
        return frozenset({QUESTION[last.phrase.key or ""]} if last else ())

    def own_wins(self, parsed: ParsedReply) -> list[UnknownText]:
        """The sentences of a reply that this program uses to announce a win, and for that alone."""
        return [text for text in parsed.texts if self.aliases.get(text.letters, PROMPTS) <= WINS]

    def announces_win(self, parsed: ParsedReply) -> bool:
        """Whether the reply says that the game is won."""
        return bool(WINS & parsed.keys or self.own_wins(parsed))
