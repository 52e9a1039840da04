"""Telling a slip or a fault to the student: one sentence, and the lines that show it."""

from collections.abc import Iterator, Sequence

from grader.judging.evidence import around_first_mark, mark_words, plain_line
from grader.judging.transcripts.answers.attribution import ProgramFault, Sighting
from grader.judging.transcripts.answers.comparison import (
    ComparedStretch,
    Difference,
    DifferenceKind,
)
from grader.judging.transcripts.answers.lines import RULE, PrintedLine
from grader.judging.transcripts.answers.messages import Purpose
from grader.judging.transcripts.cases import Transcript
from grader.judging.transcripts.runs import CaseRun, turns_up_to
from grader.judging.transcripts.sentences import HINTS, after_input, ending
from grader.model.verdict import Evidence, Failure, Line

_OF_THE_END = (DifferenceKind.CRASH, DifferenceKind.HANG, DifferenceKind.NO_END)
_LONGEST_QUOTE = 160
_LONGEST_LINE = 2000
_HINTS = {
    DifferenceKind.SLIP: "Copy the text from the handout's sample runs.",
    DifferenceKind.LOST_STEP: "Read just the inputs that the sample runs show, in their order. "
    "From here on, each input went to another question than it was meant for.",
}
_CRASH_AT_THE_END = "Look at what runs after the last message, such as a destructor."


def explain(
    fault: ProgramFault, sighting: Sighting, run: CaseRun, transcript: Transcript, seed: int
) -> Failure:
    """A fault, as one of its sightings shows it."""
    difference, case = sighting.difference, sighting.case
    due, shown = difference.pair
    expected, actual = _quoted(due.line if due else None), _quoted(shown)
    hint = _HINTS.get(difference.kind, "")
    if difference.kind in _OF_THE_END:
        summary, expected = ending(run, case), ""
        at_the_end = difference.kind is DifferenceKind.CRASH and not difference.on_own_line
        hint = _CRASH_AT_THE_END if at_the_end else HINTS.get(run.state, "")
    else:
        when = after_input(case, min(_turn_of(sighting), len(run.replies) - 1))
        summary = f"{when}, the program {_what(difference, expected, actual)}."
    game = f"{case.name}:{seed}:{fault.key.id}"
    marked = [s.difference for s in fault.sightings if s.compared is sighting.compared]
    how = summary if difference.kind in (*_OF_THE_END, DifferenceKind.LOST_STEP) else ""
    return Failure(
        summary,
        hint,
        evidence(sighting.compared, marked, run, transcript, game, how),
        run.crash if difference.kind is DifferenceKind.CRASH else None,
        case.file.hidden,
        id=fault.key.id,
        kind=str(fault.key.kind),
        expected=expected,
        actual=actual,
        may_be_the_answer=fault.may_be_the_answer,
    )


def evidence(
    compared: ComparedStretch,
    marked: Sequence[Difference],
    run: CaseRun,
    transcript: Transcript,
    game: str,
    how: str = "",
) -> Evidence:
    """The run up to the end of a stretch, and both sides of that with some differences marked."""
    last = min(compared.stretch.turns[-1], len(run.replies) - 1)
    rivals: dict[PrintedLine, str] = {}
    for difference in marked:
        due, shown = difference.pair
        is_changed = due and shown and difference.kind is not DifferenceKind.WRONG_ORDER
        if due:
            rivals[due.line] = shown.text if shown and is_changed else ""
        if shown:
            rivals[shown] = due.line.text if due and is_changed else ""
    expected = _marked([due.line for due, _ in compared.pairs if due], rivals)
    actual = _marked([shown for _, shown in compared.pairs if shown], rivals)
    sides = (tuple(around_first_mark(list(side))) for side in (expected, actual))
    return Evidence(game, turns_up_to(last, run, transcript), next(sides), next(sides), how)


def _marked(lines: Sequence[PrintedLine], rivals: dict[PrintedLine, str]) -> Iterator[Line]:
    for line in lines:
        text = line.text[:_LONGEST_LINE]
        yield mark_words(text, rivals[line][:_LONGEST_LINE]) if line in rivals else plain_line(text)


def _turn_of(sighting: Sighting) -> int:
    due, shown = sighting.difference.pair
    return due.line.turn if due else shown.turn if shown else sighting.compared.stretch.turns.start


def _what(difference: Difference, expected: str, actual: str) -> str:
    due, shown = difference.pair
    if difference.kind is DifferenceKind.LOST_STEP:
        said = f'it printed "{actual}"' if shown else "it printed nothing"
        return (
            f'lost step with the inputs: {said} where "{expected}" was due'
            if due
            else "lost step with the inputs"
        )
    if difference.kind is DifferenceKind.WRONG_ORDER or (
        due
        and shown
        and due.line.keys == shown.keys
        and due.line.turn != shown.turn
        and expected == actual
    ):
        return f'printed "{actual}" in another place than was due'
    if shown is None:
        is_prompt = due is not None and due.message.purpose is Purpose.PROMPT
        return f'left out {"the prompt " if is_prompt else ""}"{expected}"'
    if due is None:
        return f'printed "{actual}", which was not due'
    if shown.wording == RULE and len(shown.text) != len(due.line.text):
        return (
            f"drew a rule of {len(shown.text)} characters where {len(due.line.text)} were expected"
        )
    return f'printed "{actual}" where "{expected}" was expected'


def _quoted(line: PrintedLine | None) -> str:
    text = " ".join(line.text.split()) if line else ""
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}..."
