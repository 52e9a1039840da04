"""What the transcripts expect: each case's lines, the message of each, and whose own it is."""

import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from grader.judging.prompts import last_spoken, without_pauses
from grader.judging.transcript_file import ExpectedTurn
from grader.judging.transcripts.answers import exchanges, purposes
from grader.judging.transcripts.answers.lines import PrintedLine
from grader.judging.transcripts.answers.messages import Message, Messages, Purpose
from grader.judging.transcripts.answers.reading import LineReader
from grader.judging.transcripts.cases import RecordedCase, Transcript
from grader.judging.transcripts.written_files import case_of


class DueLine(NamedTuple):
    """A line of a transcript. It is `own` if the cases of other checks do not show it."""

    line: PrintedLine
    message: Message
    own: bool


class Stretch(NamedTuple):
    """The turns from one prompt to the next. Within them, text may come sooner or later."""

    turns: range
    due: tuple[DueLine, ...]


class TranscriptOracle:
    """All that can be learnt from some cases, with nothing marked up by the TA."""

    def __init__(
        self, cases: Sequence[RecordedCase], transcripts: Mapping[str, Transcript]
    ) -> None:
        transcripts = {case.name: _without_pause(transcripts[case.name]) for case in cases}
        self.cases = cases
        self._has_several_checks = len({case.file.check for case in cases}) > 1
        self.transcripts = transcripts
        self.reader = LineReader(cases, transcripts)
        replies = {case.name: self._replies(case) for case in cases}
        self.messages = messages = Messages(replies, self.reader.vocabularies)
        purposes.mark_prompts(messages, replies, transcripts)
        with_menu = purposes.mark_menus(messages, replies)
        exchanged = [
            each
            for case in cases
            for each in exchanges.exchanges_of(
                messages, case, self.part_of(case), replies[case.name]
            )
        ]
        exchanges.mark_outcomes(messages, exchanged, with_menu)
        purposes.mark_headings(messages, replies)
        own = exchanges.own_lines(messages, exchanged)
        exchanges.mark_routine(messages, exchanged, own)
        self.stretches = {
            name: list(self._stretches(lines, own)) for name, lines in replies.items()
        }

    def answers(self, cases: Iterable[str]) -> int:
        """How many lines of these cases' transcripts are answers."""
        lines = (due for name in cases for stretch in self.stretches[name] for due in stretch.due)
        return sum(due.message.purpose is Purpose.ANSWER for due in lines)

    def part_of(self, case: RecordedCase) -> str:
        """What a case counts for. Where the rubric is a single check, each case stands alone."""
        return case.file.check if self._has_several_checks else case_of(case.name)

    def _replies(self, case: RecordedCase) -> list[list[PrintedLine]]:
        replies: list[list[PrintedLine]] = [[] for _ in self.transcripts[case.name].turns]
        for line in self.reader.model_lines(case.name):
            replies[line.turn].append(line)
        return replies

    def _stretches(
        self, replies: list[list[PrintedLine]], own: set[PrintedLine]
    ) -> Iterator[Stretch]:
        start = 0
        for turn, reply in enumerate(replies):
            if purposes.prompt_of(self.messages, reply) or turn == len(replies) - 1:
                lines = itertools.chain(*replies[start : turn + 1])
                due = tuple(DueLine(line, self.messages.of(line), line in own) for line in lines)
                yield Stretch(range(start, turn + 1), due)
                start = turn + 1


def _without_pause(transcript: Transcript) -> Transcript:
    """Nobody has to copy the model's closing "Press any key"."""
    turns = list(transcript.turns)
    last = last_spoken(turn.output for turn in turns)
    turns[last] = ExpectedTurn(turns[last].typed, without_pauses(turns[last].output))
    return Transcript(tuple(turns), transcript.waits)
