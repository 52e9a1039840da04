"""Turning the hashes that two programs share into stretches of lines."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from grader.analysis.fingerprints import Fingerprints, unpack
from grader.model.results import Match, Region

MOST_MATCHES = 30
_LEAST_HITS = 3
_GAP = 10
"""A stretch goes on past this many fingerprints that differ, which is an edit or two."""


@dataclass(slots=True)
class _Stretch:
    a_first: int
    a_last: int
    b_first: int
    b_last: int
    hits: int = 1


def matching_regions(
    a: Fingerprints, b: Fingerprints, weights: Mapping[int, float]
) -> tuple[Match, ...]:
    """The longest matching stretches, in the order of `a`. No code is in two of them."""
    kept: list[_Stretch] = []
    for stretch in sorted(_stretches(a, b, weights), key=lambda stretch: -stretch.hits):
        if len(kept) == MOST_MATCHES or (kept and stretch.hits < _LEAST_HITS):
            break
        if all(stretch.b_first > k.b_last or stretch.b_last < k.b_first for k in kept):
            kept.append(stretch)
    return tuple(
        Match(_region(a, each.a_first, each.a_last), _region(b, each.b_first, each.b_last))
        for each in sorted(kept, key=lambda stretch: stretch.a_first)
    )


def _stretches(
    a: Fingerprints, b: Fingerprints, weights: Mapping[int, float]
) -> Iterator[_Stretch]:
    b_hashes = list(unpack(b.hashes))
    first_place = dict(zip(reversed(b_hashes), reversed(range(len(b_hashes))), strict=True))
    a_files, b_files = unpack(a.files), unpack(b.files)
    stretch = None
    for i, value in enumerate(unpack(a.hashes)):
        if value not in first_place or weights.get(value) == 0:
            continue
        if stretch and i - stretch.a_last <= _GAP and a_files[i] == a_files[stretch.a_last]:
            ahead = b_hashes[stretch.b_last + 1 : stretch.b_last + 1 + _GAP]
            if value in ahead:
                j = stretch.b_last + 1 + ahead.index(value)
                if b_files[j] == b_files[stretch.b_last]:
                    stretch.a_last, stretch.b_last = i, j
                    stretch.hits += 1
                    continue
        stretch = _Stretch(i, i, first_place[value], first_place[value])
        yield stretch


def _region(prints: Fingerprints, first: int, last: int) -> Region:
    path = prints.paths[unpack(prints.files)[first]]
    return Region(path, unpack(prints.first_lines)[first], unpack(prints.last_lines)[last])
