"""Putting a failed trial into a sentence for the student."""

import re
from typing import NamedTuple

from grader.judging.transcripts.cases import END_OF_INPUT, Case
from grader.judging.transcripts.compare import Difference, first_difference
from grader.judging.transcripts.evidence import place
from grader.judging.transcripts.trial import Trial
from grader.model.program import State
from grader.model.settings import ComparisonRules

_QUOTED_BEFORE, _QUOTED_AFTER = 50, 40


class Fault(NamedTuple):
    """What went wrong in one case. Faults with equal symptoms are taken for one."""

    symptom: tuple[str, ...]
    summary: str
    hint: str = ""


def describe(trial: Trial, case: Case, rules: ComparisonRules) -> Fault:
    """The fault that a failed trial shows."""
    when = _when(trial, case)
    if trial.crash:
        crash = trial.crash
        where = f" at line {crash.line} of {crash.file}" if crash.line else ""
        return Fault(
            ("crash", crash.kind, where or when),
            f"{when}, the program crashed{where}: {crash.kind}.",
        )
    if trial.state is State.HUNG:
        return Fault(
            ("hung", when),
            f"{when}, the program ran out of time, silently.",
            "Look for a loop whose condition never becomes false.",
        )
    if trial.state is State.FLOODED:
        return Fault(
            ("flooded", when),
            f"{when}, the program kept printing until it was stopped.",
            "Once a read has failed, every later one fails too, without waiting for input.",
        )
    if trial.difference is None:
        return Fault(("overran",), f"{when}, the program should have ended, but it went on.")
    return _wrong_text(trial, trial.difference, case, rules)


def _when(trial: Trial, case: Case) -> str:
    if not trial.sent:
        return "Before any input"
    typed = case.typed[trial.sent - 1]
    if typed == END_OF_INPUT:
        return "At the end of input"
    return f"After the input {_quote(typed, 0)}" if typed.strip() else "After an empty line"


def _wrong_text(trial: Trial, found: Difference, case: Case, rules: ComparisonRules) -> Fault:
    when = _when(trial, case)
    ours, theirs = found.expected, found.actual
    at_ours, at_theirs = place(ours, theirs, rules), place(theirs, ours, rules)
    expected, actual = _quote(trial.expected, at_ours), _quote(trial.actual, at_theirs)
    if _lacks_lines(trial.actual, at_theirs, trial.expected, at_ours):
        if trial.state is State.EXITED:
            return Fault(
                ("ended", _masked(expected)),
                f"{when}, the program ended without printing {expected}.",
            )
        return Fault(
            ("waited", _masked(expected)),
            f"{when}, the program waited for input without printing {expected}.",
            "Print each prompt before reading its answer, and read no more than is asked for.",
        )
    if _lacks_lines(trial.expected, at_ours, trial.actual, at_theirs):
        return Fault(
            ("extra", _masked(actual)),
            f"{when}, the program went on to print {actual}, where nothing more was expected.",
        )
    symptom = (found.before, ours.punctuation, ours.text, theirs.punctuation, theirs.text)
    # A number that is wrong under two checks may well be wrong for two reasons.
    scope = case.file.check if ours.is_number else ""
    return Fault(
        (scope, *map(_masked, symptom)),
        f"{when}, the program printed {actual} where {expected} was expected.",
        _hint(found, rules),
    )


def _lacks_lines(text: str, at: int, other: str, other_at: int) -> bool:
    """Whether `text` is over at a place where `other` starts a new line."""
    return not text[at:].strip() and not other[:other_at].rpartition("\n")[2].strip()


def _hint(found: Difference, rules: ComparisonRules) -> str:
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
    return f'"{before}{after}"'
