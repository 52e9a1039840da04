"""The TA's decisions, from the files that hold them to the output folder."""

import csv

from grader.service.run import rescore
from grader.service.single import check_one
from tests.service.course import HALF_RIGHT, RIGHT, reused

HEADER = "student,item,points,reason\n"
SETTINGS = "twice/assignment.toml"
DESIGN = '[[checks]]\nid = "design"\npoints = 5\nby_hand = true\n'


def test_several_files_of_overrides_are_all_remembered_until_others_are_given(course):
    course.hand_in(ada=RIGHT)
    a, b, c = (course.write(f"{n}.csv", f"{HEADER}ada,style,-{n},r\n") for n in (1, 2, 4))
    first_copy = course.out / "remembered/overrides.csv"
    for given, score in [
        ((a, b, a), 7),
        ((), 7),
        ((c, first_copy), 5),
        ((), 5),
        ((b,), 8),
        ((), 8),
    ]:
        course.run(overrides=given)
        assert course.scores() == {"ada": score}
    assert list(first_copy.parent.iterdir()) == [first_copy]


def test_a_fault_is_accepted_on_a_rescore(course):
    course.hand_in(ada=HALF_RIGHT, can=HALF_RIGHT + "# mine\n", ece=RIGHT)
    [fault] = course.run().results.doubts
    assert course.results()["faults"][0]["students"] == ["ada", "can"]
    summary = rescore(course.out, [course.write("o.csv", HEADER + fault.accepting_row)])
    assert course.scores() == {"ada": 10, "can": 10, "ece": 10}
    assert not summary.results.doubts


def test_a_source_rule_that_is_added_later_applies_with_no_game_played(course):
    course.hand_in(ada=RIGHT + "for _ in []:\n    exec('')\n")
    course.run()
    rule = '[[source_rules]]\nforbid = "exec"\npoints = 2\n'
    course.edit(SETTINGS, "[limits]", f"{rule}[limits]")
    outcome = course.run()
    [flag] = outcome.results.students[0].flags
    assert (course.scores(), reused(outcome), flag.id) == ({"ada": 8}, 1, "forbidden")
    assert "line 4" in flag.detail


def test_a_grade_is_uploaded_only_once_its_mark_by_hand_is_given(course):
    course.edit(SETTINGS, "total_points = 10", "total_points = 15")
    course.edit(SETTINGS, "[limits]", f"{DESIGN}[limits]")
    marks = course.write("o.csv", f"{HEADER}2,design,5,Tidy\n")
    assert course.run(worksheet=course.hand_in_through_moodle(), overrides=marks).complete
    with (course.out / "moodle/worksheet.csv").open(encoding="utf-8-sig") as file:
        grades = {row["Full name"]: row["Grade"] for row in csv.DictReader(file)}
    assert {name: float(grade) for name, grade in grades.items() if grade} == {"Can Er": 10}
    for program, full_marks in ((RIGHT, True), (HALF_RIGHT, False)):
        upload = course.write("mine/main.py", program)
        assert check_one(upload, str(course.assignment), 0).full_marks == full_marks


def test_where_every_check_is_by_hand_nothing_is_built_or_run(course, monkeypatch):
    monkeypatch.setattr("grader.service.pipeline.find_sandbox", lambda: None)
    folder = course.write(
        "window/assignment.toml", f'format = 1\nname = "window"\ntotal_points = 5\n{DESIGN}'
    ).parent
    course.hand_in(ada="#include <QWidget>\nint main() {}\n")
    [ada] = course.run(assignment=str(folder)).results.students
    assert (ada.status, ada.is_final, ada.no_sandbox) == ("graded", False, False)
    assert check_one(course.uploads / "ada", str(folder), 0).full_marks
