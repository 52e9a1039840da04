import io
import zipfile

import pytest
from msgspec.structs import replace

from grader.lms.moodle import Moodle
from grader.model.results import Adjustment, CheckResult, Results
from grader.model.settings import Policy
from grader.model.verdict import Verdict
from grader.reports.grades import grades_csv
from grader.scoring import score
from tests.intake.downloads import ENGLISH, TURKISH, read_csv, row, write_csv
from tests.scoring.grading import student, verdict

CLASS = [student("1", "Şule Çağ", packaging=("Wrong name.",)), student("2", "Ali Kaya")]


@pytest.fixture
def results(minesweeper):
    """Şule has 90.5, and the grader failed on Ali."""
    verdicts = [verdict(minesweeper, peek="+-"), Verdict("grader-error")]
    return Results(1, "hw", tuple(map(score, CLASS, verdicts, [minesweeper.settings] * 2)))


def first_changed(results, **changes):
    return replace(results, students=(replace(results.students[0], **changes),))


def upload(path, results):
    roster = Moodle().read_roster(path, CLASS, None, Policy())
    files = roster.files_to_upload(results, lambda id_: f"page {id_}".encode())
    with zipfile.ZipFile(io.BytesIO(files["moodle/feedback.zip"])) as archive:
        reports = {name: archive.read(name) for name in archive.namelist()}
    return files["moodle/worksheet.csv"], reports


def test_only_grades_and_comments_change(tmp_path, results):
    rows = [
        [*row(3, "Absent", "No submission", grade="40.00", comment="- sent by mail"), "+90 555"],
        [*row(2, "Ali Kaya", grade="70.00", comment="Two\nlines"), "A, B"],
        [*row(1, "Şule Çağ", date="Friday, 6 March 2026, 1:00 AM", comment="<b>Good</b>"), " x"],
    ]
    path = write_csv(tmp_path / "w.csv", [[*ENGLISH, "Group"], *rows])
    expected = read_csv(path.read_bytes())
    expected[2]["Grade"] = "90.5"
    expected[2]["Feedback comments"] = (
        "<b>Good</b> Autograder: 90.5/100. Points lost on peek. Also: packaging -5. "
        "The attached report has the details."
    )
    worksheet, reports = upload(path, results)
    assert read_csv(worksheet) == expected
    assert reports == {"Şule Çağ_1_assignsubmission_file_report.html": b"page 1"}
    path.write_bytes(worksheet)
    assert upload(path, results)[0] == worksheet


def test_a_resaved_worksheet_goes_back_in_moodles_format(tmp_path, results):
    rows = [ENGLISH, row(1, "Şule Çağ")]
    clean = write_csv(tmp_path / "a.csv", rows)
    resaved = write_csv(tmp_path / "b.csv", [["Homework 1"], *rows, []], ";", "cp1254")
    assert upload(resaved, results) == upload(clean, results)


@pytest.mark.parametrize("header", [ENGLISH, TURKISH])
@pytest.mark.parametrize("respell", [str.upper, str.lower, " {} ".format])
def test_headings_and_identifiers_go_back_as_moodle_spells_them(tmp_path, results, header, respell):
    identifier = "Participant 1" if header is ENGLISH else "Katılımcı1"
    rows = [[*map(respell, header), "My notes"], [respell(identifier), *row(1, "Şule Çağ")[1:], ""]]
    [filled] = read_csv(upload(write_csv(tmp_path / "w.csv", rows), results)[0])
    assert (list(filled), filled[header[0]]) == ([*header, "My notes"], identifier)


def test_a_student_who_waits_for_a_mark_is_left_out_and_keeps_what_moodle_has(tmp_path, results):
    waiting = first_changed(results, checks=(CheckResult("design", "unmarked", 0, 10),))
    path = write_csv(tmp_path / "w.csv", [ENGLISH, row(1, "Şule Çağ", grade="60.00", comment="Hi")])
    worksheet, reports = upload(path, waiting)
    assert (read_csv(worksheet), reports) == (read_csv(path.read_bytes()), {})


def test_with_a_scale_no_number_is_written_and_the_summary_says_why(tmp_path, results):
    header = [heading.replace("Maximum Grade", "Scale") for heading in ENGLISH]
    rows = [row(1, "Şule Çağ", maximum="Poor\nFair\nGood", grade="Fair")]
    path = write_csv(tmp_path / "w.csv", [header, *rows])
    assert read_csv(upload(path, results)[0])[0]["Grade"] == "Fair"
    roster = Moodle().read_roster(path, CLASS, None, Policy())
    assert "no grade would be imported" in " ".join(roster.notices)
    assert "not scaled" not in " ".join(roster.notices)


@pytest.mark.parametrize(("header", "told"), [(ENGLISH, False), (TURKISH, True)])
def test_a_turkish_site_is_told_to_allow_updates(tmp_path, header, told):
    path = write_csv(tmp_path / "w.csv", [header, row(1, "Şule Çağ")])
    notices = Moodle().read_roster(path, CLASS, None, Policy()).notices
    assert ("Allow updating records" in " ".join(notices)) == told


@pytest.mark.parametrize(
    ("header", "maximum", "score", "grade"),
    [
        (ENGLISH, "10.00", 90.5, "9.05"),
        (ENGLISH, "5", 90.5, "4.53"),
        (ENGLISH, "100,00", 90.5, "90.5"),
        (TURKISH, "100,00", 90.5, "90,5"),
        (ENGLISH, "1,000.00", 90.5, "905"),
        (TURKISH, "1.000,00", 90.55, "905,5"),
        (ENGLISH, "20.00", 105, "20"),
        (ENGLISH, "20.00", 0, "0"),
    ],
)
def test_grades_fit_the_maximum_and_the_language(tmp_path, results, header, maximum, score, grade):
    path = write_csv(tmp_path / "w.csv", [header, row(1, "Şule Çağ", maximum=maximum)])
    worksheet, _ = upload(path, first_changed(results, score=score))
    assert read_csv(worksheet)[0][header[4]] == grade


@pytest.mark.parametrize("name", ["=SUM(1,2)", "+A1", "-1+A1", "@A1", "=a_b/../<i>\\c"])
def test_text_stays_text(tmp_path, results, name):
    results = first_changed(results, name=name, source=name, adjustments=(Adjustment("<i>", 1),))
    worksheet, reports = upload(
        write_csv(tmp_path / "w.csv", [ENGLISH, row(1, name), row(2, "Ali Kaya")]), results
    )
    [filled, _], [graded] = read_csv(worksheet), read_csv(grades_csv(results))
    assert filled["Full name"] == graded["name"] == graded["source"] == f"'{name}"
    assert "&lt;i&gt; +1" in filled["Feedback comments"]
    [report] = reports
    assert report.split("_")[1:] == ["1", "assignsubmission", "file", "report.html"]
    assert not set(report) & set("/\\<>=")


def test_grades_csv_shows_how_each_score_adds_up(results):
    graded, failed = read_csv(grades_csv(results))
    columns = ["id", "name", "status", "score", "max_score", "peek", "win", "packaging", "late"]
    expected = ["1", "Şule Çağ", "graded", "90.5", "100", "4.5", "12", "5", "0"]
    assert [graded[column] for column in columns] == expected
    assert (failed["status"], failed["score"], failed["peek"]) == ("grader-error", "", "")
