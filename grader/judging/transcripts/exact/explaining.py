"""Putting what the exact comparison found into a sentence for the student."""

import re
from typing import NamedTuple

from grader.judging.faults import FaultKey
from grader.judging.transcripts.cases import RecordedCase
from grader.judging.transcripts.exact.comparison import Stop
from grader.judging.transcripts.exact.evidence import place
from grader.judging.transcripts.runs import CaseRun
from grader.judging.transcripts.sentences import HINTS, after_input, ending, quote
from grader.judging.transcripts.tokens import Parting, first_difference
from grader.model.program import BROKEN, State
from grader.model.settings import ComparisonRules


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
        # Unlike the line of a crash, its kind and its input are the same for a whole class.
        key = FaultKey("crash", (run.crash.kind, when)) if run.crash else FaultKey("hang", (when,))
        return Description(key, ending(run, case), HINTS.get(stop.state, ""))
    if stop.parting is None:
        return Description(FaultKey("no-end"), ending(run, case))
    return _wrong_text(stop, stop.parting, when, case, rules)


def _wrong_text(
    stop: Stop, found: Parting, when: str, case: RecordedCase, rules: ComparisonRules
) -> Description:
    ours, theirs = found.expected, found.actual
    at_ours, at_theirs = place(ours, theirs, rules), place(theirs, ours, rules)
    expected, actual = quote(stop.expected, at_ours), quote(stop.actual, at_theirs)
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
