"""`mode = "answers"`: other wording is a slip, and only a wrong answer fails a case.

docs/comparison.md gives the rulings, and the order in which to read these modules.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from grader.judging.transcripts.answers.attribution import (
    Payment,
    ProgramFault,
    Sighting,
    attribute,
)
from grader.judging.transcripts.answers.comparison import (
    ComparedStretch,
    DifferenceKind,
    RunComparer,
)
from grader.judging.transcripts.answers.course import with_course
from grader.judging.transcripts.answers.explaining import evidence, explain
from grader.judging.transcripts.answers.messages import Purpose
from grader.judging.transcripts.answers.oracle import DueLine, TranscriptOracle
from grader.judging.transcripts.cases import RecordedCase, Transcript
from grader.judging.transcripts.runs import CaseRun
from grader.judging.transcripts.telling import Assessment
from grader.model.settings import ComparisonRules
from grader.model.verdict import Evidence, Failure


class _Judged(NamedTuple):
    """A program's faults in the cases of one oracle, and each case as it was compared."""

    faults: list[ProgramFault]
    compared: dict[str, list[ComparedStretch]]


class AnswerComparer:
    """Implements `telling.Comparer`.

    Visible cases are judged by what visible cases show, so that a student's copy of the
    assignment gives the same result. Hidden ones are judged by what all cases show.
    """

    def __init__(
        self,
        cases: Sequence[RecordedCase],
        transcripts: Mapping[str, Transcript],
        rules: ComparisonRules,
    ) -> None:
        self._transcripts = transcripts
        self._rules = rules
        visible = [case for case in cases if not case.file.hidden]
        self._visible = TranscriptOracle(visible, transcripts)
        self._all = TranscriptOracle(cases, transcripts) if len(visible) < len(cases) else None

    def assess(self, runs: Mapping[str, CaseRun], seed: int) -> Assessment:
        """Every slip and fault, each charged once."""
        assessment = Assessment()
        for fault in self._judge(self._visible, runs).faults:
            self._charge(fault, False, runs, seed, assessment)
        for fault in self._judge(self._all, runs).faults if self._all else ():
            self._charge(fault, True, runs, seed, assessment)
        return assessment

    def show(
        self, runs: Mapping[str, CaseRun], case: RecordedCase, game: str, fault: str
    ) -> Evidence:
        """A case up to the fault with this id, or else its first, or else to its end."""
        judged = self._judge(self._all if self._all and case.file.hidden else self._visible, runs)
        run, transcript = runs[case.name], self._transcripts[case.name]
        for found in sorted(
            judged.faults, key=lambda it: (it.key.id != fault, case.name not in it.fails)
        ):
            for sighting in _costliest_first(found):
                if sighting.case is case and (
                    shown := explain(found, sighting, run, transcript, 0).evidence
                ):
                    return replace(shown, game=game)
        return evidence(judged.compared[case.name][-1], (), run, transcript, game)

    def _judge(self, oracle: TranscriptOracle, runs: Mapping[str, CaseRun]) -> _Judged:
        comparer = RunComparer(oracle, runs, self._rules)
        compared = {
            name: with_course(
                comparer.compare(name),
                oracle.stretches[name],
                runs[name],
                oracle.transcripts[name].waits,
                comparer.words,
            )
            for name in (case.name for case in comparer.cases)
        }
        sightings = [
            Sighting(difference, case, oracle.part_of(case), stretch)
            for case in comparer.cases
            for stretch in compared[case.name]
            for difference in stretch.differences
        ]
        stretches = [each for case in compared.values() for each in case]
        right = [due for each in stretches for due in _right_answers(each)]
        return _Judged(
            attribute(sightings, right, oracle.answers(compared), comparer.words), compared
        )

    def _charge(
        self,
        fault: ProgramFault,
        hidden: bool,
        runs: Mapping[str, CaseRun],
        seed: int,
        assessment: Assessment,
    ) -> None:
        """Enter what a fault costs in the visible cases, or in the hidden ones."""

        def told(sighting: Sighting) -> Failure:
            name = sighting.case.name
            return explain(fault, sighting, runs[name], self._transcripts[name], seed)

        sightings = [s for s in _costliest_first(fault) if s.case.file.hidden == hidden]
        for name in sorted(fault.fails & {s.case.name for s in sightings}):
            first = next(s for s in sightings if s.case.name == name)
            assessment.failing.setdefault(name, []).append(told(first))
        is_paid = fault.fails or len(sightings) < len(fault.sightings)
        if not is_paid:
            is_slip = fault.payments[0] is Payment.SLIP
            (assessment.slips if is_slip else assessment.shared_faults).append(told(sightings[0]))


def _costliest_first(fault: ProgramFault) -> list[Sighting]:
    """The sightings that fail a case, and of those the ones in the shortest runs."""
    pairs = zip(fault.sightings, fault.payments, strict=True)
    ranked = sorted(
        pairs, key=lambda it: (it[1] is not Payment.CASE, it[0].compared.stretch.turns.start)
    )
    return [sighting for sighting, _ in ranked]


def _right_answers(compared: ComparedStretch) -> Iterator[DueLine]:
    wrong = {d.pair.due for d in compared.differences if d.kind is not DifferenceKind.SLIP}
    for due, shown in compared.pairs:
        if due and shown and due.message.purpose is Purpose.ANSWER and due not in wrong:
            yield due
