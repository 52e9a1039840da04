"""Judging each case in its own way: by its replies and files, by a checker, or as unbuilt."""

import dataclasses
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from grader.errors import GraderError
from grader.judging.evidence import abridge, around_first_mark, plain_line
from grader.judging.faults import FaultKey
from grader.judging.screen import screen_text
from grader.judging.transcripts import written_files
from grader.judging.transcripts.answers import AnswerComparer
from grader.judging.transcripts.cases import RecordedCase, Transcript
from grader.judging.transcripts.checker import ask_checker
from grader.judging.transcripts.driver_values import driver_values
from grader.judging.transcripts.exact import ExactComparer
from grader.judging.transcripts.leaks import leak_failures, leak_sentence
from grader.judging.transcripts.playing import Played
from grader.judging.transcripts.runs import CaseRun, turns_up_to
from grader.judging.transcripts.sentences import HINTS, ending
from grader.judging.transcripts.telling import Assessment, Comparer
from grader.model.assignment import Assignment
from grader.model.program import BROKEN, State
from grader.model.verdict import Block, Evidence, Failure


class Assessor:
    """Turns a program's runs into an assessment."""

    def __init__(
        self,
        assignment: Assignment,
        cases: Sequence[RecordedCase],
        transcripts: Mapping[str, Transcript],
    ) -> None:
        self._folder = assignment.folder
        self._cases = {case.name: case for case in cases}
        self._transcripts = dict(transcripts)
        common = driver_values(assignment.drivers)
        self._compared = {
            case.name: _with_driver_values(case, common) for case in cases if not case.file.checker
        }
        for case in list(self._compared.values()):
            for stand_in, transcript in written_files.stand_ins(case, transcripts[case.name]):
                self._compared[stand_in.name] = stand_in
                self._transcripts[stand_in.name] = transcript
        rules = assignment.settings.comparison
        comparer = AnswerComparer if rules.mode == "answers" else ExactComparer
        self._comparer: Comparer = comparer(list(self._compared.values()), self._transcripts, rules)

    def assess(self, played: Played, seed: int) -> Assessment:
        """All that is wrong with the runs."""
        compared = self._comparer.assess(self._comparable(played), seed)
        assessment = Assessment(
            slips=list(map(self._with_inputs, compared.slips)),
            shared_faults=list(map(self._with_inputs, compared.shared_faults)),
        )
        for case in self._cases.values():
            if failures := list(self._failures(case, played, compared, seed)):
                assessment.failing[case.name] = list(map(self._with_inputs, failures))
        leaks = leak_failures(
            list(self._cases.values()),
            played.runs,
            lambda case: self._whole_run(case, played.runs[case.name], seed),
        )
        assessment.leaks = list(map(self._with_inputs, leaks))
        return assessment

    def show(self, played: Played, case: RecordedCase, name: str, fault: str) -> Evidence:
        """A case, or its stand-in of this `name`, up to the fault with an id."""
        if case.name in played.unbuilt:
            raise GraderError(played.unbuilt[case.name])
        run, runs = played.runs[case.name], self._comparable(played)
        if name in runs:
            shown = self._comparer.show(runs, self._compared[name], "", fault)
        else:
            shown = self._whole_run(case, run, 0)
        others = self._failures(case, played, Assessment(), 0) if not shown.ending else ()
        written = self._compared[name].written if name in runs else ""
        sentences = [
            written and f"This is the text of the file {written}.",
            shown.ending,
            *(failure.summary for failure in others),
            *map(leak_sentence, run.leaks),
        ]
        return _with_inputs(replace(shown, ending=" ".join(filter(None, sentences))), case)

    def _comparable(self, played: Played) -> dict[str, CaseRun]:
        runs = dict(played.runs)
        for name, run in played.runs.items():
            # A program that broke down or ended too soon left its files half written.
            if run.state not in BROKEN or len(run.replies) == len(self._transcripts[name].turns):
                runs |= written_files.stand_in_runs(self._cases[name], run)
        return {name: run for name, run in runs.items() if name in self._compared}

    def _failures(
        self, case: RecordedCase, played: Played, compared: Assessment, seed: int
    ) -> Iterator[Failure]:
        if case.name in played.unbuilt:
            message = played.unbuilt[case.name]
            key = FaultKey("driver", (case.file.driver,))
            yield Failure(message, hidden=case.file.hidden, id=key.id, kind=key.kind)
            return
        run = played.runs[case.name]
        if case.file.checker:
            yield from self._checked(case, run, compared, seed)
            return
        for name, failures in compared.failing.items():
            if written_files.case_of(name) == case.name:
                yield from failures
        if len(run.files) < len(case.file.writes) and not (
            run.state in BROKEN and case.name in compared.failing
        ):
            yield from written_files.unwritten(case, run, self._whole_run(case, run, seed))

    def _checked(
        self, case: RecordedCase, run: CaseRun, compared: Assessment, seed: int
    ) -> Iterator[Failure]:
        """A checker is asked only if the files are there and any crash is paid for already."""
        transcript, shown = self._transcripts[case.name], self._whole_run(case, run, seed)
        is_paid = run.crash and any(fault.crash == run.crash for fault in compared.shared_faults)
        goes_on = not transcript.waits and (run.state is State.WAITING or run.afterwards)
        if goes_on or (run.state in BROKEN and not is_paid):
            key = FaultKey("no-end" if goes_on else "crash" if run.crash else "hang", (case.name,))
            summary = ending(run, case)
            shown = replace(shown, ending=summary)
            yield Failure(
                summary,
                HINTS.get(run.state, ""),
                shown,
                run.crash,
                case.file.hidden,
                id=key.id,
                kind=key.kind,
            )
        elif len(run.files) < len(case.file.writes):
            yield from written_files.unwritten(case, run, shown)
        elif failure := ask_checker(self._folder, case, transcript, run, shown):
            yield failure

    def _whole_run(self, case: RecordedCase, run: CaseRun, seed: int) -> Evidence:
        """A run with nothing marked."""
        turns = turns_up_to(len(run.replies) - 1, run, self._transcripts[case.name])
        return Evidence(
            f"{case.name}:{seed}", turns, _plain(turns[-1].expected), _plain(turns[-1].actual)
        )

    def _with_inputs(self, failure: Failure) -> Failure:
        if failure.evidence is None:
            return failure
        name = failure.evidence.game.partition(":")[0]
        case = self._cases[written_files.case_of(name)]
        shown = replace(
            _with_inputs(failure.evidence, case),
            written=self._compared[name].written if name in self._compared else "",
            is_one_of_several=bool(case.file.checker),
        )
        return replace(failure, evidence=shown)


def _with_driver_values(case: RecordedCase, common: bytes) -> RecordedCase:
    """The case as it is compared: what its driver hands to the program is one more data file."""
    values = driver_values([case.driver]) if case.driver else common
    return dataclasses.replace(case, data={**case.data, "": values}) if values else case


def _with_inputs(shown: Evidence, case: RecordedCase) -> Evidence:
    """The evidence with the data files and arguments that the program was given."""
    files = tuple((name, abridge(screen_text(data))) for name, data in case.data.items())
    return replace(shown, files=files, arguments=case.file.arguments)


def _plain(reply: str) -> tuple[Block, ...]:
    return tuple(
        around_first_mark([plain_line(line) for line in reply.split("\n") if line.strip()])
    )
