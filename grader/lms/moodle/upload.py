"""The two files that go back to Moodle: the filled-in worksheet and the zip of reports."""

import html
import io
import re
import zipfile
from collections.abc import Callable, Mapping, Sequence
from decimal import ROUND_HALF_UP, Decimal

from grader.lms.moodle.worksheet import Row, Worksheet
from grader.model.results import Results, StudentResult
from grader.model.submission import Submission
from grader.spreadsheet import csv_bytes, number_cell, parse_number, text_cell
from grader.text import fold

_OPENING, _CLOSING = "Autograder:", "The attached report has the details."
_OUR_COMMENT = re.compile(rf"\s*{_OPENING}.*?{re.escape(_CLOSING)}", re.DOTALL)
_STATUS_SENTENCES = {
    "no-build": "The program does not compile.",
    "rejected": "The upload could not be graded.",
}


def moodle_files(
    results: Results,
    submissions: Sequence[Submission],
    worksheet: Worksheet,
    page: Callable[[str], bytes],
) -> dict[str, bytes]:
    """The files to upload, by their paths in the output folder. `page(id)` is a report."""
    rows = worksheet.match(submissions)
    students = {rows[student.id]: student for student in results.students if student.id in rows}
    return {
        "moodle/worksheet.csv": _filled_in(worksheet, students),
        "moodle/feedback.zip": _feedback(students, page),
    }


def replaced_grades(
    results: Results,
    before: Results | None,
    submissions: Sequence[Submission],
    worksheet: Worksheet,
) -> list[str]:
    """The grades in the worksheet that the upload would change, and that no earlier run gave."""
    rows = worksheet.match(submissions)
    earlier = {student.id: student for student in before.students} if before else {}
    replaced = []
    for student in results.students:
        if (row := rows.get(student.id)) and student.score is not None:
            given = parse_number(worksheet.sheet.cell(row.number, "grade"))
            ours = (_grade(it, row) for it in (student, earlier.get(student.id, student)))
            if given is not None and number_cell(given) not in ours:
                replaced.append(f"{student.id} ({number_cell(given)} to {_grade(student, row)})")
    return replaced


def _filled_in(worksheet: Worksheet, students: Mapping[Row, StudentResult]) -> bytes:
    """The TA's cells, in the format that Moodle exports and expects back by default."""
    sheet = worksheet.sheet
    grade, comment = sheet.columns["grade"], sheet.columns.get("comment")
    lines = [list(sheet.header)]
    for row in worksheet.rows:
        # Moodle reads the comment back, so the TA's own is never altered.
        cells = [c if i == comment else text_cell(c) for i, c in enumerate(sheet.rows[row.number])]
        if student := students.get(row):
            cells[grade] = _grade(student, row).replace(".", _decimal_mark(worksheet, row))
            if comment is not None and student.score is not None:
                own = _OUR_COMMENT.sub("", cells[comment]).strip()
                cells[comment] = f"{own} {_comment(student)}".strip()
        lines.append(cells)
    return csv_bytes(lines)


def _grade(student: StudentResult, row: Row) -> str:
    """Scaled to the Maximum Grade and no higher, since Moodle skips a grade above it."""
    if student.score is None:
        return ""
    maximum = Decimal(str(row.maximum or student.max_score))
    scaled = Decimal(str(student.score)) * maximum / Decimal(str(student.max_score))
    return number_cell(float(min(scaled.quantize(Decimal("0.01"), ROUND_HALF_UP), maximum)))


def _decimal_mark(worksheet: Worksheet, row: Row) -> str:
    """The site's own. A comma on an English worksheet is the spreadsheet's doing."""
    sheet = worksheet.sheet
    english = fold(sheet.header[sheet.columns["identifier"]]) == "identifier"
    return "." if english or "." in sheet.cell(row.number, "maximum") else ","


def _comment(student: StudentResult) -> str:
    """A line of HTML that quotes nothing that the student wrote."""
    sentences = [f"{_OPENING} {number_cell(student.score)}/{number_cell(student.max_score)}."]
    if student.status in _STATUS_SENTENCES:
        sentences.append(_STATUS_SENTENCES[student.status])
    elif lost := [check.id for check in student.checks if check.points < check.max_points]:
        more = f" and {len(lost) - 4} more" if len(lost) > 4 else ""
        sentences.append(f"Points lost on {', '.join(lost[:4])}{more}.")
    extras = [f"{p.id} -{number_cell(p.points)}" for p in student.penalties if p.points]
    extras += [f"{a.id} {a.points:+g}" for a in student.adjustments if a.points]
    if extras:
        sentences.append(f"Also: {', '.join(extras)}.")
    return html.escape(" ".join([*sentences, _CLOSING]))


def _feedback(students: Mapping[Row, StudentResult], page: Callable[[str], bytes]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for row, student in students.items():
            if student.score is None:
                continue
            name = f"{_name_part(student.name)}_{row.participant}_assignsubmission_file_report.html"
            # A ZipInfo has a fixed date, so an unchanged class gives an unchanged file.
            info = zipfile.ZipInfo(name)
            info.external_attr = 0o644 << 16
            archive.writestr(info, page(student.id), zipfile.ZIP_DEFLATED, compresslevel=1)
    return data.getvalue()


def _name_part(name: str) -> str:
    """Moodle splits the file's name at underscores and goes by the number alone."""
    words = re.sub(r"[^\w'.-]|_|\.{2,}", " ", name).split()
    return " ".join(words)[:50].strip(" .-") or "Participant"
