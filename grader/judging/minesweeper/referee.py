"""Playing moves on a program and on the reference, and comparing reply by reply."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from grader.judging.minesweeper.matching.compare import Comparison, compare
from grader.judging.minesweeper.matching.dialect import Axes, Dialect
from grader.judging.minesweeper.matching.difference import BOARD, ORDER, Difference, Symptom
from grader.judging.minesweeper.steps import FINAL, Act, Setup, Step, spell, transcript
from grader.judging.minesweeper.table import Answer, Table
from grader.model.program import Reply, State
from grader.model.verdict import Crash
from reference.board import Board

_SEEN_WITHOUT_A_BOARD = (Symptom.CRASH, Symptom.HANG, Symptom.FLOOD, Symptom.REFUSED)


@dataclass(frozen=True, eq=False)
class Bout:
    """One judged game. `steps` is all that was planned; the other lists end where it did."""

    setup: Setup
    board: Board | None
    moves: tuple[str, ...]
    literal: bool
    """Whether coordinates were typed as the handout has them, whatever the program takes."""
    steps: list[Step]
    typed: list[str | None]
    answers: list[Answer]
    comparisons: list[Comparison]
    crash: Crash | None

    @property
    def complete(self) -> bool:
        """Whether every reply could be judged."""
        parted = any(difference.fatal for difference in self.comparisons[-1].differences)
        return len(self.answers) == len(self.steps) and not parted

    def differences(self) -> Iterator[tuple[int, Difference]]:
        """Each kind of difference where it first shows. Wrong counts are given every time."""
        seen = set()
        for place, comparison in enumerate(self.comparisons):
            for difference in comparison.differences:
                kind = (difference.symptom, difference.topic)
                if kind not in seen or difference.symptom is Symptom.WRONG_COUNT:
                    seen.add(kind)
                    yield place, difference


class Referee:
    """Plays bouts."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self.reads_boards = True
        self._bouts: dict[tuple[object, ...], Bout] = {}
        self._comparisons: dict[tuple[Step, Reply, tuple[int, int], Dialect], Comparison] = {}

    def play(
        self, setup: Setup, board: Board | None, moves: Sequence[str], literal: bool = False
    ) -> Bout:
        """Play until the moves end or the games part. Without a board, no count is judged."""
        key = (setup, board is None, tuple(moves), literal, self._table.dialect)
        if key not in self._bouts:
            self._bouts[key] = self._play(setup, board, tuple(moves), literal)
        return self._bouts[key]

    def _play(
        self, setup: Setup, board: Board | None, moves: tuple[str, ...], literal: bool
    ) -> Bout:
        dialect = self._table.dialect
        if literal:
            dialect = replace(dialect, peek_axes=Axes(), open_axes=Axes())
        steps = transcript(setup, board, moves, dialect.flood_fill)
        typed, answers, comparisons = [], [], []
        with self._table.sit(setup) as seat:
            for step in steps:
                line = step.typed
                if step.cell is not None:
                    line = spell(dialect.axes(step.peeking).spell(step.cell))
                answer = seat.last if line is None else seat.say(line)
                if step.act in FINAL:
                    answer = seat.see_out()
                comparison = self._compare(step, answer, setup, dialect)
                if board is None:
                    comparison = self._without_board(step, comparison)
                typed.append(line)
                answers.append(answer)
                comparisons.append(comparison)
                if not answer.waiting or any(d.fatal for d in comparison.differences):
                    break
            crashed = any(d.symptom is Symptom.CRASH for d in comparisons[-1].differences)
            crash = (
                seat.game.crash() if crashed and seat.last.reply.state is State.CRASHED else None
            )
        return Bout(setup, board, moves, literal, steps, typed, answers, comparisons, crash)

    def _compare(self, step: Step, answer: Answer, setup: Setup, dialect: Dialect) -> Comparison:
        key = (step, answer.reply, setup.size, dialect)
        comparison = self._comparisons.get(key)
        if comparison is None:
            catalog = self._table.catalog
            comparison = compare(step, answer.reply.state, answer.reading, catalog, dialect)
            self._comparisons[key] = comparison
        if answer.paused and step.act not in FINAL:
            pause = Difference(Symptom.PAUSED, "wording", ORDER)
            return comparison._replace(differences=(pause, *comparison.differences))
        return comparison

    def _without_board(self, step: Step, comparison: Comparison) -> Comparison:
        """Keep the differences that would be faults wherever the mines are."""

        def holds(difference: Difference) -> bool:
            if step.act is Act.OPEN:
                lacking = difference.symptom is Symptom.MISSING and difference.topic != "menu"
                return lacking or difference.symptom in _SEEN_WITHOUT_A_BOARD
            readable = self.reads_boards or difference.topic != BOARD
            return readable and difference.symptom is not Symptom.WRONG_COUNT

        return comparison._replace(differences=tuple(filter(holds, comparison.differences)))
