"""Playing one case against its transcript, as far as the first fault."""

import re
from dataclasses import dataclass, field

from grader.judging.evidence import abridge
from grader.judging.screen import screen_text
from grader.judging.transcript_file import Exchange
from grader.judging.transcripts.cases import Transcript, show_typed
from grader.judging.transcripts.compare import Difference, first_difference
from grader.model.program import Reply, Session, State
from grader.model.settings import ComparisonRules
from grader.model.verdict import Crash, Turn

_KEY, _KEY_PRESSES = "x", 3
_PAUSE_PROMPT = re.compile(
    r"(please,? )?\b((press|hit)\b.{0,12}\b(key|enter|return)|(press|type|enter) any(thing)?)\b"
    r".{0,40}\Z|^.{0,60}\b(tuş|enter).{0,12}\bbas(ın|ınız|in|iniz)?\b.{0,20}\Z",
    re.IGNORECASE | re.MULTILINE,
)
BROKEN = (State.CRASHED, State.HUNG, State.FLOODED)


@dataclass
class Trial:
    """How far a program got. `expected` and `actual` are the texts that were compared last."""

    turns: list[Turn] = field(default_factory=list)
    expected: str = ""
    actual: str = ""
    state: State = State.WAITING
    difference: Difference | None = None
    crash: Crash | None = None
    sent: int = 0
    """How many of the case's inputs the program was there to take."""
    overran: bool = False
    """It went on after the point where the model solution ends."""

    @property
    def passed(self) -> bool:
        """Whether the program has shown no fault."""
        return not (self.difference or self.overran or self.state in BROKEN)


def is_prompt(output: str, opening: str) -> bool:
    """Whether a reply asks for input: it ends as questions do, or as the opening did."""
    line, first_prompt = (text.rstrip().rpartition("\n")[2].strip() for text in (output, opening))
    return bool(line) and (line.endswith((":", "?", ">")) or line == first_prompt)


def try_case(game: Session, transcript: Transcript, rules: ComparisonRules) -> Trial:
    """Compare reply by reply. Only between two prompts may text come sooner or later."""
    trial = Trial()
    opening, last = transcript.exchanges[0], transcript.exchanges[-1]
    for exchange in transcript.exchanges:
        _take(trial, exchange, _next_reply(game, trial, exchange.typed))
        due = exchange is last or is_prompt(exchange.output, opening.output)
        if not (due or trial.state in BROKEN) and _may_catch_up(trial, rules):
            continue
        trial.difference = first_difference(trial.expected, trial.actual, rules)
        if not trial.passed:
            break
    if _only_a_pause_differs(trial, transcript, rules):
        trial.difference = None
    if trial.passed and not transcript.waits:
        _see_out(game, trial, rules)
    if trial.state is State.CRASHED:
        trial.crash = game.crash()
    return trial


def _next_reply(game: Session, trial: Trial, typed: str | None) -> Reply:
    if typed is None:
        return game.opening
    if trial.state is State.EXITED:
        # Leaving input unread is a fault only if some text is then missing.
        return Reply(b"", State.EXITED)
    trial.sent += 1
    return game.send(typed)


def _take(trial: Trial, exchange: Exchange, reply: Reply) -> None:
    """Add a reply to the texts in hand, which start anew whenever they have agreed."""
    text = screen_text(reply.output)
    trial.turns.append(Turn(show_typed(exchange.typed), abridge(exchange.output), abridge(text)))
    if trial.difference is None:
        trial.expected, trial.actual = exchange.output, text
    else:
        trial.expected = "\n".join(filter(None, (trial.expected, exchange.output)))
        trial.actual = "\n".join(filter(None, (trial.actual, text)))
    trial.state = reply.state


def _may_catch_up(trial: Trial, rules: ComparisonRules) -> bool:
    """Whether the texts agree as far as the shorter one goes."""
    found = trial.difference = first_difference(trial.expected, trial.actual, rules)
    return not (found and found.expected.text and found.actual.text)


def _only_a_pause_differs(trial: Trial, transcript: Transcript, rules: ComparisonRules) -> bool:
    """Whether "Press any key" at the very end, on either side, is all that differs."""
    to_come = transcript.exchanges[len(trial.turns) :]
    if trial.difference is None or any(exchange.output.strip() for exchange in to_come):
        return False
    actual = _without_pause(trial.actual)
    return any(
        first_difference(expected, actual, rules) is None
        for expected in (trial.expected, _without_pause(trial.expected))
    )


def _without_pause(text: str) -> str:
    return _PAUSE_PROMPT.sub("", text.rstrip())


def _see_out(game: Session, trial: Trial, rules: ComparisonRules) -> None:
    """Waiting for a key at the end is free. Going on, or breaking down, is not."""
    for _ in range(_KEY_PRESSES):
        if trial.state is not State.WAITING or trial.overran:
            return
        _take(trial, Exchange(_KEY, ""), game.send(_KEY))
        trial.overran = bool(first_difference("", _without_pause(trial.actual), rules))
    trial.overran |= trial.state is State.WAITING
