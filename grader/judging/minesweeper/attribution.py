"""Deciding which check pays for a difference, so that one fault costs one check."""

from collections.abc import Hashable
from dataclasses import replace

from grader.judging.minesweeper.learning import Learner
from grader.judging.minesweeper.ledger import STALLS, WIN_TIMING, Charge, Ledger
from grader.judging.minesweeper.matching.difference import ENDING, Difference, Symptom
from grader.judging.minesweeper.referee import Bout, Referee
from grader.judging.minesweeper.steps import CHOICES, PEEKS, REFUSED, SETTING_UP, Act, Step
from reference.screen import COVERED, Show

# Inputs that must leave the game as it was. If a difference goes away without them, they did not.
_HARMLESS = (Act.PEEK_OPENED, Act.REOPEN, Act.BAD_CELL, Act.BAD_CHOICE, Act.PEEK, Act.BAD_BOMBS)
_OF_CELLS = (Symptom.COVERED_AGAIN, Symptom.UNCOVERED, Symptom.NOT_SHOWN, Symptom.WRONG_SOLUTION)
_OF_OUTCOMES = (*WIN_TIMING, Symptom.FALSE_LOSS, Symptom.NO_LOSS)
_PLAYING = ("open", "peek", "loss", "win", "exit", "peek-opened", "reopen", "mine-placement")


class Attribution:
    """Turns a bout's differences into charges, with control games where the cause is in doubt."""

    def __init__(self, referee: Referee, learner: Learner, ledger: Ledger) -> None:
        self._referee = referee
        self._learner = learner
        self._ledger = ledger

    def charges(self, bout: Bout) -> list[Charge]:
        """One charge for each difference, whatever the board's shape."""
        charges: list[Charge] = []
        for place, difference in bout.differences():
            charge = Charge(difference.check, difference, bout, place)
            if difference.check == charge.step.act.check or difference.fatal:
                charge = self._trace(charge)
            charges.append(self._excuse(charge, charges))
        return charges

    def _trace(self, charge: Charge) -> Charge:
        """Look for the cause in an earlier input, or in a fault that is already charged."""
        symptom = charge.difference.symptom
        if charge.step.act in REFUSED or symptom is Symptom.WRONG_COUNT:
            return charge
        shared = self._already_charged(charge)
        of_state = symptom in (*_OF_CELLS, *_OF_OUTCOMES)
        if of_state or not (shared or self._ledger.has(charge.check, charge.kind)):
            for suspect in _suspects(charge, of_state):
                gone = self._goes_away_without(suspect, charge)
                if gone or (gone is None and self._is_known_to_cause(suspect, charge)):
                    return replace(charge, check=suspect.check, cause=suspect)
        return replace(charge, check=shared or charge.check)

    def _already_charged(self, charge: Charge) -> str | None:
        """The check that pays for the same fault in code that several moves share."""
        difference, act = charge.difference, charge.step.act
        # The rubric asks of each ending by itself that the program then ends.
        if difference.check != act.check or difference.topic == ENDING:
            return None
        if difference.symptom in _OF_OUTCOMES:
            untouched = all(s.act is not Act.OPEN for s in charge.bout.steps[: charge.place])
            sharers: tuple[str, ...] = ("win",) if untouched and act in PEEKS else ()
        elif difference.symptom in (Symptom.CRASH, Symptom.MISPLACED):
            sharers = _PLAYING
        elif difference.symptom is Symptom.REFUSED and charge.step.cell:
            sharers = ("coordinates",)
        elif act in SETTING_UP:
            sharers = ()
        else:
            sharers = ("open", "peek") if act is Act.PEEK_OPENED else ("open",)
        return next((check for check in sharers if self._ledger.has(check, charge.kind)), None)

    def _is_known_to_cause(self, suspect: Act, charge: Charge) -> bool:
        known = (other for _, other in self._ledger.faults(suspect.check))
        return any(other.cause is suspect and other.kind == charge.kind for other in known)

    def _goes_away_without(self, suspect: Act, charge: Charge) -> bool | None:
        """None if another fault cuts the control game short."""
        bout = charge.bout
        setup, board = bout.setup, bout.board
        kept = _without(suspect, bout.steps[: charge.place + 1])
        if suspect is Act.BAD_BOMBS:
            setup = setup._replace(refused=())
            board = self._learner.learn(setup).board if board else None
            if bout.board and (board is None or board.mines != bout.board.mines):
                return False
        moves = [step.typed or "" for step in kept[len(setup.inputs) + 1 :]]
        control = self._referee.play(setup, board, moves)
        if len(control.comparisons) < len(kept):
            return None
        remaining = control.comparisons[-1].differences
        if any(_is_same(d, charge.difference) for d in remaining):
            return False
        return None if any(d.fatal for d in remaining) else True

    def _excuse(self, charge: Charge, earlier: list[Charge]) -> Charge:
        """A win at the wrong time may only follow from a fault that another check pays for."""
        symptom = charge.difference.symptom
        if symptom not in WIN_TIMING or charge.check not in ("win", "reopen", "peek-opened"):
            return charge
        early = symptom is not Symptom.NO_WIN
        if charge.check == "win" and _follows_the_asked_count(charge, early):
            return replace(charge, check="mine-placement", excused=True)
        if charge.check == "peek-opened":
            counts = self._ledger.has("peek", charge.kind)
            return replace(charge, check="peek", excused=True) if counts else charge
        if charge.check == "reopen":
            forgets = any(
                self._ledger.has("open", s) for s in (Symptom.COVERED_AGAIN, Symptom.NOT_SHOWN)
            )
            return replace(charge, check="open", excused=True) if forgets else charge
        causes = (Symptom.UNCOVERED,) if early else (Symptom.COVERED_AGAIN, Symptom.NOT_SHOWN)
        for other in earlier:
            if other.difference.symptom in causes:
                return replace(charge, check=other.check, excused=True)
        return charge


def _suspects(charge: Charge, of_state: bool) -> list[Act]:
    """The kinds of earlier input that could have caused a difference."""
    before = {step.act for step in charge.bout.steps[: charge.place]}
    if charge.step.act is Act.EXIT or not (of_state or charge.difference.fatal):
        # Without its peeks the game would be at its first turn, which often has code of its own.
        before &= set(REFUSED)
    return [act for act in _HARMLESS if act in before]


def _without(act: Act, steps: list[Step]) -> list[Step]:
    """The same game without the inputs of one kind. The last input stays."""
    kept: list[Step] = []
    for step in steps[:-1]:
        if step.act is not act:
            kept.append(step)
        elif act not in REFUSED:
            while kept.pop().act not in CHOICES:
                pass
    return [*kept, steps[-1]]


def _is_same(one: Difference, other: Difference) -> bool:
    same_cells = not one.cells or set(other.cells) <= set(one.cells)
    return one.symptom is other.symptom and one.topic == other.topic and same_cells


def _follows_the_asked_count(charge: Charge, early: bool) -> bool:
    """Whether the win would be on time, had the program placed the mines that were asked for."""
    board, asked = charge.bout.board, charge.bout.setup.mines
    if board is None or len(board.mines) == asked:
        return False
    show = next((part for part in charge.step.due if isinstance(part, Show)), None)
    covered = sum(row.count(COVERED) for row in show.rows) if show else len(board.cells)
    return covered <= asked if early else covered != asked


def shape_kinds(charge: Charge) -> set[Hashable]:
    """What must have been seen on a small square for this not to be the shape's fault."""
    symptom, setup = charge.difference.symptom, charge.bout.setup
    if symptom is Symptom.WRONG_COUNT and charge.bout.board:
        board = charge.bout.board
        # One-row boards often have code of their own. It has only safe rim cells in common.
        on_rim = any(
            len(board.neighbours(cell)) < 8 and cell not in board.mines
            for cell in charge.difference.cells
        )
        if not setup.small_square:
            return {(symptom, "rim")} if on_rim and min(setup.size) == 1 else {symptom}
        return {symptom, (symptom, "rim")} if on_rim else {symptom}
    if symptom in STALLS and charge.step.act is Act.BOMBS and setup.mines == 1:
        # One mine always fits, so this is not the hang of a crowded board.
        return {(charge.check, charge.kind), "hang with one mine"}
    if symptom is Symptom.CRASH and charge.difference.topic == ENDING:
        # All endings leave the program by the same lines.
        return {(charge.check, charge.kind), charge.kind} if setup.small_square else {charge.kind}
    if charge.cause or charge.step.act is Act.REOPEN:
        return {charge.check, (charge.check, charge.kind)} if setup.small_square else {charge.check}
    return {(charge.check, charge.kind)}
