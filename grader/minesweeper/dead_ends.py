"""Boards that need not be tried, because the program does not get to its menu on their like."""

from collections import defaultdict

from grader.minesweeper.ledger import STALLS, Charge
from grader.minesweeper.steps import Act, Setup

_SEEDS_AS_PROOF = 3


class DeadEnds:
    """Remembers early breakdowns. Hangs are slow, and a hopeless program has thousands."""

    def __init__(self) -> None:
        self._before_bombs: dict[tuple[str, ...], dict[int, Charge]] = defaultdict(dict)
        self._placing: dict[tuple[int, int], dict[Setup, Charge]] = defaultdict(dict)

    def note(self, charge: Charge) -> None:
        """Remember a charge, if it is such a breakdown."""
        setup, act = charge.bout.setup, charge.step.act
        if charge.difference.fatal and act in (Act.START, Act.SIZE):
            self._before_bombs[tuple(setup.inputs[: charge.place])][setup.seed] = charge
        elif act is Act.BOMBS and charge.difference.symptom in STALLS and not charge.cause:
            self._placing[setup.size][setup] = charge

    def foresee(self, setup: Setup, by_density: bool) -> Charge | None:
        """The breakdown that this board would meet. `by_density` also infers from sparser ones."""
        for typed in ((), (setup.inputs[0],)):
            if len(self._before_bombs[typed]) >= _SEEDS_AS_PROOF:
                return next(iter(self._before_bombs[typed].values()))
        crowded = by_density and setup.mines > setup.rows
        alike = [
            charge
            for other, charge in self._placing[setup.size].items()
            if other.mines == setup.mines or (crowded and other.mines < setup.mines)
        ]
        return alike[0] if len(alike) >= (2 if crowded else 2 * _SEEDS_AS_PROOF) else None
