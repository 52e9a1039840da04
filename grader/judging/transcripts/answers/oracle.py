"""What the transcripts expect: each case's lines, the message of each, and whose own it is."""

import itertools
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from typing import NamedTuple

from grader.judging.prompts import is_prompt, without_pauses
from grader.judging.transcript_file import ExpectedTurn
from grader.judging.transcripts.answers.lines import RULE, PrintedLine
from grader.judging.transcripts.answers.reading import LineReader
from grader.judging.transcripts.answers.words import Words, content, is_variant
from grader.judging.transcripts.cases import RecordedCase, Transcript
from grader.judging.transcripts.written_files import case_of

_ASKS = re.compile(r"\b(enter|choose|select|press|type|input|give|gir\w*|seç\w*)\b", re.IGNORECASE)
_OPERATORS = re.compile(r"[<>+*/%#=]")
_LONGEST_SHORT_WORD = 6
_MENU_SHARE = 0.6
_ROUTINE_SHARE = 0.75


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
    """Whether nearly all checks show it, and mostly in the same lines, as with a status line."""
    varies: bool = False
    """Whether its values differ from line to line."""
    is_list: bool = False
    """Whether its lines differ in how many values they have."""
    operators: frozenset[tuple[int, str]] = frozenset()

    @cached_property
    def alternatives(self) -> dict["Message", str]:
        """The rivals that differ from it in one word, each with its own word that they replace."""
        changes = {rival: set(self.wording) - set(rival.wording) for rival in self.rivals}
        return {
            rival: min(words)
            for rival, words in changes.items()
            if len(words) == 1 < len(self.wording) == len(rival.wording)
        }


class DueLine(NamedTuple):
    """A line of a transcript. It is `own` if the cases of other checks do not show it."""

    line: PrintedLine
    message: Message
    own: bool


class Stretch(NamedTuple):
    """The turns from one prompt to the next. Within them, text may come sooner or later."""

    turns: range
    due: tuple[DueLine, ...]


class _Exchange(NamedTuple):
    """One reply of the model's, and what it replies to."""

    case: RecordedCase
    lines: list[PrintedLine]
    prompt: Message | None
    typed: str
    question: tuple[str, ...]
    """All that was typed since the model last gave an answer."""


def operators_of(line: PrintedLine) -> tuple[int, str]:
    """The symbols that may be a line's answer, as in `3 < 5`, and the count of its values."""
    return len(line.values), "".join(_OPERATORS.findall(line.text))


class TranscriptOracle:
    """All that can be learnt from some cases, with nothing marked up by the TA."""

    def __init__(
        self, cases: Sequence[RecordedCase], transcripts: Mapping[str, Transcript]
    ) -> None:
        transcripts = {case.name: _without_pause(transcripts[case.name]) for case in cases}
        self.cases = cases
        self.transcripts = transcripts
        self.reader = LineReader(cases, transcripts)
        self.messages: list[Message] = []
        self._by_wording: dict[Words, Message] = {}
        replies = {case.name: self._read_replies(case) for case in cases}
        for message in self.messages:
            message.varies = len({line.values for line in message.lines}) > 1
            message.is_list = len({len(line.values) for line in message.lines}) > 1
            message.operators = frozenset(map(operators_of, message.lines))
        self._find_frames()
        self._find_prompts(replies)
        self._with_menu = self._find_menus(replies)
        exchanges = [each for case in cases for each in self._exchanges(case, replies[case.name])]
        self._find_outcomes(exchanges)
        own = self._own_lines(exchanges)
        self._find_routine(exchanges, own)
        self.stretches = {
            name: list(self._stretches(lines, own)) for name, lines in replies.items()
        }

    def answers(self, cases: Iterable[str]) -> int:
        """How many lines of these cases' transcripts are answers."""
        lines = (due for name in cases for stretch in self.stretches[name] for due in stretch.due)
        return sum(due.message.purpose is Purpose.ANSWER for due in lines)

    def part_of(self, case: RecordedCase) -> str:
        """What a case counts for. Where the rubric is a single check, each case stands alone."""
        return (
            case.file.check if len({c.file.check for c in self.cases}) > 1 else case_of(case.name)
        )

    def message_worded(self, wording: Words) -> Message | None:
        """The message that has just these words, but for small words and single letters."""
        if wording in self._by_wording:
            return self._by_wording[wording]
        return next((m for m in self.messages if is_variant(m.wording, wording)), None)

    def _message(self, line: PrintedLine) -> Message:
        return self._by_wording[line.wording]

    def _read_replies(self, case: RecordedCase) -> list[list[PrintedLine]]:
        replies: list[list[PrintedLine]] = [[] for _ in self.transcripts[case.name].turns]
        for line in self.reader.model_lines(case.name):
            message = self._by_wording.get(line.wording) or self._new_wording(line.wording)
            message.lines.append(line)
            if not message.computes:
                typed = self.reader.vocabularies[case.name].typed_by(line.turn)
                message.computes = not typed.issuperset(line.values)
            replies[line.turn].append(line)
        return replies

    def _new_wording(self, wording: Words) -> Message:
        """Model solutions, too, spell one message in two ways."""
        alike = (m for m in self.messages if len(content(m.wording)) == len(content(wording)))
        message = next(
            (m for m in alike if is_variant(m.wording, wording, _LONGEST_SHORT_WORD + 1)), None
        )
        if message is None:
            message = Message(wording, purpose=Purpose.RULE if wording == RULE else Purpose.ANSWER)
            self.messages.append(message)
        self._by_wording[wording] = message
        return message

    def _find_frames(self) -> None:
        gapped = {
            m: [(*m.wording[:i], "", *m.wording[i + 1 :]) for i in range(len(m.wording))]
            for m in self.messages
        }
        counts = Counter(frame for frames in gapped.values() for frame in frames)
        for message, frames in gapped.items():
            commonest = max(frames, key=counts.__getitem__)
            message.frame = (
                commonest if counts[commonest] > 1 and len(commonest) > 2 else message.wording
            )

    def _find_prompts(self, replies: Mapping[str, list[list[PrintedLine]]]) -> None:
        """A prompt is mostly the last line before an input, and reads like a request."""
        asked = Counter[Message]()
        for name, lines in replies.items():
            opening = lines[0][-1].text if lines[0] else ""
            for reply in lines if self.transcripts[name].waits else lines[:-1]:
                worded = [line for line in reply if line.wording != RULE]
                if worded and (
                    is_prompt(worded[-1].text, opening) or _ASKS.search(worded[-1].text)
                ):
                    asked[self._message(worded[-1])] += not worded[-1].is_picture
        for message, count in asked.items():
            if 2 * count >= len(message.lines):
                message.purpose = Purpose.PROMPT

    def _prompt_of(self, reply: Sequence[PrintedLine]) -> Message | None:
        """What a reply ends by asking. A bare `>` asks too."""
        messages = [self._message(line) for line in reply if line.wording != RULE]
        if messages and messages[-1].purpose is Purpose.PROMPT:
            return messages[-1]
        return (
            self._message(reply[-1])
            if reply and reply[-1].text.endswith((">", "?", ":")) and reply[-1].wording == RULE
            else None
        )

    def _find_menus(self, replies: Mapping[str, list[list[PrintedLine]]]) -> set[Message]:
        """Mark the unchanging lines above a prompt that keeps coming. Returns those prompts."""
        shown: defaultdict[Message, list[list[PrintedLine]]] = defaultdict(list)
        firsts: defaultdict[Message, dict[str, list[PrintedLine]]] = defaultdict(dict)
        for name, lines in replies.items():
            for reply in lines:
                if prompt := self._prompt_of(reply):
                    shown[prompt].append(reply)
                    firsts[prompt].setdefault(name, reply)
        with_menu = set()
        for prompt, alike in shown.items():
            if len(alike) > len(firsts[prompt]):
                for message in self._menu_above(alike, list(firsts[prompt].values())):
                    message.purpose = Purpose.MENU
                    with_menu.add(prompt)
        return with_menu

    def _menu_above(
        self, replies: list[list[PrintedLine]], firsts: list[list[PrintedLine]]
    ) -> Iterator[Message]:
        """The lines that come with a prompt the first time in every case, and mostly later too."""
        replies = [reply for reply in replies if len(reply) > 2] or replies
        for depth in range(2, len(firsts[0]) + 1):
            line = firsts[0][-depth]
            having = [r for r in replies if len(r) >= depth and r[-depth].text == line.text]
            always_first = all(any(reply is other for other in having) for reply in firsts)
            later = len(having) > len(firsts)
            if not (always_first and later and len(having) > _MENU_SHARE * len(replies)):
                return
            if self._message(line).purpose is Purpose.ANSWER and not line.is_picture:
                yield self._message(line)

    def _exchanges(
        self, case: RecordedCase, replies: list[list[PrintedLine]]
    ) -> Iterator[_Exchange]:
        prompt: Message | None = None
        question: tuple[str, ...] = ()
        for typed, reply in zip((" ".join(case.file.arguments), *case.typed), replies, strict=True):
            question += (typed,)
            yield _Exchange(case, reply, prompt, typed, question)
            prompt = self._prompt_of(reply)
            if any(self._message(line).purpose is Purpose.ANSWER for line in reply):
                question = ()

    def _find_outcomes(self, exchanges: Sequence[_Exchange]) -> None:
        """Compare the replies that lie between the same two prompts."""
        alike: defaultdict[object, list[set[Message]]] = defaultdict(list)
        for exchange in exchanges:
            choice = exchange.typed if exchange.prompt in self._with_menu else None
            place = (exchange.prompt, choice, self._prompt_of(exchange.lines), bool(exchange.typed))
            alike[place].append(set(map(self._message, exchange.lines)))
        for replies in alike.values():
            sometimes = set.union(*replies) - set.intersection(*replies)
            outcomes = [message for message in self.messages if message in sometimes]
            for message in outcomes:
                message.is_outcome = True
                message.rivals += [
                    m for m in outcomes if m is not message and m not in message.rivals
                ]

    def _find_routine(self, exchanges: Sequence[_Exchange], own: set[PrintedLine]) -> None:
        showing: defaultdict[Message, list[_Exchange]] = defaultdict(list)
        for exchange in exchanges:
            for message in set(map(self._message, exchange.lines)):
                showing[message].append(exchange)
        parts = len({self.part_of(case) for case in self.cases})
        for message, replies in showing.items():
            lines = message.lines
            nearly_all = len({self.part_of(r.case) for r in replies}) >= _ROUTINE_SHARE * parts
            mostly_shared = 2 * len(own.intersection(lines)) < len(lines)
            repeats = 2 * len({line.values for line in lines}) <= len(lines)
            follows_anything = len({reply.prompt for reply in replies}) > 2
            is_once_a_reply = len(replies) == len(lines)
            message.is_routine = (
                nearly_all and is_once_a_reply and (mostly_shared or (repeats and follows_anything))
            )

    def _own_lines(self, exchanges: Sequence[_Exchange]) -> set[PrintedLine]:
        """An outcome such as "Yes" is the same line only in answer to the same question.

        The rows of a picture count together.
        """
        alike: defaultdict[object, list[tuple[str, PrintedLine]]] = defaultdict(list)
        for exchange in exchanges:
            asked = (
                exchange.question if any(exchange.question) else tuple(exchange.case.data.items())
            )
            picture = tuple(line.values for line in exchange.lines if line.is_picture)
            for line in exchange.lines:
                message = self._message(line)
                is_verdict = message.is_outcome and not message.varies
                key = (
                    message,
                    picture if line.is_picture else line.values,
                    asked if is_verdict else None,
                )
                alike[key].append((self.part_of(exchange.case), line))
        own = (found for found in alike.values() if len({part for part, _ in found}) == 1)
        return {line for _, line in itertools.chain(*own)}

    def _stretches(
        self, replies: list[list[PrintedLine]], own: set[PrintedLine]
    ) -> Iterator[Stretch]:
        start = 0
        for turn, reply in enumerate(replies):
            if self._prompt_of(reply) or turn == len(replies) - 1:
                lines = itertools.chain(*replies[start : turn + 1])
                due = tuple(DueLine(line, self._message(line), line in own) for line in lines)
                yield Stretch(range(start, turn + 1), due)
                start = turn + 1


def _without_pause(transcript: Transcript) -> Transcript:
    """Nobody has to copy the model's closing "Press any key"."""
    turns = list(transcript.turns)
    last = max((place for place, turn in enumerate(turns) if turn.output.strip()), default=0)
    turns[last] = ExpectedTurn(turns[last].typed, without_pauses(turns[last].output))
    return Transcript(tuple(turns), transcript.waits)
