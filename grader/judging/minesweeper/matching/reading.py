"""Reading a reply as messages, boards and other text."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from grader.judging.minesweeper.matching.phrases import Catalog, Phrase, letters, sentences
from grader.judging.minesweeper.matching.pictures import Picture, Size, read_pictures, split_cells
from grader.judging.minesweeper.matching.rows import RawLine, has_mine_or_cover
from grader.judging.screen import screen_text

_TWO_LETTERS = re.compile(r"[\W\d_xXbB]*+(.)(?:[\W\d_xXbB]|\1)*+.")
_BETWEEN_SENTENCES = re.compile(r"[ .:]*\n?[ \t]*")
_RUNS_ON = re.compile(r"""(?:[^\S\n]|[,()'"-])*[^\W_]""")
_CLOSING = re.compile(r"[).:!]+")
_LEADS_IN = re.compile(r"""[^\W_](?:[^\S\n]|[,()'"-])*\Z""")


class Said(NamedTuple):
    """A sentence of the handout, `exact` or misspelt. `start` and `end` are offsets."""

    start: int
    end: int
    text: str
    phrase: Phrase
    exact: bool
    numbers: Mapping[str, str]


class Text(NamedTuple):
    """A sentence that is not the handout's."""

    start: int
    end: int
    text: str
    letters: str


class Reading(NamedTuple):
    """What a reply holds, each kind in the order of printing."""

    text: str
    said: list[Said]
    texts: list[Text]
    pictures: list[Picture]
    wordless: list[RawLine]
    """The lines that could be rows, whether or not they made a board."""
    keys: frozenset[str]
    """The messages that it gives away."""


def read(output: bytes, catalog: Catalog, size: Size) -> Reading:
    """Read the reply of a game on a board of this size."""
    text = screen_text(output)
    said = _exact_phrases(text, catalog, size[1])
    texts: list[Text] = []
    runs: list[list[RawLine]] = []
    edges = [0, *(edge for item in said for edge in (item.start, item.end)), len(text)]
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        if 0 < start <= end < len(text) and _BETWEEN_SENTENCES.fullmatch(text, start, end):
            continue
        runs.append([])
        for line in _lines(text, start, end):
            if _has_words(line.text):
                runs.append([])
                texts += _sentences(line)
            else:
                runs[-1].append(line)
    for item in list(texts):
        if phrase := catalog.misspelt(item.text):
            texts.remove(item)
            said.append(Said(item.start, item.end, item.text, phrase, False, {}))
    said.sort(key=lambda item: item.start)
    pictures = [picture for run in runs if run for picture in read_pictures(run, size)]
    if size[0] == 1 and any(not p.framed and has_mine_or_cover(p.rows[0]) for p in pictures):
        # Here any line may pass for a board, and one like `B: 2` for a framed one.
        pictures = [picture for picture in pictures if not picture.framed]
    keys = frozenset(item.phrase.key for item in said if item.phrase.key)
    return Reading(text, said, texts, pictures, [line for run in runs for line in run], keys)


def _exact_phrases(text: str, catalog: Catalog, columns: int) -> list[Said]:
    """The phrases that stand by themselves: `How many bombs do you want` is other text."""
    found = list(catalog.find(text))
    said = []
    for i, (phrase, match, numbers) in enumerate(found):
        start, end = match.span()
        before = text[found[i - 1][1].end() if i else 0 : start].rpartition("\n")[2]
        after_end = found[i + 1][1].start() if i + 1 < len(found) else len(text)
        if not _RUNS_ON.match(text, end, after_end) and not _leads_in(before, text[start], columns):
            closing = _CLOSING.match(text, end, after_end)
            quoted = text[start : closing.end() if closing else end]
            said.append(Said(start, end, quoted, phrase, True, numbers))
    return said


def _leads_in(before: str, first_letter: str, columns: int) -> bool:
    if not before or not _LEADS_IN.search(before[-80:]):
        return False
    if _has_words(before):
        # A capital after several words starts a new sentence, although the full stop is missing.
        return not (first_letter.isupper() and len(before.split()) > 2)
    return columns == 1 or split_cells(before, columns) is None


def _lines(text: str, start: int, end: int) -> Iterator[RawLine]:
    """The lines of a stretch, without the punctuation of the messages on either side."""
    lines = text[start:end].split("\n")
    for i, line in enumerate(lines):
        beside_message = (i == 0 and start > 0) or (i == len(lines) - 1 and end < len(text))
        if any(map(str.isalnum, line)) if beside_message else line.strip():
            cut = len(line) - len(line.lstrip(" \t).:!<")) if i == 0 and start > 0 else 0
            yield RawLine(start + cut, line[cut:])
        start += len(line) + 1


def _has_words(line: str) -> bool:
    """One odd letter, however often it comes, may be a student's own symbol for a cell."""
    return _TWO_LETTERS.match(line) is not None


def _sentences(line: RawLine) -> Iterator[Text]:
    at = 0
    for sentence in sentences(line.text):
        at = line.text.index(sentence, at)
        if own := letters(sentence):
            yield Text(line.start + at, line.start + at + len(sentence), sentence.strip(), own)
        at += len(sentence)
