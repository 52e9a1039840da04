"""How a run went as a whole: whether it kept in step with the script, and how it ended."""

from collections.abc import Sequence
from dataclasses import replace

from grader.judging.transcripts.answers.comparison import (
    OF_MESSAGES,
    ComparedStretch,
    Difference,
    DifferenceKind,
)
from grader.judging.transcripts.answers.messages import Purpose
from grader.judging.transcripts.answers.oracle import Stretch
from grader.judging.transcripts.answers.own_words import OwnWords
from grader.judging.transcripts.answers.pairing import LinePair
from grader.judging.transcripts.answers.words import ask_alike
from grader.judging.transcripts.runs import CaseRun
from grader.model.program import BROKEN, State


def with_course(
    compared: list[ComparedStretch],
    script: Sequence[Stretch],
    run: CaseRun,
    waits: bool,
    words: OwnWords,
) -> list[ComparedStretch]:
    """The stretches as far as they can be judged, and in the last, why no more can.

    `waits` is whether the model solution still waits for input at the end of the script.
    """
    unplayed = [due for stretch in script[len(compared) :] for due in stretch.due]
    skips_answers = any(due.message.purpose is Purpose.ANSWER for due in unplayed)
    overran = not waits and (run.state is State.WAITING or bool(run.afterwards))
    ended_early = run.state is State.EXITED and skips_answers
    ends_amiss = ended_early or overran or run.state is State.FLOODED
    if (lost := _first_other_prompt(compared, words, ends_amiss)) is not None:
        return _lost_at(lost, compared)
    if run.state in BROKEN:
        return _broken(compared, run, mid_case=skips_answers)
    if ended_early or (overran and _has(compared[-1], DifferenceKind.MISSING)):
        return _lost_at(_start_of_trouble(compared), compared)
    if waits and run.state is State.EXITED:
        return _lost_at(len(compared) - 1, compared)
    if overran:
        return _without_end(compared)
    return compared


def _first_other_prompt(
    compared: Sequence[ComparedStretch], words: OwnWords, ends_amiss: bool
) -> int | None:
    """Where the program first asks for something else, and what follows shows that it meant it."""
    astray = [_asks_otherwise(each, words) for each in compared]
    for number in (number for number, it in enumerate(astray) if it):
        faults = [d for each in compared[number : number + 2] for d in _other_messages(each)]
        stays_astray = any(astray[number + 1 : number + 2])
        if faults and (stays_astray or ends_amiss or any(fault.on_own_line for fault in faults)):
            start = number
            while start and astray[start - 1]:
                start -= 1
            return start
    return None


def _other_messages(compared: ComparedStretch) -> list[Difference]:
    """The differences in which messages come: faults, and lines moved past a prompt."""
    in_place = set(compared.pairs)
    return [d for d in compared.differences if d.kind in OF_MESSAGES or d.pair not in in_place]


def _asks_otherwise(compared: ComparedStretch, words: OwnWords) -> bool:
    """Whether a stretch ends in a prompt that is neither the due one nor its near twin."""
    prompts = [due.message for due in compared.stretch.due if due.message.purpose is Purpose.PROMPT]
    last = next((shown for _, shown in reversed(compared.pairs) if shown and shown.words), None)
    if last is None or not prompts:
        return False
    meaning = words.meaning(last)
    is_own_line = (
        words.spelt_meaning(last) is None and meaning and meaning.purpose is Purpose.ANSWER
    )
    if meaning is None or is_own_line:
        return last.text.endswith((":", "?", ">"))
    is_other_prompt = meaning.purpose is Purpose.PROMPT and meaning is not prompts[-1]
    return is_other_prompt and not ask_alike(meaning.wording, prompts[-1].wording)


def _has(compared: ComparedStretch, *kinds: DifferenceKind) -> bool:
    return any(difference.kind in kinds for difference in compared.differences)


def _start_of_trouble(compared: Sequence[ComparedStretch]) -> int:
    """The first of the last stretches that all have other messages than are due."""
    number = len(compared) - 1
    while number and _has(compared[number - 1], *OF_MESSAGES):
        number -= 1
    return number


def _lost_at(number: int, compared: Sequence[ComparedStretch]) -> list[ComparedStretch]:
    """From here on the program is answering other questions, so nothing more is charged."""
    pairs = compared[number].pairs
    due = next((due for due, _ in reversed(pairs) if due and due.line.words), None)
    shown = next((shown for _, shown in reversed(pairs) if shown and shown.words), None)
    lost = Difference(DifferenceKind.LOST_STEP, LinePair(due, shown), on_own_line=True)
    return [*compared[:number], replace(compared[number], differences=[lost])]


def _broken(
    compared: Sequence[ComparedStretch], run: CaseRun, mid_case: bool
) -> list[ComparedStretch]:
    """What a program did not get to print is part of its crash or hang."""
    last = compared[-1]
    printed = max((place + 1 for place, pair in enumerate(last.pairs) if pair.shown), default=0)
    if run.last_state is State.FLOODED:
        # What it printed without end is no answer, nor a rewording of one.
        same = (due and shown and due.line.keys == shown.keys for due, shown in last.pairs)
        printed = next((place for place, it in enumerate(same) if not it), printed)
    else:
        # A wrong last message is no worse than none.
        wrong = {
            d.pair.due
            for d in last.differences
            if d.kind is not DifferenceKind.SLIP and not d.on_own_line
        }
        right = (
            place + 1
            for place, (due, shown) in enumerate(last.pairs)
            if due and shown and due not in wrong
        )
        printed = max(right, default=0) if wrong else printed
    cut_off = [due for due, _ in last.pairs[printed:] if due]
    lost = {line for pair in last.pairs[printed:] for line in pair if line}
    is_flood = run.last_state is State.FLOODED
    kept = [
        d
        for d in last.differences
        if lost.isdisjoint(d.pair) or (d.on_own_line and d.pair.shown and not is_flood)
    ]
    own = mid_case or any(due.own and due.message.purpose is Purpose.ANSWER for due in cut_off)
    kind = DifferenceKind.CRASH if run.state is State.CRASHED else DifferenceKind.HANG
    broke = Difference(kind, LinePair(next(iter(cut_off), None), None), own)
    return [*compared[:-1], replace(last, differences=[*kept, broke])]


def _without_end(compared: Sequence[ComparedStretch]) -> list[ComparedStretch]:
    """A menu that comes again in place of the end is part of not ending."""
    last = compared[-1]
    kept = [d for d in last.differences if d.pair.due]
    return [
        *compared[:-1],
        replace(last, differences=[*kept, Difference(DifferenceKind.NO_END, LinePair(None, None))]),
    ]
