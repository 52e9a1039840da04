"""Telling a student which of their lines allocate memory that is never freed."""

from collections.abc import Callable, Mapping, Sequence

from msgspec.structs import replace

from grader.judging.faults import FaultKey
from grader.judging.transcripts.cases import RecordedCase
from grader.judging.transcripts.runs import CaseRun
from grader.model.verdict import Crash, Evidence, Failure, Leak

_KEY = FaultKey("leak")
_HINT = "Free each block once: when it is removed, or else before the program ends."


def leak_failures(
    cases: Sequence[RecordedCase],
    runs: Mapping[str, CaseRun],
    show: Callable[[RecordedCase], Evidence],
) -> tuple[Failure, ...]:
    """One for each line, shown in the shortest case that leaks there; a visible one if any."""
    failures: dict[tuple[str, int], Failure] = {}
    played = (case for case in cases if case.name in runs)
    for case in sorted(played, key=lambda case: (case.file.hidden, len(case.typed))):
        for leak in runs[case.name].leaks:
            if (leak.file, leak.line) not in failures:
                summary = leak_sentence(leak)
                shown = show(case)
                failures[leak.file, leak.line] = Failure(
                    summary,
                    _HINT,
                    replace(shown, game=f"{shown.game}:{_KEY.id}", ending=summary),
                    Crash("never freed", leak.file, leak.line),
                    case.file.hidden,
                    id=_KEY.id,
                    kind=_KEY.kind,
                )
    return tuple(failures.values())


def leak_sentence(leak: Leak) -> str:
    """What one line leaked in one run."""
    where = f"at line {leak.line} of {leak.file}" if leak.file else "by the program"
    blocks = "1 block" if leak.blocks == 1 else f"{leak.blocks:,} blocks"
    return f"Memory allocated {where} was never freed: {blocks}, {leak.size:,} bytes."
