"""Learning a program's own words once: which of its wordings stands for which message."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from grader.judging.transcripts.answers.lines import RULE, PrintedLine
from grader.judging.transcripts.answers.messages import Message, Purpose
from grader.judging.transcripts.answers.oracle import DueLine, TranscriptOracle
from grader.judging.transcripts.answers.pairing import LinePair
from grader.judging.transcripts.answers.values import share_of_values
from grader.judging.transcripts.answers.words import (
    ALIKE,
    Words,
    changes_sense,
    content,
    denies,
    has_word,
    similarity,
)

_NEARLY_THE_SAME = 0.8
_WEIGHT_OF_PLACE = 0.25


class OwnWords:
    """The meaning of each of a program's wordings. None has more than one."""

    def __init__(self, oracle: TranscriptOracle) -> None:
        self._oracle = oracle
        self._meanings: dict[Words, Message | None] = {}
        self._chatter: set[Words] = set()
        self._learnt: dict[Words, Message] = {}

    def meaning(self, line: PrintedLine) -> Message | None:
        """The message that a line stands for, if any."""
        return self._learnt.get(line.wording) or self.spelt_meaning(line)

    def spelt_meaning(self, line: PrintedLine) -> Message | None:
        """The message whose words a line has, but for typos."""
        if line.wording not in self._meanings:
            self._meanings[line.wording] = self._oracle.messages.worded(line.wording)
        return self._meanings[line.wording]

    def score(self, due: DueLine, shown: PrintedLine) -> float:
        """How well a line stands for a due one. Implements `pairing.Score`."""
        meaning, wanted = self.meaning(shown), due.message
        if (shown.wording == RULE) != (wanted.purpose is Purpose.RULE):
            return 0
        values = 0.6 * share_of_values(due.line, shown) + 0.1 * (due.line.text == shown.text)
        if meaning is wanted:
            return (0.3 if wanted.purpose is Purpose.RULE else 1.1) + values
        if shown.wording in self._chatter:
            return 0
        has_its_values = len(due.line.values) > 1 and shown.values == due.line.values
        if meaning and shown.words and not (has_its_values or _may_be_mixed_up(meaning, wanted)):
            return 0
        asks = wanted.purpose is Purpose.PROMPT and shown.text.endswith((":", "?", ">"))
        likeness = similarity(wanted.wording, shown.wording) ** 2 + 0.3 * asks + values
        return 0.01 + 0.2 * likeness if meaning and shown.words else 0.05 + likeness

    def learn(self, pairs: Iterable[LinePair]) -> None:
        """Give each unknown wording the message that it most resembles and most often replaces."""
        places: defaultdict[Words, Counter[Message | None]] = defaultdict(Counter)
        worded: dict[Message, Words] = {}
        for due, shown in pairs:
            if shown and (spelt := self.spelt_meaning(shown)):
                worded.setdefault(spelt, shown.wording)
            elif shown:
                places[shown.wording][
                    due.message if due and _may_replace(due, shown) else None
                ] += 1
        for wording, message in self._candidates(places):
            if wording not in self._learnt and _fits(wording, message, worded, places[wording]):
                self._learnt[wording] = message
                worded.setdefault(message, wording)
        self._chatter = {
            wording
            for wording, counts in places.items()
            if wording not in self._learnt
            and counts[None] > counts.total() / 2
            and wording[0].isalpha()
        }

    def _candidates(
        self, places: dict[Words, Counter[Message | None]]
    ) -> list[tuple[Words, Message]]:
        """Every wording with every message that it may stand for, the likeliest first."""
        scored = []
        for wording, counts in places.items():
            for message in self._oracle.messages:
                likeness = similarity(message.wording, wording)
                if likeness >= ALIKE or counts[message] > counts[None]:
                    share = counts[message] / counts.total()
                    scored.append((likeness + _WEIGHT_OF_PLACE * share, wording, message))
        scored.sort(key=lambda candidate: -candidate[0])
        return [(wording, message) for _, wording, message in scored]


def _may_be_mixed_up(printed: Message, due: Message) -> bool:
    """Whether one message in another's place is likelier than one missing and the other extra."""
    if Purpose.ANSWER not in (printed.purpose, due.purpose):
        return True
    is_near = printed in due.rivals or similarity(printed.wording, due.wording) >= ALIKE
    return printed.purpose is due.purpose and is_near


def _may_replace(due: DueLine, shown: PrintedLine) -> bool:
    """A line in another's place shows its meaning only if it has its words or its values."""
    if due.message.purpose is not Purpose.ANSWER or not due.line.values:
        return True
    return (
        share_of_values(due.line, shown) > 0 or similarity(due.line.wording, shown.wording) >= ALIKE
    )


def _fits(
    wording: Words,
    message: Message,
    worded: Mapping[Message, Words],
    places: Counter[Message | None],
) -> bool:
    """Whether a wording can stand for a message. `worded` has the program's wordings so far."""
    usual = worded.get(message)
    if denies(wording, message.wording) or _names_a_rival(wording, message, worded):
        return False
    if places[None] == places.total():
        # A line that replaces none must be unmistakable to count as one of the model's.
        return usual is not None and not changes_sense(wording, usual)
    if not places[message]:
        return usual is None and similarity(wording, message.wording) >= _NEARLY_THE_SAME
    if usual is None:
        return True
    # A program that has words for this message, and prints others, mostly means something else.
    words_decide = message.purpose is Purpose.PROMPT or (
        message.is_outcome and not message.computes
    )
    if words_decide and len(wording) <= len(usual) and changes_sense(wording, usual):
        return False
    return similarity(wording, usual) >= ALIKE and not denies(wording, usual)


def _names_a_rival(wording: Words, message: Message, worded: Mapping[Message, Words]) -> bool:
    """Whether it lacks the words that tell this outcome from another."""
    if message.purpose is not Purpose.ANSWER:
        return False
    for rival in message.rivals:
        ours = set(content(message.wording)) - set(rival.wording)
        theirs = set(content(rival.wording)) - set(message.wording)
        has_ours = any(has_word(wording, word) for word in ours)
        if ours and theirs and not has_ours and all(has_word(wording, word) for word in theirs):
            return True
    for rival, word in message.alternatives.items():
        is_left_out = set(wording) <= set(rival.wording)
        # Among several words, such as weekdays, a program that spells the others means another.
        is_another = len(message.alternatives) > 1 and worded.get(rival) == rival.wording
        if not has_word(wording, word) and (is_left_out or is_another):
            return True
    return False
