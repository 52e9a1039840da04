"""The judge for homework whose output follows from its input: the oracle is a stored transcript."""

import shlex
from collections.abc import Mapping

from grader.errors import InputError
from grader.judging import VisibleCases
from grader.judging.reply_cache import CachedProgram
from grader.judging.transcripts.cases import (
    RecordedCase,
    read_cases,
    stored_transcript,
    visible_cases,
)
from grader.judging.transcripts.evidence import side_by_side, turns_up_to
from grader.judging.transcripts.exact import Stop, compare_exactly
from grader.judging.transcripts.explaining import describe
from grader.judging.transcripts.runs import CaseRun, run_case
from grader.model.assignment import SETTINGS_FILE, Assignment
from grader.model.program import Program
from grader.model.settings import Check
from grader.model.verdict import CaseOutcome, CheckOutcome, Evidence, Failure, Findings

_SEEDS = 2**32
_TRIVIAL_RUNS = 120

# The check under which each fault was told, apart for hidden and visible cases.
_Told = dict[tuple[bool, str], Check]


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

    def visible_cases(self) -> VisibleCases:
        """The visible cases, with their transcripts and data files."""
        return visible_cases(self.assignment)

    def judge(self, program: Program, seed: int) -> Findings:
        """An outcome for each check of the rubric."""
        seed %= _SEEDS
        cached = CachedProgram(program)
        runs = {case.name: self._run(cached, case, seed) for case in self.cases}
        told: _Told = {}
        checks = self.assignment.settings.checks
        return Findings(tuple(self._outcome(check, runs, seed, told) for check in checks))

    def replay(self, program: Program, game: str) -> Evidence:
        """Play again a case, given as NAME or NAME:SEED."""
        name, _, seed = game.partition(":")
        case = next((case for case in self.cases if case.name == name), None)
        if case is None or (seed and not seed.isdecimal()):
            names = ", ".join(case.name for case in self.cases)
            raise InputError(f"{game!r} is no game of this assignment. Its cases are {names}.")
        run = self._run(program, case, int(seed or 0) % _SEEDS)
        return self._evidence(self._compare(run, case), run, case, game)

    def verify(self, refresh: bool) -> list[str]:
        """Transcripts that test nothing. Only the model solution can show one to be stale."""
        return [
            f"{name}: the model solution prints nothing, so a program that does nothing passes."
            for name, transcript in self.transcripts.items()
            if not any(turn.output.strip() for turn in transcript.turns)
        ]

    def _run(self, program: Program, case: RecordedCase, seed: int) -> CaseRun:
        # Any case may be a heavy one, so they share all the time that hangs may take.
        effort = max(_TRIVIAL_RUNS / len(self.cases), 1)
        with program.start(seed, case.data, effort) as session:
            return run_case(session, self.transcripts[case.name])

    def _compare(self, run: CaseRun, case: RecordedCase) -> Stop:
        return compare_exactly(
            run, self.transcripts[case.name], self.assignment.settings.comparison
        )

    def _evidence(self, stop: Stop, run: CaseRun, case: RecordedCase, game: str) -> Evidence:
        turns = turns_up_to(stop.turn, run, self.transcripts[case.name])
        rules = self.assignment.settings.comparison
        return Evidence(game, turns, *side_by_side(stop.expected, stop.actual, rules))

    def _outcome(
        self, check: Check, runs: Mapping[str, CaseRun], seed: int, told: _Told
    ) -> CheckOutcome:
        cases = [case for case in self.cases if case.file.check == check.id]
        stops = {case.name: self._compare(runs[case.name], case) for case in cases}
        failed = [case for case in cases if not stops[case.name].passed]
        failed.sort(key=lambda case: (case.file.hidden, stops[case.name].turn))
        failures: dict[str, Failure] = {}
        outcomes = {c.name: CaseOutcome(c.name, "passed", c.file.hidden) for c in cases}
        for case in failed:
            stop, run, hidden = stops[case.name], runs[case.name], case.file.hidden
            key, summary, hint, expected, actual = describe(
                stop, run, case, self.assignment.settings.comparison
            )
            outcomes[case.name] = CaseOutcome(case.name, "failed", hidden, (key.id,))
            if key.id in failures:
                continue
            first = told.setdefault((hidden, key.id), check)
            if first is check:
                shown = self._evidence(stop, run, case, f"{case.name}:{seed}")
                crash = run.crash if key.kind == "crash" else None
                failure = Failure(
                    summary, hint, shown, crash, hidden, "", key.id, key.kind, expected, actual
                )
            else:
                summary = f'The fault described under "{first.title or first.id}" shows here too.'
                failure = Failure(summary, hidden=hidden, id=key.id, kind=key.kind)
            failures[key.id] = failure
        return CheckOutcome(check.id, tuple(outcomes.values()), tuple(failures.values()))
