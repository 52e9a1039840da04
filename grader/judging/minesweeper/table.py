"""Talking to a program: typing lines, sitting out its pauses, reading its replies."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from grader.judging.minesweeper.matching.dialect import OVER, PAUSE, Dialect
from grader.judging.minesweeper.matching.phrases import Catalog
from grader.judging.minesweeper.matching.pictures import Size
from grader.judging.minesweeper.matching.reading import Reading, read
from grader.judging.minesweeper.steps import Setup, spell
from grader.judging.reply_cache import CachedProgram
from grader.model.program import Program, Reply, Session, State
from reference.board import Cell

# Between them these satisfy "press q to quit", "play again? (y/n)" and a wait for a number.
_LAST_KEYS = ("q", "n", "0")
_TRIVIAL_CELLS = 25
_MANY_HANGS = 60


class Answer(NamedTuple):
    """A reply, read. `paused` if the program wanted a key in the middle of it."""

    reply: Reply
    reading: Reading
    paused: bool = False

    @property
    def waiting(self) -> bool:
        """Whether the program takes more input."""
        return self.reply.state is State.WAITING


class Table:
    """One program, and all that is known of how it talks."""

    def __init__(self, player: Program, catalog: Catalog) -> None:
        self.catalog = catalog
        self.dialect = Dialect()
        self.memory = CachedProgram(player)
        self._readings: dict[tuple[bytes, Size], Reading] = {}

    @contextmanager
    def sit(self, setup: Setup, afresh: bool = False) -> Iterator["Seat"]:
        """Start a game. Nothing is typed yet. `afresh` runs the program even for known inputs."""
        # Students pass whole matrices by value, so big boards take them far longer.
        effort = max(setup.rows * setup.columns / _TRIVIAL_CELLS, 1)
        memory = CachedProgram(self.memory.uncached) if afresh else self.memory
        with memory.start(setup.seed, effort=effort) as session:
            yield Seat(self, session, setup)

    @property
    def worn_out(self) -> bool:
        """Whether the program has hung so often that little more should be tried."""
        return self.memory.hangs > _MANY_HANGS

    def read(self, output: bytes, size: Size) -> Reading:
        """Read a reply. Prompts come again and again, so readings are kept."""
        reading = self._readings.get((output, size))
        if reading is None:
            reading = read(output, self.catalog, size)
            if len(output) < 4096:
                self._readings[output, size] = reading
        return reading


class Seat:
    """One game in progress."""

    def __init__(self, table: Table, game: Session, setup: Setup) -> None:
        self.game = game
        self._table = table
        self._setup = setup
        self.last = self._sit_out_pause(self._answer(game.opening))

    def say(self, line: str) -> Answer:
        """Type a line, unless the program has stopped taking input."""
        if self.last.waiting:
            self.last = self._sit_out_pause(self._answer(self.game.send(line)))
        return self.last

    def set_up(self) -> Answer:
        """Type all that comes before the first menu."""
        for line in self._setup.inputs:
            self.say(line)
        return self.last

    def awaits(self, question: str) -> bool:
        """Whether the program waits for the answer to this question, for all that it says."""
        asks = self._table.dialect.asks(self.last.reading)
        return self.last.waiting and (question in asks or not asks)

    def visit(self, choice: str, cell: Cell) -> Answer | None:
        """Choose a move and give its coordinates. None if they are not asked for."""
        self.say(choice)
        return self.say(spell(cell)) if self.awaits("coordinates") else None

    def see_out(self) -> Answer:
        """After the last move, press the keys that a program may wait for before it ends."""
        for key in _LAST_KEYS:
            if not self.last.waiting or self._table.dialect.asks(self.last.reading) - {OVER}:
                break
            self.last = self._longer(self.last, key)
        return self.last

    def _sit_out_pause(self, answer: Answer) -> Answer:
        texts = answer.reading.texts
        if not (answer.waiting and texts and PAUSE.search(texts[-1].letters)):
            return answer
        if self._table.dialect.asks(answer.reading):
            return answer
        longer = self._longer(answer, "")
        if longer.reply == answer.reply:
            longer = self._longer(answer, _LAST_KEYS[0])
        return longer._replace(paused=True)

    def _longer(self, answer: Answer, key: str) -> Answer:
        more = self.game.send(key)
        return self._answer(Reply(answer.reply.output + more.output, more.state))

    def _answer(self, reply: Reply) -> Answer:
        return Answer(reply, self._table.read(reply.output, self._setup.size))
