"""Telling a fault to the student: one sentence, a hint, and the game that shows it."""

from collections.abc import Sequence

from grader.findings import Failure
from grader.minesweeper.evidence import evidence
from grader.minesweeper.hints import hint
from grader.minesweeper.ledger import SHAPES, Charge
from grader.minesweeper.matching.difference import BOARD, ENDING, SOLUTION, Difference, Symptom
from grader.minesweeper.steps import REFUSED, Act
from grader.minesweeper.table import Table

_AFTER = {
    Act.START: "At the start",
    Act.SIZE: "After you gave the size {typed}",
    Act.BOMBS: "After you asked for {typed} bomb(s) on a {size} board",
    Act.BAD_BOMBS: "After you asked for {typed} bombs on a {size} board",
    Act.BAD_CHOICE: "After you typed {typed} at the menu",
    Act.BAD_CELL: "After you gave {cell} for choice {choice} on a {size} board",
    Act.CHOOSE_PEEK: "After you chose 1",
    Act.CHOOSE_OPEN: "After you chose 2",
    Act.PEEK: "After you peeked at {cell}",
    Act.PEEK_OPENED: "After you peeked at {cell}, which was already open",
    Act.OPEN: "After you opened {cell}",
    Act.REOPEN: "After you opened {cell} a second time",
    Act.LOSE: "After you opened the mine at {cell}",
    Act.WIN: "After you opened {cell}, the last safe cell",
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
    Symptom.ENDED: "the program ended the game, although it was not over",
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
    Symptom.MISSING: "the reply lacks {missing}",
    Symptom.MISPLACED: 'the program printed "{got}", which does not belong there',
    Symptom.WRONG_CELL: "the message names the cell {got}",
    Symptom.NOT_SHOWN: "the board shows {got} at {where} instead of {wanted}",
    Symptom.MINE_SHOWN: "the program shows {got} for {where} instead of its count, {wanted}",
    Symptom.COVERED_AGAIN: "the board shows {where} covered, although it had been opened",
    Symptom.UNCOVERED: "the board shows {got} at {where}, which was never opened",
    Symptom.BAD_FLOOD: "the flood around this 0 left {got} at {where} instead of {wanted}",
    Symptom.WRONG_SOLUTION: "the arrangement shows {got} at {where} instead of {wanted}",
    Symptom.WRONG_COUNT: "{source} gives {got} for {where}, which has {wanted} mine(s) around it",
    Symptom.REWORDED: 'the program printed "{got}" instead of "{wanted}"',
    Symptom.SYMBOL: "the board shows {got} where the handout has {wanted}",
    Symptom.FRAMED: "the board's rows have borders or labels that the handout's do not",
    Symptom.SWAPPED: "the parts of the reply came in another order than the handout's",
    Symptom.PAUSED: "the program waited for a key before the game was over",
    Symptom.AXES: "the program showed another cell, because it takes coordinates {got}",
}
_PARTS = {BOARD: "a board of the right size", SOLUTION: "the board with all mines and counts"}
_LONGEST_QUOTE = 300


def explain(faults: Sequence[tuple[bool, Charge]], table: Table) -> list[Failure]:
    """One failure for each fault. Parts that are missing from one reply are one fault."""
    failures: dict[str, Failure] = {}
    for hidden, charge in faults:
        shown = evidence(charge.bout, charge.place, _told_together(charge), table.catalog)
        crash = charge.bout.crash if charge.difference.symptom is Symptom.CRASH else None
        sentence = summary(charge)
        # The same parts may go missing in games that differ only in their cells.
        key = _missing(charge) if charge.difference.symptom is Symptom.MISSING else sentence
        failures.setdefault(key, Failure(sentence, hint(charge), shown, crash, hidden))
    return list(failures.values())


def summary(charge: Charge) -> str:
    """What went wrong, in one sentence."""
    difference, step, setup = charge.difference, charge.step, charge.bout.setup
    size = f"{setup.rows}x{setup.columns}"
    if difference.symptom is Symptom.MINE_COUNT:
        sentence = (
            f"After you asked for {difference.wanted} bomb(s) on a {size} board, "
            f"the program placed {difference.got}"
        )
    else:
        typed = charge.bout.typed[charge.place] or ""
        cell = f"({typed.replace(' ', ',')})"
        after = _AFTER[step.act].format(typed=typed, size=size, cell=cell, choice=2 - step.peeking)
        if charge.check == SHAPES and size not in after:
            after = f"On a {size} board, {after[0].lower()}{after[1:]}"
        sentence = f"{after}, {_what(charge)}"
    if charge.cause:
        sentence += f"; this happens only after {_BECAUSE[charge.cause]}"
    return f"{sentence}."


def _what(charge: Charge) -> str:
    difference, crash = charge.difference, charge.bout.crash
    cause = ""
    if crash:
        cause = f" at line {crash.line} of {crash.file}" if crash.file else ""
        cause += f" from {crash.kind}"
        if charge.step.act in REFUSED:
            cause += ", instead of refusing it"
    sources = {BOARD: "the board", SOLUTION: "the arrangement"}
    return _WHAT[difference.symptom].format(
        got=_quote(difference.got),
        wanted=_quote(difference.wanted),
        where="({},{})".format(*difference.cells[0]) if difference.cells else "",
        late=" after its last message" if difference.topic == ENDING else "",
        crash=cause,
        missing=_missing(charge),
        source=sources.get(difference.topic, "the Around line"),
    )


def _told_together(charge: Charge) -> list[Difference]:
    if charge.difference.symptom is not Symptom.MISSING:
        return [charge.difference]
    others = charge.bout.comparisons[charge.place].differences
    return [d for d in others if (d.symptom, d.check) == (Symptom.MISSING, charge.difference.check)]


def _missing(charge: Charge) -> str:
    names = [
        "the menu" if d.topic == "menu" else _PARTS.get(d.topic) or f'"{_quote(d.wanted)}"'
        for d in _told_together(charge)
    ]
    return " and ".join(names)


def _quote(text: str) -> str:
    if text.isspace():
        return "a blank"
    if len(text) == 1 and not text.isprintable():
        return f"the character with code {ord(text)}"
    text = " ".join(text.split())
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}..."
