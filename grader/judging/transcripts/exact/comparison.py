"""Finding where a run first parts from its transcript."""

from typing import NamedTuple

from grader.judging.prompts import is_prompt, without_closing_pause
from grader.judging.transcripts.cases import Transcript
from grader.judging.transcripts.runs import CaseRun
from grader.judging.transcripts.tokens import Parting, first_difference
from grader.model.program import BROKEN, State
from grader.model.settings import ComparisonRules


class Stop(NamedTuple):
    """Where the comparison of a run ended, and the texts that were compared last."""

    turn: int
    expected: str
    actual: str
    state: State
    parting: Parting | None = None
    overran: bool = False
    """Whether the program went on after the point where the model solution ends."""

    @property
    def passed(self) -> bool:
        """Whether the program has shown no fault."""
        return not (self.parting or self.overran or self.state in BROKEN)


def compare_exactly(run: CaseRun, transcript: Transcript, rules: ComparisonRules) -> Stop:
    """Compare reply by reply. Only between two prompts may text come sooner or later."""
    stop = _first_parting(run, transcript, rules)
    if stop.parting and _only_a_pause_differs(stop, transcript, rules):
        stop = stop._replace(parting=None)
    if not stop.passed or transcript.waits:
        return stop
    said_more = first_difference("", run.afterwards, rules) is not None
    if said_more or run.state is State.WAITING:
        return Stop(stop.turn, "", run.afterwards, run.state, overran=True)
    return stop._replace(state=run.state)


def _first_parting(run: CaseRun, transcript: Transcript, rules: ComparisonRules) -> Stop:
    opening, last = transcript.turns[0].output, len(transcript.turns) - 1
    stop = Stop(0, "", "", State.WAITING)
    for place, turn in enumerate(transcript.turns):
        # Leaving input unread is a fault only if some text is then missing.
        expected, actual = turn.output, run.reply(place)
        if stop.parting:
            expected, actual = _joined(stop.expected, expected), _joined(stop.actual, actual)
        state = run.last_state if place >= len(run.replies) - 1 else State.WAITING
        stop = Stop(place, expected, actual, state, first_difference(expected, actual, rules))
        is_due = place == last or is_prompt(turn.output, opening) or state in BROKEN
        if not stop.passed and (is_due or not _may_catch_up(stop.parting)):
            break
    return stop


def _joined(earlier: str, later: str) -> str:
    return "\n".join(filter(None, (earlier, later)))


def _may_catch_up(parting: Parting | None) -> bool:
    """Whether the texts agree as far as the shorter one goes."""
    return not (parting and parting.expected.text and parting.actual.text)


def _only_a_pause_differs(stop: Stop, transcript: Transcript, rules: ComparisonRules) -> bool:
    """Whether "Press any key" at the very end, on either side, is all that differs."""
    if any(turn.output.strip() for turn in transcript.turns[stop.turn + 1 :]):
        return False
    actual = without_closing_pause(stop.actual)
    return any(
        first_difference(expected, actual, rules) is None
        for expected in (stop.expected, without_closing_pause(stop.expected))
    )
