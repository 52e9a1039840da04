"""The pieces of which both comparisons make their sentences."""

import re

from grader.judging.faults import how_it_broke
from grader.judging.transcripts.cases import END_OF_INPUT, RecordedCase
from grader.judging.transcripts.runs import CaseRun
from grader.model.program import BROKEN, State

HINTS = {
    State.HUNG: "Look for a loop whose condition never becomes false.",
    State.FLOODED: "Once a read has failed, every later one fails too, without waiting for input.",
}

_QUOTED_BEFORE, _QUOTED_AFTER = 50, 40


def after_input(case: RecordedCase, turn: int) -> str:
    """How a sentence about one reply begins."""
    if case.written:
        return f"In the file {case.written}"
    if not turn:
        return "Before any input"
    typed = case.typed[turn - 1]
    if typed == END_OF_INPUT:
        return "At the end of input"
    return f'After the input "{quote(typed, 0)}"' if typed.strip() else "After an empty line"


def ending(run: CaseRun, case: RecordedCase) -> str:
    """The sentence about a run that crashed, hung or did not end."""
    what = (
        how_it_broke(run.state, run.crash)
        if run.state in BROKEN
        else "should have ended, but it went on"
    )
    return f"{after_input(case, len(run.replies) - 1)}, the program {what}."


def quote(text: str, at: int) -> str:
    """The line that holds `at`, cut down to the part around it."""
    at = min(at, len(text.rstrip()))
    before = re.sub(r"\s+", " ", text[:at].rpartition("\n")[2]).lstrip()
    after = re.sub(r"\s+", " ", text[at:].partition("\n")[0]).rstrip()
    if len(before) > _QUOTED_BEFORE:
        before = f"...{before[-_QUOTED_BEFORE:]}"
    if len(after) > _QUOTED_AFTER:
        after = f"{after[:_QUOTED_AFTER]}..."
    return before + after
