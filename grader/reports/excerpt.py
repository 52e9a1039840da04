"""Choosing what to show of something long, so that the part that differs stays."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from itertools import groupby

from grader.model.verdict import Line, Span
from grader.reports.text import clip, count

_MARKS_PER_LINE = 12


@dataclass(frozen=True)
class Gap:
    """A run of items that is left out, and how many of them differ."""

    length: int
    differing: int = 0

    @property
    def caption(self) -> str:
        """What stands in for the items, if they are lines."""
        share = "all" if self.differing == self.length else f"{self.differing:,}"
        differing = f", {share} of them different" if self.differing else ""
        return f"{count(self.length, 'line')} left out{differing}"


def excerpt(marked: Sequence[bool], limit: int, skip: Container[int] = ()) -> list[int | Gap]:
    """Up to `limit` positions: the marked ones first, then their neighbours, else both ends."""
    wanted = [i for i in range(len(marked)) if i not in skip]
    kept = [wanted[i] for i in _choose([marked[i] for i in wanted], limit)]
    chosen: list[int | Gap] = []
    start = 0
    for position in [*kept, len(marked)]:
        if position > start:
            chosen.append(Gap(position - start, sum(marked[start:position])))
        chosen.append(position)
        start = position + 1
    return chosen[:-1]


def _choose(marked: Sequence[bool], limit: int) -> Sequence[int]:
    size = len(marked)
    if size <= limit:
        return range(size)
    anchors = [i for i, mark in enumerate(marked) if mark] or [size - 1, 0]
    if len(anchors) > limit:
        anchors = [max(anchors[0] - 1, 0), *anchors][: limit - 1] + anchors[-1:]
    kept = set(anchors)
    for reach in range(1, limit):
        near = [i for at in anchors for i in (at - reach, at + reach) if 0 <= i < size]
        kept.update([i for i in dict.fromkeys(near) if i not in kept][: limit - len(kept)])
    return sorted(kept)


def shorten(line: Line, other: Line | None, limit: int) -> Line:
    """The line in about `limit` characters, cut around the places where it and `other` differ."""
    runs = _runs(line)
    if sum(len(run.text) for run in runs) <= limit:
        return Line(tuple(runs))
    if len(runs) > 2 * _MARKS_PER_LINE:
        runs = [*runs[: 2 * _MARKS_PER_LINE - 2], Span(" … "), *runs[-2:]]
    share = max(limit // len(runs), 24)
    # A word that is missing has no mark on this side, so look for where the two lines part.
    parting = _parting(text_of(line), text_of(other)) if other else 0
    spans = []
    for run in runs:
        spans.append(Span(_around(run.text, parting, share), run.differs))
        parting -= len(run.text)
    return Line(tuple(spans))


def text_of(line: Line) -> str:
    """The line without its marks."""
    return "".join(span.text for span in line.spans)


def _runs(line: Line) -> list[Span]:
    """Join neighbouring spans, so that a phrase gets one mark instead of one for each word."""
    spans = line.spans
    marks = [
        span.differs
        or (
            span.text == " "
            and 0 < i < len(spans) - 1
            and spans[i - 1].differs
            and spans[i + 1].differs
        )
        for i, span in enumerate(spans)
    ]
    groups = groupby(zip(spans, marks, strict=True), key=lambda pair: pair[1])
    return [Span("".join(span.text for span, _ in group), mark) for mark, group in groups]


def _parting(text: str, other: str) -> int:
    pairs = enumerate(zip(text, other, strict=False))
    return next((i for i, (a, b) in pairs if a != b), min(len(text), len(other)))


def _around(text: str, position: int, limit: int) -> str:
    if len(text) <= limit or not 0 < position < len(text):
        return clip(text, limit)
    return clip(text[:position], limit // 2) + clip(text[position:], limit // 2)
