"""The model's messages: the fixed words that its lines have in common."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property

from grader.judging.transcripts.answers.lines import RULE, PrintedLine
from grader.judging.transcripts.answers.reading import Vocabulary
from grader.judging.transcripts.answers.words import Words, content, is_variant

Replies = Mapping[str, Sequence[Sequence[PrintedLine]]]
"""For each case, the lines of each of the model's replies."""

_OPERATORS = re.compile(r"[<>+*/%#=]")
_SHORTEST_WORD_WITH_A_TYPO = 7


class Purpose(Enum):
    """What a message is there for. Only an answer can be wrong or left out."""

    ANSWER = "answer"
    PROMPT = "prompt"
    MENU = "menu"
    RULE = "rule"


@dataclass(eq=False)
class Message:
    """Fixed words of the model's, and what all its lines show about them."""

    wording: Words
    lines: list[PrintedLine] = field(default_factory=list)
    purpose: Purpose = Purpose.ANSWER
    computes: bool = False
    """Whether it ever has a value that was not typed."""
    is_outcome: bool = False
    """Whether the same question is at times answered without it, as "not found" is."""
    rivals: list["Message"] = field(default_factory=list)
    """The other outcomes of those questions."""
    frame: Words = ()
    """Its wording without the one word in which it differs from like messages, such as a day."""
    is_routine: bool = False
    """Whether most checks show it, and mostly in the same lines, as with a status line."""
    varies: bool = False
    """Whether its values differ from line to line."""
    is_heading: bool = False
    """Whether it only announces the answers below it."""
    is_list: bool = False
    """Whether its lines differ in how many values they have."""
    operators: frozenset[tuple[int, str]] = frozenset()

    @property
    def tells(self) -> bool:
        """Whether a reply says something else with it than without it."""
        return self.purpose is Purpose.ANSWER and not self.is_heading

    @cached_property
    def alternatives(self) -> dict["Message", str]:
        """The rivals that differ from it in one word, each with its own word that they replace."""
        changes = {rival: set(self.wording) - set(rival.wording) for rival in self.rivals}
        return {
            rival: min(words)
            for rival, words in changes.items()
            if len(words) == 1 < len(self.wording) == len(rival.wording)
        }


def operators_of(line: PrintedLine) -> tuple[int, str]:
    """The symbols that may be a line's answer, as in `3 < 5`, and the count of its values."""
    return len(line.values), "".join(_OPERATORS.findall(line.text))


class Messages:
    """All the messages of some transcripts, in the order in which they first come."""

    def __init__(self, replies: Replies, vocabularies: Mapping[str, Vocabulary]) -> None:
        self._all: list[Message] = []
        self._by_wording: dict[Words, Message] = {}
        for case, lines in replies.items():
            for line in (line for reply in lines for line in reply):
                self._add(line, vocabularies[case])
        for message in self._all:
            message.varies = len({line.values for line in message.lines}) > 1
            message.is_list = len({len(line.values) for line in message.lines}) > 1
            message.operators = frozenset(map(operators_of, message.lines))
        self._find_frames()

    def __iter__(self) -> Iterator[Message]:
        return iter(self._all)

    def of(self, line: PrintedLine) -> Message:
        """The message of a line of the model's."""
        return self._by_wording[line.wording]

    def worded(self, wording: Words) -> Message | None:
        """The message that has just these words, but for small words and single letters."""
        if wording in self._by_wording:
            return self._by_wording[wording]
        return next((m for m in self._all if is_variant(m.wording, wording)), None)

    def _add(self, line: PrintedLine, vocabulary: Vocabulary) -> None:
        message = self._by_wording.get(line.wording) or self._new_wording(line.wording)
        message.lines.append(line)
        if not message.computes:
            message.computes = not all(vocabulary.was_typed(v, line.turn) for v in line.values)

    def _new_wording(self, wording: Words) -> Message:
        """Model solutions, too, spell one message in two ways."""
        alike = (m for m in self._all if len(content(m.wording)) == len(content(wording)))
        message = next(
            (m for m in alike if is_variant(m.wording, wording, _SHORTEST_WORD_WITH_A_TYPO)), None
        )
        if message is None:
            message = Message(wording, purpose=Purpose.RULE if wording == RULE else Purpose.ANSWER)
            self._all.append(message)
        self._by_wording[wording] = message
        return message

    def _find_frames(self) -> None:
        gapped = {
            m: [(*m.wording[:i], "", *m.wording[i + 1 :]) for i in range(len(m.wording))]
            for m in self._all
        }
        counts = Counter(frame for frames in gapped.values() for frame in frames)
        for message, frames in gapped.items():
            commonest = max(frames, key=counts.__getitem__)
            message.frame = (
                commonest if counts[commonest] > 1 and len(commonest) > 2 else message.wording
            )
