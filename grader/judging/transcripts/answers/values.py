"""Whether a student's line gives the values of the model's, in whatever words."""

import bisect
import itertools
from collections import Counter
from collections.abc import Collection, Sequence
from decimal import Decimal

from rapidfuzz import fuzz

from grader.judging.transcripts.answers.lines import PrintedLine
from grader.judging.transcripts.answers.messages import operators_of
from grader.judging.transcripts.answers.oracle import DueLine
from grader.judging.transcripts.tokens import Token, same_number
from grader.model.settings import ComparisonRules

_SAME_SENTENCE = 85
_MOST_ECHOED = 8


def share_of_values(due: PrintedLine, shown: PrintedLine) -> float:
    """How many of the due values the line has, roughly and quickly: from 0 to 1."""
    if not due.values:
        return 0
    return sum(value in shown.keys for value in due.values) / len(due.values)


def gives_values(
    due: DueLine, shown: PrintedLine, rules: ComparisonRules, read: Collection[str] = ()
) -> bool:
    """Whether it has all the values, in their places, and no further one that reads as an answer.

    `read` are those of the due line's words that the program may have taken from its input.
    """
    if due.line.is_picture:
        return due.line.values == shown.values
    if due.line.values == shown.values and not read:
        return not _has_other_operator(due, shown)
    free = _without_fixed_words(due.line, shown)
    places = _find_values(due.line, shown, free, rules)
    if places is None:
        return False
    if places != sorted(places) and not _is_rephrased(due, shown, places):
        return False
    spare = [place for place in sorted(set(free) - set(places)) if shown.is_value[place]]
    lost_a_word = any(word not in shown.keys for word in read)
    if lost_a_word and any(not shown.tokens[place].is_number for place in spare):
        return False
    if len(spare) > _MOST_ECHOED or any(
        _reads_as_answer(place, places, due, shown) for place in spare
    ):
        return False
    return not _has_other_operator(due, shown)


def _without_fixed_words(due: PrintedLine, shown: PrintedLine) -> list[int]:
    """The places in the student's line that the message's own words do not account for."""
    unused = Counter(due.words)
    free = []
    for place in sorted(range(len(shown.keys)), key=shown.is_value.__getitem__):
        if unused[shown.keys[place]] > 0:
            unused[shown.keys[place]] -= 1
        else:
            free.append(place)
    return sorted(free)


def _find_values(
    due: PrintedLine, shown: PrintedLine, free: Sequence[int], rules: ComparisonRules
) -> list[int] | None:
    """The place of each due value. The next one in order is preferred."""
    unused, places = list(free), [-1]
    for token, key, is_value in zip(due.tokens, due.keys, due.is_value, strict=True):
        if not is_value:
            continue
        turn = bisect.bisect(unused, places[-1])
        in_order = itertools.chain(itertools.islice(unused, turn, None), unused[:turn])
        if token.is_number:
            matches = (p for p in in_order if _is_same_value(token, shown.tokens[p], rules))
        else:
            matches = (p for p in in_order if shown.keys[p] == key)
        if (place := next(matches, None)) is None:
            return None
        unused.remove(place)
        places.append(place)
    return places[1:]


def _is_same_value(due: Token, shown: Token, rules: ComparisonRules) -> bool:
    """Other digits are wording if they lose nothing: 2.5 or 2.500 for 2.50, 3.1416 for 3.14."""
    if not shown.is_number:
        return False
    if same_number(due, shown, rules):
        return True
    ours, theirs = Decimal(due.text), Decimal(shown.text)
    if not (ours.is_finite() and theirs.is_finite()):
        return False
    dashed = due.punctuation.endswith("-") and shown.punctuation.endswith("-")
    if ours and due.negative != shown.negative and not dashed:
        return False
    decimals = len(due.text.partition(".")[2])
    more_decimals = 0 < decimals < len(shown.text.partition(".")[2])
    return ours == theirs or (
        more_decimals and abs(ours - theirs) * 2 <= Decimal(1).scaleb(-decimals)
    )


def _label(line: PrintedLine, place: int) -> str:
    """The nearest word before a value."""
    before = zip(line.keys[:place], line.is_value, strict=False)
    return next((key for key, is_value in reversed(list(before)) if not is_value), "")


def _is_rephrased(due: DueLine, shown: PrintedLine, places: Sequence[int]) -> bool:
    """Values may change places along with their labels, or in a sentence built otherwise."""
    if not due.line.words or not shown.words:
        return False
    ours = [_label(due.line, place) for place, is_value in enumerate(due.line.is_value) if is_value]
    for label in set(ours):
        run = [place for place, own in zip(places, ours, strict=True) if own == label]
        if run != sorted(run) and len(run) > 2:
            return False
    if ours == [_label(shown, place) for place in places]:
        return len(set(ours)) > 1
    our_form = _form(
        due.line, [place for place, is_value in enumerate(due.line.is_value) if is_value]
    )
    their_form = _form(shown, places)
    if fuzz.ratio("".join(our_form), "".join(their_form)) >= _SAME_SENTENCE:
        return False
    return _shape(our_form) != _shape(their_form) or set(due.line.words) <= set(shown.words)


def _form(line: PrintedLine, values: Collection[int]) -> list[str]:
    """Its words, with a mark for each of these values."""
    marks = ("#" if token.is_number else "@" for token in line.tokens)
    return [mark if place in values else line.keys[place] for place, mark in enumerate(marks)]


def _shape(form: Sequence[str]) -> list[str]:
    """How stretches of words and of values follow each other."""
    return [sort for sort, _ in itertools.groupby(piece if piece in "#@" else "" for piece in form)]


def _reads_as_answer(spare: int, places: Sequence[int], due: DueLine, shown: PrintedLine) -> bool:
    """Whether a value too many lengthens a list. Elsewhere it is an echo or a row's number."""
    is_number = shown.tokens[spare].is_number
    beside = [
        place for place in places if all(shown.is_value[min(place, spare) : max(place, spare)])
    ]
    if due.message.is_list and (beside or not places):
        return bool(beside) or any(shown.words == line.words for line in due.message.lines)
    if any(
        abs(place - spare) == 1 and shown.tokens[place].is_number == is_number for place in beside
    ):
        return True
    # The words of a record, said once more, bring another record.
    label = _label(shown, spare)
    return shown.words.count(label) > due.line.words.count(label) > 0


def _has_other_operator(due: DueLine, shown: PrintedLine) -> bool:
    """`3 < 5` for `3 > 5`: symbols count where the model itself has both."""
    ours, theirs = operators_of(due.line), operators_of(shown)
    return ours != theirs and bool(ours[1] and theirs[1]) and theirs in due.message.operators
