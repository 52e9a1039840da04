"""Programs that run in this process, and assignments recorded from them: no compiler is needed.

A program is a generator function. It yields what it prints before each input, gets that input,
and returns what it prints last.
"""

from contextlib import contextmanager

from grader.judging.transcript_file import ExpectedTurn
from grader.judging.transcripts.assessing import Assessor
from grader.judging.transcripts.cases import CaseFile, RecordedCase, Transcript
from grader.judging.transcripts.playing import play_cases
from grader.judging.transcripts.telling import findings_of
from grader.model.assignment import Assignment
from grader.model.program import Reply, State, play_through
from grader.model.settings import Check, ComparisonRules, Settings
from grader.model.submission import Submission
from grader.model.verdict import Crash, Verdict
from grader.scoring import score


class CrashError(Exception):
    """Raised by a program, with what it printed last."""


class ScriptedProgram:
    def __init__(self, function):
        self._function = function

    @contextmanager
    def start(self, seed, files=None, effort=1):
        self._running = self._function()
        self.opening = self.send(None)
        yield self

    def send(self, line):
        try:
            return Reply(self._running.send(line).encode(), State.WAITING)
        except StopIteration as end:
            return Reply((end.value or "").encode(), State.EXITED)
        except (CrashError, KeyError, ValueError) as crash:
            return Reply(str(crash).encode(), State.CRASHED)

    def crash(self):
        return Crash("an abort", "main.cpp", 7)


class Homework:
    """`cases` maps CHECK or CHECK_case, with `hidden` in it if so, to inputs parted by `|`."""

    def __init__(self, model, cases, data=""):
        self.cases, self.transcripts = [], {}
        for name, typed in cases.items():
            inputs = tuple(typed.split("|")) if typed else ()
            file = CaseFile(1, name.split("_")[0], inputs, hidden="hidden" in name)
            self.cases.append(RecordedCase(name, file, {"data.txt": data.encode()}))
            with ScriptedProgram(model).start(0) as session:
                replies = play_through(session, inputs)
            texts = [reply.output.decode() for reply in replies]
            turns = tuple(map(ExpectedTurn, (None, *inputs), texts))
            self.transcripts[name] = Transcript(turns, replies[-1].state is State.WAITING)
        ids = dict.fromkeys(case.file.check for case in self.cases)
        checks = tuple(Check(id_, 100) for id_ in ids)
        self.settings = Settings(
            1, "homework", checks, 100 * len(ids), comparison=ComparisonRules("answers")
        )
        self._assessor = Assessor(Assignment(None, self.settings), self.cases, self.transcripts)

    def findings(self, program):
        played = play_cases(
            ScriptedProgram(program), self.cases, self.transcripts, self.settings, 0
        )
        return findings_of(self._assessor.assess(played, 0), self.cases, self.settings.checks)

    def score(self, program):
        """In per cent."""
        verdict = Verdict("graded", self.findings(program))
        result = score(Submission("a", "a", "a", "a", None), verdict, self.settings)
        return 100 * result.score / result.max_score


def failed(findings):
    return {c.check for c in findings.checks if any(case.status == "failed" for case in c.cases)}
