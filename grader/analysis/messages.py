"""Recognising the text that an assignment tells every student to print."""

import re
from collections.abc import Iterable

from rapidfuzz import fuzz

_NOT_WORDING = re.compile(r"\\.|\{\w*\}|%\w|[\W_]")
_LEAST_LIKENESS = 85


class RequiredTexts:
    """The required messages, whatever their spacing, case and punctuation."""

    def __init__(self, messages: Iterable[str]) -> None:
        self._wording = "".join(map(_wording, messages))

    def include(self, literal: str) -> bool:
        """Whether a string is a piece of them, perhaps misspelt, or has no words at all."""
        wording = _wording(literal)
        if wording in self._wording:
            return True
        return len(wording) <= len(self._wording) and bool(
            fuzz.partial_ratio(wording, self._wording, score_cutoff=_LEAST_LIKENESS)
        )


def _wording(text: str) -> str:
    return _NOT_WORDING.sub("", text).casefold()
