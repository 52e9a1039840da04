"""All the differences between a run and its transcript. Nothing here knows of checks or prices."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from grader.judging.prompts import last_line, last_spoken, letters, without_pauses
from grader.judging.transcripts.answers.line_breaks import rebreak
from grader.judging.transcripts.answers.lines import PrintedLine, split_lines
from grader.judging.transcripts.answers.messages import Purpose
from grader.judging.transcripts.answers.oracle import DueLine, Stretch, TranscriptOracle
from grader.judging.transcripts.answers.own_words import OwnWords
from grader.judging.transcripts.answers.pairing import LinePair, pair_lines
from grader.judging.transcripts.answers.values import gives_values
from grader.judging.transcripts.answers.words import ALIKE, denies, similarity
from grader.judging.transcripts.runs import CaseRun
from grader.judging.transcripts.tokens import first_difference
from grader.model.settings import ComparisonRules

# Beyond so much more than is due, a reply has shown all that it can.
_MOST_SPARE_LINES = 200
_MOST_SPARE_CHARACTERS = 1000
_SAME_LINE = 0.85


class DifferenceKind(StrEnum):
    """The ways in which a run can differ. The values are public, as the kinds of faults."""

    SLIP = "slip"
    WRONG_VALUE = "wrong-value"
    WRONG_MESSAGE = "wrong-message"
    WRONG_ORDER = "wrong-order"
    MISSING = "missing"
    EXTRA = "extra"
    CRASH = "crash"
    HANG = "hang"
    NO_END = "no-end"
    LOST_STEP = "lost-step"


OF_MESSAGES = (
    DifferenceKind.MISSING,
    DifferenceKind.EXTRA,
    DifferenceKind.WRONG_MESSAGE,
    DifferenceKind.WRONG_ORDER,
)
"""The kinds in which other messages come than are due."""

# A missing and an extra line: how many prompts apart, whether they must be one line, and the kind.
_JOINS = (
    (0, True, DifferenceKind.WRONG_ORDER),
    (1, True, DifferenceKind.SLIP),
    (0, False, DifferenceKind.WRONG_MESSAGE),
)


@dataclass(frozen=True, eq=False)
class Difference:
    """One way in which one stretch of a run differs."""

    kind: DifferenceKind
    pair: LinePair
    on_own_line: bool = False
    """Whether it spoils something that the cases of other checks do not show."""


@dataclass(frozen=True, eq=False)
class ComparedStretch:
    """A stretch of a transcript beside what the program printed there."""

    stretch: Stretch
    pairs: Sequence[LinePair]
    differences: Sequence[Difference] = ()


class RunComparer:
    """Compares the runs of one program, having learnt its own words from all of them."""

    def __init__(
        self, oracle: TranscriptOracle, runs: Mapping[str, CaseRun], rules: ComparisonRules
    ) -> None:
        self._oracle = oracle
        self._rules = rules
        self.words = OwnWords(oracle)
        self.cases = [case for case in oracle.cases if case.name in runs]
        self._reader = oracle.reader.knowing(
            oracle.reader.read(text[:_MOST_SPARE_CHARACTERS], case.name, turn)
            for case in self.cases
            for turn, reply in enumerate(runs[case.name].replies)
            for text in dict.fromkeys(split_lines(reply)[:_MOST_SPARE_LINES])
        )
        self._shown = {
            case.name: list(self._read(case.name, runs[case.name])) for case in self.cases
        }
        self.words.learn(
            pair for name in self._shown for each in self._paired(name) for pair in each.pairs
        )

    def compare(self, case: str) -> list[ComparedStretch]:
        """Each stretch of a case that the program was there for, with its differences."""
        compared = [
            replace(each, differences=list(self._differences(each, case)))
            for each in self._paired(case)
        ]
        return self._with_moves(compared)

    def _read(self, case: str, run: CaseRun) -> Iterator[tuple[Stretch, list[PrintedLine] | None]]:
        """The lines of each stretch; None where they are just the model's."""

        def read(text: str, turn: int) -> PrintedLine:
            return self._reader.read(text, case, turn)

        replies = _without_pause(run.replies, self._oracle.stretches[case][-1])
        for stretch in self._oracle.stretches[case]:
            if stretch.turns.start >= len(replies):
                return
            due = [each.line for each in stretch.due]
            texts = [
                (text, turn)
                for turn in stretch.turns
                if turn < len(replies)
                for text in split_lines(replies[turn])
            ]
            expected, actual = (
                "\n".join(line.text for line in due),
                "\n".join(text for text, _ in texts),
            )
            if first_difference(expected, actual, self._rules) is None:
                yield stretch, None
            else:
                longest = 2 * len(expected) + _MOST_SPARE_CHARACTERS
                kept = texts[: sum(len(line.keys) + 2 for line in due) + _MOST_SPARE_LINES]
                shown = (read(text[:longest], turn) for text, turn in kept)
                yield stretch, rebreak(due, list(shown), read)

    def _paired(self, case: str) -> Iterator[ComparedStretch]:
        for stretch, shown in self._shown[case]:
            if shown is None:
                yield ComparedStretch(stretch, [LinePair(due, due.line) for due in stretch.due])
            else:
                yield ComparedStretch(stretch, pair_lines(stretch.due, shown, self.words.score))

    def _differences(self, compared: ComparedStretch, case: str) -> Iterator[Difference]:
        for place, pair in enumerate(compared.pairs):
            due, shown = pair
            if due and shown:
                if kind := self._kind_of_change(due, shown, case):
                    yield Difference(kind, pair, due.own)
            elif due:
                is_left_out = due.message.tells or _is_lost_option(due, compared)
                yield Difference(
                    DifferenceKind.MISSING if is_left_out else DifferenceKind.SLIP, pair, due.own
                )
            elif shown and self._gives_an_answer(shown, compared.pairs[:place]):
                yield Difference(
                    DifferenceKind.EXTRA, pair, self._rivals_own_line(shown, compared.stretch)
                )
            else:
                yield Difference(DifferenceKind.SLIP, pair)

    def _kind_of_change(self, due: DueLine, shown: PrintedLine, case: str) -> DifferenceKind | None:
        if shown is due.line or first_difference(due.line.text, shown.text, self._rules) is None:
            return None
        message, meaning = due.message, self.words.meaning(shown)
        vocabulary = self._oracle.reader.vocabularies[case]
        read = [word for word in due.line.words if vocabulary.has(word, due.line.turn)]
        has_values = gives_values(due, shown, self._rules, read)
        if message.purpose is not Purpose.ANSWER:
            # Only a prompt that counts, such as "Player 2:", has a value to get wrong.
            counts = (
                message.varies and meaning is message and len(shown.values) == len(due.line.values)
            )
            return DifferenceKind.WRONG_VALUE if counts and not has_values else DifferenceKind.SLIP
        if meaning is message or self._is_relabelled(due, shown):
            return DifferenceKind.SLIP if has_values else DifferenceKind.WRONG_VALUE
        return DifferenceKind.WRONG_MESSAGE if has_values or meaning else DifferenceKind.WRONG_VALUE

    def _is_relabelled(self, due: DueLine, shown: PrintedLine) -> bool:
        """Where the values are the answer, any words will do that are not another message's."""
        is_other_message = bool(shown.words) and self.words.spelt_meaning(shown) is not None
        gives_the_answer = due.message.computes and due.message.varies and bool(due.line.values)
        if not gives_the_answer or is_other_message or denies(due.line.wording, shown.wording):
            return False
        meaning = self.words.meaning(shown)
        return not (meaning and shown.words and meaning.is_outcome and due.message.is_outcome)

    def _gives_an_answer(self, extra: PrintedLine, before: Sequence[LinePair]) -> bool:
        """Whether an extra line is one of the model's answers, or more of the list above it."""
        if extra.words or extra.is_picture:
            return self._is_models_answer(extra)
        above = next((due for due, _ in reversed(before) if due), None)
        if not extra.values:
            return False
        return bool(above and above.message.is_list) or self._is_models_answer(extra)

    def _is_models_answer(self, extra: PrintedLine) -> bool:
        meaning = self.words.meaning(extra)
        return meaning is not None and meaning.tells

    def _rivals_own_line(self, extra: PrintedLine, stretch: Stretch) -> bool:
        own = [
            due.message for due in stretch.due if due.own and due.message.purpose is Purpose.ANSWER
        ]
        meaning = self.words.meaning(extra)
        if meaning is None or meaning.is_outcome:
            return bool(own)
        return any(m is meaning or similarity(m.wording, meaning.wording) >= ALIKE for m in own)

    def _with_moves(self, compared: list[ComparedStretch]) -> list[ComparedStretch]:
        """Join each missing line with the extra line that it became, if there is one."""
        found = [(number, d) for number, each in enumerate(compared) for d in each.differences]
        missing = [
            (n, d, d.pair.due) for n, d in found if d.kind is DifferenceKind.MISSING and d.pair.due
        ]
        extras = [
            (n, d, d.pair.shown)
            for n, d in found
            if d.kind is DifferenceKind.EXTRA and d.pair.shown
        ]
        changed: dict[Difference, Difference | None] = {}
        for distance, is_same_line, kind in _JOINS:
            for (number, lack, due), (other, extra, shown) in itertools.product(
                missing[:_MOST_SPARE_LINES], extras[:_MOST_SPARE_LINES]
            ):
                if abs(other - number) != distance or lack in changed or extra in changed:
                    continue
                meaning = self.words.meaning(shown)
                is_repeat = any(it.message is meaning for it in compared[other].stretch.due)
                if (
                    self._stands_for(due, shown)
                    if is_same_line
                    else meaning is due.message or not is_repeat
                ):
                    own = due.own or (not is_same_line and is_repeat and extra.on_own_line)
                    changed |= {lack: Difference(kind, LinePair(due, shown), own), extra: None}
        return [
            replace(
                each, differences=list(filter(None, (changed.get(d, d) for d in each.differences)))
            )
            for each in compared
        ]

    def _stands_for(self, due: DueLine, shown: PrintedLine) -> bool:
        return self.words.meaning(shown) is due.message and gives_values(due, shown, self._rules)


def _without_pause(replies: Sequence[str], closing: Stretch) -> list[str]:
    """The replies without a closing "Press any key", unless the model ends much like that."""
    last = last_spoken(replies)
    due = closing.due[-1].line.text if closing.due else ""
    kept = max(
        without_pauses(replies[last]),
        replies[last],
        key=lambda text: _is_alike(last_line(text), due),
    )
    return [*replies[:last], kept, *replies[last + 1 :]]


def _is_alike(shown: str, due: str) -> bool:
    return similarity((letters(shown),), (letters(due),)) >= _SAME_LINE


def _is_lost_option(due: DueLine, compared: ComparedStretch) -> bool:
    """A menu that is not shown again is a slip. One that lacks an option hides it from the user."""
    if due.message.purpose is not Purpose.MENU or not due.line.values:
        return False
    menu_shown = any(
        d and s and d.message.purpose is Purpose.MENU and d.line.values for d, s in compared.pairs
    )
    in_menu = [s for d, s in compared.pairs if s and (not d or d.message.purpose is Purpose.MENU)]
    return menu_shown and all(due.line.values[0] not in line.keys for line in in_menu)
