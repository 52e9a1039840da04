"""A class in memory that follows its output folder, whichever desk or run changes that.

It never takes the folder's lock, which a run may hold for an hour.
"""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from grader.model.output_files import DECISIONS_FILE, JUDGED_CLASS_FILE
from grader.model.results import Results, StudentResult
from grader.model.submission import Submission
from grader.reports.triage import Queue, queue
from grader.service.decisions.file import desk_lock, read_decisions, write_decisions
from grader.service.decisions.log import DecisionLog
from grader.service.desk.proposals import Decider, Proposal, accept
from grader.service.judged_class import (
    GradeMemo,
    JudgedClass,
    load_judged_class,
    nothing_to_rescore,
)
from grader.service.options import ScoringInputs, remembered_scoring_inputs, with_decisions
from grader.service.overrides import EVERYONE
from grader.service.published import basis_digest, basis_files, publication_stamp

_FileVersions = list[tuple[Path, int, int, int]]


@dataclass(frozen=True)
class ClassState:
    """The class at one moment."""

    judged: JudgedClass
    log: DecisionLog
    results: Results
    upload_files: tuple[str, ...]
    basis: str
    """See `basis_digest`."""

    @cached_property
    def stamp(self) -> bytes:
        """See `publication_stamp`."""
        return publication_stamp(self.basis, self.log)

    def version(self, student_id: str = "") -> str:
        """Changes with all that may change the class's grades, or only one student's."""
        wanted = (EVERYONE, student_id)
        numbers = (it.number for it in self.log.decisions if not student_id or it.student in wanted)
        return f"{self.basis}-{max(numbers, default=0)}"

    @cached_property
    def grades(self) -> dict[str, StudentResult]:
        """By id, in the order of the class."""
        return {student.id: student for student in self.results.students}

    @cached_property
    def submissions(self) -> dict[str, Submission]:
        """By id."""
        return {submission.id: submission for submission in self.judged.submissions}

    @cached_property
    def queue(self) -> Queue:
        """Who needs a human."""
        return queue(self.results)


@dataclass(frozen=True)
class _Basis:
    versions: _FileVersions
    digest: str
    judged: JudgedClass
    inputs: ScoringInputs
    memo: GradeMemo


class LiveClass:
    """Any thread may call it."""

    def __init__(self, out: Path) -> None:
        if not (out / JUDGED_CLASS_FILE).is_file():
            raise nothing_to_rescore(out)
        self.out = out
        self._lock = threading.RLock()
        self._basis = self._read_basis()
        self._log_versions = _versions([out / DECISIONS_FILE])
        self._state = self._scored(self._basis)

    def state(self) -> ClassState:
        """The class as the folder has it now."""
        with self._lock:
            basis, log_versions = self._basis, _versions([self.out / DECISIONS_FILE])
            if _versions(basis_files(self.out)) != basis.versions:
                basis = self._read_basis()
            if basis is not self._basis or log_versions != self._log_versions:
                self._state = self._scored(basis)
                self._basis, self._log_versions = basis, log_versions
            return self._state

    def decide(self, proposals: Sequence[Proposal], decider: Decider) -> None:
        """Record all of them or, with an InputError, none. They are on the disk on return."""
        with desk_lock(self.out):
            state = self.state()
            # What is written back must be the file itself, whatever its time says.
            log = read_decisions(self.out, state.log.assignment)
            longer = accept(proposals, decider, log, state.judged.settings, state.results)
            if longer != log:
                write_decisions(self.out, longer)

    def _read_basis(self) -> _Basis:
        # Taken first, so that a change in the middle of reading is noticed the next time.
        versions, digest = _versions(basis_files(self.out)), basis_digest(self.out)
        judged = load_judged_class(self.out)
        inputs = remembered_scoring_inputs(self.out, judged.settings, judged.submissions)
        return _Basis(versions, digest, judged, inputs, {})

    def _scored(self, basis: _Basis) -> ClassState:
        judged = basis.judged
        log = read_decisions(self.out, judged.settings.name)
        inputs = with_decisions(basis.inputs, log, judged.settings, judged.submissions)
        uploads = inputs.lms.upload_files if inputs.roster else ()
        results = judged.scored(inputs, basis.memo)
        return ClassState(judged, log, results, uploads, basis.digest)


def _versions(paths: Sequence[Path]) -> _FileVersions:
    found = ((path, path.stat()) for path in paths if path.exists())
    return [(path, stat.st_ino, stat.st_mtime_ns, stat.st_size) for path, stat in found]
