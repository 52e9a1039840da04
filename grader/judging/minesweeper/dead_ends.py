"""Boards that need not be tried, because the program does not get to its menu on their like."""

from collections import defaultdict

from grader.judging.minesweeper.ledger import STALLS, Charge
from grader.judging.minesweeper.steps import Act, Setup

_SEEDS_AS_PROOF = 3


class DeadEnds:
    """Remembers early breakdowns. Hangs are slow, and a hopeless program has thousands."""

    def __init__(self) -> None:
        self._before_bombs: dict[tuple[str, ...], dict[int, Charge]] = defaultdict(dict)
        self._placing: dict[Setup, Charge] = {}

    def note(self, charge: Charge) -> None:
        """Remember a charge, if it is such a breakdown."""
        setup, act = charge.bout.setup, charge.step.act
        if charge.difference.fatal and act in (Act.START, Act.SIZE):
            self._before_bombs[tuple(setup.inputs[: charge.place])][setup.seed] = charge
        elif act is Act.BOMBS and charge.difference.symptom in STALLS and charge.check == act.check:
            self._placing[setup] = charge

    def foresee(self, setup: Setup, by_density: bool) -> Charge | None:
        """The breakdown that this board would meet. `by_density` also infers from sparser ones."""
        for typed in ((), (setup.inputs[0],)):
            if len(self._before_bombs[typed]) >= _SEEDS_AS_PROOF:
                return next(iter(self._before_bombs[typed].values()))
        alike = [c for other, c in self._placing.items() if other.inputs == setup.inputs]
        if len(alike) >= 2 * _SEEDS_AS_PROOF:
            return alike[0]
        crowded = [other for other in self._placing if _is_crowded(other)]
        if by_density and _is_crowded(setup) and len(crowded) > 1:
            sparsest = min(crowded, key=_density)
            if _density(sparsest) <= _density(setup):
                return self._placing[sparsest]
        return None


def _is_crowded(setup: Setup) -> bool:
    return setup.mines > min(setup.size)


def _density(setup: Setup) -> float:
    return setup.mines / (setup.rows * setup.columns)
