"""`mode = "exact"`: a case fails at the first text that differs from its transcript."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from grader.judging.faults import FaultKey
from grader.judging.transcripts.cases import RecordedCase, Transcript
from grader.judging.transcripts.exact.comparison import Stop, compare_exactly
from grader.judging.transcripts.exact.evidence import marked_sides
from grader.judging.transcripts.exact.explaining import describe
from grader.judging.transcripts.runs import CaseRun, turns_up_to
from grader.judging.transcripts.sentences import ending
from grader.judging.transcripts.telling import Assessment
from grader.model.program import BROKEN
from grader.model.settings import ComparisonRules
from grader.model.verdict import Crash, Evidence, Failure


@dataclass(frozen=True)
class ExactComparer:
    """Implements `telling.Comparer`."""

    cases: Sequence[RecordedCase]
    transcripts: Mapping[str, Transcript]
    rules: ComparisonRules

    def assess(self, runs: Mapping[str, CaseRun], seed: int) -> Assessment:
        """The first fault of each case."""
        assessment = Assessment()
        crashes: dict[Crash, FaultKey] = {}
        for case in (case for case in self.cases if case.name in runs):
            run = runs[case.name]
            stop = compare_exactly(run, self.transcripts[case.name], self.rules)
            if stop.passed:
                continue
            told = describe(stop, run, case, self.rules)
            crash = run.crash if stop.state in BROKEN else None
            key = crashes.setdefault(crash, told.key) if crash and crash.line else told.key
            shown = self._evidence(stop, run, case, f"{case.name}:{seed}")
            failure = Failure(
                told.summary,
                told.hint,
                shown,
                crash,
                case.file.hidden,
                id=key.id,
                kind=key.kind,
                expected=told.expected,
                actual=told.actual,
            )
            assessment.failing[case.name] = [failure]
        return assessment

    def show(
        self, runs: Mapping[str, CaseRun], case: RecordedCase, game: str, fault: str
    ) -> Evidence:
        """A case as far as it was compared."""
        run = runs[case.name]
        return self._evidence(
            compare_exactly(run, self.transcripts[case.name], self.rules), run, case, game
        )

    def _evidence(self, stop: Stop, run: CaseRun, case: RecordedCase, game: str) -> Evidence:
        turns = turns_up_to(stop.turn, run, self.transcripts[case.name])
        how = ending(run, case) if stop.state in BROKEN or stop.overran else ""
        return Evidence(game, turns, *marked_sides(stop.expected, stop.actual, self.rules), how)
