"""The Minesweeper judge: discover each program's board, then replay the cases on the reference."""

from collections.abc import Sequence

from grader.judging import DEFAULT_SEED, VisibleCases
from grader.judging.minesweeper.beside import reference_beside
from grader.judging.minesweeper.calibration import calibrate
from grader.judging.minesweeper.cases import load_cases, visible_cases
from grader.judging.minesweeper.discovery import BoardFinder
from grader.judging.minesweeper.evidence import evidence, read_name
from grader.judging.minesweeper.grading import judge_program
from grader.judging.minesweeper.matching.phrases import Catalog
from grader.judging.minesweeper.player import Player
from grader.judging.minesweeper.reference_program import ReferenceProgram
from grader.judging.minesweeper.runs import Runs
from grader.judging.minesweeper.samples import stale_samples
from grader.judging.reply_cache import CachedProgram
from grader.model.assignment import Assignment
from grader.model.program import Program
from grader.model.verdict import Evidence, Findings


class MinesweeperJudge:
    """Implements `grader.judging.Judge`."""

    def __init__(self, assignment: Assignment) -> None:
        self._assignment = assignment
        self._cases = load_cases(assignment)
        self._catalog = Catalog(assignment.settings.messages)

    def judge(self, program: Program, seed: int) -> Findings:
        """Take a program through all cases."""
        findings = judge_program(program, self._catalog, self._cases, seed)
        order = [check.id for check in self._assignment.settings.checks]
        checks = sorted(findings.checks, key=lambda outcome: order.index(outcome.check))
        return Findings(tuple(checks), findings.flags)

    def replay(self, program: Program, game: str) -> Evidence:
        """Play a game again. The board is found anew, so a mended program can be tried too."""
        setup, moves, literal = read_name(game)
        player, finder = self._player(program), BoardFinder()
        calibration = calibrate(player, finder, DEFAULT_SEED)
        player = player.speaking(calibration.dialect)
        board = None if calibration.blocked_reason else finder.discover_board(player, setup).board
        run = Runs(player).compare_run(setup, board, moves, literal)
        mismatches = run.played[-1].mismatches
        if (miscount := run.miscount()) and not run.played[-1].mismatches:
            mismatches += (miscount,)
        return evidence(run, run.last_place, mismatches, self._catalog)

    def verify(self, refresh: bool) -> list[str]:
        """Hold the reference to the sample runs, and the cases to the reference."""
        problems = stale_samples(self._assignment, refresh)
        program = ReferenceProgram(self._assignment.settings.messages)
        findings = self.judge(program, DEFAULT_SEED)
        for outcome in findings.checks:
            problems += [
                f"{outcome.check}: the reference game fails the case {case.name!r}."
                if case.status == "failed"
                else f"{outcome.check}: no board has cells for the roles of the case {case.name!r}."
                for case in outcome.cases
                if case.status != "passed"
            ]
        if self.judge(program, DEFAULT_SEED) != findings:
            problems.append("Two gradings of the reference game differ.")
        return problems

    def visible_cases(self) -> VisibleCases:
        """The case files without their hidden cases."""
        return visible_cases(self._assignment)

    def reference_program(self) -> Program:
        """The reference game, which is no secret, in the assignment's words."""
        return ReferenceProgram(self._assignment.settings.messages)

    def reference_beside(
        self, program: Program, seed: int, lines: Sequence[str]
    ) -> tuple[Program, str]:
        """The reference on the board that `program` has for these inputs, whatever they are."""
        return reference_beside(self._player(program), seed, lines)

    def _player(self, program: Program) -> Player:
        return Player(CachedProgram(program), self._catalog)
