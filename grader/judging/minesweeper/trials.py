"""Trying one case on one board, and charging whatever shows."""

from collections.abc import Hashable
from dataclasses import replace
from enum import Enum
from typing import NamedTuple

from grader.judging.minesweeper.attribution import Attribution, shape_kinds
from grader.judging.minesweeper.cases import Case
from grader.judging.minesweeper.dead_ends import DeadEnds
from grader.judging.minesweeper.learning import Learner
from grader.judging.minesweeper.ledger import SHAPES, Charge, Ledger
from grader.judging.minesweeper.matching.difference import SOLUTION, Difference, Symptom
from grader.judging.minesweeper.referee import Bout, Referee
from grader.judging.minesweeper.scripting import script, square_setups
from grader.judging.minesweeper.steps import OPEN, Act, Setup, spell
from grader.judging.minesweeper.table import Table
from reference.board import Board

_PLACING = ("mine-placement", SHAPES)
_SELDOM = 0.25


class Footing(Enum):
    """What a case may be played on."""

    EXACT = "a learnt board with the asked number of mines"
    LEARNT = "any learnt board"
    BLIND = "a board that is not learnt"


class Trial(NamedTuple):
    """What a try showed. No bout and no charges: the board has no cell for one of the roles."""

    charges: list[Charge]
    bout: Bout | None = None
    board: Board | None = None

    @property
    def blocker(self) -> Charge | None:
        """The charge that best explains why the try did not get through."""
        fatal = [charge for charge in self.charges if charge.difference.fatal]
        return next(reversed(fatal or self.charges), None)


class Trials:
    """Runs trials for one program and keeps its ledger."""

    def __init__(self, table: Table, learner: Learner, referee: Referee) -> None:
        self.ledger = Ledger()
        self._table = table
        self._learner = learner
        self._referee = referee
        self._attribution = Attribution(referee, learner, self.ledger)
        self._on_squares: set[Hashable] = set()
        self._sought_on_squares: set[Hashable] = set()
        self._dead_ends = DeadEnds()

    def attempt(self, case: Case, setup: Setup, footing: Footing = Footing.EXACT) -> Trial:
        """Learn the board if the case needs it, and play the case."""
        if known := self._dead_ends.foresee(setup, by_density=case.check != "mine-placement"):
            return Trial([known])
        board: Board | None = None
        charges: list[Charge] = []
        if footing is not Footing.BLIND and (
            case.names_cells or case.check in (*_PLACING, "randomness")
        ):
            # The board that follows a refusal is worth learning only if there was a refusal.
            if setup.refused and not (bout := self._referee.play(setup, None, ())).complete:
                return Trial(self._charge(case, self._attribution.charges(bout)), bout)
            board, charges = self._learn(case, setup)
            picky = footing is Footing.EXACT and self._learner.exact_share > _SELDOM
            if board is None or (picky and len(board.mines) != setup.mines):
                return Trial(charges, None, board)
        moves = script(case, setup, board, self._table.dialect.flood_fill)
        if moves is None:
            return Trial(charges if case.check in _PLACING else [])
        if board and not case.moves:
            return Trial(charges, None, board)
        bout = self._referee.play(setup, board, moves)
        found = self._attribution.charges(bout)
        if board and len(board.mines) < setup.mines and self._learner.exact_share > 0:
            # Two mines that fell on one cell may both have been counted.
            found = [c for c in found if c.difference.symptom is not Symptom.WRONG_COUNT]
        return Trial(charges + self._charge(case, found), bout, board)

    def show_layout(self, setup: Setup, board: Board) -> Bout:
        """The shortest game that ends in the arrangement."""
        moves = [OPEN, spell(min(board.mines))] if board.mines else []
        return self._referee.play(setup, board, moves)

    def _learn(self, case: Case, setup: Setup) -> tuple[Board | None, list[Charge]]:
        board, obstacle = self._learner.learn(setup)
        if obstacle is not None:
            bout = self._referee.play(setup, None, obstacle)
            return None, self._charge(case, self._attribution.charges(bout))
        if board is None or len(board.mines) == setup.mines:
            return board, []
        return board, self._charge(case, [self._miscount(setup, board)])

    def _miscount(self, setup: Setup, board: Board) -> Charge:
        bout = self.show_layout(setup, board)
        check, cause = "mine-placement", None
        if setup.refused and not self.ledger.has(check, Symptom.MINE_COUNT):
            plain = self._learner.learn(setup._replace(refused=()))
            if plain.board and len(plain.board.mines) == setup.mines:
                check, cause = "bomb-count", Act.BAD_BOMBS
        wanted, got = str(setup.mines), str(len(board.mines))
        difference = Difference(Symptom.MINE_COUNT, check, SOLUTION, True, (), wanted, got)
        return Charge(check, difference, bout, len(bout.answers) - 1, cause)

    def _charge(self, case: Case, charges: list[Charge]) -> list[Charge]:
        """Enter charges in the ledger, moving to `board-shapes` what no small square shows."""
        settled = []
        for charge in charges:
            setup = charge.bout.setup
            if setup.small_square:
                self._on_squares |= shape_kinds(charge)
            elif charge.check != "wording" and not charge.excused and self._is_new(case, charge):
                charge = replace(charge, check=SHAPES)
            self._dead_ends.note(charge)
            # What a square shows is told on a square, so the shape does not mislead the student.
            if setup.small_square or charge.check in (SHAPES, "wording"):
                self.ledger.record(charge, case.hidden)
            settled.append(charge)
        return settled

    def _is_new(self, case: Case, charge: Charge) -> bool:
        """Whether no small square shows this. The same case is tried on a few more to be sure."""
        kinds = shape_kinds(charge)
        if not kinds <= self._on_squares | self._sought_on_squares:
            self._sought_on_squares |= kinds
            for setup in square_setups(case, charge.bout.setup):
                if not kinds <= self._on_squares:
                    self.attempt(case, setup)
        return not kinds <= self._on_squares
