"""Breaking a student's text into lines where the model breaks it, since whitespace is free."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence

from rapidfuzz.distance import Levenshtein

from grader.judging.transcripts.answers.lines import PrintedLine
from grader.judging.transcripts.answers.words import is_variant
from grader.judging.transcripts.tokens import Token

Read = Callable[[str, int], PrintedLine]
"""Reads a text as a line of the reply at some turn."""

_LONGEST_GLUED = 3


def rebreak(
    due: Sequence[PrintedLine], shown: Sequence[PrintedLine], read: Read
) -> list[PrintedLine]:
    """The student's lines, split where one holds several of the model's and joined where not."""
    known = {key for line in due for key in line.keys}
    runs = (run for line in due for run in _runs_of_words(line))
    glued = {"".join(run): run for run in runs if "".join(run) not in known}
    shown = [_unglued(line, glued, read) for line in shown]
    forms = {(line.wording, len(line.keys)) for line in due}
    sources = _sources(due, shown)
    pieces: list[tuple[PrintedLine, int | None]] = []
    for line, source in zip(shown, sources, strict=True):
        pieces += _split(line, source, due, read, is_whole=(line.wording, len(line.keys)) in forms)
    groups: list[list[PrintedLine]] = []
    open_line: int | None = None
    for line, part_of in pieces:
        if part_of is not None and part_of == open_line and not _repeats(groups[-1][-1], line):
            groups[-1].append(line)
        else:
            groups.append([line])
        open_line = part_of
    return [_joined(group, read) for group in groups]


def _joined(lines: Sequence[PrintedLine], read: Read) -> PrintedLine:
    return read(" ".join(line.text for line in lines), lines[-1].turn) if lines[1:] else lines[0]


def _unglued(line: PrintedLine, glued: Mapping[str, tuple[str, ...]], read: Read) -> PrintedLine:
    """Part words that ran together, as `cout << name << "is added"` makes them."""
    cuts = [
        token.start + length
        for token, key in zip(line.tokens, line.keys, strict=True)
        if key in glued and len(key) == len(token.text)
        for length in itertools.accumulate(map(len, glued[key][:-1]))
    ]
    if not cuts:
        return line
    parts = [line.text[a:b] for a, b in itertools.pairwise([0, *cuts, len(line.text)])]
    parted = read(" ".join(parts), line.turn)
    return PrintedLine(line.text, line.turn, _unshifted(parted, cuts), parted.is_value)


def _unshifted(parted: PrintedLine, cuts: Sequence[int]) -> tuple[Token, ...]:
    """Its tokens, at their places in the text without the added spaces."""
    spaces = [cut + number for number, cut in enumerate(cuts)]
    return tuple(
        t._replace(start=t.start - sum(s < t.start for s in spaces)) for t in parted.tokens
    )


def _runs_of_words(line: PrintedLine) -> Iterator[tuple[str, ...]]:
    """Neighbouring words, of which some are the message's: two values glued are another value."""
    for length in range(2, _LONGEST_GLUED + 1):
        for start in range(len(line.keys) - length + 1):
            run = line.keys[start : start + length]
            if all(map(str.isalpha, run)) and not all(line.is_value[start : start + length]):
                yield run


def _sources(due: Sequence[PrintedLine], shown: Sequence[PrintedLine]) -> list[dict[int, int]]:
    """For each of the student's lines: the due line that each of its tokens comes from."""
    ours = [(number, key) for number, line in enumerate(due) for key in line.keys]
    theirs = [
        (number, place, key)
        for number, line in enumerate(shown)
        for place, key in enumerate(line.keys)
    ]
    sources: list[dict[int, int]] = [{} for _ in shown]
    changes = Levenshtein.opcodes([key for _, key in ours], [key for *_, key in theirs])
    for tag, i, end_i, j, end_j in changes.as_list():
        if end_i - i != end_j - j:
            continue
        for (source, our_key), (number, place, key) in zip(
            ours[i:end_i], theirs[j:end_j], strict=True
        ):
            if tag == "equal" or is_variant((our_key,), (key,)):
                sources[number][place] = source
    return sources


def _split(
    line: PrintedLine,
    source: dict[int, int],
    due: Sequence[PrintedLine],
    read: Read,
    is_whole: bool,
) -> Iterator[tuple[PrintedLine, int | None]]:
    """The pieces of a line, each with the due line of which it is all or a part, if any."""
    places: defaultdict[int, list[int]] = defaultdict(list)
    for place, number in source.items():
        places[number].append(place)
    whole = [n for n in places if _is_mostly(due[n], [line.keys[p] for p in places[n]])]
    if len(whole) < 2 or is_whole:
        parts = [n for n in places if _is_mostly(line, [line.keys[p] for p in places[n]])]
        yield line, next(iter(whole or parts), None)
        return
    cuts = [_start_of(line, places[number][0], due[number]) for number in whole[1:]]
    for number, (start, end) in zip(
        whole, itertools.pairwise([0, *cuts, len(line.text)]), strict=True
    ):
        yield read(line.text[start:end].strip(), line.turn), number


def _is_mostly(line: PrintedLine, keys: Sequence[str]) -> bool:
    """Whether these tokens are most of a line, or all its values."""
    has_values = bool(line.values) and not Counter(line.values) - Counter(keys)
    return has_values or 2 * len(keys) > len(line.keys)


def _start_of(line: PrintedLine, place: int, due: PrintedLine) -> int:
    """Where the piece that begins with a token starts, with the symbols that lead its line."""
    token = line.tokens[place]
    leading = len(due.tokens[0].punctuation) or token.negative
    symbols = [token.start - len(token.gap) + i for i, c in enumerate(token.gap) if not c.isspace()]
    return symbols[-min(leading, len(symbols))] if leading and symbols else token.start


def _repeats(first: PrintedLine, second: PrintedLine) -> bool:
    return bool(first.words) and first.wording == second.wording and len(first.words) > 1
