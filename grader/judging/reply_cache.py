"""Keeping a program's replies. Its randomness is seeded, so the same inputs need no second run."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field

from grader.errors import GraderError
from grader.model.program import STALLED, Program, Reply, Session, State, play_through
from grader.model.verdict import Crash

_LONGEST_KEPT = 1 << 14


@dataclass(slots=True)
class _Node:
    """A reply, and the reply to each line that has been typed after it."""

    reply: Reply
    after: dict[str, "_Node"] = field(default_factory=dict)
    crash: Crash | None = None


class CachedProgram:
    """A `Program` that is run only once an input leads somewhere new. No hang is met twice."""

    def __init__(self, program: Program) -> None:
        self.uncached = program
        self.hangs = 0
        """How many runs have stalled."""
        self.unrepeatable = False
        """Whether one seed and the same inputs have been seen to give different replies."""
        self._openings: dict[object, _Node] = {}

    @contextmanager
    def start(
        self, seed: int, files: Mapping[str, bytes] | None = None, effort: float = 1
    ) -> Iterator[Session]:
        """Start a session."""
        with ExitStack() as stack:

            def launch() -> Session:
                return stack.enter_context(self.uncached.start(seed, files, effort))

            key = (seed, tuple(files.items()) if files else ())
            live = None
            if key not in self._openings:
                live = launch()
                self._openings[key] = self.node_for(live, live.opening)
            yield _CachedSession(self._openings[key], live, launch, self)

    def node_for(self, live: Session, reply: Reply) -> _Node:
        """Take note of a reply that the program has just given."""
        self.hangs += reply.state in STALLED
        return _Node(reply, crash=live.crash() if reply.state is State.CRASHED else None)


class _CachedSession:
    def __init__(
        self,
        opening: _Node,
        live: Session | None,
        launch: Callable[[], Session],
        program: CachedProgram,
    ) -> None:
        self.opening = opening.reply
        self._at = opening
        self._live = live
        self._launch = launch
        self._program = program
        self._typed: list[str] = []
        self._replies = [opening.reply]

    def send(self, line: str) -> Reply:
        node = None if self._live else self._at.after.get(line)
        self._at = node or self._play(line)
        self._typed.append(line)
        self._replies.append(self._at.reply)
        return self._at.reply

    def crash(self) -> Crash:
        if self._at.crash is None:
            raise GraderError("A program that had not crashed was asked why it crashed.")
        return self._at.crash

    def _play(self, line: str) -> _Node:
        if self._live is None:
            self._live = self._launch()
            replayed = play_through(self._live, self._typed)
            if replayed != self._replies:
                self._program.unrepeatable = True
                # What follows belongs to another game, so it is kept apart from this one's.
                self._at = _Node(replayed[-1])
            if replayed[-1].state is not State.WAITING:
                return self._program.node_for(self._live, replayed[-1])
        reply = self._live.send(line)
        node = self._program.node_for(self._live, reply)
        if len(reply.output) <= _LONGEST_KEPT:
            self._at.after.setdefault(line, node)
        return node
