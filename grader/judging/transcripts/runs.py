"""Playing one case: every input is typed for as long as the program takes input."""

from dataclasses import dataclass

from grader.judging.play import Cue, Dialogue
from grader.judging.prompts import without_closing_pause
from grader.judging.screen import screen_text
from grader.judging.transcripts.cases import Transcript
from grader.model.program import Reply, Session, State
from grader.model.verdict import Crash


@dataclass(frozen=True)
class CaseRun:
    """What a program did with the inputs of a case."""

    replies: tuple[str, ...]
    """The opening, and one for each input that it took."""
    last_state: State
    """What it was doing after the last of them."""
    state: State
    """The same, once any keys that it waited for at the end were pressed."""
    afterwards: str = ""
    """What it printed on those keys, besides asking for another."""
    crash: Crash | None = None

    def reply(self, turn: int) -> str:
        """The reply to an input; empty if the program was no longer there to take it."""
        return self.replies[turn] if turn < len(self.replies) else ""


class _Listener:
    """Implements `grader.judging.play.Listener`."""

    def __init__(self) -> None:
        self.read = 0
        """How much of the last reply came before any key was pressed."""

    def pauses(self, reply: Reply) -> bool:
        return False

    def goes_on(self, reply: Reply) -> bool:
        return bool(self.afterwards(reply))

    def afterwards(self, reply: Reply) -> str:
        lines = screen_text(reply.output[self.read :]).split("\n")
        return "\n".join(filter(None, map(without_closing_pause, lines))).strip()


def run_case(session: Session, transcript: Transcript) -> CaseRun:
    """Play the inputs of a transcript."""
    listener = _Listener()
    dialogue = Dialogue(session, listener)
    replies = list(dialogue.play(Cue(turn.typed) for turn in transcript.turns))
    listener.read = len(replies[-1].output)
    last = replies[-1] if transcript.waits else dialogue.drain()
    texts = tuple(screen_text(reply.output) for reply in replies)
    return CaseRun(
        texts, replies[-1].state, last.state, listener.afterwards(last), dialogue.crash()
    )
