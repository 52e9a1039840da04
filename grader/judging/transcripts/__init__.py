"""The judge for homework whose output follows from its input: the oracle is a stored transcript."""

import shlex
from collections.abc import Collection, Mapping

from msgspec.structs import replace

from grader.errors import InputError
from grader.judging import VisibleCases
from grader.judging.reply_cache import CachedProgram
from grader.judging.transcripts.answers import AnswerComparer
from grader.judging.transcripts.cases import (
    RecordedCase,
    read_cases,
    stored_transcript,
    visible_cases,
)
from grader.judging.transcripts.exact import ExactComparer
from grader.judging.transcripts.runs import CaseRun, run_case
from grader.judging.transcripts.telling import Comparer, findings_of
from grader.model.assignment import SETTINGS_FILE, Assignment
from grader.model.program import STALLED, Program
from grader.model.verdict import Evidence, Findings, Flag

_SEEDS = 2**32
_TRIVIAL_RUNS = 120
_UNREPEATABLE = (
    "The same inputs gave two different outputs, as threads or unset memory can. "
    "A case was failed only if both runs were wrong."
)


class TranscriptJudge:
    """An assignment's cases, and the transcript of each by its name."""

    def __init__(self, assignment: Assignment) -> None:
        folder, cases = assignment.folder, read_cases(assignment)
        record = f"grader record {shlex.quote(str(folder))} NAME"
        if not cases:
            raise InputError(f"{folder} has no cases yet. Make one with: {record}")
        for check in assignment.settings.checks:
            if all(case.file.check != check.id for case in cases):
                raise InputError(
                    f"{folder / SETTINGS_FILE}: checks: {check.id!r} has no case. Remove it, "
                    f"or make one with: {record} --check {check.id}"
                )
        self.assignment = assignment
        self.cases = cases
        self.transcripts = {case.name: stored_transcript(folder, case) for case in cases}
        rules = assignment.settings.comparison
        comparer = AnswerComparer if rules.mode == "answers" else ExactComparer
        self.comparer: Comparer = comparer(cases, self.transcripts, rules)

    def judge(self, program: Program, seed: int) -> Findings:
        """An outcome for each check of the rubric."""
        seed %= _SEEDS
        runs = self.play(program, seed)
        assessment = self.comparer.assess(runs, seed)
        flags: tuple[Flag, ...] = ()
        if other_runs := self._runs_that_change(assessment.failing, runs, program, seed):
            # Of two runs that differ, only a case that fails both is held against the program.
            failed_before = assessment.failing
            assessment = self.comparer.assess(runs | other_runs, seed)
            assessment.failing = {n: f for n, f in assessment.failing.items() if n in failed_before}
            flags = (Flag("unrepeatable", _UNREPEATABLE),)
        findings = findings_of(assessment, self.cases, self.assignment.settings.checks)
        return replace(findings, flags=flags)

    def play(self, program: Program, seed: int) -> dict[str, CaseRun]:
        """A run of each case, by its name."""
        cached = CachedProgram(program)
        return {case.name: self._run(cached, case, seed) for case in self.cases}

    def replay(self, program: Program, game: str) -> Evidence:
        """Play again a case, given as NAME, NAME:SEED or NAME:SEED:FAULT."""
        name, seed, fault = [*game.split(":", 2), "", ""][:3]
        case = next((case for case in self.cases if case.name == name), None)
        if case is None or (seed and not seed.isdecimal()):
            names = ", ".join(case.name for case in self.cases)
            raise InputError(f"{game!r} is no game of this assignment. Its cases are {names}.")
        # What a program's own words mean shows only in all cases together.
        return self.comparer.show(self.play(program, int(seed or 0) % _SEEDS), case, game, fault)

    def verify(self, refresh: bool) -> list[str]:
        """Transcripts that test nothing. Only the model solution can show one to be stale."""
        return [
            f"{name}: the model solution prints nothing, so a program that does nothing passes."
            for name, transcript in self.transcripts.items()
            if not any(turn.output.strip() for turn in transcript.turns)
        ]

    def visible_cases(self) -> VisibleCases:
        """The visible cases, with their transcripts and data files."""
        return visible_cases(self.assignment)

    def _run(self, program: Program, case: RecordedCase, seed: int) -> CaseRun:
        # Any case may be a heavy one, so they share all the time that hangs may take.
        effort = max(_TRIVIAL_RUNS / len(self.cases), 1)
        with program.start(seed, case.data, effort) as session:
            return run_case(
                session, self.transcripts[case.name], self.assignment.settings.comparison
            )

    def _runs_that_change(
        self, failed: Collection[str], runs: Mapping[str, CaseRun], program: Program, seed: int
    ) -> dict[str, CaseRun]:
        """Play the failed cases again, hangs aside, and return the runs that differ."""
        cases = (c for c in self.cases if c.name in failed and runs[c.name].state not in STALLED)
        again = {case.name: self._run(program, case, seed) for case in cases}
        return {name: run for name, run in again.items() if run != runs[name]}
