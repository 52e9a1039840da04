"""Keeping a program's replies. Its randomness is seeded, so the same inputs need no second run."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass, field

from grader.errors import GraderError
from grader.model.program import (
    STALLED,
    Program,
    Reply,
    Session,
    State,
    TakesTypeAhead,
    play_through,
)
from grader.model.verdict import Crash

_LONGEST_KEPT = 1 << 14
# A script that falls short wastes a start, which takes about this many good ones to win back.
_COST_OF_A_SHORTFALL = 3
_FIRST_CREDIT = 30


@dataclass(slots=True)
class _Node:
    """A reply, and the reply to each line that has been typed after it."""

    reply: Reply
    after: dict[str, "_Node"] = field(default_factory=dict)
    crash: Crash | None = None


class CachedProgram:
    """A `Program` that is run only once an input leads somewhere new. No hang is met twice.

    With `types_ahead`, the script of a session is typed all at once, for as long as that pays.
    """

    def __init__(self, program: Program, *, types_ahead: bool = False) -> None:
        self.uncached = program
        self.hangs = 0
        """How many runs have stalled."""
        self.unrepeatable = False
        """Whether one seed and the same inputs have been seen to give different replies."""
        self.has_typed_ahead = False
        """Whether any kept reply comes from a script that was typed ahead."""
        self._openings: dict[object, _Node] = {}
        self._ahead = program if types_ahead and isinstance(program, TakesTypeAhead) else None
        self._credit = _FIRST_CREDIT

    @contextmanager
    def start(
        self,
        seed: int,
        files: Mapping[str, bytes] | None = None,
        effort: float = 1,
        script: Sequence[str] = (),
    ) -> Iterator[Session]:
        """Start a session. `script` is what will probably be typed; anything else may be."""
        key = (seed, tuple(files.items())) if files else seed
        untried = [] if files else list(script)
        was_typed_ahead = False

        def type_ahead(typed: list[str]) -> None:
            nonlocal was_typed_ahead
            if untried and not was_typed_ahead and untried[: len(typed)] == typed:
                was_typed_ahead = self._type_ahead(seed, untried)

        def launch() -> Session:
            self._credit -= _COST_OF_A_SHORTFALL * was_typed_ahead
            started: AbstractContextManager[Session] = self.uncached.start(seed, files, effort)
            return stack.enter_context(started)

        with ExitStack() as stack:
            live = None
            if key not in self._openings:
                type_ahead([])
            if key not in self._openings:
                live = launch()
                self._openings[key] = self.node_for(live, live.opening)
            yield _CachedSession(self._openings[key], live, launch, type_ahead, self)

    def node_for(self, live: Session, reply: Reply) -> _Node:
        """Take note of a reply that the program has just given."""
        self.hangs += reply.state in STALLED
        return _Node(reply, crash=live.crash() if reply.state is State.CRASHED else None)

    def _type_ahead(self, seed: int, script: Sequence[str]) -> bool:
        """Keep the replies to a script, if they agree with those known. False if none is run."""
        if self._ahead is None or self._credit <= 0:
            return False
        replies = self._ahead.type_ahead(seed, script)
        self._credit += 1
        if not replies:
            return True
        node = self._openings.setdefault(seed, _Node(replies[0]))
        agrees = node.reply == replies[0]
        for line, reply in zip(script, replies[1:], strict=False):
            if not agrees or len(reply.output) > _LONGEST_KEPT:
                break
            node = node.after.get(line) or node.after.setdefault(line, _Node(reply))
            agrees = node.reply == reply
        if agrees:
            self.has_typed_ahead = True
        else:
            self._ahead = None
            self.unrepeatable |= self.has_typed_ahead
        return True


class _CachedSession:
    def __init__(
        self,
        opening: _Node,
        live: Session | None,
        launch: Callable[[], Session],
        type_ahead: Callable[[list[str]], None],
        program: CachedProgram,
    ) -> None:
        self.opening = opening.reply
        self._at = opening
        self._live = live
        self._launch = launch
        self._type_ahead = type_ahead
        self._program = program
        self._typed: list[str] = []
        self._replies = [opening.reply]

    def send(self, line: str) -> Reply:
        node = None if self._live else self._at.after.get(line) or self._from_script(line)
        self._at = node or self._play(line)
        self._typed.append(line)
        self._replies.append(self._at.reply)
        return self._at.reply

    def crash(self) -> Crash:
        if self._at.crash is None:
            raise GraderError("A program that had not crashed was asked why it crashed.")
        return self._at.crash

    def _from_script(self, line: str) -> _Node | None:
        self._type_ahead([*self._typed, line])
        return self._at.after.get(line)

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
