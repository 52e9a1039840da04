"""Telling a line's values from its words: a value is a number, or comes from the case's input."""

import copy
import itertools
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Self

from grader.judging.screen import screen_text
from grader.judging.transcripts.answers.lines import PrintedLine, key_of, split_lines
from grader.judging.transcripts.answers.pictures import learn_alphabet
from grader.judging.transcripts.answers.words import SMALL_WORDS
from grader.judging.transcripts.cases import RecordedCase, Transcript
from grader.judging.transcripts.tokens import Token, tokens

_SHORTEST_DERIVED = 3
_LINES_AS_PROOF = 3
# An answer and the next prompt on one line. A complaint stays part of the prompt that follows it.
_PROMPT_AFTER_ANSWER = re.compile(
    r"(?:(?<=[.!])\s+|(?<=[\w.!]))(?=(?:Please|Enter|Choose|Select|Press|Type|Do you|Would)\b)"
)
_COMPLAINT = re.compile(r"again|valid|wrong|error|incorrect|^\W*\w\W", re.IGNORECASE)


class Vocabulary:
    """The words of one case's data files and typed lines."""

    def __init__(self, case: RecordedCase) -> None:
        self._typed = [list(_keys(line)) for line in (" ".join(case.file.arguments), *case.typed)]
        self._first_typed: dict[str, int] = {}
        for turn, keys in enumerate(self._typed):
            for key in keys:
                self._first_typed.setdefault(key, turn)
        self._in_files = {key for data in case.data.values() for key in _keys(screen_text(data))}

    def has(self, word: str, turn: int) -> bool:
        """Whether a program can have read this word by that turn."""
        return word in self._in_files or self.was_typed(word, turn)

    def can_make(self, word: str, turn: int) -> bool:
        """Whether the word is made of one that was just typed."""
        recent = itertools.chain(*self._typed[max(turn - 1, 0) : turn + 1])
        return len(word) >= _SHORTEST_DERIVED and any(_is_made_from(word, key) for key in recent)

    def was_typed(self, word: str, turn: int) -> bool:
        """Whether this word or number was typed up to that turn."""
        return self._first_typed.get(word, turn + 1) <= turn


class LineReader:
    """Reads lines of the model's and of a student's alike, by what the transcripts show."""

    def __init__(
        self, cases: Sequence[RecordedCase], transcripts: Mapping[str, Transcript]
    ) -> None:
        self.vocabularies = {case.name: Vocabulary(case) for case in cases}
        self._replies = {
            case.name: [_model_lines(turn.output) for turn in transcripts[case.name].turns]
            for case in cases
        }
        self._alphabet = learn_alphabet(itertools.chain(*self._replies.values()))
        self._fixed: set[tuple[str, str, str]] = set()
        """Words that belong to a message, each with the word before it or the word after it."""
        self._makes_words = True
        """Whether the homework's answers are words made from typed ones, as a cipher's are."""
        self._fixed = set(_unprompted_words(self._all_model_lines()))
        self._makes_words = self._model_makes_words()
        lines = self._all_model_lines()
        self._fixed = {*_unprompted_words(lines), *_constant_words(lines)}

    def knowing(self, lines: Iterable[PrintedLine]) -> Self:
        """A reader that also knows the fixed words of the program that printed these lines."""
        reader = copy.copy(self)
        reader._fixed = self._fixed | set(_unprompted_words(lines))
        return reader

    def model_lines(self, case: str) -> list[PrintedLine]:
        """All that the model solution prints in a case."""
        replies = enumerate(self._replies[case])
        return [self.read(text, case, turn) for turn, reply in replies for text in reply]

    def read(self, text: str, case: str, turn: int) -> PrintedLine:
        """One line of the reply at a turn of a case."""
        if cells := self._alphabet.cells(text):
            return PrintedLine(text, turn, cells, (True,) * len(cells), is_picture=True)
        found = tuple(tokens(text))[:-1]
        keys = [key_of(token) for token in found]
        is_value = tuple(
            token.is_number
            or (
                self._is_from_input(keys[place], case, turn)
                and not _is_small_word(found, place)
                and self._fixed.isdisjoint(_contexts(keys, place))
            )
            for place, token in enumerate(found)
        )
        return PrintedLine(text, turn, found, is_value)

    def _is_from_input(self, word: str, case: str, turn: int) -> bool:
        vocabulary = self.vocabularies[case]
        return vocabulary.has(word, turn) or (self._makes_words and vocabulary.can_make(word, turn))

    def _all_model_lines(self) -> list[PrintedLine]:
        return [line for name in self._replies for line in self.model_lines(name)]

    def _model_makes_words(self) -> bool:
        """One such word is chance: `our` is in `harbour`. Two in one message are not."""
        made: defaultdict[object, set[str]] = defaultdict(set)
        for name, vocabulary in self.vocabularies.items():
            for line in self.model_lines(name):
                unread = (value for value in line.values if not vocabulary.has(value, line.turn))
                made[line.words].update(filter(str.isalpha, () if line.is_picture else unread))
        return any(len(words) > 1 for words in made.values())


def _model_lines(reply: str) -> list[str]:
    lines = split_lines(reply)
    if lines and not _COMPLAINT.search(lines[-1]):
        lines[-1:] = _PROMPT_AFTER_ANSWER.split(lines[-1], maxsplit=1)
    return lines


def _keys(text: str) -> Iterator[str]:
    return (key_of(token) for token in tokens(text) if token.text)


def _is_made_from(word: str, typed: str) -> bool:
    """Whether a word is a typed one reversed, sorted, thinned out or shifted along the alphabet."""
    if not typed.isalpha() or len(typed) < len(word):
        return False
    rest = iter(typed)
    if sorted(word) == sorted(typed) or all(letter in rest for letter in word):
        return True
    shifts = {(ord(a) - ord(b)) % 26 for a, b in zip(word, typed, strict=False)}
    return len(word) == len(typed) and len(shifts) == 1


def _is_small_word(found: Sequence[Token], place: int) -> bool:
    """One letter by itself is more often a value than an article."""
    word = found[place].text
    if word.lower() not in SMALL_WORDS:
        return False
    if word.lower() == "s":
        return bool(found[place].punctuation)
    following = found[place + 1].text if place + 1 < len(found) else ""
    return len(word) > 1 or (len(following) > 2 and following.islower())


def _contexts(keys: Sequence[str], place: int) -> list[tuple[str, str, str]]:
    before, word, after = ("", *keys, "")[place : place + 3]
    return [(before, word, ""), ("", word, after)][not before : 1 + bool(after)] or [("", word, "")]


def _unprompted_words(lines: Iterable[PrintedLine]) -> Iterator[tuple[str, str, str]]:
    """What the model prints even where it has not read it."""
    for line in lines:
        for place, is_value in enumerate(line.is_value):
            if not is_value:
                yield from _contexts(line.keys, place)


def _constant_words(lines: Iterable[PrintedLine]) -> Iterator[tuple[str, str, str]]:
    """Words of the input that a message has in all of several different lines."""
    by_words: defaultdict[object, dict[object, PrintedLine]] = defaultdict(dict)
    for line in lines:
        if line.words:
            by_words[line.words][line.keys] = line
    for alike in by_words.values():
        if len(alike) >= _LINES_AS_PROOF:
            constant = set.intersection(*(set(line.values) for line in alike.values()))
            for line in alike.values():
                for place, key in enumerate(line.keys):
                    if key in constant and key.isalpha():
                        yield from _contexts(line.keys, place)
