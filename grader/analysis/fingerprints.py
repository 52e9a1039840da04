"""Hashes of short runs of tokens, which do not depend on what anything is called."""

import zlib
from array import array
from collections.abc import Mapping, Sequence, Set
from typing import NamedTuple

from grader.model.verdict import Record

RUN_TOKENS = 8
WINDOW = 3
"""Of this many runs in a row, at least one is kept."""


class CodeToken(NamedTuple):
    text: str
    line: int
    is_name: bool = False
    is_value: bool = False
    """A number, a character or a truth value."""


CodePassage = list[CodeToken]


class Fingerprints(Record, frozen=True):
    """A program's hashes in source order, and where each is, in packed columns of equal length."""

    paths: tuple[str, ...] = ()
    hashes: bytes = b""
    files: bytes = b""
    """Indexes into `paths`."""
    first_lines: bytes = b""
    last_lines: bytes = b""


def fingerprint(files: Mapping[str, Sequence[CodePassage]], left_out: Set[int]) -> Fingerprints:
    """Fingerprint a program's files, by path."""
    rows = []
    for index, passages in enumerate(files.values()):
        for passage in passages:
            hashes = run_hashes(passage, RUN_TOKENS)
            rows += [
                (hashes[start], index, passage[start].line, passage[start + RUN_TOKENS - 1].line)
                for start in _winnow(hashes)
                if hashes[start] not in left_out
            ]
    return Fingerprints(tuple(files), *map(_pack, zip(*rows, strict=True)))


def run_hashes(passage: CodePassage, length: int) -> list[int]:
    """The hash of each run of `length` tokens.

    A name counts as the distance back to its last use in the run. So `a[i] = a[j]` matches
    `m[r] = m[c]` but not `a[i] = b[i]`, which one token for all names could not tell apart.
    """
    codes = array("I")
    last_use: dict[str, int] = {}
    next_use: dict[int, int] = {}
    for position, (text, _, is_name, _) in enumerate(passage):
        if not is_name:
            codes.append(zlib.crc32(text.encode()))
            continue
        previous = last_use.get(text, -length)
        last_use[text] = position
        codes.append(position - previous if position - previous < length else 0)
        next_use[previous] = position
    hashes = []
    for start in range(len(passage) - length + 1):
        hashes.append(zlib.crc32(codes[start : start + length]))
        if start in next_use:
            # This use leaves the run, which makes the next one a first use.
            codes[next_use[start]] = 0
    return hashes


def unpack(column: bytes) -> Sequence[int]:
    return memoryview(column).cast("I")


def _pack(column: Sequence[int]) -> bytes:
    return array("I", column).tobytes()


def _winnow(hashes: list[int]) -> list[int]:
    """Where each window has its least hash: two copies of a stretch choose the same runs."""
    starts = range(max(len(hashes) - WINDOW + 1, 1) if hashes else 0)
    return sorted({hashes.index(min(hashes[start : start + WINDOW]), start) for start in starts})
