"""Finding where a program put its mines, by playing it."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from grader.judging.minesweeper.deduction import mines_from_counts
from grader.judging.minesweeper.matching.alignment import has_covered_cell
from grader.judging.minesweeper.matching.pictures import Picture
from grader.judging.minesweeper.matching.rows import is_number
from grader.judging.minesweeper.steps import OPEN, Setup, spell
from grader.judging.minesweeper.table import Answer, Table
from grader.model.program import State
from reference.board import Board, Cell
from reference.screen import COVERED, MINE

_PROOFS_FOR_TRUST = 2
_UNCLEAR_CELLS_TRIED = 30
_MOST_MINES_FOUND_BY_OPENING = 40


class Learnt(NamedTuple):
    """A program's board, if it could be learnt, and moves that met an obstacle on the way."""

    board: Board | None
    obstacle: tuple[str, ...] | None = None


@dataclass
class _Notes:
    """What opening cells has shown so far."""

    untried: list[Cell]
    mines: set[Cell] = field(default_factory=set)
    safe: dict[Cell, str] = field(default_factory=dict)
    """With the symbol that was shown."""
    unclear: list[Cell] = field(default_factory=list)
    arrangement: Picture | None = None


class Learner:
    """Learns boards. An arrangement is believed only after others like it have been proved."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._learnt: dict[Setup, Learnt] = {}
        self._proofs: Counter[tuple[bool, bool]] = Counter()
        self._has_asked_count: Counter[bool] = Counter()
        self._caught_lying = False
        self._opens = False
        self._tried_in_vain = False

    @property
    def exact_share(self) -> float:
        """The share of its boards that hold the asked number of mines, once several are known."""
        known = self._has_asked_count.total()
        return self._has_asked_count[True] / known if known >= 6 else 1

    def learn(self, setup: Setup) -> Learnt:
        """The board that this setup gives."""
        if setup not in self._learnt:
            self._learnt[setup] = self._learn(setup)
            if board := self._learnt[setup].board:
                self._has_asked_count[len(board.mines) == setup.mines] += 1
        return self._learnt[setup]

    def _learn(self, setup: Setup) -> Learnt:
        notes = _Notes(Board(*setup.size, ()).cells)
        while not notes.mines and self._may_go_on(notes):
            if not self._open_cells(setup, notes):
                return Learnt(None, ())
        claim = self._claim(setup, notes)
        kind = None
        if claim and notes.arrangement and notes.mines <= claim.mines:
            kind = (len(claim.mines) == setup.mines, _counts_agree(notes.arrangement, claim))
            proved = self._proofs[kind] and self._proofs.total() >= _PROOFS_FOR_TRUST
            proved = proved and not self._caught_lying
            if proved and claim.mines.isdisjoint(notes.safe):
                return Learnt(claim)
            notes.untried.sort(key=lambda cell: cell in claim.mines)
        if setup.mines > _MOST_MINES_FOUND_BY_OPENING and notes.mines and not kind:
            return Learnt(None)  # Each mine would take a game, and a sparser board will do.
        while self._may_go_on(notes):
            self._open_cells(setup, notes)
        board = _conclude(setup, notes, claim)
        if claim and board and claim.mines != board.mines:
            self._caught_lying = True
        elif kind and board and 1 < len(board.mines) < len(board.cells) - 1:
            self._proofs[kind] += 1
        if board is None:
            self._tried_in_vain = True
            return Learnt(None, (OPEN, spell([*notes.unclear, *notes.safe, (0, 0)][0])))
        return Learnt(board)

    def _may_go_on(self, notes: _Notes) -> bool:
        """A program that has never opened a cell, or keeps hanging, gets one try a board."""
        self._opens = self._opens or bool(notes.safe or notes.mines)
        hopeless = self._table.worn_out or (self._tried_in_vain and not self._opens)
        return bool(notes.untried) and len(notes.unclear) < (
            1 if hopeless else _UNCLEAR_CELLS_TRIED
        )

    def _open_cells(self, setup: Setup, notes: _Notes) -> bool:
        """Open untried cells until one game ends. False if the game does not get to its menu."""
        dialect = self._table.dialect
        with self._table.sit(setup) as seat:
            seat.set_up()
            if not seat.awaits("menu"):
                notes.unclear += notes.untried[:1]
                del notes.untried[:1]
                return False
            first = True
            while notes.untried and seat.awaits("menu"):
                cell = notes.untried[0]
                answer = seat.visit(OPEN, dialect.open_axes.spell(cell))
                if not (answer and self._note(cell, answer, notes, first)):
                    # An earlier move may be to blame, so the cell gets a game of its own.
                    if first:
                        notes.unclear.append(notes.untried.pop(0))
                    break
                notes.untried.pop(0)
                if cell in notes.mines:
                    break
                first = False
        return True

    def _note(self, cell: Cell, answer: Answer, notes: _Notes, first: bool) -> bool:
        """Note whether the cell held a mine. False if the reply does not tell."""
        dialect, reading = self._table.dialect, answer.reading
        shown = [dialect.symbol(picture.at(cell)) for picture in reading.pictures]
        won = dialect.announces_win(reading)
        goes_on = answer.waiting and "menu" in dialect.asks(reading)
        if MINE in shown or ("stepped" in reading.keys and not won):
            is_mine = True
        elif won or goes_on or (shown and all(map(is_number, shown))):
            is_mine = False
        elif set(shown) - {COVERED} or (first and answer.reply.state is State.EXITED):
            is_mine = True
        else:
            return False
        if is_mine:
            notes.mines.add(cell)
        else:
            notes.safe[cell] = shown[0] if shown else ""
        if is_mine and notes.arrangement is None:
            solved = (p for p in reversed(reading.pictures) if not has_covered_cell(p, dialect))
            notes.arrangement = next(solved, None)
        return True

    def _claim(self, setup: Setup, notes: _Notes) -> Board | None:
        """The board that the arrangement shows."""
        if notes.arrangement is None:
            return None
        symbols = notes.arrangement.symbols()
        mines = [c for c, shown in symbols.items() if self._table.dialect.symbol(shown) == MINE]
        return Board(*setup.size, mines) if mines else None


def _counts_agree(arrangement: Picture, claim: Board) -> bool:
    safe = (cell for cell in claim.cells if cell not in claim.mines)
    return all(arrangement.at(cell) == str(claim.count(cell)) for cell in safe)


def _conclude(setup: Setup, notes: _Notes, claim: Board | None) -> Board | None:
    """What opening cells showed, unless only another source gives the asked number of mines."""
    unknown = [*notes.unclear, *notes.untried]
    if len(notes.mines) == setup.mines:
        return Board(*setup.size, notes.mines)
    sound = claim and notes.arrangement and _counts_agree(notes.arrangement, claim)
    if claim and len(claim.mines) == setup.mines and (unknown or sound):
        return claim
    if unknown:
        if claim and claim.mines - set(unknown) == notes.mines:
            return claim
        if len(notes.mines) + len(unknown) == setup.mines and notes.safe:
            return Board(*setup.size, [*notes.mines, *unknown])
        return None
    return Board(*setup.size, notes.mines) if notes.mines else _by_counts(setup, notes.safe)


def _by_counts(setup: Setup, shown: dict[Cell, str]) -> Board | None:
    """Where nothing explodes, the counts tell whether there are no mines or harmless ones."""
    counts = {cell: int(symbol) for cell, symbol in shown.items() if is_number(symbol)}
    if len(counts) < len(shown) - setup.mines or not counts:
        return None
    empty = Board(*setup.size, ())
    if not any(counts.values()):
        return empty
    mines = mines_from_counts(empty, counts, setup.mines)
    return Board(*setup.size, mines) if mines else None
