"""Programs and made-up classes for trying the review on."""

import random
from array import array
from pathlib import Path

from grader.analysis import Review, review
from grader.analysis.fingerprints import Fingerprints
from grader.model.submission import SourceFile, Sources
from tests.corpus import SOLUTIONS


def _read(folder):
    paths = sorted((Path(__file__).parent / folder).glob("*.cpp"))
    return {path.stem: path.read_text(encoding="utf-8") for path in paths}


INDEPENDENT = SOLUTIONS | _read("independent")
REWRITTEN = _read("rewritten")
"""Copies reworked as a student would, by the name of their original."""


def program(main, others=None, language="cpp"):
    name = "main.py" if language == "python" else "main.cpp"
    files = {name: main, **(others or {})}
    return Sources(
        language,
        name,
        tuple(
            SourceFile(path, text.encode() if isinstance(text, str) else text)
            for path, text in files.items()
        ),
    )


def reviews(texts, assignment):
    return {name: review(program(text), assignment) for name, text in texts.items()}


def from_hashes(hashes):
    """The review of a program that has one of `hashes` on each line."""
    lines = array("I", range(1, len(hashes) + 1)).tobytes()
    packed = array("I", hashes).tobytes()
    return Review((), Fingerprints(("main.cpp",), packed, bytes(len(packed)), lines, lines))


def unrelated_hashes(count, size):
    """Hashes for `count` programs: half their own, half idioms that run from rare to universal."""
    chance = random.Random(count)
    return [
        [int(4000 ** chance.random()) for _ in range(size // 2)]
        + [chance.getrandbits(32) for _ in range(size // 2)]
        for _ in range(count)
    ]
