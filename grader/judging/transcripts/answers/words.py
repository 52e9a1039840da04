"""How alike two wordings are, and whether one denies what the other says."""

import functools
import itertools
import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from rapidfuzz import fuzz
from rapidfuzz.distance import OSA

Words = tuple[str, ...]
"""The words of a line without its values, folded."""

ALIKE = 0.6
"""From this similarity on, two wordings are taken for attempts at one message."""


def _words(*lines: str) -> frozenset[str]:
    return frozenset(" ".join(lines).split())


SMALL_WORDS = _words(
    "a an the is are was were be been has have had do does did of to this that it its your you",
    "please s",
)
# The `t` is what is left of "n't".
_NEGATIONS = _words(
    "not no never none nothing cannot cant couldnt didnt doesnt dont hasnt isnt wasnt unable t",
    "degil degildir yok",
)
_AUXILIARIES = _words("can could couldn didn doesn don hasn isn wasn will won any such yet")
# With one of these, a sentence may say "no" without a negation.
_COMPLAINTS = _words(
    "absent empty error fail failed failure illegal impossible incorrect invalid missing must",
    "out should sorry unknown wrong",
)
_ASKING = _words("again and choose enter for give input or select type")
_NEGATING_PREFIX = re.compile(r"un|in|im|il|ir|non|dis")
_SAME_WORD = 85
_OTHER_SENSE = 0.25


def content(words: Words) -> Words:
    """The words that carry the sense."""
    return tuple(word for word in words if word not in SMALL_WORDS) or words


@functools.lru_cache(1 << 14)
def is_variant(a: Words, b: Words, shortest: int = 4) -> bool:
    """Whether two wordings differ only in small words, spacing and single mistyped letters.

    In a word under `shortest` letters, one other letter makes another word.
    """
    if "".join(a) == "".join(b):
        return True
    if _negations(a, b) != _negations(b, a):
        return False
    return all(
        ours == theirs or (max(len(ours), len(theirs)) >= shortest and _one_slip(ours, theirs))
        for ours, theirs in _changed_words(content(a), content(b))
    )


@functools.lru_cache(1 << 14)
def similarity(a: Words, b: Words) -> float:
    """From 0 to 1. A denial is less like a statement than its letters suggest."""
    in_order = fuzz.ratio("".join(a), "".join(b))
    in_any_order = 0.9 * fuzz.token_set_ratio(" ".join(content(a)), " ".join(content(b)))
    score = max(in_order, in_any_order) / 100
    return score if _negations(a, b) == _negations(b, a) else max(score - _OTHER_SENSE, 0)


def denies(a: Words, b: Words) -> bool:
    """Whether one negates a word that the other affirms: `was not found` and `we found it`."""
    if _negations(a, b) == _negations(b, a):
        return False
    negative, positive = (a, b) if _negations(a, b) else (b, a)
    if not _COMPLAINTS.isdisjoint(set(positive) - set(negative)):
        return False
    negated = [_without_prefix(w, positive) for w in negative if _without_prefix(w, positive) != w]
    plain = [word for word in negative if word not in SMALL_WORDS | _AUXILIARIES]
    negated += [word for before, word in itertools.pairwise(plain) if before in _NEGATIONS]
    if plain and plain[-1] in _NEGATIONS:  # Turkish negates after the word.
        negated += plain[-2:-1]
    return any(has_word(positive, word) for word in negated)


def has_word(words: Sequence[str], word: str) -> bool:
    """Whether a word is among them, however it is misspelt."""
    return any(
        fuzz.ratio(word, other) >= _SAME_WORD or is_variant((word,), (other,)) for other in words
    )


def ask_alike(a: Words, b: Words) -> bool:
    """Whether two prompts name the same thing, as near twins do."""
    return any(has_word(b, word) for word in a if word not in SMALL_WORDS | _ASKING)


def changes_sense(a: Words, b: Words) -> bool:
    """Whether either has a word of substance that the other lacks, however it is spelt."""
    if is_variant(a, b):
        return False
    return not (_are_matched(content(a), content(b)) and _are_matched(content(b), content(a)))


def _one_slip(ours: str, theirs: str) -> bool:
    return bool(ours and theirs) and OSA.distance(ours, theirs) == 1


def _changed_words(a: Words, b: Words) -> Iterator[tuple[str, str]]:
    """Each stretch in which they differ: word by word, or as a whole if it is spaced otherwise."""
    for tag, i, end_i, j, end_j in SequenceMatcher(None, a, b, autojunk=False).get_opcodes():
        if tag != "equal" and end_i - i == end_j - j:
            yield from zip(a[i:end_i], b[j:end_j], strict=True)
        elif tag != "equal":
            yield "".join(a[i:end_i]), "".join(b[j:end_j])


def _negations(words: Words, other: Words) -> bool:
    """Whether the words deny something. A prefix counts if `other` has the word without it."""
    return any(word in _NEGATIONS or _without_prefix(word, other) != word for word in words)


def _without_prefix(word: str, other: Words) -> str:
    prefix = _NEGATING_PREFIX.match(word)
    rest = word[prefix.end() :] if prefix else word
    return rest if len(rest) > 3 and rest in other and word not in other else word


def _are_matched(words: Sequence[str], others: Sequence[str]) -> bool:
    return all(has_word(others, word) for word in words)
