"""Taking one program through all cases, going round the faults that belong elsewhere."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from grader.judging.minesweeper.cases import Case
from grader.judging.minesweeper.explaining import explain, summary
from grader.judging.minesweeper.learning import Learner
from grader.judging.minesweeper.ledger import SHAPES, Charge
from grader.judging.minesweeper.matching.dialect import Axes
from grader.judging.minesweeper.matching.difference import BOARD, Difference, Symptom
from grader.judging.minesweeper.referee import Referee
from grader.judging.minesweeper.sampling import Sampler
from grader.judging.minesweeper.scripting import setups
from grader.judging.minesweeper.steps import OPEN, PEEK, Act, Setup, spell
from grader.judging.minesweeper.survey import PROBED, survey
from grader.judging.minesweeper.table import Table
from grader.judging.minesweeper.trials import Footing, Trial, Trials
from grader.model.verdict import CaseOutcome, CaseStatus, CheckOutcome, Failure, Findings, Flag

# Plain moves come first, so that a fault in code that others share is known by the time they
# meet it. Shapes come last, when all that squares show is known.
_ORDER = (
    *("open", "peek", "loss", "win", "exit", "mine-placement", "bomb-count", "menu-input"),
    *("coordinates", "peek-opened", "reopen", "neighbour-counts", "randomness", "wording", SHAPES),
)
_NEED_NO_BOARD = ("bomb-count", "menu-input", "coordinates", "exit", "wording")
_KEEP_THEIR_DENSITY = ("bomb-count", "mine-placement")
_PATIENCE = 6
_PATIENCE_BEFORE_BLOCKING = 16
_MET_ELSEWHERE = "no such fault in the games of other checks"


@dataclass
class _Progress:
    """How the cases of one check have gone so far."""

    cases: list[Case]
    statuses: list[CaseStatus] = field(default_factory=list)
    blocker: Charge | None = None
    failure: Failure | None = None

    def answers_for(self, case: Case, charge: Charge) -> bool:
        """Whether a charge fails this case. A topic that some case is `about` fails only those."""
        if charge.check != case.check or charge.excused:
            return False
        topic = charge.difference.topic
        claimed = any(topic in other.about for other in self.cases)
        return charge.difference.fatal or (topic in case.about if claimed else not case.about)


class Examiner:
    """Examines one program."""

    def __init__(self, table: Table, cases: Sequence[Case], seed: int) -> None:
        self._table = table
        self._seed = seed
        self._learner = Learner(table)
        self._referee = Referee(table)
        self._trials = Trials(table, self._learner, self._referee)
        self._sampler = Sampler(self._trials, table.catalog, seed)
        self._survey = survey(table, self._learner, seed)
        self._referee.reads_boards = not self._survey.hindrance
        self._progress = {
            check: _Progress([case for case in cases if case.check == check]) for check in _ORDER
        }

    def examine(self) -> Findings:
        """Run every case and tell what was found."""
        self._charge_axes()
        for progress in self._progress.values():
            for case in progress.cases:
                progress.statuses.append(self._run(case, progress))
        flags = []
        if self._survey.shows_solution:
            flags.append(Flag("solution-shown", "The solution is printed before the first menu."))
        return Findings(tuple(map(self._finding, _ORDER)), tuple(flags))

    def _charge_axes(self) -> None:
        """Swapped or 1-based coordinates are charged once, and typed that way from then on."""
        dialect, home = self._table.dialect, self._survey.home
        shared = dialect.peek_axes == dialect.open_axes
        for choice, check in ((PEEK, "peek"), (OPEN, "open")):
            axes = dialect.axes(choice == PEEK)
            if home and axes != Axes():
                board = None if self._survey.hindrance else self._learner.learn(home).board
                bout = self._referee.play(home, board, [choice, spell(PROBED)], literal=True)
                check = "coordinates" if shared else check
                got = "column first" if axes.swapped else "counted from 1"
                difference = Difference(Symptom.AXES, check, BOARD, cells=(PROBED,), got=got)
                charge = Charge(check, difference, bout, len(bout.answers) - 1)
                self._trials.ledger.record(charge, hidden=False)

    def _run(self, case: Case, progress: _Progress) -> CaseStatus:
        if self._survey.hindrance and case.check not in _NEED_NO_BOARD:
            return "waived"
        if case.check == SHAPES and self._survey.home is None:
            progress.blocker = self._progress["open"].blocker
            return "waived"
        if case.layouts:
            status = self._sampler.run(case)
            progress.blocker, progress.failure = self._sampler.blocker, self._sampler.failure
            return status
        statuses = set()
        for repeat in range(case.boards):
            statuses.add(self._go_round(case, progress, repeat))
            if "passed" not in statuses or "failed" in statuses:
                break
        return "failed" if "failed" in statuses else "passed" if "passed" in statuses else "waived"

    def _go_round(self, case: Case, progress: _Progress, repeat: int) -> CaseStatus:
        """Try the boards that the case asks for, then ever less suitable ones."""
        plans = [(case.mines, Footing.EXACT)]
        if case.mines and case.check not in _KEEP_THEIR_DENSITY:
            plans.append(("", Footing.EXACT))
        if self._learner.exact_share < 1:
            plans.append((case.mines, Footing.LEARNT))
        if case.names_cells and case.check in (*_NEED_NO_BOARD, "peek"):
            plans.append((case.mines, Footing.BLIND))
        for mines, footing in [(case.mines, Footing.BLIND)] if self._survey.hindrance else plans:
            status = self._try_boards(
                case, progress, setups(case, self._seed, repeat, mines), footing
            )
            if status != "waived":
                return status
        return "waived"

    def _try_boards(
        self, case: Case, progress: _Progress, boards: Iterable[Setup], footing: Footing
    ) -> CaseStatus:
        tested_before = any(status != "waived" for status in progress.statuses)
        patience = _PATIENCE if tested_before else _PATIENCE_BEFORE_BLOCKING
        for setup in boards:
            trial = self._trials.attempt(case, setup, footing)
            if any(progress.answers_for(case, charge) for charge in trial.charges):
                return "failed"
            if _is_tested(case, trial):
                return "passed"
            if trial.charges:
                progress.blocker = progress.blocker or trial.blocker
                patience -= 1
                if not patience or self._table.worn_out:
                    break
        return "waived"

    def _finding(self, check: str) -> CheckOutcome:
        progress = self._progress[check]
        faults = self._trials.ledger.faults(check)
        topics = {c.difference.topic for _, c in faults if not c.difference.fatal}
        outcomes = [
            CaseOutcome(case.name, "failed" if case.about & topics else status, case.hidden)
            for case, status in zip(progress.cases, progress.statuses, strict=True)
        ]
        if faults and all(outcome.status != "failed" for outcome in outcomes):
            outcomes.append(CaseOutcome(_MET_ELSEWHERE, "failed"))
        failures = tuple(filter(None, (progress.failure, *explain(faults, self._table))))
        blocked = all(outcome.status == "waived" for outcome in outcomes)
        return CheckOutcome(
            check, tuple(outcomes), failures, self._cause(progress) if blocked else ""
        )

    def _cause(self, progress: _Progress) -> str:
        blocker = progress.blocker
        if blocker is None:
            return self._survey.hindrance or "No board that its cases need could be learnt."
        told = [c for hidden, c in self._trials.ledger.faults(blocker.check) if not hidden]
        same = [charge for charge in told if charge.kind == blocker.kind] or told
        detail = f" {summary(same[0])}" if same else ""
        return f"A fault charged to the check {blocker.check} stops every case.{detail}"


def _is_tested(case: Case, trial: Trial) -> bool:
    """Whether the game got through the case, and showed what the case is there to judge."""
    bout = trial.bout
    if bout is None:
        return trial.board is not None and not case.moves and not trial.charges
    if not bout.complete:
        # With the wrong number of mines, a win that follows the asked number is as right as can be.
        last = trial.charges[-1] if trial.charges else None
        return bool(last and last.excused and last.check == "mine-placement") and (
            bout.steps[-1].act is Act.WIN
        )
    found = [comparison.found for comparison in bout.comparisons]
    if case.check == "neighbour-counts":
        return any(it.pictures or "around" in it.heard for it in found)
    if case.check == "wording":
        heard = {key for it in found for key in it.heard}
        return bool(case.about & heard) or any(it.pictures for it in found) or not case.about
    return True
