"""Running the randomness cases: drawing a program's layouts until they pass or fail a test."""

from msgspec.structs import replace

from grader.judging.evidence import plain_line
from grader.judging.minesweeper.cases import Case
from grader.judging.minesweeper.evidence import evidence
from grader.judging.minesweeper.ledger import Charge
from grader.judging.minesweeper.matching.phrases import Catalog
from grader.judging.minesweeper.randomness import TESTS
from grader.judging.minesweeper.scripting import game_seed
from grader.judging.minesweeper.steps import Setup
from grader.judging.minesweeper.trials import Trials
from grader.model.verdict import CaseStatus, Failure
from reference.board import Board

_MOST_LAYOUTS = 150


class Sampler:
    """Tests one program's layouts. All that they lack is one fault, told once."""

    def __init__(self, trials: Trials, catalog: Catalog, seed: int) -> None:
        self.failure: Failure | None = None
        self.blocker: Charge | None = None
        self._trials = trials
        self._catalog = catalog
        self._seed = seed
        self._one_layout = False

    def run(self, case: Case) -> CaseStatus:
        """Test on the first size and density that the program can play."""
        for side, mines in () if self._one_layout else TESTS[case.layouts].boards:
            if (status := self._draw(case, side, mines)) != "waived":
                return status
        return "waived"

    def _draw(self, case: Case, side: int, mines: int) -> CaseStatus:
        test = TESTS[case.layouts]
        layouts: list[Board] = []
        for number in range(_MOST_LAYOUTS):
            setup = Setup(game_seed(self._seed, number), side, side, mines)
            trial = self._trials.attempt(case, setup)
            # With more mines than rows, sharing one shows nothing.
            if trial.board is None or mines <= side < len(trial.board.mines):
                self.blocker = self.blocker or trial.blocker
                if number > 2 * len(layouts):
                    break
                continue
            layouts.append(trial.board)
            if not test.lack(layouts):
                return "passed"
            if failure := test.failure(layouts):
                # The layouts that would have shown it may be those on which the program broke.
                if len(layouts) <= number and case.layouts != "differ":
                    break
                self._one_layout = len({board.mines for board in layouts}) == 1
                self.failure = self.failure or self._shown(failure, case, setup, trial.board)
                return "failed"
        return "waived"

    def _shown(self, failure: Failure, case: Case, setup: Setup, board: Board) -> Failure:
        """No single game shows such a fault, so one of them stands as an example."""
        bout = self._trials.show_layout(setup, board)
        example = evidence(bout, len(bout.answers) - 1, (), self._catalog)
        due = plain_line(f"Over many runs like this one, {case.name}.", differs=True)
        return replace(failure, evidence=replace(example, expected=(due,)), hidden=case.hidden)
