"""Pairing the model's lines with a student's, in order, so that the pairs are most alike."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from grader.judging.transcripts.answers.lines import PrintedLine
from grader.judging.transcripts.answers.oracle import DueLine

# How far beyond the difference in their lengths two lists of lines may drift apart.
_DRIFT = 12
_LARGEST_TABLE = 50_000


class LinePair(NamedTuple):
    """A due line and what was printed for it. Either may be lacking."""

    due: DueLine | None
    shown: PrintedLine | None


Score = Callable[[DueLine, PrintedLine], float]
"""How well a line stands for a due one; 0 if it cannot."""


def pair_lines(
    due: Sequence[DueLine], shown: Sequence[PrintedLine], score: Score
) -> list[LinePair]:
    """Every line of both sides, in order, in the pairs that score most together."""
    head = _same_at_the_start(due, shown)
    tail = _same_at_the_start(due[head:][::-1], shown[head:][::-1])
    due_end, shown_end = len(due) - tail, len(shown) - tail
    return [
        *map(LinePair, due[:head], shown[:head]),
        *_best_pairs(due[head:due_end], shown[head:shown_end], score),
        *map(LinePair, due[due_end:], shown[shown_end:]),
    ]


def _same_at_the_start(due: Sequence[DueLine], shown: Sequence[PrintedLine]) -> int:
    same = (ours.line.text == theirs.text for ours, theirs in zip(due, shown, strict=False))
    return next((count for count, it in enumerate(same) if not it), min(len(due), len(shown)))


def _best_pairs(
    due: Sequence[DueLine], shown: Sequence[PrintedLine], score: Score
) -> list[LinePair]:
    """The usual table for aligning two sequences, filled in near its diagonal."""
    best: dict[tuple[int, int], tuple[float, int, int]] = {(len(due), len(shown)): (0, 0, 0)}
    for i in reversed(range(len(due) + 1)):
        for j in reversed(_band(i, len(due), len(shown))):
            steps = [
                (best[i + a, j + b][0], a, b) for a, b in ((1, 0), (0, 1)) if (i + a, j + b) in best
            ]
            if (i + 1, j + 1) in best and (gain := score(due[i], shown[j])) > 0:
                steps.append((best[i + 1, j + 1][0] + gain, 1, 1))
            if steps:
                best[i, j] = max(steps)
    pairs, i, j = [], 0, 0
    while i < len(due) or j < len(shown):
        _, takes_due, takes_shown = best[i, j]
        pairs.append(LinePair(due[i] if takes_due else None, shown[j] if takes_shown else None))
        i, j = i + takes_due, j + takes_shown
    return pairs


def _band(row: int, rows: int, columns: int) -> range:
    """The columns to fill in. Long lists of very different lengths get only a slanting line."""
    surplus = columns - rows
    first, last = row + min(surplus, 0), row + max(surplus, 0)
    if rows * abs(surplus) > _LARGEST_TABLE:
        first, last = row * columns // rows, (row + 1) * columns // rows
    return range(max(first - _DRIFT, 0), min(last + _DRIFT, columns) + 1)
