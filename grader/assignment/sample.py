"""A sample run pasted from a handout: its inputs, and where the model solution prints otherwise."""

import itertools
import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from grader.errors import InputError
from grader.judging.screen import as_shown
from grader.judging.transcript_file import ExpectedTurn
from grader.judging.transcripts.cases import Transcript, check_input
from grader.judging.transcripts.tokens import first_difference
from grader.model.settings import ComparisonRules

_TYPED = re.compile(r"\[\[(.*?)\]\](?!\])")
_MOST_SHOWN = 20


def read_sample(text: str, where: str) -> list[ExpectedTurn]:
    """The turns of a sample in which each typed line stands in [[double brackets]]."""
    opening, *rest = _TYPED.split(as_shown(text))
    if not rest:
        raise InputError(
            f"{where}: no typed input is marked. Put each in double brackets: Choice: [[2]]"
        )
    for number, line in enumerate(text.split("\n"), 1):
        if "[[" in _TYPED.sub("", line):
            raise InputError(f"{where}, line {number}: a [[ is not closed on its line.")
        for typed in _TYPED.findall(line):
            check_input(typed, f"{where}, line {number}")
    return [ExpectedTurn(None, opening), *map(ExpectedTurn, rest[::2], rest[1::2])]


def departures(sample: list[ExpectedTurn], transcript: Transcript) -> list[str]:
    """Each distinct place where the model's text is not the sample's, whitespace aside."""
    first_seen: dict[tuple[str, str], str] = {}
    for number, (ours, theirs) in enumerate(zip(sample, transcript.turns, strict=False)):
        when = f"After input {number}, {ours.typed!r}:" if number else "Before any input:"
        is_cut_off = transcript.waits and number == len(sample) - 1
        printed = _last_reply(transcript, ours.output) if is_cut_off else theirs.output
        for sides in _differing_lines(ours.output, printed):
            first_seen.setdefault(sides, when)
    places = [
        f"{when}\n  the handout: {handout or '(nothing)'}\n  the model:   {model or '(nothing)'}"
        for (handout, model), when in first_seen.items()
    ]
    more = len(places) - _MOST_SHOWN
    return [*places[:_MOST_SHOWN], f"And {more} more."] if more > 0 else places


def _last_reply(transcript: Transcript, handout: str) -> str:
    """The model's, without the menu and prompt that come again if the handout stops before them."""
    *earlier, lines = (_lines(turn.output) for turn in transcript.turns)
    left_out = set(itertools.chain(*earlier)) - set(_lines(handout))
    while lines and lines[-1] in left_out:
        lines.pop()
    return "\n".join(lines)


def _differing_lines(handout: str, model: str) -> Iterator[tuple[str, str]]:
    ours, theirs = _lines(handout), _lines(model)
    for _, i, end_i, j, end_j in SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes():
        # A handout wraps long lines where its page ends.
        if _differ("\n".join(ours[i:end_i]), "\n".join(theirs[j:end_j])):
            pairs = itertools.zip_longest(ours[i:end_i], theirs[j:end_j], fillvalue="")
            yield from (pair for pair in pairs if _differ(*pair))


def _lines(text: str) -> list[str]:
    return [" ".join(line.split()) for line in text.split("\n") if line.strip()]


def _differ(a: str, b: str) -> bool:
    return first_difference(a, b, ComparisonRules()) is not None
