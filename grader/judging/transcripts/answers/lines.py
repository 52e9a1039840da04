"""A printed line, read as fixed words around values."""

import re
from dataclasses import dataclass
from functools import cached_property

from grader.judging.transcripts.answers.words import Words
from grader.judging.transcripts.tokens import Token
from grader.text import fold

RULE = ("-",)
"""The wording of a line with neither words nor values."""
PICTURE = ("[]",)
"""The wording of a row of a picture."""

_LONG_RULE = re.compile(r"(\+?([-=*_~#+])\2{9,}\+?|(?:\+-{2,})+\+)")


@dataclass(frozen=True, eq=False)
class PrintedLine:
    """A line of the reply to the input number `turn`."""

    text: str
    turn: int
    tokens: tuple[Token, ...]
    is_value: tuple[bool, ...]
    is_picture: bool = False

    @cached_property
    def keys(self) -> tuple[str, ...]:
        """Each token as it is compared."""
        return tuple(map(key_of, self.tokens))

    @cached_property
    def values(self) -> tuple[str, ...]:
        """The keys of its values."""
        return tuple(key for key, value in zip(self.keys, self.is_value, strict=True) if value)

    @cached_property
    def words(self) -> Words:
        """The keys of the other tokens."""
        return tuple(key for key, value in zip(self.keys, self.is_value, strict=True) if not value)

    @cached_property
    def wording(self) -> Words:
        """What all lines of one message have in common, however many values each lists."""
        if self.is_picture:
            return PICTURE
        sorts = ("#" if token.is_number else "@" for token in self.tokens)
        return tuple(dict.fromkeys(self.words or sorts)) or RULE


def key_of(token: Token) -> str:
    """A word without case or accents, or a number with its sign."""
    if token.is_number:
        return f"-{token.text}" if token.negative else token.text
    return fold(token.text)


def split_lines(text: str) -> list[str]:
    """The lines that show something. A long rule beside words is a line by itself."""
    lines = []
    for line in text.split("\n"):
        has_words = re.search(r"[^\W\d_]{2}", line)
        lines += _LONG_RULE.sub("\n\\1\n", line).split("\n") if has_words else [line]
    return [line.strip() for line in lines if re.search(r"[^\s\x00-\x1f]", line)]
