"""From the differences in all of a program's runs to its faults, and how each is paid for."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from grader.judging.faults import FaultKey
from grader.judging.transcripts.answers.comparison import (
    OF_MESSAGES,
    ComparedStretch,
    Difference,
    DifferenceKind,
)
from grader.judging.transcripts.answers.lines import RULE, PrintedLine
from grader.judging.transcripts.answers.messages import Message, Purpose
from grader.judging.transcripts.answers.oracle import DueLine
from grader.judging.transcripts.answers.own_words import OwnWords
from grader.judging.transcripts.answers.words import changes_sense
from grader.judging.transcripts.cases import RecordedCase

# A program with a smaller share of right answers has no working whole to make allowances for.
_LEAST_RIGHT = 0.25


class Sighting(NamedTuple):
    """A difference, and where it was seen. `part` is what its case counts for."""

    difference: Difference
    case: RecordedCase
    part: str
    compared: ComparedStretch


class Payment(Enum):
    """How a fault is paid for."""

    SLIP = "a share of the wording penalty"
    ONCE = "one penalty, and its cases are judged on the rest"
    CASE = "its case fails"


@dataclass(frozen=True)
class ProgramFault:
    """All the sightings of one slip or fault."""

    key: FaultKey
    topic: tuple[str, ...]
    """What it is about. Unlike `key`, it does not depend on which cases were played."""
    sightings: Sequence[Sighting]
    payments: Sequence[Payment]
    """For each sighting."""

    @property
    def fails(self) -> set[str]:
        """The names of the cases that it fails."""
        pairs = zip(self.sightings, self.payments, strict=True)
        return {sighting.case.name for sighting, payment in pairs if payment is Payment.CASE}

    @property
    def may_be_the_answer(self) -> bool:
        """Whether it is a slip that reorders values, or changes words that may be the answer."""
        due, shown = self.sightings[0].difference.pair
        if self.key.kind != DifferenceKind.SLIP or not (due and shown):
            return False
        message = due.message
        in_words = message.is_outcome or (not message.computes and (message.varies or due.own))
        gives_values = message.computes and message.varies and not message.is_outcome
        is_answer = message.tells and in_words and not gives_values
        in_order = [key for key in shown.keys if key in due.line.values]
        if message.purpose is Purpose.ANSWER and _is_reordered(in_order, due.line.values):
            return True
        return is_answer and changes_sense(due.line.wording, shown.wording)


class _Facts(NamedTuple):
    """What the rules ask about one sighting."""

    difference: Difference
    parts: int
    """In the cases of how many checks the same fault was seen."""
    everywhere: bool
    """Whether it spoils every line of a routine message, which then is no check's own."""
    share_right: float


RULES: tuple[tuple[Callable[[_Facts], bool], Payment], ...] = (
    (lambda facts: facts.difference.kind is DifferenceKind.SLIP, Payment.SLIP),
    (lambda facts: facts.share_right < _LEAST_RIGHT, Payment.CASE),
    (lambda facts: facts.everywhere and facts.parts > 1, Payment.ONCE),
    (lambda facts: facts.difference.on_own_line, Payment.CASE),
    (lambda facts: facts.parts > 1, Payment.ONCE),
    (lambda facts: True, Payment.CASE),
)
"""The first that holds decides."""


def attribute(
    sightings: Sequence[Sighting], right: Sequence[DueLine], answers: int, words: OwnWords
) -> list[ProgramFault]:
    """Group the sightings into faults. Of so many `answers` that were due, these were `right`."""
    by_topic: defaultdict[tuple[str, ...], list[Sighting]] = defaultdict(list)
    for sighting in sightings:
        by_topic[_topic(sighting, words)].append(sighting)
    unslipped = [s for s in sightings if s.difference.kind is not DifferenceKind.SLIP]
    shown_right = {due.message for due in right}
    share_right = len(right) / answers if answers else 1
    faults = []
    for topic, alike in _together(by_topic).items():
        if topic[0] == DifferenceKind.SLIP and all(_goes_with_a_fault(s, unslipped) for s in alike):
            continue
        parts = len({sighting.part for sighting in alike})
        everywhere = _is_everywhere(alike, shown_right)
        payments = [_payment(_Facts(s.difference, parts, everywhere, share_right)) for s in alike]
        faults.append(ProgramFault(_key(topic, alike), topic, alike, payments))
    return faults


def _goes_with_a_fault(slip: Sighting, faults: Sequence[Sighting]) -> bool:
    """Whether a difference of wording is only a side of some fault, and so is paid for."""
    due, shown = slip.difference.pair
    if any(f.case is slip.case and f.difference.kind is DifferenceKind.LOST_STEP for f in faults):
        return True
    if due is None or shown is None:
        beside = [d.pair.due for d in slip.compared.differences if d.kind in OF_MESSAGES]
        is_frame = due and (due.message.purpose is Purpose.RULE or due.message.is_heading)
        if is_frame or (shown and shown.wording == RULE):
            return bool(beside)  # Answers take their rules and headings along.
        # What is left of an answer, such as its label, is no line of the student's own.
        return any(
            shown and other and set(shown.words) <= set(other.line.words) for other in beside
        )
    if not _edits(due.line, shown):
        # An int that makes 5 of 5.75 also makes 33 of 33.00.
        return any(
            f.difference.pair.due and f.difference.pair.due.message is due.message for f in faults
        )
    # One text for two messages is wrong for one of them.
    wrong = (
        f.difference.pair.shown for f in faults if f.difference.kind is DifferenceKind.WRONG_MESSAGE
    )
    return shown.wording != due.line.wording and any(
        line and line.wording == shown.wording for line in wrong
    )


def _is_everywhere(alike: Sequence[Sighting], shown_right: Collection[Message]) -> bool:
    dues = [sighting.difference.pair.due for sighting in alike]
    is_text = all(s.difference.kind in (*OF_MESSAGES, DifferenceKind.WRONG_VALUE) for s in alike)
    return is_text and all(
        d and d.message.is_routine and d.message not in shown_right for d in dues
    )


def _is_reordered(shown: Sequence[str], due: Sequence[str]) -> bool:
    return list(shown) != list(due) and sorted(shown) == sorted(due)


def _payment(facts: _Facts) -> Payment:
    return next(payment for holds, payment in RULES if holds(facts))


def _topic(sighting: Sighting, words: OwnWords) -> tuple[str, ...]:
    """What makes two differences one fault. Wrong and missing lines of one message are one."""
    kind, (due, shown) = sighting.difference.kind, sighting.difference.pair
    if kind is DifferenceKind.SLIP:
        return (kind, *_slip(due.message if due else None, due.line if due else None, shown))
    if kind in (DifferenceKind.CRASH, DifferenceKind.HANG, DifferenceKind.NO_END):
        at_the_end = not sighting.difference.on_own_line
        return (
            (kind, "at the end")
            if at_the_end or not due
            else (kind, "before", *due.message.wording)
        )
    if kind is DifferenceKind.LOST_STEP:
        return (kind, *(due.message.wording if due else ()), "/", *(shown.wording if shown else ()))
    message = due.message if due else shown and words.meaning(shown)
    return ("text", *(message.wording if message else ()))


def _slip(
    message: Message | None, due: PrintedLine | None, shown: PrintedLine | None
) -> tuple[str, ...]:
    if message and due and shown:
        edits = _edits(due, shown)
        # The same change of symbols in each line of a menu was made once.
        in_menu = message.purpose is Purpose.MENU and due.keys == shown.keys
        # So was the same change around each of several words, such as weekdays.
        return ("changed", *(["menu"] if in_menu else message.frame), "/", *edits)
    line = due or shown
    assert line
    wording = (re.sub(r"(.)\1+", r"\1", line.text),) if line.wording == RULE else line.wording
    return (
        "left out" if due else "added",
        *(word for word in wording if not re.fullmatch(r"[a-z]", word)),
    )


def _edits(due: PrintedLine, shown: PrintedLine) -> list[str]:
    """The words and symbols that were dropped and added, whatever the values and their number."""
    if due.wording == RULE:
        old, new = "".join(due.text.split()), "".join(shown.text.split())
        return [*sorted(set(old)), "to", *sorted(set(new)), f"{len(new) - len(old):+}"]
    ours, theirs = _pieces(due, due), _pieces(shown, due)
    return [
        *(f"-{piece}" for piece in sorted(ours - theirs)),
        *(f"+{piece}" for piece in sorted(theirs - ours)),
    ]


def _pieces(line: PrintedLine, due: PrintedLine) -> Counter[str]:
    """The words of a line as they are spelt, and its symbols."""
    return Counter(
        token.text
        for token, key in zip(line.tokens, line.keys, strict=True)
        if key not in due.values and not token.is_number
    ) + Counter(set(re.findall(r"[^\w\s]", re.sub(r"-?\d+\.?\d*(?<!\.)", "", line.text))))


def _together(
    by_topic: dict[tuple[str, ...], list[Sighting]],
) -> dict[tuple[str, ...], list[Sighting]]:
    """Lines that are always added together, or wrong or left out together, are one fault."""
    merged: dict[tuple[str, ...], list[Sighting]] = {}
    first_with: dict[Hashable, tuple[str, ...]] = {}
    for topic, alike in by_topic.items():
        sort = topic[:2] if topic[0] == DifferenceKind.SLIP else topic[:1]
        places = frozenset(sighting.compared for sighting in alike)
        due = alike[0].difference.pair.due
        is_routine = sort == ("text",) and due is not None and due.message.is_routine
        stands_alone = (
            is_routine or "changed" in sort or sort[0] not in ("text", DifferenceKind.SLIP)
        )
        first = first_with.setdefault((topic if stands_alone else sort, places), topic)
        merged.setdefault(first, []).extend(alike)
    return merged


def _key(topic: tuple[str, ...], alike: Sequence[Sighting]) -> FaultKey:
    """A wrong answer's id holds what was printed, so that accepting it accepts no other."""
    kind = alike[0].difference.kind
    if topic[0] != "text":
        return FaultKey(kind, topic[1:])
    printed = {
        f"{s.case.name} {due.line.values if due else ''} {_content(shown, s.difference.kind)}"
        for s in alike
        for due, shown in [s.difference.pair]
    }
    return FaultKey(kind, (*topic[1:], *sorted(printed)))


def _content(shown: PrintedLine | None, kind: DifferenceKind) -> object:
    return shown and (
        shown.keys if kind is DifferenceKind.WRONG_MESSAGE or not shown.values else shown.values
    )
