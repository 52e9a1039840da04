"""Comparing the model's replies across cases: outcomes, status lines and a check's own lines."""

import itertools
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from grader.judging.transcripts.answers.lines import PrintedLine
from grader.judging.transcripts.answers.messages import Message, Messages, Purpose
from grader.judging.transcripts.answers.purposes import prompt_of
from grader.judging.transcripts.cases import RecordedCase

_ROUTINE_SHARE = 0.6


class Exchange(NamedTuple):
    """One reply of the model's, and what it replies to."""

    part: str
    """What its case counts for."""
    lines: Sequence[PrintedLine]
    prompt: Message | None
    typed: str
    question: tuple[object, ...]
    """All that was typed since the model last gave an answer; if nothing was, the data files."""


def exchanges_of(
    messages: Messages, case: RecordedCase, part: str, replies: Sequence[Sequence[PrintedLine]]
) -> Iterator[Exchange]:
    """Each reply in a case."""
    prompt: Message | None = None
    question: tuple[str, ...] = ()
    for typed, reply in zip((" ".join(case.file.arguments), *case.typed), replies, strict=True):
        question += (typed,)
        asked = question if any(question) else tuple(case.data.items())
        yield Exchange(part, reply, prompt, typed, asked)
        prompt = prompt_of(messages, reply)
        if any(messages.of(line).purpose is Purpose.ANSWER for line in reply):
            question = ()


def mark_outcomes(
    messages: Messages, exchanges: Sequence[Exchange], with_menu: Collection[Message]
) -> None:
    """Compare the replies that lie between the same two prompts."""
    alike: defaultdict[object, list[set[Message]]] = defaultdict(list)
    for exchange in exchanges:
        choice = exchange.typed if exchange.prompt in with_menu else None
        place = (exchange.prompt, choice, prompt_of(messages, exchange.lines), bool(exchange.typed))
        alike[place].append(set(map(messages.of, exchange.lines)))
    for replies in alike.values():
        sometimes = set.union(*replies) - set.intersection(*replies)
        outcomes = [message for message in messages if message in sometimes]
        for message in outcomes:
            message.is_outcome = True
            message.rivals += [m for m in outcomes if m is not message and m not in message.rivals]


def own_lines(messages: Messages, exchanges: Sequence[Exchange]) -> set[PrintedLine]:
    """The lines that only one check's cases show.

    An outcome such as "Yes" is the same line only in answer to the same question. The rows of a
    picture count together.
    """
    alike: defaultdict[object, list[tuple[str, PrintedLine]]] = defaultdict(list)
    for exchange in exchanges:
        picture = tuple(line.values for line in exchange.lines if line.is_picture)
        for line in exchange.lines:
            message = messages.of(line)
            is_verdict = message.is_outcome and not message.varies
            shows = picture if line.is_picture else line.values
            key = (message, shows, exchange.question if is_verdict else None)
            alike[key].append((exchange.part, line))
    own = (found for found in alike.values() if len({part for part, _ in found}) == 1)
    return {line for _, line in itertools.chain(*own)}


def mark_routine(messages: Messages, exchanges: Sequence[Exchange], own: set[PrintedLine]) -> None:
    """Mark the messages that, like a status line, are the answer of no check in particular."""
    showing: defaultdict[Message, list[Exchange]] = defaultdict(list)
    for exchange in exchanges:
        for message in set(map(messages.of, exchange.lines)):
            showing[message].append(exchange)
    parts = len({exchange.part for exchange in exchanges})
    for message, replies in showing.items():
        lines = message.lines
        in_most_checks = len({reply.part for reply in replies}) >= _ROUTINE_SHARE * parts
        mostly_shared = 2 * len(own.intersection(lines)) < len(lines)
        repeats = 2 * len({line.values for line in lines}) <= len(lines)
        follows_anything = len({reply.prompt for reply in replies}) > 2
        is_once_a_reply = len(replies) == len(lines)
        message.is_routine = (
            in_most_checks and is_once_a_reply and (mostly_shared or (repeats and follows_anything))
        )
