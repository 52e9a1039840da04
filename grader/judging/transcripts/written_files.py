"""A file that a program writes is compared as the one reply of a stand-in case."""

from collections.abc import Iterator

from msgspec.structs import replace

from grader.judging.faults import FaultKey
from grader.judging.screen import screen_text
from grader.judging.transcript_file import ExpectedTurn
from grader.judging.transcripts.cases import RecordedCase, Transcript
from grader.judging.transcripts.runs import CaseRun
from grader.model.program import State
from grader.model.verdict import Evidence, Failure


def stand_in_name(case: str, file: str) -> str:
    """No case's own name has a slash."""
    return f"{case}/{file}"


def case_of(name: str) -> str:
    """The case that a stand-in is part of, or the case itself."""
    return name.partition("/")[0]


def stand_ins(
    case: RecordedCase, transcript: Transcript
) -> Iterator[tuple[RecordedCase, Transcript]]:
    """A case for each file, in which all that was typed counts as read already."""
    file = replace(
        case.file, inputs=(), end_input=False, arguments=(*case.file.arguments, *case.file.inputs)
    )
    for name, text in transcript.files.items():
        stand_in = RecordedCase(stand_in_name(case.name, name), file, case.data, written=name)
        yield stand_in, Transcript((ExpectedTurn(None, text),), waits=False)


def stand_in_runs(case: RecordedCase, run: CaseRun) -> dict[str, CaseRun]:
    """A run for each file that the program wrote."""
    return {
        stand_in_name(case.name, name): CaseRun((screen_text(data),), State.EXITED, State.EXITED)
        for name, data in run.files.items()
    }


def unwritten(case: RecordedCase, run: CaseRun, shown: Evidence) -> Iterator[Failure]:
    """A failure for each file that the program did not write."""
    for name in case.file.writes:
        if name not in run.files:
            key = FaultKey("no-file", (name,))
            yield Failure(
                f"The program did not write the file {name}.",
                "Create it under just that name, in the folder that the program is started in.",
                shown,
                hidden=case.file.hidden,
                id=key.id,
                kind=key.kind,
                expected=name,
            )
