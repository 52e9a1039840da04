"""Showing the part of two replies where they differ, with the differing words marked."""

import re
from difflib import SequenceMatcher
from itertools import groupby, islice

from grader.judging.evidence import CUT
from grader.judging.transcripts.tokens import (
    Token,
    comparable,
    first_difference,
    same,
    same_gap,
    tokens,
)
from grader.model.settings import ComparisonRules
from grader.model.verdict import Line, Span

# What is shown around the first difference. More is compared than shown, so that the cut
# itself is not marked as a difference.
_LINES_BEFORE, _LINES_AFTER = 8, 14
_BEFORE, _AFTER = 600, 1200
_COMPARED_TOKENS = 900


def marked_sides(
    expected: str, actual: str, rules: ComparisonRules
) -> tuple[tuple[Line, ...], tuple[Line, ...]]:
    """Both texts around the place where they first differ, with what differs marked."""
    found = first_difference(expected, actual, rules)
    if found is None:
        return _excerpt(expected, 0, []), _excerpt(actual, 0, [])
    ours = _tokens_from(expected, found.expected.start)
    theirs = _tokens_from(actual, found.actual.start)
    our_marks, their_marks = _marks(ours, theirs, rules)
    return (
        _excerpt(expected, place(ours[0], theirs[0], rules), our_marks),
        _excerpt(actual, place(theirs[0], ours[0], rules), their_marks),
    )


def place(token: Token, other: Token, rules: ComparisonRules) -> int:
    """Where in its text a token starts to differ from the other side's."""
    if same_gap(token, other, rules):
        return token.start
    gap = token.gap
    seen = [i for i, character in enumerate(gap) if not character.isspace()]
    theirs = other.punctuation
    first = next((i for n, i in enumerate(seen) if gap[i] != theirs[n : n + 1]), None)
    if first is not None:
        return token.start - len(gap) + first
    # What is missing would have followed the last thing that can be seen.
    return token.start - len(gap) + len(gap.rstrip()) if token.text == other.text else token.start


def _tokens_from(text: str, start: int) -> list[Token]:
    return list(islice((token for token in tokens(text) if token.start >= start), _COMPARED_TOKENS))


def _marks(
    ours: list[Token], theirs: list[Token], rules: ComparisonRules
) -> tuple[list[range], list[range]]:
    """The stretches of each text that the other lacks."""
    our_marks: list[range] = []
    their_marks: list[range] = []
    keys = [[comparable(token.text, rules) for token in side] for side in (ours, theirs)]
    for _, i, end_i, j, end_j in SequenceMatcher(None, keys[0], keys[1]).get_opcodes():
        if end_i - i == end_j - j:
            for a, b in zip(ours[i:end_i], theirs[j:end_j], strict=True):
                our_marks += _differing(a, b, rules)
                their_marks += _differing(b, a, rules)
        else:
            our_marks += _whole(ours[i:end_i])
            their_marks += _whole(theirs[j:end_j])
    return our_marks, their_marks


def _whole(run: list[Token]) -> list[range]:
    if not run:
        return []
    return [range(run[0].start - run[0].negative, run[-1].start + len(run[-1].text))]


def _differing(token: Token, other: Token, rules: ComparisonRules) -> list[range]:
    if same(token, other, rules):
        return []
    if same_gap(token, other, rules):
        return _whole([token])
    end = token.start if token.text == other.text else token.start + len(token.text)
    return [range(place(token, other, rules), end)]


def _excerpt(text: str, focus: int, marks: list[range]) -> tuple[Line, ...]:
    if not text.strip():
        return ()
    before = text[max(focus - _BEFORE, 0) : focus].split("\n")[-_LINES_BEFORE - 1 :]
    after = text[focus : focus + _AFTER].split("\n")[: _LINES_AFTER + 1]
    start, end = focus - len("\n".join(before)), focus + len("\n".join(after))
    marked = {i for mark in marks for i in range(max(mark.start, start), min(mark.stop, end))}
    lines = [
        _line(match[0], start + match.start(), marked)
        for match in re.finditer(r"(?m)^.*\S", text[start:end])
    ]
    if text[:start].strip():
        lines.insert(0, CUT)
    if text[end:].strip():
        lines.append(CUT)
    return tuple(lines)


def _line(text: str, offset: int, marked: set[int]) -> Line:
    spans = []
    for piece in re.finditer(r"\s+|\S+", text):
        characters = list(enumerate(piece[0], offset + piece.start()))
        letters = [at for at, character in characters if character.isalnum()]
        # The punctuation around a word that differs is marked with it.
        if piece[0].isspace() or (letters and marked.issuperset(letters)):
            spans.append(Span(piece[0], bool(letters)))
        else:
            runs = groupby(characters, lambda pair: pair[0] in marked)
            spans += [Span("".join(c for _, c in run), differs) for differs, run in runs]
    return Line(tuple(spans))
