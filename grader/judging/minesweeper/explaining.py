"""Telling a fault to the student: one sentence, a hint, and the game that shows it."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace

from grader.judging.minesweeper.evidence import evidence
from grader.judging.minesweeper.hints import hint
from grader.judging.minesweeper.ledger import SHAPES, WIN_TIMING, Charge
from grader.judging.minesweeper.matching.difference import (
    BOARD,
    ENDING,
    SOLUTION,
    Difference,
    Symptom,
)
from grader.judging.minesweeper.steps import REFUSED, Act
from grader.judging.minesweeper.table import Table
from grader.model.verdict import Failure

_AFTER = {
    Act.START: "At the start",
    Act.SIZE: "After you gave the size {typed}",
    Act.BOMBS: "After you gave the bomb count {typed} for a {size} board",
    Act.BAD_BOMBS: "After you gave the bomb count {typed} for a {size} board",
    Act.BAD_CHOICE: "After you typed {typed} at the menu",
    Act.BAD_CELL: "After you gave {typed} for choice {choice} on a {size} board",
    Act.CHOOSE_PEEK: "After you chose 1",
    Act.CHOOSE_OPEN: "After you chose 2",
    Act.PEEK: "After you peeked at {typed}",
    Act.PEEK_OPENED: "After you peeked at {typed}, which was already open",
    Act.OPEN: "After you opened {typed}",
    Act.REOPEN: "After you opened {typed} a second time",
    Act.LOSE: "After you opened the mine at {typed}",
    Act.WIN: "After you opened {typed}, the last safe cell",
    Act.EXIT: "After you chose 3",
}
_BECAUSE = {
    Act.BAD_BOMBS: "a refused bomb count",
    Act.BAD_CHOICE: "a refused menu choice",
    Act.BAD_CELL: "refused coordinates",
    Act.PEEK: "a peek",
    Act.PEEK_OPENED: "a peek at an opened cell",
    Act.REOPEN: "a cell is opened a second time",
}
_WHAT = {
    Symptom.CRASH: "the program crashed{late}{crash}",
    Symptom.HANG: "the program hung{late}, printing nothing more",
    Symptom.FLOOD: "the program went on printing without end{late}",
    Symptom.ENDED: "the program stopped, although the game was not over",
    Symptom.DERAILED: "the program asked for something else than was due",
    Symptom.REFUSED: "the program refused this valid input",
    Symptom.NOT_REFUSED: "the program did not refuse it and ask again",
    Symptom.NOT_ASKED_AGAIN: "the program complained, but did not ask again",
    Symptom.WON_EARLY: "the program announced a win with safe cells still covered",
    Symptom.NO_WIN: "the game went on with no win",
    Symptom.FALSE_LOSS: "the program announced a loss",
    Symptom.NO_LOSS: "the game was not lost",
    Symptom.GOES_ON: "the program asked for another move instead of ending",
    Symptom.NO_EXIT: "the program did not end, even after three key presses",
    Symptom.WRONG_CELL: "the message names the cell {got}",
    Symptom.NOT_SHOWN: "the board shows {got} at {where} instead of {wanted}",
    Symptom.MINE_SHOWN: "the program shows {got} for {where} instead of its count, {wanted}",
    Symptom.COVERED_AGAIN: "the board shows {where} covered, although it had been opened",
    Symptom.UNCOVERED: "the board shows {got} at {where}, which was never opened",
    Symptom.BAD_FLOOD: "the flood around this 0 left {got} at {where} instead of {wanted}",
    Symptom.WRONG_SOLUTION: "the arrangement shows {got} at {where} instead of {wanted}",
    Symptom.WRONG_COUNT: "{source} gives {got} for {where}, but {mines}",
    Symptom.REWORDED: 'the program printed "{got}" instead of "{wanted}"',
    Symptom.SYMBOL: "the board shows {got} where the handout has {wanted}",
    Symptom.FRAMED: "the board's rows have borders or labels that the handout's do not",
    Symptom.SWAPPED: "the parts of the reply came in another order than the handout's",
    Symptom.PAUSED: "the program waited for a key before the game was over",
    Symptom.AXES: "the program showed another cell, because it takes coordinates {got}",
}
_PARTS = {
    "menu": "the menu",
    BOARD: "the board",
    SOLUTION: "the grid of all mines and counts",
}
_OF_PARTS = (Symptom.MISSING, Symptom.MISPLACED)
_LONGEST_QUOTE = 300


def explain(faults: Sequence[tuple[bool, Charge]], table: Table) -> list[Failure]:
    """One failure for each fault, although a fault may have shown in several ways."""
    charges = [charge for _, charge in faults]
    groups: dict[Hashable, list[tuple[bool, Charge]]] = defaultdict(list)
    for hidden, charge in faults:
        if not _follows_from_another(charge, charges):
            groups[hidden, _telling(charge)].append((hidden, charge))
    failures = []
    for (hidden, charge), *others in groups.values():
        sentence = summary(charge)
        if likewise := dict.fromkeys(filter(None, (_likewise(other) for _, other in others))):
            sentence = f"{sentence[:-1]}; likewise {' and '.join(likewise)}."
        shown = evidence(charge.bout, charge.place, _told_together(charge), table.catalog)
        crash = charge.bout.crash if charge.difference.symptom is Symptom.CRASH else None
        failures.append(Failure(sentence, hint(charge), shown, crash, hidden))
    return failures


def _follows_from_another(charge: Charge, charges: Sequence[Charge]) -> bool:
    """A cell that is wrongly open or covered also moves the win and misleads a flood."""
    return charge.difference.symptom in (*WIN_TIMING, Symptom.BAD_FLOOD) and any(
        other.difference.symptom in (Symptom.UNCOVERED, Symptom.COVERED_AGAIN, Symptom.NOT_SHOWN)
        for other in charges
        if charge.check != "win"
    )


def _telling(charge: Charge) -> Hashable:
    """Charges that agree in this are told as one."""
    difference = charge.difference
    if difference.symptom is Symptom.REWORDED:
        return difference.got or difference.wanted
    if charge.step.act in REFUSED and charge.check != "wording":
        return (charge.step.act, difference.symptom, charge.bout.crash)
    if charge.check == SHAPES and difference.symptom is Symptom.CRASH:
        return (charge.step.act, hint(charge))
    if difference.symptom in _OF_PARTS:
        return tuple(d.topic for d in _told_together(charge))
    return charge.kind


def _likewise(charge: Charge) -> str:
    """The few words that add a charge to the sentence about its like."""
    setup, crash = charge.bout.setup, charge.bout.crash
    if charge.step.act in REFUSED and charge.check != "wording":
        return f"with {_typed(charge)}"
    if charge.difference.symptom is Symptom.CRASH and crash and crash.file:
        return f"at line {crash.line} on a {setup.rows}x{setup.columns} board"
    return ""


def _typed(charge: Charge) -> str:
    typed = charge.bout.typed[charge.place] or ""
    return f"({typed.replace(' ', ',')})" if charge.step.cell else typed


def summary(charge: Charge) -> str:
    """What went wrong, in one sentence."""
    difference, step, setup = charge.difference, charge.step, charge.bout.setup
    size = f"{setup.rows}x{setup.columns}"
    if difference.symptom is Symptom.MINE_COUNT:
        sentence = (
            f"After you gave the bomb count {difference.wanted} for a {size} board, "
            f"the program placed {difference.got}"
        )
    else:
        after = _AFTER[step.act].format(typed=_typed(charge), size=size, choice=2 - step.peeking)
        if charge.check in (SHAPES, "coordinates") and size not in after:
            after = f"On a {size} board, {after[0].lower()}{after[1:]}"
        sentence = f"{after}{_context(charge)}, {_what(charge)}"
    if charge.cause:
        sentence += f"; this happens only after {_BECAUSE[charge.cause]}"
    return f"{sentence}."


def _context(charge: Charge) -> str:
    """What came before a refusal or an exit. In the shortest game, it is likely to matter."""
    before = charge.bout.steps[: charge.place]
    if charge.cause or charge.check == "wording" or charge.step.act not in (*REFUSED, Act.EXIT):
        return ""
    if before[-1].act is charge.step.act:
        return f", right after {_typed(replace(charge, place=charge.place - 1))} was refused"
    return " on a later turn" if any(step.cell for step in before) else ""


def _what(charge: Charge) -> str:
    difference, crash = charge.difference, charge.bout.crash
    if difference.symptom in _OF_PARTS:
        return _wrong_parts(charge)
    if difference.symptom is Symptom.REWORDED and not difference.got:
        return f'the program left out "{_quote(difference.wanted)}"'
    cause = ""
    if crash:
        cause = f" at line {crash.line} of {crash.file}" if crash.file else ""
        cause += f" because of {crash.kind}"
    sources = {BOARD: "the board", SOLUTION: "the arrangement"}
    return _WHAT[difference.symptom].format(
        got=_quote(difference.got),
        wanted=_quote(difference.wanted),
        where="({},{})".format(*difference.cells[0]) if difference.cells else "",
        late=" after its last message" if difference.topic == ENDING else "",
        crash=cause,
        mines=_mines_around(charge),
        source=sources.get(difference.topic, "the Around line"),
    )


def _mines_around(charge: Charge) -> str:
    board, cells = charge.bout.board, charge.difference.cells
    near = board.mines.intersection(board.neighbours(cells[0])) if board and cells else ()
    where = ", ".join(f"({row},{column})" for row, column in sorted(near))
    if len(near) > 1:
        return f"{len(near)} mines are around it: {where}"
    return f"1 mine is next to it: {where}" if near else "no mine is next to it"


def _told_together(charge: Charge) -> list[Difference]:
    """All parts that one reply lacks or should not have are one fault."""
    if charge.difference.symptom not in _OF_PARTS:
        return [charge.difference]
    others = charge.bout.comparisons[charge.place].differences
    return [d for d in others if d.symptom in _OF_PARTS and d.check == charge.difference.check]


def _wrong_parts(charge: Charge) -> str:
    differences = _told_together(charge)
    missing = " and ".join(
        _PARTS.get(d.topic) or f'"{_quote(d.wanted)}"'
        for d in differences
        if d.symptom is Symptom.MISSING
    )
    reading = charge.bout.answers[charge.place].reading
    if reading.wordless and not reading.pictures:
        missing = missing.replace(_PARTS[BOARD], "a board of the right size", 1)
    extra = next((d for d in differences if d.symptom is Symptom.MISPLACED), None)
    if extra is None:
        return f"the reply lacks {missing}"
    printed = f'the program printed "{_quote(extra.got)}"'
    if extra.topic in charge.bout.comparisons[charge.place].found.heard:
        return f"{printed} more than once"
    return f"{printed} instead of {missing}" if missing else f"{printed}, which is not due there"


def _quote(text: str) -> str:
    if text.isspace():
        return "a blank"
    if len(text) == 1 and not text.isprintable():
        return f"the character with code {ord(text)}"
    text = " ".join(text.split())
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}..."
