import pytest

from grader.errors import InputError
from grader.lms.moodle.matching import match
from grader.lms.moodle.worksheet import read_worksheet
from tests.intake.downloads import ENGLISH, TURKISH, row, write_csv, zipped
from tests.scoring.grading import student

ROWS = [row(101, "Şule Çağ", maximum="20.00"), row(102, 'Ali "Can"; Kaya', maximum="20.00")]


def participants(path):
    return [(r.participant, r.name, r.status, r.maximum) for r in read_worksheet(path).rows]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1254"])
@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize(
    "rows",
    [
        [TURKISH, *([f"Katılımcı{r[0][-3:]}", *r[1:5], "20,00", *r[6:]] for r in ROWS)],
        [[heading.upper() for heading in TURKISH], *ROWS],
        [["sep=;"], ["CS204, homework 1; grades"], [], [h.lower() for h in ENGLISH], *ROWS],
        [ENGLISH, [""] * 10, ROWS[0], [], ROWS[1], ["Average", "", "", "", "0"], ["Page 1"]],
        [["", "Group", *ENGLISH, ""], *(["", "A", *r, ""] for r in ROWS)],
        [ENGLISH, *(r[:-1] for r in ROWS)],
    ],
    ids=["turkish", "capitals", "title", "blanks-and-notes", "more-columns", "short-rows"],
)
def test_a_worksheet_reads_the_same_however_it_was_saved(tmp_path, rows, delimiter, encoding):
    assert participants(write_csv(tmp_path / "w.csv", rows, delimiter, encoding)) == [
        ("101", "Şule Çağ", "Submitted for grading", 20),
        ("102", 'Ali "Can"; Kaya', "Submitted for grading", 20),
    ]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([], "found no Identifier, Grade"),
        ([ENGLISH[:4], ROWS[0][:4]], "found no Grade"),
        ([["ID", "Vollständiger Name", "Status", "Bewertung"]], "only English and Turkish.*choose"),
        ([["Identifiant", "Nom complet", "Statut", "Note"]], "only English and Turkish.*choose"),
        ([ENGLISH], "lists no participants"),
        ([[*ENGLISH, "grade"], *ROWS], "row 1: two columns are headed Grade"),
        ([ENGLISH, *ROWS, ROWS[0]], "row 4: participant 101 is also in row 2"),
        ([ENGLISH, [], ["", *ROWS[0][1:]]], "row 3: expected an Identifier"),
        ([ENGLISH, row(1, "A", maximum="full")], "row 2: expected a Maximum Grade"),
        ([ENGLISH, row(1, "A", maximum="1,000")], "such as 1000 or 12.5, got '1,000'"),
        ([ENGLISH, [*ROWS[0], "stray"]], "row 2: it has more cells"),
    ],
)
def test_a_mistake_is_named(tmp_path, rows, message):
    with pytest.raises(InputError, match=message):
        read_worksheet(write_csv(tmp_path / "w.csv", rows))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (zipped({"xl/workbook.xml": b""}), "Save it from the spreadsheet as CSV"),
        (b'Identifier,Grade\n"Participant 1,\nParticipant 2,\n', "row 2: a quotation mark"),
    ],
    ids=["xlsx", "open-quote"],
)
def test_a_file_that_is_not_csv(tmp_path, data, message):
    (tmp_path / "w.csv").write_bytes(data)
    with pytest.raises(InputError, match=message):
        read_worksheet(tmp_path / "w.csv")


def test_without_numbers_rows_are_matched_by_email_or_a_unique_name(tmp_path):
    rows = [
        row(1, "Ali Kaya", email="akaya@example.edu"),
        row(2, "Ali Kaya"),
        row(3, "Deniz Örnek"),
        row(4, "Ece Su"),
    ]
    worksheet = read_worksheet(write_csv(tmp_path / "w.csv", [ENGLISH, *rows]))
    submissions = [
        student("akaya", "Ali Kaya"),
        student("alik", "Ali Kaya"),
        student("deniz", "Deniz Ornek"),
        student("ece", "Ece Su"),
        student("4", "Ece Su Ak"),
    ]
    matched = {id_: r.participant for id_, [r] in match(worksheet, submissions).rows.items()}
    assert matched == {"akaya": "1", "deniz": "3", "4": "4"}
