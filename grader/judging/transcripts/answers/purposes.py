"""Telling the model's prompts, menus and headings from its answers."""

import itertools
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from grader.judging.prompts import is_prompt
from grader.judging.transcripts.answers.lines import RULE, PrintedLine
from grader.judging.transcripts.answers.messages import Message, Messages, Purpose, Replies
from grader.judging.transcripts.cases import Transcript

_ASKS = re.compile(r"\b(enter|choose|select|press|type|input|give|gir\w*|seç\w*)\b", re.IGNORECASE)
_MENU_SHARE = 0.6

_Reply = Sequence[PrintedLine]


def mark_prompts(
    messages: Messages, replies: Replies, transcripts: Mapping[str, Transcript]
) -> None:
    """A prompt is mostly the last line before an input, and reads like a request."""
    asked = Counter[Message]()
    for case, lines in replies.items():
        opening = lines[0][-1].text if lines[0] else ""
        for reply in lines if transcripts[case].waits else lines[:-1]:
            last = next(reversed(_without_rules(reply)), None)
            if last and (is_prompt(last.text, opening) or _ASKS.search(last.text)):
                asked[messages.of(last)] += not last.is_picture
    for message, count in asked.items():
        if 2 * count >= len(message.lines):
            message.purpose = Purpose.PROMPT


def prompt_of(messages: Messages, reply: _Reply) -> Message | None:
    """What a reply ends by asking. A bare `>` asks too."""
    worded = _without_rules(reply)
    if worded and messages.of(worded[-1]).purpose is Purpose.PROMPT:
        return messages.of(worded[-1])
    if reply and reply[-1].wording == RULE and reply[-1].text.endswith((">", "?", ":")):
        return messages.of(reply[-1])
    return None


def mark_menus(messages: Messages, replies: Replies) -> set[Message]:
    """Mark the unchanging lines above a prompt that keeps coming. Returns those prompts."""
    shown: defaultdict[Message, list[_Reply]] = defaultdict(list)
    firsts: defaultdict[Message, dict[str, _Reply]] = defaultdict(dict)
    for case, lines in replies.items():
        for reply in lines:
            if prompt := prompt_of(messages, reply):
                shown[prompt].append(reply)
                firsts[prompt].setdefault(case, reply)
    with_menu = set()
    for prompt, alike in shown.items():
        if len(alike) > len(firsts[prompt]):
            for line in _always_above(alike, list(firsts[prompt].values())):
                if messages.of(line).purpose is Purpose.ANSWER and not line.is_picture:
                    messages.of(line).purpose = Purpose.MENU
                    with_menu.add(prompt)
    return with_menu


def mark_headings(messages: Messages, replies: Replies) -> None:
    """A heading has no values, ends in a colon and always has an answer below it.

    Where a rival may stand above the same answers, the words tell an outcome, and are no heading.
    """
    below: defaultdict[Message, set[Message | None]] = defaultdict(set)
    for reply in itertools.chain(*replies.values()):
        for upper, lower in itertools.pairwise([*map(messages.of, _without_rules(reply)), None]):
            if upper:
                below[upper].add(lower)
    announcing = {
        message
        for message in below
        if all(line.text.endswith(":") and not line.values for line in message.lines)
        and all(lower and lower.purpose is Purpose.ANSWER for lower in below[message])
    }
    for message in announcing:
        rivals = announcing.intersection(message.rivals)
        message.is_heading = all(below[message].isdisjoint(below[rival]) for rival in rivals)


def _without_rules(reply: _Reply) -> list[PrintedLine]:
    return [line for line in reply if line.wording != RULE]


def _always_above(replies: list[_Reply], firsts: list[_Reply]) -> Iterator[PrintedLine]:
    """The lines that come with a prompt the first time in every case, and mostly later too."""
    replies = [reply for reply in replies if len(reply) > 2] or replies
    for depth in range(2, len(firsts[0]) + 1):
        line = firsts[0][-depth]
        having = [r for r in replies if len(r) >= depth and r[-depth].text == line.text]
        always_first = all(any(reply is other for other in having) for reply in firsts)
        later = len(having) > len(firsts)
        if not (always_first and later and len(having) > _MENU_SHARE * len(replies)):
            return
        yield line
