"""The Minesweeper judge: learn each program's board, then replay the cases on the reference."""

from grader.judging import DEFAULT_SEED, VisibleCases
from grader.judging.minesweeper.cases import load_cases, visible_cases
from grader.judging.minesweeper.evidence import evidence, read_name
from grader.judging.minesweeper.examiner import Examiner
from grader.judging.minesweeper.house import HousePlayer, stale_samples
from grader.judging.minesweeper.learning import Learner
from grader.judging.minesweeper.matching.phrases import Catalog
from grader.judging.minesweeper.referee import Referee
from grader.judging.minesweeper.survey import survey
from grader.judging.minesweeper.table import Table
from grader.model.assignment import Assignment
from grader.model.program import Program
from grader.model.verdict import Evidence, Findings


class MinesweeperJudge:
    """Implements `grader.judging.Judge`."""

    def __init__(self, assignment: Assignment) -> None:
        self._assignment = assignment
        self._cases = load_cases(assignment)
        self._catalog = Catalog(assignment.settings.messages)

    def judge(self, player: Program, seed: int) -> Findings:
        """Take a program through all cases."""
        findings = Examiner(Table(player, self._catalog), self._cases, seed).examine()
        order = [check.id for check in self._assignment.settings.checks]
        checks = sorted(findings.checks, key=lambda finding: order.index(finding.check))
        return Findings(tuple(checks), findings.flags)

    def replay(self, player: Program, game: str) -> Evidence:
        """Play a game again. The board is learnt anew, so a mended program can be tried too."""
        setup, moves, literal = read_name(game)
        table = Table(player, self._catalog)
        learner = Learner(table)
        hindrance = survey(table, learner, DEFAULT_SEED).hindrance
        board = None if hindrance else learner.learn(setup).board
        bout = Referee(table).play(setup, board, moves, literal)
        differences = bout.comparisons[-1].differences
        return evidence(bout, len(bout.answers) - 1, differences, self._catalog)

    def verify(self, refresh: bool) -> list[str]:
        """Hold the reference to the sample runs, and the cases to the reference."""
        problems = stale_samples(self._assignment, refresh)
        player = HousePlayer(self._assignment.settings.messages)
        findings = self.judge(player, DEFAULT_SEED)
        for finding in findings.checks:
            problems += [
                f"{finding.check}: the reference game fails the case {case.name!r}."
                if case.status == "failed"
                else f"{finding.check}: no board has cells for the roles of the case {case.name!r}."
                for case in finding.cases
                if case.status != "passed"
            ]
        if self.judge(player, DEFAULT_SEED) != findings:
            problems.append("Two gradings of the reference game differ.")
        return problems

    def visible_cases(self) -> VisibleCases:
        """The case files without their hidden cases."""
        return visible_cases(self._assignment)
