"""Putting what the exact comparison found into a sentence for the student."""

import re
from typing import NamedTuple

from grader.judging.faults import FaultKey, how_it_broke
from grader.judging.transcripts.cases import END_OF_INPUT, RecordedCase
from grader.judging.transcripts.evidence import place
from grader.judging.transcripts.exact import Stop
from grader.judging.transcripts.runs import CaseRun
from grader.judging.transcripts.tokens import Parting, first_difference
from grader.model.program import BROKEN, State
from grader.model.settings import ComparisonRules

_QUOTED_BEFORE, _QUOTED_AFTER = 50, 40


_HINTS = {
    State.HUNG: "Look for a loop whose condition never becomes false.",
    State.FLOODED: "Once a read has failed, every later one fails too, without waiting for input.",
}


class Description(NamedTuple):
    """What went wrong in one case."""

    key: FaultKey
    summary: str
    hint: str = ""
    expected: str = ""
    actual: str = ""


def describe(stop: Stop, run: CaseRun, case: RecordedCase, rules: ComparisonRules) -> Description:
    """The fault that a failed case shows."""
    when = after_input(case, min(stop.turn, len(run.replies) - 1))
    if stop.state in BROKEN:
        crash = run.crash
        where = (
            (crash.kind, f"{crash.file}:{crash.line}" if crash.line else when) if crash else (when,)
        )
        key = FaultKey("crash" if crash else "hang", where)
        summary = f"{when}, the program {how_it_broke(stop.state, crash)}."
        return Description(key, summary, _HINTS.get(stop.state, ""))
    if stop.parting is None:
        return Description(
            FaultKey("no-end"), f"{when}, the program should have ended, but it went on."
        )
    return _wrong_text(stop, stop.parting, when, case, rules)


def after_input(case: RecordedCase, turn: int) -> str:
    """How a sentence about one reply begins."""
    if not turn:
        return "Before any input"
    typed = case.typed[turn - 1]
    if typed == END_OF_INPUT:
        return "At the end of input"
    return f'After the input "{_quote(typed, 0)}"' if typed.strip() else "After an empty line"


def _wrong_text(
    stop: Stop, found: Parting, when: str, case: RecordedCase, rules: ComparisonRules
) -> Description:
    ours, theirs = found.expected, found.actual
    at_ours, at_theirs = place(ours, theirs, rules), place(theirs, ours, rules)
    expected, actual = _quote(stop.expected, at_ours), _quote(stop.actual, at_theirs)
    if _lacks_lines(stop.actual, at_theirs, stop.expected, at_ours):
        key = FaultKey("missing", (stop.state.value, _masked(expected)))
        if stop.state is State.EXITED:
            return Description(
                key, f'{when}, the program ended without printing "{expected}".', "", expected
            )
        return Description(
            key,
            f'{when}, the program waited for input without printing "{expected}".',
            "Print each prompt before reading its answer, and read no more than is asked for.",
            expected,
        )
    if _lacks_lines(stop.expected, at_ours, stop.actual, at_theirs):
        return Description(
            FaultKey("extra", (_masked(actual),)),
            f'{when}, the program went on to print "{actual}", where nothing more was expected.',
            actual=actual,
        )
    words = (found.before, ours.punctuation, ours.text, theirs.punctuation, theirs.text)
    # A number that is wrong under two checks may well be wrong for two reasons.
    scope = case.file.check if ours.is_number else ""
    return Description(
        FaultKey("wrong-text", (scope, *map(_masked, words))),
        f'{when}, the program printed "{actual}" where "{expected}" was expected.',
        _hint(found, rules),
        expected,
        actual,
    )


def _lacks_lines(text: str, at: int, other: str, other_at: int) -> bool:
    """Whether `text` is over at a place where `other` starts a new line."""
    return not text[at:].strip() and not other[:other_at].rpartition("\n")[2].strip()


def _hint(found: Parting, rules: ComparisonRules) -> str:
    ours, theirs = found.expected, found.actual
    a, b = ours.gap + ours.text, theirs.gap + theirs.text
    if ours.is_number and theirs.is_number:
        if not rules.tolerance and not first_difference(a, b, ComparisonRules(tolerance=1e-9)):
            return "The value is right, but it is not written with the digits that were asked for."
        return ""
    if not first_difference(a, b, ComparisonRules(ignore_case=True)):
        return "Upper and lower case count in this homework."
    return "Punctuation counts in this homework." if ours.text == theirs.text else ""


def _masked(text: str) -> str:
    return re.sub(r"[0-9][0-9.]*", "0", text)


def _quote(text: str, at: int) -> str:
    """The line that holds `at`, cut down to the part around it."""
    at = min(at, len(text.rstrip()))
    before = re.sub(r"\s+", " ", text[:at].rpartition("\n")[2]).lstrip()
    after = re.sub(r"\s+", " ", text[at:].partition("\n")[0]).rstrip()
    if len(before) > _QUOTED_BEFORE:
        before = f"...{before[-_QUOTED_BEFORE:]}"
    if len(after) > _QUOTED_AFTER:
        after = f"{after[:_QUOTED_AFTER]}..."
    return before + after
