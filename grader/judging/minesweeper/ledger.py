"""The faults charged to one program: each once, with the shortest game that shows it."""

from collections.abc import Hashable
from dataclasses import dataclass

from grader.judging.minesweeper.matching.difference import ENDING, Difference, Symptom
from grader.judging.minesweeper.referee import Bout
from grader.judging.minesweeper.steps import REFUSED, SETTING_UP, Act, Step

WIN_TIMING = (Symptom.WON_EARLY, Symptom.NO_WIN, Symptom.ENDED)
STALLS = (Symptom.HANG, Symptom.FLOOD)
SHAPES = "board-shapes"


@dataclass(frozen=True, eq=False)
class Charge:
    """A difference in one reply of a bout, and the check that pays for it."""

    check: str
    difference: Difference
    bout: Bout
    place: int
    cause: Act | None = None
    """An earlier input without which the difference goes away."""
    excused: bool = False
    """Whether it only follows from another fault of that check, and is not told by itself."""

    @property
    def step(self) -> Step:
        """The step whose reply differs."""
        return self.bout.steps[self.place]

    @property
    def refusal(self) -> str:
        """For an input that must be refused: `low`, `high` or, at the menu, `choice`."""
        if self.step.act is Act.BAD_CHOICE:
            return "choice"
        numbers = [int(word) for word in (self.step.typed or "").split()]
        return "low" if min(numbers) < (1 if self.step.act is Act.BAD_BOMBS else 0) else "high"

    @property
    def kind(self) -> Hashable:
        """What makes two charges of one check the same fault."""
        symptom, topic = self.difference.symptom, self.difference.topic
        if self.difference.check == "wording":
            return (symptom, self.difference.wanted if symptom is Symptom.SYMBOL else topic)
        if self.step.act in REFUSED:
            return ("refusal", self.refusal, self.step.act is Act.BAD_CHOICE and symptom)
        if symptom in WIN_TIMING:
            return "win timing"
        if symptom is Symptom.CRASH and self.bout.crash:
            return (symptom, self.bout.crash.file, self.bout.crash.line)
        if symptom in STALLS:
            return (Symptom.HANG, topic == ENDING, self.step.act in SETTING_UP)
        return (symptom, topic) if symptom in (Symptom.MISSING, Symptom.MISPLACED) else symptom


class Ledger:
    """Keeps the best charge for each fault."""

    def __init__(self) -> None:
        self._faults: dict[tuple[str, Hashable], tuple[bool, Charge]] = {}

    def record(self, charge: Charge, hidden: bool) -> None:
        """Note a charge. One that the student may see beats one from a hidden case."""
        if charge.excused:
            return
        key = (charge.check, charge.kind)
        known = self._faults.get(key)
        if known is None or (hidden, charge.place) < (known[0], known[1].place):
            self._faults[key] = (hidden, charge)

    def faults(self, check: str) -> list[tuple[bool, Charge]]:
        """A check's faults, each with whether only hidden cases show it."""
        return [fault for (owner, _), fault in self._faults.items() if owner == check]

    def has(self, check: str, kind: Hashable) -> bool:
        """Whether a check already pays for a fault of this kind."""
        return (check, kind) in self._faults
