import shlex

import msgspec
import pytest

from grader import scoring
from grader.errors import InputError
from grader.model.results import Absent
from grader.model.settings import Check
from grader.model.verdict import Evidence, Failure, Flag, Verdict
from grader.service.pipeline import with_replay_commands
from tests.intake.downloads import ENGLISH, row, write_csv
from tests.scoring.grading import (
    flag_ids,
    score_with,
    scoring_inputs,
    student,
    verdict,
    with_policy,
    with_settings,
)

BADLY_PACKED = student(packaging=("Wrong zip name.", "Wrong main name."))


def score(assignment, outcome, submission=None):
    return scoring.score(submission or student(), outcome, assignment.settings)


@pytest.mark.parametrize(
    ("cases", "status", "points", "flags"),
    [
        ("+++", "passed", 9, []),
        ("++w", "passed", 9, []),
        ("+-w", "failed", 4.5, []),
        ("+++-", "failed", 6.5, []),
        ("++-", "failed", 6, []),
        ("+" * 99 + "-", "failed", 8.5, []),
        ("--w", "failed", 0, ["zero-on-check"]),
        ("ww", "blocked", 0, ["blocked", "zero-on-check"]),
        ("", "blocked", 0, ["blocked", "zero-on-check"]),
    ],
)
def test_a_check_earns_its_share_of_tested_cases(minesweeper, cases, status, points, flags):
    result = score(minesweeper, verdict(minesweeper, peek=cases))
    [peek] = [check for check in result.checks if check.id == "peek"]
    assert (peek.status, peek.points, result.score) == (status, points, 91 + points)
    assert flag_ids(result) == flags
    assert bool(peek.blocked_by) == (status == "blocked")


def test_nothing_on_a_small_check_is_not_flagged(minesweeper):
    assert score(minesweeper, verdict(minesweeper, loss="-")).flags == ()


def test_a_passed_check_is_not_rounded(minesweeper):
    checks = (Check("a", 0.1), Check("b", 0.2))
    assignment = with_settings(minesweeper, checks=checks, total_points=0.3)
    result = score(assignment, verdict(assignment))
    assert result.score == result.max_score == 0.3


def test_whole_numbers_have_no_decimals(minesweeper):
    text = msgspec.json.encode(score(minesweeper, verdict(minesweeper, reopen="-"), BADLY_PACKED))
    assert b'"score":92,"max_score":100,' in text
    assert b".0" not in text


@pytest.mark.parametrize(
    ("status", "points", "flags"),
    [("no-build", 0, []), ("rejected", 0, ["rejected"]), ("grader-error", None, [])],
)
def test_a_program_that_did_not_run(minesweeper, status, points, flags):
    result = score(minesweeper, Verdict(status, problem="Why."), BADLY_PACKED)
    assert (result.score, flag_ids(result), result.problem) == (points, flags, "Why.")


def test_policy_sets_the_points(minesweeper):
    assignment = with_policy(minesweeper, no_build_points=20, packaging_penalty=2.5)
    assert score(assignment, Verdict("no-build"), BADLY_PACKED).score == 17.5


def test_a_check_without_a_finding_is_the_graders_error(minesweeper):
    fewer = with_settings(minesweeper, checks=minesweeper.settings.checks[:-1])
    result = score(minesweeper, verdict(fewer))
    assert (result.status, result.score) == ("grader-error", None)
    assert "wording" in result.problem


def test_flags_pass_through(minesweeper):
    outcome = verdict(minesweeper, flags=(Flag("solution-shown"),))
    result = score(minesweeper, outcome, student(flags=(Flag("two-uploads"),)))
    assert (flag_ids(result), result.score) == (["two-uploads", "solution-shown"], 100)


@pytest.mark.parametrize(
    ("upload", "argument", "words"),
    [
        ("it's $(mine).zip", "", ["it's $(mine).zip", "3 3;1"]),
        ("-a.zip", "my hw", ["./-a.zip", "3 3;1", "--assignment", "my hw"]),
    ],
)
def test_a_failure_carries_its_replay_command(minesweeper, upload, argument, words):
    failures = (Failure("Wrong.", evidence=Evidence("3 3;1", (), (), ())), Failure("No game."))
    outcome = verdict(minesweeper, failures, wording="-")
    result = with_replay_commands(score(minesweeper, outcome), upload, argument)
    shown, gameless = result.checks[-1].failures
    assert (shlex.split(shown.replay), gameless.replay) == (["grader", "replay", *words], "")


def test_the_worksheet_and_the_download_are_compared(tmp_path, minesweeper):
    locked = [cell.replace("Yes", "No") for cell in row(1, "Ada Ak")]
    rows = [ENGLISH, locked, row(2, "Bora Bal", "No submission"), row(3, "Cem Can")]
    worksheet = write_csv(tmp_path / "w.csv", rows)
    stranger = student("4", "Duru Dal")
    inputs = scoring_inputs(minesweeper, [student(), stranger], worksheet=worksheet)
    assert inputs.absent == (Absent("2", "Bora Bal"), Absent("3", "Cem Can"))
    notices = " ".join(inputs.notices)
    assert "yourself: Duru Dal (4)." in notices
    assert "so not graded: Cem Can (3)." in notices
    assert "locked grades: Ada Ak (1)." in notices
    assert flag_ids(score_with(inputs, minesweeper, stranger, verdict(minesweeper))) == [
        "lateness-unknown"
    ]
    with pytest.raises(InputError, match="from the same assignment"):
        scoring_inputs(minesweeper, [stranger], worksheet=worksheet)
