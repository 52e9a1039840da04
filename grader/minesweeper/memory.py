"""Remembering a program's replies. Chance is pinned, so the same inputs need no second run."""

from contextlib import ExitStack
from dataclasses import dataclass, field

from grader.errors import GraderError
from grader.findings import Crash
from grader.play import Game, Player, Reply, State, play_through

_MANY_HANGS = 60
_LONGEST_KEPT = 1 << 14


@dataclass(slots=True)
class _Node:
    reply: Reply
    after: dict[str, "_Node"] = field(default_factory=dict)
    crash: Crash | None = None


class Memory:
    """A program, and the tree of its replies for each seed."""

    def __init__(self, player: Player) -> None:
        self.player = player
        self.openings: dict[int, _Node] = {}
        self.hangs = 0

    @property
    def worn_out(self) -> bool:
        """Whether the program has hung so often that little more should be tried."""
        return self.hangs > _MANY_HANGS


class RememberedGame:
    """A `Game` that starts the program only once an input leads somewhere new."""

    def __init__(self, memory: Memory, seed: int, effort: float, stack: ExitStack) -> None:
        self._memory = memory
        self._seed = seed
        self._effort = effort
        self._stack = stack
        self._live: Game | None = None
        self._typed: list[str] = []
        if seed not in memory.openings:
            self._live = self._start()
            memory.openings[seed] = self._node(self._live.opening)
        self._at = memory.openings[seed]
        self.opening = self._at.reply

    def send(self, line: str) -> Reply:
        """The reply to a line."""
        node = None if self._live else self._at.after.get(line)
        if node is None:
            node = self._node(self._play(line))
            if len(node.reply.output) <= _LONGEST_KEPT:
                self._at.after.setdefault(line, node)
        self._typed.append(line)
        self._at = node
        return node.reply

    def crash(self) -> Crash:
        """Why and where it crashed."""
        if self._at.crash is None:
            raise GraderError("A program that had not crashed was asked why it crashed.")
        return self._at.crash

    def _start(self) -> Game:
        return self._stack.enter_context(self._memory.player.start(self._seed, effort=self._effort))

    def _play(self, line: str) -> Reply:
        if self._live:
            return self._live.send(line)
        self._live = self._start()
        return play_through(self._live, [*self._typed, line])[-1]

    def _node(self, reply: Reply) -> _Node:
        self._memory.hangs += reply.state in (State.HUNG, State.FLOODED)
        crash = self._live.crash() if self._live and reply.state is State.CRASHED else None
        return _Node(reply, crash=crash)
