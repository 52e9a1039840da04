import pytest

from grader.errors import InputError
from tests.intake.downloads import ENGLISH, SUBMITTED, row, write_csv
from tests.scoring.grading import (
    flag_ids,
    score_with,
    scoring_inputs,
    student,
    verdict,
    with_policy,
)

SENT = "Not verilmesi için gönderildi"
DUE = "2026-03-05T23:55[Europe/Istanbul]"
ON_TIME, LATE, TOO_LATE = (100, []), (90, []), (0, ["too-late"])
UNKNOWN = (100, ["lateness-unknown"])


@pytest.fixture
def grade(tmp_path, minesweeper):
    def grade(status=SUBMITTED, date="-", deadline=None, other_date="-", **policy):
        rows = [ENGLISH, row(1, "Ada", status, date), row(2, "Bora", date=other_date)]
        worksheet = write_csv(tmp_path / "w.csv", rows)
        assignment = with_policy(minesweeper, **policy)
        inputs = scoring_inputs(assignment, [student()], worksheet=worksheet, deadline=deadline)
        result = score_with(inputs, assignment, student(), verdict(minesweeper))
        assert len(result.checks) == 15
        return result.score, flag_ids(result)

    return grade


@pytest.mark.parametrize(
    ("status", "expected"),
    [
        (SUBMITTED, ON_TIME),
        (f"{SUBMITTED} - Graded -  - ", ON_TIME),
        (f"{SUBMITTED} - 2 days 1 hour early", ON_TIME),
        (f"{SUBMITTED} - Extension granted until: Sunday, 8 March 2026, 11:55 PM", ON_TIME),
        (f"{SUBMITTED} - 1 sec late", LATE),
        (f"{SUBMITTED} - 23 hours 59 mins late - Graded - ", LATE),
        (f"{SUBMITTED} \u2013 3 HOURS\xa05 MINS LATE", LATE),
        (f"{SUBMITTED} - 1 day late", TOO_LATE),
        (f"{SUBMITTED} - 1 year 2 days late", TOO_LATE),
        (SENT, ON_TIME),
        (f"{SENT} - 2 saat öncesi", ON_TIME),
        (f"{SENT} - 3 saat 5 dk sonrası", LATE),
        (f"{SENT} - 40 sn sonrası - ", LATE),
        (f"{SENT} - 1 GÜN SONRASI", TOO_LATE),
        (f"{SUBMITTED} - 3 Stunden zu spät", UNKNOWN),
        (f"{SUBMITTED} - 2 Tage 3 hours late", UNKNOWN),
        (f"{SUBMITTED} - late", UNKNOWN),
        ("Draft (not submitted)", (100, ["draft"])),
        ("No submission - Assignment is overdue by: 2 days", UNKNOWN),
        ("", UNKNOWN),
    ],
)
def test_lateness_from_the_status(grade, status, expected):
    assert grade(status) == expected


def test_policy_sets_the_late_rule(grade):
    assert grade(f"{SUBMITTED} - 1 day late", late_hours=48, late_percent=12.5) == (87.5, [])


@pytest.mark.parametrize(
    ("date", "expected"),
    [
        ("Thursday, 5 March 2026, 11:55 PM", ON_TIME),
        ("Thursday, 5 March 2026, 11:56 PM", LATE),
        ("Thursday, March 5, 2026, 12:56\u202fPM", ON_TIME),
        ("Friday, 6 March 2026, 12:00 AM", LATE),
        ("Friday, 6 March 2026, 23:55", LATE),
        ("Friday, 6 March 2026, 23:56", TOO_LATE),
        ("5 Mart 2026, Perşembe, 11:56 ÖS", LATE),
        ("Perşembe, 5 Mart 2026, 11:56 ÖÖ", ON_TIME),
        ("2026-03-05 23:56:00", LATE),
        ("2026-03-05T20:56:00Z", LATE),
        ("2026-03-05T23:56+04:00", ON_TIME),
        ("05.03.2026 23:56", LATE),
        ("5-Mar-26 11:56 p.m.", LATE),
        ("3/3/26 9:00", ON_TIME),
        ("46086.996528", ON_TIME),
        ("46086,997222", LATE),
        ("2026-03-04", ON_TIME),
        ("2026-03-05", UNKNOWN),
        ("31 February 2026, 10:00", UNKNOWN),
        ("########", UNKNOWN),
        ("-", UNKNOWN),
    ],
)
def test_lateness_from_the_date(grade, date, expected):
    assert grade(date=date, deadline=DUE) == expected


def test_day_and_month_are_settled_by_the_column_or_not_guessed(grade):
    date = "3/6/2026 10:00"
    assert grade(date=date, deadline=DUE, other_date="2/27/2026 10:00") == LATE
    assert grade(date=date, deadline=DUE, other_date="27/2/2026 10:00") == TOO_LATE
    assert grade(f"{SUBMITTED} - 10 hours late", date, DUE) == LATE
    with pytest.raises(InputError, match="row 2: the date '3/6/2026 10:00' is ambiguous"):
        grade(date=date, deadline=DUE)


@pytest.mark.parametrize(
    ("deadline", "date", "expected"),
    [
        # The clocks go forward: the next day has 23 hours.
        ("2026-03-28T23:55", "30 March 2026, 12:55 AM", LATE),
        ("2026-03-28T23:55", "30 March 2026, 12:56 AM", TOO_LATE),
        # They go back: it has 25.
        ("2026-10-24T23:55", "25 October 2026, 10:55 PM", LATE),
        ("2026-10-24T23:55", "25 October 2026, 10:56 PM", TOO_LATE),
        ("2026-10-24T21:55Z", "24 October 2026, 11:56 PM", LATE),
        ("2026-10-25T02:45+02:00", "25 October 2026, 2:30 AM", UNKNOWN),
    ],
)
def test_across_a_clock_change(grade, deadline, date, expected):
    assert grade(date=date, deadline=f"{deadline}[Europe/Berlin]") == expected
    assert grade(date=date, deadline=f"{deadline} Europe/Berlin") == expected
    assert grade(date=date, deadline=deadline, time_zone="Europe/Berlin") == expected


def test_an_offset_alone_is_also_the_zone_of_the_dates(grade):
    assert grade(date="2026-03-05 23:55", deadline="2026-03-05T23:55+03:00") == ON_TIME
    assert grade(date="2026-03-05 23:56", deadline="2026-03-05 23:55:00+03:00") == LATE


def test_the_status_goes_before_the_date(grade):
    assert grade(f"{SUBMITTED} - 1 hour early", "2026-03-09 10:00", DUE) == ON_TIME
    assert grade(f"{SUBMITTED} - 1 hour late", "2026-03-09 10:00", DUE) == LATE
    doubted = (90, ["lateness-unknown"])
    assert grade(f"{SUBMITTED} - 1 hour late", "2026-03-01 10:00", DUE) == doubted
    assert grade("Zur Bewertung abgegeben", "2026-03-06 10:00", DUE) == doubted


@pytest.mark.parametrize(
    ("deadline", "zone", "message"),
    [
        ("2026-03-05T23:55", "", "has no time zone"),
        ("2026-03-05", "UTC", "expected a date and a time"),
        ("Friday 23:55", "UTC", "expected a date and a time"),
        ("2026-03-05T23:55[Europe/Ankara]", "", "--deadline: expected a time zone"),
        ("2026-03-29T02:30[Europe/Berlin]", "", "falls in a clock change"),
        (None, "Istanbul", "policy.time_zone: expected a time zone"),
    ],
)
def test_a_doubtful_deadline_is_an_error(grade, deadline, zone, message):
    with pytest.raises(InputError, match=message):
        grade(deadline=deadline, time_zone=zone)


@pytest.mark.parametrize("deadline", [None, DUE])
def test_when_nothing_tells_the_time_the_summary_says_so(tmp_path, minesweeper, deadline):
    bare = write_csv(tmp_path / "w.csv", [["Identifier", "Grade"], ["1", ""]])
    for worksheet in (None, bare):
        inputs = scoring_inputs(minesweeper, [student()], worksheet=worksheet, deadline=deadline)
        assert inputs.notices[0].startswith("Lateness was not judged")
        assert score_with(inputs, minesweeper, student(), verdict(minesweeper)).flags == ()
