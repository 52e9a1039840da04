"""Failures cut to size for a page."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from grader.model.results import CheckResult
from grader.model.verdict import Crash, Evidence, Failure
from grader.reports.comparison import Row, Size, compare
from grader.reports.excerpt import Gap, excerpt
from grader.reports.listing import Listing, Passage
from grader.reports.text import clip

_CRASH_CONTEXT = 3
_CRASH_BYTES = 50_000


class Room(NamedTuple):
    """How much a page shows: items of any list, failures told in full, and turns of a game."""

    items: int
    games: int
    turns: int
    reply: Size


# A page takes the first of these in which it fits. Only a flood of output needs the later ones.
ROOMS = (
    Room(items=40, games=40, turns=60, reply=Size(rows=40, characters=600, cells=30)),
    Room(items=20, games=20, turns=12, reply=Size(rows=16, characters=300, cells=14)),
    Room(items=6, games=15, turns=4, reply=Size(rows=6, characters=200, cells=8)),
    Room(items=1, games=15, turns=2, reply=Size(rows=3, characters=120, cells=5)),
    Room(items=1, games=2, turns=2, reply=Size(rows=3, characters=80, cells=5)),
)


class Step(NamedTuple):
    """One input, None for the opening, and what the program printed after it."""

    typed: str | None
    output: str


class Fault(NamedTuple):
    """A failure, with its game, its last reply and its crashing line if there is room for them."""

    failure: Failure
    in_full: bool = False
    steps: Sequence[Step | Gap] = ()
    rows: Sequence[Row | Gap] = ()
    code: Passage | None = None

    @property
    def game_lines(self) -> int:
        """How long the game is on a screen."""
        return sum(step.output.count("\n") + 1 for step in self.steps if isinstance(step, Step))


def faults(
    checks: Sequence[CheckResult], files: Mapping[str, Listing], room: Room
) -> dict[str, list[Fault]]:
    """Each check's faults, by its id. Every check gets one told in full before any gets two."""
    told: dict[str, list[Fault]] = {check.id: [] for check in checks}
    queue = [
        (rank, check.id, failure)
        for check in checks
        for rank, failure in enumerate(check.failures[: room.items])
    ]
    for place, (_, check_id, failure) in enumerate(sorted(queue, key=lambda item: item[0])):
        told[check_id].append(
            _in_full(failure, files, room) if place < room.games else Fault(failure)
        )
    return told


def _in_full(failure: Failure, files: Mapping[str, Listing], room: Room) -> Fault:
    code = _crash_site(failure.crash, files)
    evidence = failure.evidence
    if evidence is None:
        return Fault(failure, in_full=True, code=code)
    steps = _steps(evidence, room)
    rows = compare(evidence.expected, evidence.actual, room.reply)
    if rows and steps and isinstance(last := steps[-1], Step):
        # The rows show the last reply.
        steps[-1] = Step(last.typed, "")
    return Fault(failure, True, steps, rows, code)


def _crash_site(crash: Crash | None, files: Mapping[str, Listing]) -> Passage | None:
    if crash is None or crash.file not in files:
        return None
    listing = files[crash.file]
    if not 0 < crash.line <= len(listing.lines):
        return None
    return listing.passage(crash.line - _CRASH_CONTEXT, crash.line + _CRASH_CONTEXT, _CRASH_BYTES)


def _steps(evidence: Evidence, room: Room) -> list[Step | Gap]:
    turns = evidence.turns
    return [
        at if isinstance(at, Gap) else Step(turns[at].typed, _output(turns[at].actual, room.reply))
        for at in excerpt([False] * len(turns), room.turns)
    ]


def _output(text: str, size: Size) -> str:
    """A reply without its blank lines, which are free and would double a game's length.

    It ends where the cursor stood, so that the next input shows where it was typed.
    """
    lines = [line.rstrip() for line in text.split("\n") if line.strip()]
    shown = "\n".join(
        "…" if isinstance(at, Gap) else clip(lines[at], size.characters)
        for at in excerpt([False] * len(lines), size.rows)
    )
    if not shown:
        return ""
    return shown + ("\n" if text.rstrip(" \t").endswith("\n") else " ")
