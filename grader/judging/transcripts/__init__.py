"""The judge for homework with no chance in it: stored transcripts, compared reply by reply."""

import shlex
from collections.abc import Mapping

from grader.errors import InputError
from grader.judging import VisibleCases
from grader.judging.transcripts.cases import (
    Case,
    read_cases,
    stored_transcript,
    visible_cases,
)
from grader.judging.transcripts.evidence import evidence
from grader.judging.transcripts.faults import describe
from grader.judging.transcripts.trial import BROKEN, Trial, try_case
from grader.model.assignment import SETTINGS_FILE, Assignment
from grader.model.program import Program
from grader.model.settings import Check
from grader.model.verdict import CaseOutcome, CheckOutcome, Evidence, Failure, Findings

_SEEDS = 2**32
_TRIVIAL_GAMES = 120

# The check under which each symptom was told, apart for hidden and visible cases.
_Told = dict[tuple[bool, tuple[str, ...]], Check]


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

    def judge(self, player: Program, seed: int) -> Findings:
        """One finding for each check of the rubric."""
        seed %= _SEEDS
        trials: dict[str, Trial] = {}
        for case in self.cases:
            trials[case.name] = self._foregone(case, trials) or self._play(player, case, seed)
        told: _Told = {}
        checks = self.assignment.settings.checks
        return Findings(tuple(self._finding(check, trials, seed, told) for check in checks))

    def replay(self, player: Program, game: str) -> Evidence:
        """Play again a case, given as NAME or NAME:SEED."""
        name, _, seed = game.partition(":")
        case = next((case for case in self.cases if case.name == name), None)
        if case is None or (seed and not seed.isdecimal()):
            names = ", ".join(case.name for case in self.cases)
            raise InputError(f"{game!r} is no game of this assignment. Its cases are {names}.")
        trial = self._play(player, case, int(seed or 0) % _SEEDS)
        return evidence(trial, game, self.assignment.settings.comparison)

    def verify(self, refresh: bool) -> list[str]:
        """Transcripts that test nothing. Only the model solution can show one to be stale."""
        return [
            f"{name}: the model solution prints nothing, so a program that does nothing passes."
            for name, transcript in self.transcripts.items()
            if not any(exchange.output.strip() for exchange in transcript.exchanges)
        ]

    def _play(self, player: Program, case: Case, seed: int) -> Trial:
        # Any case may be a heavy one, so they share all the time that hangs may take.
        effort = max(_TRIVIAL_GAMES / len(self.cases), 1)
        with player.start(seed, case.data, effort) as game:
            return try_case(game, self.transcripts[case.name], self.assignment.settings.comparison)

    def _foregone(self, case: Case, trials: Mapping[str, Trial]) -> Trial | None:
        """An earlier hang or crash that this case would only repeat, at the cost of a timeout."""
        ours = self.transcripts[case.name].exchanges
        for earlier, trial in zip(self.cases, trials.values(), strict=False):
            played = self.transcripts[earlier.name].exchanges[: len(trial.turns)]
            if (
                trial.state in BROKEN
                and len(played) == len(trial.turns)
                and (earlier.data, played) == (case.data, ours[: len(played)])
            ):
                return trial
        return None

    def _finding(
        self, check: Check, trials: Mapping[str, Trial], seed: int, told: _Told
    ) -> CheckOutcome:
        cases = [case for case in self.cases if case.file.check == check.id]
        failed = [case for case in cases if not trials[case.name].passed]
        failed.sort(key=lambda case: (case.file.hidden, len(trials[case.name].turns)))
        rules = self.assignment.settings.comparison
        failures: dict[tuple[str, ...], Failure] = {}
        for case in failed:
            trial, hidden = trials[case.name], case.file.hidden
            fault = describe(trial, case, rules)
            if fault.symptom in failures:
                continue
            first = told.setdefault((hidden, fault.symptom), check)
            if first is check:
                shown = evidence(trial, f"{case.name}:{seed}", rules)
                failure = Failure(fault.summary, fault.hint, shown, trial.crash, hidden)
            else:
                summary = f'The fault described under "{first.title or first.id}" shows here too.'
                failure = Failure(summary, hidden=hidden)
            failures[fault.symptom] = failure
        outcomes = (
            CaseOutcome(case.name, "failed" if case in failed else "passed", case.file.hidden)
            for case in cases
        )
        return CheckOutcome(check.id, tuple(outcomes), tuple(failures.values()))
