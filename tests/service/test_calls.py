"""What a server calls: `grade_one` through a pool, and `rescore`."""

import shutil
from functools import partial

import pytest

from grader.assignment.load import load_assignment
from grader.errors import InputError
from grader.intake import read_one
from grader.service.pipeline import find_environment
from grader.service.pool import Pool
from grader.service.run import rescore
from grader.service.single import check_one, grade_one, replay
from tests.service.course import HALF_RIGHT, RIGHT, contents


def test_a_pool_grades_one_submission_as_a_run_does(course):
    course.hand_in(can=HALF_RIGHT)
    assignment = load_assignment(course.assignment)
    submission = read_one(course.uploads / "can", assignment)
    with Pool(1) as pool:
        graded = pool.submit(partial(grade_one, submission, find_environment(assignment), 0))
        [in_class] = course.run().results.students
        assert graded.result() == (in_class.for_student(), [])
    assert in_class.score == 6


def test_no_call_drops_the_sandbox_unasked(course, monkeypatch):
    course.hand_in(ada=RIGHT)
    monkeypatch.setattr("grader.service.pipeline.find_sandbox", lambda: None)
    upload, assignment = course.uploads / "ada", str(course.assignment)
    check = partial(check_one, upload, assignment, 0)
    for call in (check, partial(replay, upload, "positive", assignment), course.run):
        with pytest.raises(InputError, match="No sandbox works"):
            call()
    assert check(sandbox="if-available").full_marks


def test_rescoring_needs_only_the_output_folder_and_agrees_with_a_run(course):
    course.run(worksheet=course.hand_in_through_moodle())
    before = contents(course.out)
    copy = shutil.copytree(course.out, course.root / "copy")
    overrides = course.write("o.csv", "student,item,points,reason\n2,style,-2,Names\n")
    course.run(overrides=overrides)
    shutil.rmtree(course.uploads)
    shutil.rmtree(course.assignment)

    assert rescore(copy).complete
    assert contents(copy) == before
    summary = rescore(copy, [overrides])
    assert [student.score for student in summary.results.students] == [9, 8]
    assert contents(copy) == contents(course.out)


def test_rescoring_refuses_missing_or_damaged_verdicts(course):
    with pytest.raises(InputError, match="grader run"):
        rescore(course.out)
    assert not course.out.exists()
    course.hand_in(can=HALF_RIGHT)
    course.run()
    stored = course.out / ".grader/class.msgpack"
    stored.write_bytes(stored.read_bytes().replace(b"failed", b"passed"))
    with pytest.raises(InputError, match="grader run"):
        rescore(course.out)
    assert course.scores() == {"can": 6}
