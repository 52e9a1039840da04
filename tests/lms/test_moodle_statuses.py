import pytest

from grader.lms.deadline import read_deadline
from grader.lms.moodle import Moodle
from grader.model.lateness import Band
from grader.model.settings import Policy
from tests.intake.downloads import ENGLISH, SUBMITTED, row, write_csv
from tests.scoring.grading import student

SENT = "Not verilmesi için gönderildi"
DEADLINE = read_deadline("2026-04-10T17:00[Europe/Istanbul]", None)
BEFORE, AFTER, DAYS_AFTER = (f"{day} April 2026, 9:30 AM" for day in (10, 11, 14))
ON_TIME, LATE, TOO_LATE = ((band, None) for band in Band)


@pytest.fixture
def roster(tmp_path):
    def read(status, date, due="-", deadline=DEADLINE, others=()):
        rows = [[*row(1, "Ada Ak", status, date), due], *others]
        path = write_csv(tmp_path / "w.csv", [[*ENGLISH, "Due date"], *rows])
        return Moodle().read_roster(path, [student()], deadline, Policy())

    return read


def verdict(roster):
    lateness = roster.lateness["1"]
    return lateness.band, lateness.flag and lateness.flag.id


@pytest.mark.parametrize(
    "part",
    [
        "Submission changes not allowed",
        "Graded - resubmitted",
        "Graded - follow-up submission received",
        "Not marked",
        "In marking",
        "Marking completed",
        "In review",
        "Ready for release",
        "Released",
        "Gönderim değişikliklerine izin verilmiyor",
        "Not verildi - yeniden gönderildi",
        "Değerlendirilmedi",
        "Değerlendiriliyor",
        "Değerlendime tamamlandı",
        "Değerlendirme tamamlandı",
        "İncelemede",
        "Yayımlamak için hazır",
        "Yayımlandı",
    ],
)
def test_a_part_that_says_nothing_of_time_changes_nothing(roster, part):
    for start in (SUBMITTED, SENT):
        assert verdict(roster(f"{start} - {part}", BEFORE, deadline=None)) == ON_TIME
        assert verdict(roster(f"{start} - {part}", AFTER)) == LATE
    assert verdict(roster(f"{SENT} - 4 saat sonrası - {part}", AFTER)) == LATE


@pytest.mark.parametrize(
    "extension",
    [
        "Extension granted until: Wednesday, 15 April 2026, 5:00 PM",
        "Şu zamana kadar ek süre tanındı : Çarşamba, 15 Nisan 2026, 5:00 PM",
    ],
)
def test_an_extension_goes_before_every_date(roster, extension):
    assert verdict(roster(f"{SENT} - {extension}", DAYS_AFTER, due=BEFORE)) == ON_TIME
    assert verdict(roster(f"{SENT} - {extension} - Yayımlandı", DAYS_AFTER)) == ON_TIME
    assert verdict(roster(f"{SENT} - 2 saat sonrası - {extension}", DAYS_AFTER)) == LATE
    doubted = (Band.ON_TIME, "lateness-unknown")
    assert verdict(roster(f"{SENT} - {extension} - Bewertet", DAYS_AFTER)) == doubted


@pytest.mark.parametrize("deadline", [DEADLINE, None])
@pytest.mark.parametrize(
    ("date", "due", "expected"),
    [
        (DAYS_AFTER, "Wednesday, 15 April 2026, 5:00 PM", ON_TIME),
        (DAYS_AFTER, "Salı, 14 Nisan 2026, 9:30 AM", ON_TIME),
        (DAYS_AFTER, "Tuesday, 14 April 2026, 9:29 AM", LATE),
        (BEFORE, "Wednesday, 8 April 2026, 5:00 PM", TOO_LATE),
        ("4/11/2026 9:30", "4/15/2026 17:00", ON_TIME),
    ],
)
def test_a_rows_own_due_date_wins(roster, deadline, date, due, expected):
    assert verdict(roster(SUBMITTED, date, due, deadline)) == expected


def test_a_due_date_that_cannot_be_read_is_not_replaced_by_the_deadline(roster):
    assert verdict(roster(SUBMITTED, AFTER, "########")) == (Band.ON_TIME, "lateness-unknown")


def test_a_year_that_no_course_has_is_no_date(roster):
    assert verdict(roster(SUBMITTED, "0001-01-01 00:00")) == (Band.ON_TIME, "lateness-unknown")


def test_seconds_that_the_dates_do_not_show_are_no_disagreement(roster):
    assert verdict(roster(f"{SUBMITTED} - 20 secs late", AFTER, due=AFTER)) == LATE


@pytest.mark.parametrize(
    ("status", "flag"),
    [
        ("Draft (not submitted)", "draft"),
        ("Draft (not submitted) - Assignment is overdue by: 2 days", "draft"),
        ("Taslak (gönderilmedi) - Değerlendirilmedi", "draft"),
        ("Reopened - Graded", "reopened"),
        ("Tekrar açıldı", "reopened"),
    ],
)
def test_what_was_not_handed_in_is_flagged_as_what_it_is(roster, status, flag):
    assert verdict(roster(status, BEFORE)) == (Band.ON_TIME, flag)
    assert verdict(roster(status, BEFORE, deadline=None)) == (Band.ON_TIME, flag)
    assert verdict(roster(status, AFTER)) == (Band.LATE, flag)


def test_a_reopened_attempt_with_no_file_is_not_listed_as_absent(roster):
    others = [row(2, "Can Er", "Reopened"), row(3, "Efe Su", "No submission")]
    read = roster(SUBMITTED, BEFORE, others=others)
    assert [absent.name for absent in read.absent] == ["Efe Su"]
    assert [n for n in read.notices if n.startswith("Reopened") and "Can Er (2)" in n]
